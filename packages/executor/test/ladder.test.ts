import { openFabric } from "@cape-r/state-fabric";
import { describe, expect, it, vi } from "vitest";
import { resumeMission, runMission, STRATEGIES } from "../src/index.js";
import { scriptedModel } from "../src/test.js";
import { block, FIX, replying, swap, textOf } from "./leading.js";
import { area, CONTRACT, FIXED, never, project, read, SHAPES } from "./project.js";

vi.mock("../../validator/src/proof/luck.js", () => import("./unconfirmed.js"));

const named = (name, model) => ({ ...model, info: { name } });

async function run({ limits = undefined, root = project(), ...options }) {
  const proposers = [];
  const onEvent = (event) => event.type === "proposer" && proposers.push(`${event.model} ${event.name}`);
  const result = await runMission({ root, contract: { ...CONTRACT, limits }, onEvent, ...options });
  const fabric = await openFabric(root);
  const { state } = fabric.mission();
  fabric.close();
  return { root, result, proposers, state, by: [...new Set(state.transactions.map(({ proposer }) => proposer))] };
}

describe("the mode", () => {
  const coder = () => scriptedModel(area("return w * h;"));

  it.each([
    ["is search for a model that declares nothing", () => ({ model: coder() }), "search"],
    ["is agent for one that leads", () => ({ model: replying(FIX) }), "agent"],
    [
      "is agent for any, if asked",
      () => ({ model: scriptedModel({ kind: "SEARCH", query: "area" }, FIX), mode: "agent" }),
      "agent",
    ],
    ["is search for any, if asked", () => ({ model: { ...coder(), leads: true }, mode: "search" }), "search"],
    [
      "is search if strategies are given",
      () => ({ model: { ...coder(), leads: true }, strategies: STRATEGIES }),
      "search",
    ],
  ])("%s", async (_, options, proposer) => {
    expect(await run(options())).toMatchObject({ result: { status: "complete" }, by: [proposer] });
  });

  it("falls back on search when a model's replies cannot be read", async () => {
    const { generate } = coder();
    const model = named("m", {
      leads: true,
      generate: async (request) => ({ ...(await generate(request)), ...(request.grammar && { text: "Sure!" }) }),
    });
    expect(await run({ model })).toMatchObject({ result: { status: "complete" }, proposers: ["m agent", "m search"] });
  });

  it("must be one that there is", async () => {
    await expect(run({ model: never, mode: "fast" })).rejects.toMatchObject({ code: "bad-mode" });
  });

  it.each([
    ["sets the limits that the contract leaves unset", undefined, "complete"],
    ["and none that it sets, even at their default", { tokens: 20_000 }, "failed"],
  ])("%s", async (_, limits, status) => {
    const model = replying({ text: "READ src/shapes.js", promptTokens: 30_000 }, FIX);
    expect((await run({ model, limits })).result.status).toBe(status);
  });
});

