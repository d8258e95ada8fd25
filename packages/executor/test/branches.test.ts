import { describe, expect, it, vi } from "vitest";
import { runMission, STRATEGIES } from "../src/index.js";
import { scriptedModel } from "../src/test.js";
import { area, CONTRACT, FIXED, project, read, SHAPES } from "./project.js";

vi.mock("../../validator/src/proof/luck.js", () => import("./unconfirmed.js"));

const COST = { promptTokens: 0, cachedTokens: 0, outputTokens: 0 };
const strategies = STRATEGIES.filter(({ name }) => name === "branch");
const WRONG = Array.from({ length: 20 }, (_, at) => ` ${at + 100}`);

/** After `return` it doubts the `w`, and would write each of `tokens` in its place, the likeliest first. */
function doubter(tokens, { together = true } = {}) {
  const restOf = (prefix) => (prefix.endsWith("return h") ? " * w;" : ";");
  const top = tokens.map((text, rank) => ({ text, logProbability: -1 - rank / 100 }));
  const positions = [
    { text: " return", logProbability: 0, top: [] },
    { text: " w", logProbability: -9, top },
  ];
  const calls = [];
  const { generate } = scriptedModel();
  const generateMany = async ({ forks }) => {
    calls.push(forks.length);
    return { ...COST, replies: forks.map(({ prefix }) => ({ text: restOf(prefix), finish: "stop" })) };
  };
  return {
    calls,
    score: async ({ continuation }) => ({ ...COST, positions: continuation.includes("w + h;") ? positions : [] }),
    async generate(request) {
      if (request.grammar) return generate(request);
      calls.push(1);
      return { ...COST, text: restOf(request.prefix), finish: "stop" };
    },
    ...(together && { generateMany }),
  };
}

it("reaches a fork past what the repairs allow, by writing lines together and screening them", async () => {
  const [root, model] = [project(), doubter([...WRONG, " h"])];
  const result = await runMission({ root, contract: CONTRACT, model, strategies });
  expect([result.status, result.rejected.length]).toEqual(["complete", 2]);
  expect(read(root)).toBe(FIXED.replace("w * h", "h * w"));
  expect(model.calls).toEqual([1, 1, 8, 8, 3]);
});

it("judges a fork that screening fails, where only a compiler would see its progress", async () => {
  const report = `const text = require("fs").readFileSync("src/shapes.js", "utf8");
if (!text.includes("h * w")) console.log("src/shapes.js(2,3): error TS2322: Not a product.");
console.log("src/shapes.js(6,3): error TS2322: Never right.");
process.exit(1);
`;
  const contract = { ...CONTRACT, criteria: [{ run: "node report.cjs" }] };
  const committed = [];
  const onEvent = (event) => event.type === "committed" && committed.push(event);
  const model = doubter([...WRONG.slice(0, 3), " h"]);
  await runMission({ root: project({ "report.cjs": report }), contract, model, strategies, onEvent });
  expect(committed).toHaveLength(1);
});

it("screens a fork in the project's style", async () => {
  const root = project({ "src/shapes.js": `${FIXED.replace("w * h", "w + h")}export const UNIT = 'm' + '2';\n` });
  const criteria = [...CONTRACT.criteria, { run: `! grep -q '"' src/shapes.js` }];
  const model = doubter([...WRONG.slice(0, 2), ' Number("1") * h']);
  model.generateMany = async () => ({ ...COST, replies: [{ text: " * w;", finish: "stop" }] });
  const { status } = await runMission({ root, contract: { ...CONTRACT, criteria }, model, strategies });
  expect([status, read(root)]).toEqual(["complete", expect.stringContaining("Number('1') * h * w;")]);
});

it("screens a fork with its file's line ends", async () => {
  const root = project({ "src/shapes.js": SHAPES.replaceAll("\n", "\r\n") });
  const contract = { ...CONTRACT, criteria: [...CONTRACT.criteria, { run: "! grep -q ';$' src/shapes.js" }] };
  const { status } = await runMission({ root, contract, model: doubter([...WRONG.slice(0, 2), " h"]), strategies });
  expect(status).toBe("complete");
});

