import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { resumeMission, runMission } from "../src/index.js";
import { scriptedModel } from "../src/test.js";
import { area, CONTRACT, FIXED, never, project, read, SHAPES, tree } from "./project.js";

it("starts from a real failure, and writes the fix only after its proof", async () => {
  const root = project();
  const model = scriptedModel(area("return w * h;"));
  const steps = [];
  const onEvent = ({ type }) => type !== "text" && type !== "unconfined" && steps.push([type, read(root) === FIXED]);
  const result = await runMission({ root, contract: CONTRACT, model, onEvent });

  // The failing test runs alone too: after the criterion on the tree, before it on a candidate, and then to confirm the fix.
  const run = "check-started check-finished";
  expect(steps.map(([type]) => type).join(" ")).toBe(
    `started ${run} ${run} baseline proposing ${run} ${run} ${run} ${run} ${run} committed written`,
  );
  expect(steps.filter(([, changed]) => changed)).toEqual([["written", true]]);
  expect(model.prompts).toEqual([
    expect.stringMatching(/Fix `area`.*return w \+ h.*area\(5, 2\).*expected 10, got 7/s),
  ]);
  expect(result).toMatchObject({
    status: "complete",
    written: true,
    diff: expect.stringContaining("+  return w * h;"),
    evidence: [{ outcome: "passed", tests: { passed: 3, failed: 0 } }],
    usage: { promptTokens: 100, cachedTokens: 10, outputTokens: 10 },
  });
});

it("keeps a file's CRLF and byte-order mark, and drops what the model writes after the declaration", async () => {
  const saved = (text: string) => `\ufeff${text.replaceAll("\n", "\r\n")}`;
  const root = project({ "src/shapes.js": saved(SHAPES) });
  await runMission({
    root,
    contract: CONTRACT,
    model: scriptedModel("export function area(w, h) {\n  return w * h;\n};\nconsole.log(area(1, 2));"),
  });
  expect(read(root)).toBe(saved(FIXED));
});

it("repairs a Python method", async () => {
  const code = (body: string) => `    def area(self, w, h):\n        """Width times height."""\n        return ${body}`;
  const file = (body: string) => `class Shapes:\n${code(body)}\n\n    def other(self):\n        return 0\n`;
  const root = project({
    "shapes.py": file("w + h"),
    "check.py": "from shapes import Shapes\nassert Shapes().area(5, 2) == 10\n",
  });
  const contract = { goal: "Fix Shapes.area", criteria: [{ run: "python3 check.py" }] };
  await runMission({
    root,
    contract,
    model: scriptedModel(`${code("w * h")}\n\n    def other(self):\n        return 1`),
  });
  expect(read(root, "shapes.py")).toBe(file("w * h"));
});

it("finds the place, and shows the test, from a plain script's crash", async () => {
  const root = project({
    "src/shapes.js": SHAPES.replace("2 * (w + h)", "2 * (w + height)"),
    "test/plain.js": 'import * as shapes from "../src/shapes.js";\nObject.values(shapes).map((each) => each(5, 2));\n',
  });
  const model = scriptedModel("export function perimeter(w, h) {\n  return 2 * (w + h);\n}");
  const contract = { goal: "Stop the crash", criteria: [{ run: "node test/plain.js" }] };
  expect((await runMission({ root, contract, model })).status).toBe("complete");
  expect(model.prompts).toEqual([expect.stringContaining("each(5, 2)")]);
});

it("lets an edit of comments alone be judged by a check that is not a test run", async () => {
  const contract = { goal: "Document `area`", criteria: [{ run: "grep -q Square src/shapes.js" }] };
  const model = scriptedModel(area("return w + h;"), area("return w + h; // Square units."));
  expect((await runMission({ root: project(), contract, model })).status).toBe("complete");
});

it("fails, and does not stay running, when a prompt is too long for the model", async () => {
  const model = scriptedModel(() =>
    Promise.reject(Object.assign(new Error("Too long."), { code: "context-exceeded" })),
  );
  expect(await runMission({ root: project(), contract: CONTRACT, model })).toMatchObject({
    status: "failed",
    reason: "Too long.",
  });
});

