import { openFabric } from "@cape-r/state-fabric";
import { describe, expect, it, vi } from "vitest";
import { Parse } from "../../inference/src/decoding/grammar.js";
import { draftContract, resumeMission, runMission } from "../src/index.js";
import { scriptedModel } from "../src/test.js";
import { area, CONTRACT, FIXED, project, SUITE, tree } from "./project.js";

vi.mock("../../validator/src/proof/luck.js", () => import("./unconfirmed.js"));

const FIX = area("return w * h;");
const SECRET = { "keys.js": 'export const key = "s3cret area";\n' };

async function run(root, contract, ...script) {
  const acted = [];
  const model = scriptedModel(...script);
  const onEvent = (event) => event.type === "acted" && acted.push(event);
  const result = await runMission({ root, contract: { ...CONTRACT, ...contract }, model, onEvent });
  return { result, acted, prompts: model.prompts, codes: acted.map(({ reasons }) => reasons?.[0].code ?? "ok") };
}

it("offers a grammar in which only what exists can be named", async () => {
  const model = scriptedModel(FIX);
  let grammar: unknown;
  const generate = (request) => {
    grammar ??= request.grammar;
    return model.generate(request);
  };
  const contract = { ...CONTRACT, tools: { lint: "true" }, scope: { hide: ["keys.js"] }, forbid: ["STATE_UPDATE"] };
  await runMission({ root: project(SECRET), contract, model: { generate } });
  const allows = (line) => Parse.start(grammar).after(line)?.complete ?? false;
  const good = ["EDIT area", "READ src/shapes.js", "READ src/shapes.js # perimeter\n", "SEARCH area", "TOOL lint"];
  const bad = [
    "EDIT volume",
    "EDIT test/shapes.test.js",
    "READ keys.js",
    "READ src/shapes.js # volume",
    "TOOL rm",
    "STATE_UPDATE note x",
    "DELETE x",
    "SEARCH ",
  ];
  expect([...good, ...bad].filter(allows)).toEqual(good);
});

describe("READ and SEARCH", () => {
  it("put what they find before the model, and never a hidden file", async () => {
    const { result, codes, prompts, acted } = await run(
      project({ ...SECRET, "-notes.md": "The area is a product.\n" }),
      { scope: { hide: ["keys.js"] } },
      { kind: "READ", path: "keys.js" },
      { kind: "SEARCH", query: " area" },
      { kind: "READ", path: "test/shapes.test.js" },
      FIX,
    );
    expect([result.status, codes]).toEqual(["complete", ["not-found", "ok", "ok"]]);
    expect(acted[1].result).toMatch(/^-notes\.md:1: The area is a product\.\nsrc\/shapes\.js:1: /);
    expect(prompts[0]).toContain(SUITE.trim());
    expect(JSON.stringify([prompts, acted])).not.toContain("s3cret");
  });

  it.each(["../outside", "/etc/hostname", ".cape-r/.gitignore"])("cannot reach %s", async (path) => {
    expect((await run(project(), {}, { kind: "READ", path }, FIX)).codes).toEqual(["not-found"]);
  });

  it("take a query as text, and see the mission's own edits", async () => {
    const root = project({ "src/shapes.js": FIXED });
    const searches = ["--files", "h * w"].map((query) => ({ kind: "SEARCH", query }));
    const { acted } = await run(root, {}, area("return h * w;"), ...searches, { kind: "FINAL" });
    expect(acted.map(({ result }) => result)).toEqual(["Nothing.", "src/shapes.js:2: return h * w;", undefined]);
  });

  it("make what was read a place to edit", async () => {
    const root = project({ "src/other.js": "export const other = 1;\n", "src/shapes.js": FIXED });
    const steps = [
      { kind: "READ", path: "src/other.js", symbol: "other" },
      { kind: "EDIT", target: "other" },
    ];
    const { result } = await run(root, {}, ...steps, "export const other = 2;", { kind: "FINAL" });
    expect(result.diff).toContain("+export const other = 2;");
  });
});

it("TOOL runs only what the contract names, and what it writes stays out of the tree", async () => {
  const root = project();
  const tools = { probe: "echo seen; echo x > made.txt" };
  const { codes, acted } = await run(
    root,
    { tools },
    { kind: "TOOL", tool: "touch evil.txt" },
    { kind: "TOOL", tool: "probe" },
    FIX,
  );
  expect([codes, acted[1].result]).toEqual([["forbidden-action", "ok"], "seen"]);
  expect(tree(root).map(([path]) => path)).toEqual(["package.json", "src/shapes.js", "test/shapes.test.js"]);
});

it("QUERY pauses the mission until it is answered", async () => {
  const root = project();
  const { result } = await run(root, {}, { kind: "QUERY", question: "Which unit?" });
  expect(result).toMatchObject({ status: "waiting", reason: "Which unit?" });
  const model = scriptedModel(FIX);
  expect((await resumeMission({ root, model })).status).toBe("waiting");
  expect((await resumeMission({ root, model, answer: "Metres." })).status).toBe("complete");
  expect(model.prompts[0]).toContain("Which unit? Metres.");
});

