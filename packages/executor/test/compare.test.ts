import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fixedRouter } from "@cape-r/depth-router";
import { describe, expect, it } from "vitest";
import { compareRouters, readMissionSet } from "../src/index.js";
import { scriptedModel } from "../src/test.js";
import { never, project } from "./project.js";

const BROKEN = "export function double(n) {\n  return n + 2;\n}";
const MENDED = "export function double(n) {\n  return n * 2;\n}";
const CONTRACT = "goal: Fix double\ncriteria: node test.mjs\nlimits: { repairs: 0, transactions: 2, tokens: 2000 }\n";
const DEEP = new Map([["deep", fixedRouter("L2")]]);

const mission = (name: string) => ({
  [`set/${name}/contract.yaml`]: CONTRACT,
  [`set/${name}/double.mjs`]: `${BROKEN}\n`,
  [`set/${name}/test.mjs`]:
    'import { equal } from "assert";\nimport { double } from "./double.mjs";\nequal(double(5), 10);\n',
});
const setOf = (files: Record<string, string>) => join(project(files), "set");

describe("compareRouters", () => {
  it("runs each mission on a copy, with a fresh model for each router, and counts failures in the cost", async () => {
    const set = setOf({ ...mission("b"), ...mission("a"), "set/README.md": "", "set/.hidden/note": "" });
    const models = [scriptedModel(MENDED), scriptedModel(BROKEN.replace("+", "-"))];
    let [loaded, disposed] = [0, 0];
    const standings = await compareRouters({
      missions: await readMissionSet(set),
      routers: new Map([...DEEP, ["shallow", fixedRouter("L0")]]),
      loadModel: async () => ({ ...models[loaded++], dispose: () => disposed++ }),
    });

    expect(standings).toMatchObject([
      { router: "deep", missions: 2, complete: 2, trials: [{ mission: "a" }, { mission: "b" }] },
      { router: "shallow", missions: 2, complete: 0, outputTokens: 10 * models[1].prompts.length },
    ]);
    const [won] = standings[0].trials;
    expect(won).toMatchObject({ diff: expect.stringContaining("+  return n * 2;"), winner: won.tried[0].strategy });
    expect(won.tried[0].target).toBe("double.mjs#double");
    expect(standings.map(({ trials }) => trials[0].tried[0].level)).toEqual(["L2", "L0"]);
    expect(disposed).toBe(2);
    expect(readFileSync(join(set, "a/double.mjs"), "utf8")).toBe(`${BROKEN}\n`);
    expect(readdirSync(join(set, "a"))).toHaveLength(3);
  });

  it("runs each seed and repeat with a fresh model, in turns, and keeps each step and an interval", async () => {
    const [order, drawn, soFar] = [[], [], []];
    const writes = async (request) => {
      drawn.push(request.seed);
      // Model time is counted in whole milliseconds.
      for (const end = performance.now() + 2; performance.now() < end; );
      return { text: "", finish: "end", promptTokens: 1, cachedTokens: 0, outputTokens: 1, layersRead: 7 };
    };
    const proposer = {
      name: "one-sample",
      async *propose(step) {
        const route = await step.route({ phase: "write", promptCharacters: 12 });
        await step.model.generate({ prompt: [], prefix: "", route }, { maxTokens: 1, stop: [], seed: 1 });
        yield { action: { kind: "ABSTAIN", reason: "It is only a test." } };
      },
    };
    const [shallow, deep] = await compareRouters({
      missions: await readMissionSet(setOf({ "set/a/contract.yaml": "goal: Anything\ncriteria: exit 1\n" })),
      routers: new Map(["L0", "L2"].map((level) => [level, fixedRouter(level)])),
      seeds: [0, 5],
      repeats: 2,
      proposer,
      loadModel: async () => ({ generate: writes, dispose: () => order.push("|") }),
      onTrial: (router, { seed, repeat }) => order.push(`${router} ${seed} ${repeat}`),
      onStandings: (standings) => soFar.push(standings.map(({ missions }) => missions).join("")),
    });
    expect(soFar).toEqual(["1", "11", "11", "22", "22", "33", "33", "44"]);
    expect(order.join("")).toBe("L0 0 0|L2 0 0|L2 5 0|L0 5 0|L0 0 1|L2 0 1|L2 5 1|L0 5 1|");
    expect(drawn.map((seed) => drawn.indexOf(seed))).toEqual([0, 0, 2, 2, 0, 0, 2, 2]);
    expect(drawn[0]).toBe(1);
    expect(shallow.trials[0].steps).toMatchObject([
      { level: "L0", features: { promptCharacters: 12 }, layersRead: 7, ok: true },
    ]);
    expect(shallow).toMatchObject({
      missions: 4,
      completion: { estimate: 0, high: expect.closeTo(0.79) },
      timeRatio: { baseline: "L2", estimate: shallow.modelMs / deep.modelMs },
    });
    expect(deep.timeRatio).toBeUndefined();
  });

  it.each([
    [{ seeds: [] }, /seeds/],
    [{ seeds: [0, 1.5] }, /1.5 is no seed/],
    [{ repeats: 0 }, /0 repeats/],
    [{ missions: [] }, /missions/],
    [{ routers: { auto: "auto" } }, /Map of routers/],
    [{ routers: new Map([...DEEP, ["shallow", "L0"]]) }, /shallow is not a router/],
  ])("refuses %j before it loads a model", async (more, message) => {
    const comparing = compareRouters({ missions: [{ name: "a" }], routers: DEEP, loadModel: never, ...more });
    await expect(comparing).rejects.toMatchObject({ code: "bad-option", message: expect.stringMatching(message) });
  });

  it("gives the other options of a mission to every trial", async () => {
    const events: string[] = [];
    const [{ complete }] = await compareRouters({
      missions: await readMissionSet(setOf(mission("a"))),
      routers: DEEP,
      loadModel: async () => scriptedModel(MENDED),
      dryRun: true,
      onEvent: ({ type }) => events.push(type),
    });
    expect([complete, events.includes("committed"), events.includes("written")]).toEqual([1, true, false]);
  });

  it("searches even with a model that could lead, unless it is given another mode", async () => {
    const missions = await readMissionSet(setOf(mission("a")));
    const firstProposer = async (options) => {
      const stop = new AbortController();
      const onEvent = (event) => {
        if (event.type === "proposer" || event.type === "proposing") stop.abort(event.name ?? "search");
      };
      const loadModel = async () => ({ ...scriptedModel(MENDED), leads: true });
      await compareRouters({ missions, routers: DEEP, loadModel, onEvent, signal: stop.signal, ...options }).catch(
        () => {},
      );
      return stop.signal.reason;
    };
    expect([await firstProposer({}), await firstProposer({ mode: "auto" })]).toEqual(["search", "agent"]);
  });

  it("names the router and the mission that cannot be run, and still disposes of the model", async () => {
    let disposed = 0;
    const comparing = compareRouters({
      missions: await readMissionSet(setOf({ "set/a/contract.yaml": "goal: Anything" })),
      routers: DEEP,
      loadModel: async () => ({ ...scriptedModel(MENDED), dispose: () => disposed++ }),
    });
    await expect(comparing).rejects.toMatchObject({
      code: "no-criteria",
      message: expect.stringMatching(/^deep, a: /),
    });
    expect(disposed).toBe(1);
  });
});

describe("readMissionSet", () => {
  it.each([
    ["unreadable", (file: string) => mkdirSync(file)],
    ["too-large", (file: string) => writeFileSync(file, "#".repeat(2 ** 20 + 1))],
  ])("names a contract that is %s", async (code, make) => {
    const set = setOf({ "set/a/README.md": "" });
    const file = join(set, "a/contract.yaml");
    make(file);
    await expect(readMissionSet(set)).rejects.toMatchObject({ code, message: expect.stringContaining(file) });
  });
});