describe("repair", () => {
  it("shows the model its rejected edit, and runs nothing for a repeat", async () => {
    const model = scriptedModel(area("return w ** h;"), area("return  w**h; // Surely."), area("return w * h;"));
    let runs = 0;
    const result = await runMission({
      root: project(),
      contract: CONTRACT,
      model,
      onEvent: ({ type }) => type === "check-started" && runs++,
    });
    expect(result.rejected.map(({ reasons }) => reasons[0].code)).toEqual(["check-failed", "repeat"]);
    // Three of the runs confirm the fix.
    expect([result.status, runs]).toEqual(["complete", 8]);
    expect(model.prompts[1]).not.toContain("return w + h");
    expect(model.prompts[2]).toMatch(/\+ {2}return w \*\* h;.*got 25/s);
  });

  it("finds a fix where the model disagrees with one token of the old code", async () => {
    const model = {
      ...scriptedModel((request) => `${request.prefix.replace(/^.*\n/, "")} h;\n  nonsense`),
      score: async ({ continuation }) => {
        const doubts = {
          "+": [{ text: "*", logProbability: -1 }],
          r: [
            { text: " ", logProbability: -0.1 },
            { text: "//", logProbability: -0.2 },
          ],
        };
        const positions = [...continuation].map((text) => ({ text, logProbability: 0, top: doubts[text] ?? [] }));
        return { positions, promptTokens: 1, cachedTokens: 0, outputTokens: 0 };
      },
    };
    const root = project();
    expect((await runMission({ root, contract: CONTRACT, model })).rejected).toEqual([]);
    expect(read(root)).toBe(FIXED);
  });

  it("keeps a step that makes progress, and finds each place from the failures alone", async () => {
    const root = project({ "src/shapes.js": SHAPES.replace("2 * (w + h)", "w + h") });
    const model = scriptedModel(({ prefix }) =>
      prefix.includes("area") ? area("return w * h;") : "export function perimeter(w, h) {\n  return 2 * (w + h);\n}",
    );
    const result = await runMission({ root, contract: { ...CONTRACT, goal: "Make the tests pass" }, model });
    expect([result.status, model.prompts.length, read(root)]).toEqual(["complete", 2, FIXED]);
  });
});

describe("a mission that fails leaves the tree as it was, when the model", () => {
  let wrong = 0;
  const alwaysWrong = () => area(`return ${++wrong + 100};`);

  it.each([
    ["is always wrong", [alwaysWrong], { repairs: 1, candidates: 2 }, /after 1 repair/, 3],
    ["may not repair", [alwaysWrong], { repairs: 0 }, /after 0 repairs/, 1],
    ["uses up the transactions", [alwaysWrong], { transactions: 2 }, /2 transactions/, 2],
    ["uses up the tokens", [alwaysWrong], { tokens: 300 }, /300 tokens/, 3],
    ["only repeats the old code", [area("return w + h;")], { transactions: 5 }, /5 transactions/, 5],
    ["ends the test run early", [area("process.exit(0);")], { repairs: 0 }, /No edit passed/, 1],
    ["writes broken code", [area("return (w * h;")], { repairs: 0 }, /No edit passed/, 1],
    [
      "never answers",
      [({ signal }) => new Promise((_, reject) => signal.addEventListener("abort", reject))],
      { seconds: 2 },
      /2 seconds/,
      0,
    ],
  ])("%s", async (_, script, limits, reason, rejected) => {
    const root = project();
    const before = tree(root);
    const result = await runMission({ root, contract: { ...CONTRACT, limits }, model: scriptedModel(...script) });
    expect(result).toMatchObject({
      status: "failed",
      reason: expect.stringMatching(reason),
      written: false,
      evidence: [{ outcome: "failed" }],
    });
    expect(result.rejected).toHaveLength(rejected);
    expect(tree(root)).toEqual(before);
  });

  it("fixes only one of two faults", async () => {
    const root = project({ "src/shapes.js": SHAPES.replace("2 * (w + h)", "w + h") });
    const before = tree(root);
    const result = await runMission({
      root,
      contract: { ...CONTRACT, limits: { transactions: 1 } },
      model: scriptedModel(area("return w * h;")),
    });
    expect(result).toMatchObject({ status: "failed", diff: expect.stringContaining("w * h"), written: false });
    expect(tree(root)).toEqual(before);
  });
});

describe("the model is not even loaded", () => {
  it.each([
    ["if a check cannot start", { criteria: [{ run: "no-such-runner" }] }, "failed"],
    ["if edits are forbidden", { forbid: ["EDIT"] }, "abstained"],
    ["if only tests are in scope", { scope: { write: ["test/**"] } }, "abstained"],
  ])("%s", async (_, changes, status) => {
    expect((await runMission({ root: project(), contract: { ...CONTRACT, ...changes }, model: never })).status).toBe(
      status,
    );
  });

  it("if there is no criterion", async () => {
    await expect(runMission({ root: project(), contract: { goal: "Fix it" }, model: never })).rejects.toMatchObject({
      code: "no-criteria",
    });
  });

  it("until a blocking question is answered", async () => {
    const root = project();
    const contract = { ...CONTRACT, ambiguities: [{ question: "In which unit?", blocking: true }] };
    expect(await runMission({ root, contract, model: never })).toMatchObject({
      status: "waiting",
      reason: "In which unit?",
    });
    expect((await resumeMission({ root, model: never })).status).toBe("waiting");
    const model = scriptedModel(area("return w * h;"));
    expect((await resumeMission({ root, model, answer: "Square metres." })).status).toBe("complete");
    expect(model.prompts[0]).toContain("In which unit? Square metres.");
  });
});