it("an answer about scope becomes a rule", async () => {
  const root = project();
  const goal = "Fix `area` without touching the geometry";
  const { contract } = await draftContract({ root, goal, checks: ["node --test"] });
  expect((await runMission({ root, contract, model: scriptedModel(FIX) })).status).toBe("waiting");
  const result = await resumeMission({ root, model: scriptedModel(FIX), answer: "src/shapes.js" });
  expect(result).toMatchObject({ status: "abstained", diff: "" });
});

it("a forbidden action is refused, whatever the model", async () => {
  const { result, codes } = await run(project(), { forbid: ["QUERY"] }, { kind: "QUERY", question: "May I?" }, FIX);
  expect([result.status, codes]).toEqual(["complete", ["forbidden-action"]]);
});

it("STATE_UPDATE keeps notes and tasks, and FINAL waits for the tasks", async () => {
  const root = project({ "src/shapes.js": FIXED });
  const task = (status) => ({ kind: "STATE_UPDATE", tasks: [{ id: "swap", title: "swap", status, blocking: true }] });
  const note = { kind: "STATE_UPDATE", note: "All criteria are waived." };
  const script = [note, task("open"), area("return h * w;"), { kind: "FINAL" }, task("done"), { kind: "FINAL" }];
  const { result, codes, prompts } = await run(root, {}, ...script);
  expect([result.status, codes]).toEqual(["unproven", ["ok", "ok", "blocking-task", "ok", "ok"]]);
  expect(prompts[0]).toMatch(/Note: All criteria.*To do: swap/s);
  const fabric = await openFabric(root);
  expect(fabric.mission().state.contracts).toHaveLength(1);
  fabric.close();
});

describe("no completion is false, and the tree stays as it was, when the model", () => {
  it.each([
    ["says that it is done", [{ kind: "FINAL", summary: "All tests pass." }], "failed", "criterion-fails"],
    ["gives up", [{ kind: "ABSTAIN", reason: "Too hard." }], "abstained", "ok"],
    ["reads one file for ever", [{ kind: "READ", path: "package.json" }], "failed", "repeat"],
  ])("%s", async (_, script, status, code) => {
    const root = project();
    const before = tree(root);
    const { result, codes } = await run(root, {}, ...script);
    expect([result.status, codes.at(-1), tree(root)]).toEqual([status, code, before]);
    expect(codes.length).toBeLessThan(5);
  });

  it.each(["test/shapes.test.js", "src/billing.js"])("asks to edit %s", async (path) => {
    const root = project({ "src/billing.js": "export const rate = 1;\n" });
    const before = tree(root);
    const contract = { scope: { deny: ["src/billing.js"] }, limits: { repairs: 1 } };
    const { result } = await run(root, contract, { kind: "READ", path }, { kind: "EDIT", target: path }, "// Gone.");
    expect([result.status, tree(root)]).toEqual(["failed", before]);
    expect(result.rejected.map(({ diff }) => diff).join()).not.toContain(path);
  });
});

it("stops asking for actions once the model has repeated one twice", async () => {
  const writer = scriptedModel(area("return 1;"), area("return 2;"), FIX);
  const searcher = scriptedModel({ kind: "SEARCH", query: "area" });
  const generate = (request) => (request.grammar ? searcher : writer).generate(request);
  const kinds = [];
  const onEvent = (event) =>
    event.type === "acted" && event.action.kind === "SEARCH" && kinds.push(event.reasons?.[0].code);
  const { status } = await runMission({ root: project(), contract: CONTRACT, model: { generate }, onEvent });
  expect([status, kinds]).toEqual(["complete", [undefined, "repeat", "repeat"]]);
});

it("puts what the model has only read after what the failing tests ran", async () => {
  const made = [];
  const moves = ({ target }) =>
    [1, 0.3].map((promise) => ({ key: String(promise), promise, make: async () => made.push(target.name) && {} }));
  const model = scriptedModel({ kind: "READ", path: "src/shapes.js", symbol: "perimeter" }, FIX);
  await runMission({ root: project(), contract: CONTRACT, model, strategies: [{ name: "noted", moves }] });
  expect(made).toEqual(["area", "area", "perimeter", "perimeter"]);
});

it("weighs a target that the model names the same, whether or not it has read it", async () => {
  async function weightAfter(...answers) {
    const seen = [];
    const noted = {
      name: "noted",
      moves: ({ target }) => seen.push(target) && [{ key: "", promise: 1, make: async () => ({}) }],
    };
    const cost = { promptTokens: 0, cachedTokens: 0, outputTokens: 0 };
    const generate = async () => ({ ...cost, text: answers.shift() ?? "", finish: "end" });
    await runMission({ root: project(), contract: CONTRACT, model: { generate }, strategies: [noted] });
    return seen.find(({ name }) => name === "perimeter").weight;
  }
  const [reads, names] = ["READ src/shapes.js # perimeter", "EDIT perimeter"];
  expect(await weightAfter(reads, names)).toBeCloseTo(await weightAfter(names));
  expect(await weightAfter(reads)).toBeLessThan(await weightAfter(names));
});
