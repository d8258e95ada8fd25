import { fixedRouter } from "@cape-r/depth-router";
import { openFabric } from "@cape-r/state-fabric";
import { describe, expect, it, vi } from "vitest";
import { runMission, STRATEGIES } from "../src/index.js";
import { scriptedModel } from "../src/test.js";
import { area, CONTRACT, FIXED, project, read, SHAPES } from "./project.js";

vi.mock("../../validator/src/proof/luck.js", () => import("./unconfirmed.js"));

const FIX = area("return w * h;");

/** Runs a mission, keeping every request. `think` answers those for scratch. */
async function run({ contract = {}, script = [FIX], think = undefined, traits = {}, ...options }) {
  const root = project();
  const scripted = scriptedModel(...script);
  const requests = [];
  const generate = async (request) => {
    requests.push(request);
    if (!think || request.grammar || request.prefix.includes("```")) return scripted.generate(request);
    return {
      text: think(request),
      finish: "length",
      promptTokens: 0,
      cachedTokens: 0,
      outputTokens: request.maxTokens,
    };
  };
  const result = await runMission({
    root,
    contract: { ...CONTRACT, ...contract },
    model: { generate, ...traits },
    ...options,
  });
  const fabric = await openFabric(root);
  const { transactions } = fabric.mission().state;
  fabric.close();
  return { root, result, requests, transactions, depths: [...new Set(requests.map(({ depth }) => depth))] };
}

describe("depth", () => {
  it.each([
    ["is L2 by default, even for a calibrated model", { traits: { calibrated: true } }, "L2"],
    ["is L2 under auto for a model that is not calibrated", { router: "auto" }, "L2"],
    ["is shallow under auto for one that is", { router: "auto", traits: { calibrated: true } }, "L0"],
    ["is the router's", { router: fixedRouter("L1") }, "L1"],
    ["is never below minDepth", { router: fixedRouter("L0"), contract: { minDepth: "L1" } }, "L1"],
    ["is L2 for a sensitive file", { router: fixedRouter("L0"), contract: { scope: { sensitive: ["src"] } } }, "L2"],
  ])("%s", async (_, options, depth) => {
    expect((await run(options)).depths).toEqual([depth]);
  });

  it("is on the record for both steps of a transaction, with the features and the reason", async () => {
    const { transactions } = await run({ router: "auto", traits: { calibrated: true } });
    expect(transactions[0].routing).toMatchObject([
      { router: "rule", level: "L0", features: { phase: "choose" } },
      { reason: "no repair has failed", features: { phase: "write", dependents: 1, targetCharacters: FIX.length } },
    ]);
  });

  it("is on the record once, with its layers, also where the step gave no edit", async () => {
    const cost = { promptTokens: 10, cachedTokens: 0, outputTokens: 0, layersRead: 140 };
    const score = async () => ({ ...cost, positions: [] });
    const { transactions } = await run({ script: [area("return w ** h;"), FIX], traits: { score } });
    const layers = transactions.map(({ routing }) => routing.map(({ layersRead }) => layersRead));
    expect(layers).toEqual([
      [0, 140, 0],
      [0, 0],
    ]);
  });

  it("may come from an async router, which sees how unsure the model was of its last reply", async () => {
    const scripted = scriptedModel(FIX);
    const generate = async (request) => ({ ...(await scripted.generate(request)), entropies: [1, 2] });
    const route = async ({ uncertainty }) => ({ level: uncertainty === 1.5 ? "L1" : "L0", scratch: 0, reason: "" });
    const { transactions } = await run({ router: { name: "mine", route }, traits: { generate } });
    expect(transactions[0].routing.map(({ level }) => level)).toEqual(["L0", "L1"]);
  });

  it("cannot come from a router that throws", async () => {
    const router = { name: "mine", route: () => JSON.parse("{") };
    await expect(run({ router })).rejects.toMatchObject({ code: "router-failed" });
  });
});

describe("scratch", () => {
  const retrying = { strategies: STRATEGIES.filter(({ name }) => name === "retry") };
  const budget = (scratch) => ({ name: "mine", route: () => ({ level: "L2", scratch, reason: "" }) });

  it("stops at its budget, at the end of a sentence", async () => {
    const { result, requests } = await run({ ...retrying, router: budget(30), think: () => " It adds. It should" });
    expect(result.usage.scratchTokens).toBe(30);
    expect(requests.at(-1).prefix).toMatch(/change: It adds\.\n\n```js/);
  });

  it("stops sooner when the answer has settled", async () => {
    const top = [{ text: "return", logProbability: -0.1 }];
    const score = async () => ({ positions: [{ ...top[0], top }], promptTokens: 0, cachedTokens: 0, outputTokens: 0 });
    const script = [area("return w ** h;"), FIX];
    const { transactions } = await run({
      ...retrying,
      script,
      router: budget(500),
      think: () => " Hm.",
      traits: { score },
    });
    expect(transactions[1].routing.at(-1).scratch).toBe(500);
    expect(transactions[1].usage.scratchTokens).toBe(72);
  });

  it("goes in the think block of a model that has one, which is otherwise left empty", async () => {
    const { requests } = await run({
      ...retrying,
      router: budget(8),
      think: () => "Multiply. ",
      traits: { thinks: true },
    });
    expect(requests[0].prefix).toBe("<think>\n\n</think>\n\n");
    expect(requests.at(-1).prefix).toMatch(/^<think>\nMultiply\.\n.*\n<\/think>\n\n```js/);
  });

  it("is not asked for without a budget", async () => {
    expect(
      (await run({ ...retrying, router: budget(0), think: () => "Hm." })).result.usage.scratchTokens,
    ).toBeUndefined();
  });
});

it("scores a signature that has a default value, and the body, but only reads the docstring", async () => {
  const docstring = '    """Scales a size."""\n';
  const root = project({ "src/scale.py": `def scale(size, by=2):\n${docstring}    return size + by\n` });
  const scored = [];
  const score = async ({ prefix, continuation }) => {
    if (prefix.includes("def scale")) scored.push([prefix.includes(docstring), continuation]);
    return { positions: [], promptTokens: 0, cachedTokens: 0, outputTokens: 0 };
  };
  const strategies = STRATEGIES.filter(({ name }) => name === "branch");
  const contract = { ...CONTRACT, goal: "Fix `scale` in src/scale.py" };
  await runMission({ root, contract, strategies, model: { ...scriptedModel("nonsense"), score } });
  expect(scored).toEqual([
    [false, "(size, by=2):\n"],
    [true, " return size + by\n"],
  ]);
});

it("takes a strategy of the user's own, which needs no model", async () => {
  const make = (target) => async () => ({ edits: [[{ target, code: FIX }]] });
  const strategies = [{ name: "mine", moves: ({ target }) => [{ key: "0", promise: 1, make: make(target) }] }];
  const { root, transactions } = await run({ strategies, script: ["nonsense"] });
  expect([read(root), transactions[0].strategy]).toEqual([FIXED, "mine"]);
});

it("a dry run proves the change and writes nothing", async () => {
  const { root, result } = await run({ dryRun: true });
  expect([result.status, result.written, read(root)]).toEqual(["complete", false, SHAPES]);
});
