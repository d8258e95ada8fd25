import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { runMission, STRATEGIES } from "../src/index.js";
import { wholeFile } from "../src/locate/target.js";
import { rejoined } from "../src/proposers/search/strategies/detour.js";
import { sourceOf } from "../src/source/files.js";
import { scriptedModel } from "../src/test.js";
import { Allowance, spentIn } from "../src/transaction/limits.js";
import { Meter } from "../src/transaction/meter.js";
import { CONTRACT, project, read } from "./project.js";

vi.mock("../../validator/src/proof/luck.js", () => import("./unconfirmed.js"));

const COST = { promptTokens: 0, cachedTokens: 0, outputTokens: 0 };
const strategies = STRATEGIES.filter(({ name }) => name === "detour");
const source = (...body) => `export function mean(values) {\n${body.map((line) => `  ${line}\n`).join("")}}\n`;
const RETURN = "return values.reduce((a, b) => a + b) / values.length;";
const meanProject = () =>
  project({
    "src/shapes.js": source(RETURN),
    "test/shapes.test.js": `import assert from "node:assert";
import { test } from "node:test";
import { mean } from "../src/shapes.js";
test("some", () => assert.equal(mean([1, 3]), 2));
test("none", () => assert.equal(mean([]), 0));
`,
  });

/** It would copy the line, or else begin it with `if`. Its samples go on with `endings`, in turn. */
function sampler(...endings) {
  const batches = [];
  const top = [
    { text: " return", logProbability: -0.01 },
    { text: " if", logProbability: -5 },
  ];
  return {
    ...scriptedModel(),
    batches,
    score: async () => ({ ...COST, positions: [{ ...top[0], top }] }),
    async generateMany(request) {
      batches.push(request);
      const replies = request.forks.map((_, at) => ({ text: endings[at % endings.length], finish: "stop" }));
      return { ...COST, outputTokens: 70, replies };
    },
  };
}

const READING = { prompt: [], prefix: "", route: { level: "L2" } };

/** Its `generate` gives back the request, so that a test sees the room that was left. */
function meterOf(model, tokens) {
  const usage = { ...COST };
  const state = { contract: { limits: { tokens, seconds: 60 } }, transactions: [], usage, elapsedMs: 0 };
  const allowance = new Allowance({ state }, { from: spentIn(state), followed: false });
  allowance.stopClock();
  return new Meter({ ...model, generate: async (request) => ({ ...COST, ...request }) }, allowance, () => "model");
}

it("inserts the one sample that passes, and spends no repair on the others", async () => {
  const root = meanProject();
  const model = sampler(" (!values) return 0;", " (values.length === 0) {\n    return 0;\n  }", " (values.length");
  const contract = { ...CONTRACT, goal: "The `mean` of no values\nshould be 0." };
  const result = await runMission({ root, contract, model, strategies });

  expect(result).toMatchObject({ status: "complete", rejected: [], usage: { outputTokens: 70 } });
  expect(read(root)).toBe(source("if (values.length === 0) {", "  return 0;", "}", RETURN));
  const [{ forks, stop }] = model.batches;
  for (const { prefix } of forks) expect(prefix).toMatch(/\{\n {2}\/\/ The `mean` of no values should be 0\.\n {2}if$/);
  expect(new Set(forks.map(({ seed }) => seed)).size).toBe(forks.length);
  expect(stop).toContain(`\n  ${RETURN}\n`);
});

it("tries a line that holds nothing but literals", async () => {
  const code = 'function f() {\n  return {\n    // The unit.\n    "m": "metre",\n  };\n}';
  const target = wholeFile({ ...(await sourceOf("a.js", code)), hash: "" });
  const moves = strategies[0].moves({ target, leads: true, failing: true, suspicion: (line) => Number(line > 2) });
  expect(moves.map(({ key }) => key)).toEqual(["3"]);
});

const guarded = (condition) => source(`if (${condition}) return 0;`, RETURN);

/** A mission on `mean` with one guard, in which the only draft has another in its place. */
async function replacing(root, old, fresh, options) {
  writeFileSync(join(root, "src/shapes.js"), guarded(old));
  const make = (target) => async () => ({ drafts: [[{ target, code: guarded(fresh).trimEnd() }]] });
  const replaces = { name: "replaces", moves: ({ target }) => [{ key: "", promise: 1, make: make(target) }] };
  const { status, rejected } = await runMission({
    root,
    contract: CONTRACT,
    model: sampler(),
    strategies: [replaces],
    ...options,
  });
  return [status, rejected, read(root)];
}

it("joins a sample's condition to the old one, when it fails in that one's place", async () => {
  const root = meanProject();
  appendFileSync(join(root, "test/shapes.test.js"), 'test("absent", () => assert.equal(mean(), 0));\n');
  const ending = await replacing(root, "!values", "values.length === 0");
  expect(ending).toEqual(["complete", [], guarded("!values || values.length === 0")]);
});

it("joins conditions though screening them took all the time that adaptations have", async () => {
  const root = meanProject();
  appendFileSync(join(root, "test/shapes.test.js"), 'test("absent", () => assert.equal(mean(), 0));\n');
  const now = performance.now.bind(performance);
  let batches = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now() + batches * 60_000);
  onTestFinished(() => clock.mockRestore());
  const onEvent = ({ type }) => type === "screened" && batches++;
  const [status] = await replacing(root, "!values", "values.length === 0", { onEvent });
  expect(status).toBe("complete");
});