it("never shows the model a hidden file", async () => {
  const root = project({ "src/keys.js": 'export const area = () => "s3cret";\n' });
  const model = scriptedModel(area("return w * h;"));
  await runMission({
    root,
    contract: { ...CONTRACT, goal: "Fix `area`, see src/keys.js", scope: { hide: ["keys.js"] } },
    model,
  });
  expect(model.prompts).toEqual([expect.not.stringContaining("s3cret")]);
});

it.each([false, true])("ends unproven when the criteria held already (accepted: %s)", async (accepted) => {
  const root = project({ "src/shapes.js": FIXED });
  const result = await runMission({
    root,
    contract: CONTRACT,
    model: scriptedModel(area("return h * w;")),
    acceptUnproven: async () => accepted,
  });
  expect(result).toMatchObject({
    status: "unproven",
    diff: expect.stringContaining("+  return h * w;"),
    written: accepted,
  });
  expect(read(root).includes("h * w")).toBe(accepted);
});

it("writes an unproven change that is accepted later, unless its file has changed since", async () => {
  const root = project({ "src/shapes.js": FIXED });
  await runMission({ root, contract: CONTRACT, model: scriptedModel(area("return h * w;")) });
  const accept = () => resumeMission({ root, model: never, acceptUnproven: true });
  writeFileSync(join(root, "src/shapes.js"), SHAPES);
  expect(await accept()).toMatchObject({ written: false, reason: expect.stringContaining("src/shapes.js") });
  writeFileSync(join(root, "src/shapes.js"), FIXED);
  expect(await accept()).toMatchObject({ status: "unproven", written: true });
  expect(read(root)).toContain("h * w");
});

describe("when the user edits meanwhile", () => {
  const meddling = (root: string, path: string, text: string) =>
    scriptedModel(() => {
      writeFileSync(join(root, path), text);
      return area("return w * h;");
    });

  it("another file, the proof is for the tree with both changes", async () => {
    const root = project();
    const result = await runMission({ root, contract: CONTRACT, model: meddling(root, "notes.txt", "Mine.") });
    expect([result.status, read(root), read(root, "notes.txt")]).toEqual(["complete", FIXED, "Mine."]);
  });

  it("a log, on every line of output, the mission soon fails and names it", async () => {
    const root = project();
    const onEvent = ({ type }) => writeFileSync(join(root, "run.log"), `${type}\n`, { flag: "a" });
    expect(await runMission({ root, contract: CONTRACT, model: never, onEvent })).toMatchObject({
      status: "failed",
      reason: expect.stringContaining("(run.log)"),
    });
  });

  it("and mends the fault, the mission claims nothing", async () => {
    const root = project();
    const result = await runMission({ root, contract: CONTRACT, model: meddling(root, "src/shapes.js", FIXED) });
    expect(result).toMatchObject({ status: "abstained", written: false, diff: "" });
  });

  it("the same file, that edit is kept and the fix is made again on top of it", async () => {
    const root = project();
    const result = await runMission({
      root,
      contract: CONTRACT,
      model: meddling(root, "src/shapes.js", `// Mine.\n${SHAPES}`),
    });
    expect([result.status, read(root)]).toEqual(["complete", `// Mine.\n${FIXED}`]);
  });
});

it("resumes after an abort without asking or running anything twice", async () => {
  const root = project();
  const abort = new AbortController();
  const onEvent = ({ type }) => type === "rejected" && abort.abort();
  const first = runMission({
    root,
    contract: CONTRACT,
    model: scriptedModel(area("return w ** h;")),
    onEvent,
    signal: abort.signal,
  });
  await expect(first).rejects.toMatchObject({ name: "AbortError" });
  expect(read(root)).toBe(SHAPES);

  const steps = [];
  const note = (event) => /proposing|check-started/.test(event.type) && steps.push(event.strategy ?? event.on);
  const result = await resumeMission({ root, model: scriptedModel(area("return w * h;")), onEvent: note });
  expect(steps.filter((step) => step !== "branch")).toEqual(["rewrite", ...Array(5).fill("candidate")]);
  expect(result).toMatchObject({ status: "complete", usage: { promptTokens: 200 } });
  await expect(resumeMission({ root, model: never })).rejects.toMatchObject({ code: "mission-over" });
});