describe("a fork with which no more tests pass", () => {
  const IMPORTS = `import assert from "node:assert";
import { test } from "node:test";
import { area, perimeter } from "../src/shapes.js";
`;
  const [AREA, OTHER] = ["assert.equal(area(5, 2), 10);", "assert.equal(perimeter(5, 2), -1);"];
  const both = (...checks) => `test("both", () => {\n${checks.join("\n")}\n});\n`;

  /** The verdicts on edits. The first two forks are judged without screening, and the fourth is right. */
  async function verdicts(tests, run = "node --test") {
    const [root, seen] = [project({ "test/shapes.test.js": IMPORTS + tests }), []];
    const onEvent = ({ type }) => (type === "committed" || type === "rejected") && seen.push(type);
    const contract = { ...CONTRACT, criteria: [{ run }] };
    await runMission({ root, contract, model: doubter([...WRONG.slice(0, 3), " h"]), strategies, onEvent });
    return seen;
  }

  it.each([
    ["test", both(AREA, OTHER), undefined],
    ["plain script", `${AREA}\n${OTHER}\n`, "node test/shapes.test.js"],
  ])("is judged if it takes a %s on to other code", async (_, tests, run) => {
    expect((await verdicts(tests, run)).slice(0, 3)).toEqual(["rejected", "rejected", "committed"]);
  });

  it.each([
    ["the test goes on only to the same code", both(AREA, "assert.equal(area(1, 1), -1);")],
    ["a test of the same name fails further down", both("assert.equal(area(1, 1), -1);") + both(OTHER)],
  ])("is no step, and costs no repair, if %s", async (_, tests) => {
    expect(await verdicts(tests)).toEqual(["rejected", "rejected"]);
  });
});

it("judges the forks in turn for a model that writes one reply at a time", async () => {
  const model = doubter([...WRONG.slice(0, 4), " h"], { together: false });
  const result = await runMission({ root: project(), contract: CONTRACT, model, strategies });
  expect([result.status, result.rejected.length, model.calls]).toEqual(["complete", 4, [1, 1, 1, 1, 1]]);
});

it("judges the forks that screening could not try, and writes none of them again", async () => {
  const root = project({ "src/shapes.js": "export function area(w, h) {\n  for (;h > 0 && w + h;);\n}\n" });
  const check = `node -e "import('./src/shapes.js').then(({ area }) => area(1, 1))"`;
  const contract = { ...CONTRACT, criteria: [{ run: check, timeoutSeconds: 1 }] };
  const model = doubter([]);
  const top = ["1", "2", "0"].map((digit, rank) => ({ text: ` 0x${digit}`, logProbability: -1 - rank }));
  model.score = async () => ({ ...COST, positions: [{ text: " w", logProbability: -9, top }] });
  model.generate = async ({ grammar }) => ({ ...COST, text: grammar ? "" : ";);", finish: "stop" });
  model.generateMany = vi.fn(async () => ({ ...COST, replies: [{ text: ";);", finish: "stop" }] }));
  const result = await runMission({ root, contract, model, strategies });
  expect(result.status).toBe("complete");
  expect(read(root)).toContain("h > 0 && 0x0;");
  expect(model.generateMany).toHaveBeenCalledOnce();
});

describe("where only long shots are left", () => {
  /** It reads so many tokens for each piece of code, and writes none that passes. */
  function costing(promptTokens) {
    const model = doubter(WRONG.slice(0, 3));
    const generate = async (request) => ({ ...(await model.generate(request)), promptTokens });
    return { ...model, generate };
  }
  const run = (options) => runMission({ root: project(), contract: CONTRACT, ...options });

  it("stops sooner the more the model has worked, and says how to go on", async () => {
    const [cheap, dear] = [await run({ model: costing(300) }), await run({ model: costing(3000) })];
    expect(dear).toMatchObject({ status: "failed", reason: expect.stringContaining("set limits.repairs") });
    expect(dear.rejected.length).toBeLessThan(cheap.rejected.length);
  });

  it("goes on if the contract sets its repairs", async () => {
    const contract = { ...CONTRACT, limits: { repairs: 3 } };
    const { status, reason } = await run({ model: costing(3000), contract });
    expect([status, reason]).toEqual(["failed", expect.not.stringContaining("limits.repairs")]);
  });

  it("escalates", async () => {
    const escalate = scriptedModel(area("return w * h;"));
    const reasons = [];
    const onEvent = (event) => event.type === "proposer" && reasons.push(event.reason);
    expect(await run({ model: costing(3000), escalate, onEvent })).toMatchObject({ status: "complete" });
    expect(reasons).toEqual([expect.stringContaining("seldom helps")]);
  });
});

it("spends no slow move on the target that the model named, once its drafts have failed", async () => {
  const generate = async () => ({ ...COST, text: "EDIT area", finish: "end" });
  const made = [];
  const slow = (name, promise) => ({
    name,
    moves: ({ target }) =>
      target.name === name ? [{ key: "0", promise, make: async () => made.push(name) && {} }] : [],
  });
  const drafts = {
    name: "drafts",
    moves: ({ target }) => [
      { key: "0", promise: 1, make: async () => ({ drafts: [[{ target, code: area("return 1;") }]] }) },
    ],
  };
  const contract = { ...CONTRACT, goal: "Fix `area` or `perimeter` in src/shapes.js" };
  const own = [drafts, slow("area", 0.0001), slow("perimeter", 1)];
  await runMission({ root: project(), contract, model: { generate }, strategies: own });
  expect(made).toEqual(["perimeter", "area"]);
});