it.each([
  ["", []],
  [", where a linter refuses constant ones", [{ run: "! grep -Eq 'true|false' src/shapes.js" }]],
])("joins no conditions that pass only by switching a branch off%s", async (_, linters) => {
  const contract = { ...CONTRACT, criteria: [...CONTRACT.criteria, ...linters] };
  const root = meanProject();
  const file = join(root, "test/shapes.test.js");
  writeFileSync(file, readFileSync(file, "utf8").replace("mean([]), 0", "mean([4]), 4"));
  const ending = await replacing(root, "values.length === 1", "values.length === 2", { contract });
  expect(ending).toEqual([expect.not.stringMatching("complete"), [], guarded("values.length === 1")]);
});

it("counts nothing from a method of that name which is meant for something else", async () => {
  const model = { ...sampler(), generateMany: async () => ["Hello."] };
  const meter = meterOf(model, 1000);
  expect(await meter.generateMany(READING, { forks: [{ prefix: "a" }], stop: [], maxTokens: 9 })).toBeUndefined();
  const { maxTokens } = await meter.generate(READING, { stop: [], maxTokens: 5000 });
  expect(maxTokens).toBe(1000);
});

it.each([3, 8, 13])("asks for no more than the %i tokens that are left, and takes no reply unasked", async (left) => {
  const replies = Array(9).fill({ text: "", finish: "stop" });
  const model = { ...sampler(), generateMany: vi.fn(async () => ({ ...COST, replies })) };
  const samples = { forks: Array(8).fill({ prefix: "a" }), stop: [], maxTokens: 64 };
  const written = await meterOf(model, left).generateMany(READING, samples);
  const [[{ forks, maxTokens }]] = model.generateMany.mock.calls;
  expect([forks.length, maxTokens, written.replies.length]).toEqual([Math.min(left, 8), 1, Math.min(left, 8)]);
});

it("asks nothing of a model that cannot write several replies at once", async () => {
  const score = vi.fn();
  const model = { ...scriptedModel(), score };
  const { status } = await runMission({ root: meanProject(), contract: CONTRACT, model, strategies });
  expect([status, score.mock.calls]).toEqual(["failed", []]);
});

it.each([
  ["replaces a line, or goes before it", "a()\nx()", ["a()\nx()\nc(\n  1,\n)\nd()", "a()\nx()\nb()\nc(\n  1,\n)\nd()"]],
  ["passes by all of a statement", "a()\nb()\nx()", ["a()\nb()\nx()\nd()", "a()\nb()\nx()\nc(\n  1,\n)\nd()"]],
  [
    "keeps the whole statements of code that was cut off",
    "a()\nb()\nc(\n  1,\n)\nif x:\n  y()\nz(",
    ["a()\nb()\nc(\n  1,\n)\nif x:\n  y()", "a()\nb()\nc(\n  1,\n)\nif x:\n  y()\nd()"],
  ],
  [
    "takes the place of all up to the old line that it met",
    "x()\ny()\nd()",
    ["x()\ny()\nd()", "x()\nb()\nc(\n  1,\n)\nd()", "x()\na()\nb()\nc(\n  1,\n)\nd()"].concat([
      "x()\ny()\nb()\nc(\n  1,\n)\nd()",
      "x()\ny()\na()\nb()\nc(\n  1,\n)\nd()",
    ]),
  ],
  ["has no way back if it never left", "a()\nb()", []],
  ["has none if it does not parse", "a()\nx(]", []],
])("new code %s", async (_, begun, expected) => {
  const target = wholeFile(await sourceOf("a.py", "a()\nb()\nc(\n  1,\n)\nd()\n"));
  expect(await rejoined(target, begun)).toEqual(expected);
});