describe("a second model", () => {
  const wrong = () => named("small", scriptedModel(area("return w - h;")));

  it("takes over from the record, sees what was tried, and is counted apart", async () => {
    const large = named("large", replying(FIX));
    const { result, proposers, root } = await run({ model: wrong(), escalate: large, limits: { repairs: 0 } });
    expect([result.status, read(root), proposers]).toEqual(["complete", FIXED, ["large agent"]]);
    expect(textOf(large.requests[0])).toMatch(/An EDIT was rejected.*\+ {2}return w - h;/s);
    expect(result.usage).toMatchObject({
      promptTokens: 200,
      models: [
        { name: "small", promptTokens: 100 },
        { name: "large", promptTokens: 100 },
      ],
    });
  });

  it("is not loaded if the first is enough, or if the checks cannot run", async () => {
    expect((await run({ model: replying(FIX), escalate: never })).result.usage.models).toHaveLength(1);
    const contract = { goal: "Fix it", criteria: [{ run: "no-such-runner" }] };
    expect((await run({ model: never, escalate: never, contract })).result.status).toBe("failed");
  });

  it.each([
    ["transactions", 4, () => replying(() => `SEARCH ${Math.random()}`)],
    ["tokens", 8000, () => replying(() => ({ text: `SEARCH ${Math.random()}`, promptTokens: 2000 }))],
  ])("is left half of the %s that the contract sets", async (key, limit, first) => {
    const { result, state } = await run({ model: first(), escalate: replying(FIX), limits: { [key]: limit } });
    expect([result.status, state.transactions.length]).toEqual(["complete", 3]);
    expect(result.usage.models.map(({ name }) => name)).toEqual(["model", "model (second)"]);
  });

  it("starts without the first one's steps that led nowhere", async () => {
    const model = replying(block("  return w + h;", "  return h + w;"), "ABSTAIN Too hard.");
    const { result, root } = await run({ model, escalate: replying(FIX) });
    expect([result.status, read(root)]).toEqual(["complete", FIXED]);
  });

  it("keeps the first one's progress", async () => {
    const root = project({ "src/shapes.js": SHAPES.replace("2 * (w + h)", "0") });
    const escalate = replying(block("  return 0;", "  return 2 * (w + h);"));
    await run({ root, model: replying(FIX, "ABSTAIN Too hard."), escalate });
    expect(read(root)).toBe(FIXED);
    expect(textOf(escalate.requests[0])).toMatch(/kept so far.*\+ {2}return w \* h;/s);
  });

  it("is the one that goes on after a question", async () => {
    const { root, result } = await run({ model: replying("ABSTAIN No."), escalate: replying("QUERY Why?") });
    expect(result.status).toBe("waiting");
    expect((await resumeMission({ root, model: never, escalate: replying(FIX), answer: "So." })).status).toBe(
      "complete",
    );
  });

  it("ends the mission when it runs out too", async () => {
    const { result, root } = await run({ model: wrong(), escalate: wrong(), limits: { repairs: 0 } });
    expect([result.status, result.rejected.length, read(root)]).toEqual(["failed", 2, SHAPES]);
  });
});

describe("a proposer of one's own", () => {
  const own = (propose) => ({ model: never, proposer: { name: "mine", propose } });

  it("gets the actions, the verdicts and a place on the record, and needs no model", async () => {
    const { result, state } = await run(
      own(async function* (step) {
        yield { action: { kind: "SEARCH", query: "return w" } };
        step.record("found", step.history().at(-1).result);
        for (const operator of "-*")
          yield { action: { kind: "EDIT", edit: { ops: [swap("w + h;", `w ${operator} h;`)] } } };
      }),
    );
    expect([result.status, result.rejected.length]).toEqual(["complete", 1]);
    expect(state.custom).toEqual([{ name: "found", data: "src/shapes.js:2: return w + h;", transactions: 1 }]);
  });

  it("can hand over file changes as they are", async () => {
    const { result, root } = await run(
      own(async function* ({ mission }) {
        const before = mission.read("src/shapes.js");
        const edit = [{ path: "src/shapes.js", before, after: { ...before, bytes: Buffer.from(FIXED) } }];
        yield { action: { kind: "EDIT", edit } };
      }),
    );
    expect([result.status, read(root)]).toEqual(["complete", FIXED]);
  });

  it("is held to the limits, and closed at the end", async () => {
    let closed = false;
    const endless = own(async function* () {
      try {
        for (let i = 0; ; i++) yield { action: { kind: "STATE_UPDATE", note: `${i}` } };
      } finally {
        closed = true;
      }
    });
    const { result } = await run({ ...endless, limits: { transactions: 3 } });
    expect([result.reason, closed]).toEqual(["The contract's 3 transactions ran out.", true]);
  });

  it("is told when what it yields is no action", async () => {
    const confused = own(async function* () {
      yield { kind: "READ", path: "src/shapes.js" };
    });
    await expect(run(confused)).rejects.toMatchObject({ code: "bad-proposal" });
  });
});
