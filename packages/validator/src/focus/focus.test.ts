import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { AREA, codes, FIX, lines, ops, project, replace, running, works } from "../../test/project.js";
import { createValidator } from "../index.js";
import { narrowed, quoted, withFiles, withScripts } from "./narrow.js";

const VITEST = path.resolve("node_modules/.bin/vitest");
const PYTHON = {
  "area.py": "def area(w, h):\n    return w + h\n",
  "test_area.py": lines(
    "import unittest",
    "from area import area",
    "class T(unittest.TestCase):",
    "    def test_square(self): self.assertEqual(area(2, 2), 4)",
    "    def test_wide(self): self.assertEqual(area(5, 2), 10)",
  ),
};
const GO = {
  "go.mod": "module area\n\ngo 1.19\n",
  "area.go": "package area\n\nfunc Area(w, h int) int { return w + h }\n",
  "area_test.go": lines(
    'package area\n\nimport "testing"',
    "func TestSquare(t *testing.T) { if Area(2, 2) != 4 { t.Fail() } }",
    "func TestWide(t *testing.T) { if Area(5, 2) != 10 { t.Fail() } }",
  ),
};
const ODD = "it's $(wide) [1+1]";
const odd = (from) => ({
  ...AREA,
  "test/area.test.js": AREA["test/area.test.js"].replace('"wide"', JSON.stringify(ODD)).replace("node:test", from),
});

describe("failingFirst refuses a wrong edit after its failing test alone", () => {
  const read = [path.resolve("node_modules")];
  for (const [runner, available, files, run, file] of [
    ["node:test", true, odd("node:test"), "npm test", "src/area.js"],
    ["vitest", true, odd("node:test"), `${VITEST} run --globals`, "src/area.js"],
    ["unittest", works("python3", "-V"), PYTHON, "python3 -m unittest", "area.py"],
    ["pytest", works("pytest", "--version"), PYTHON, "pytest -q", "area.py"],
    ["go test", works("go", "version"), GO, "go test ./...", "area.go"],
  ]) {
    it.skipIf(!available)(runner, async () => {
      const suite = files["test/area.test.js"]?.replace('import { test } from "node:test";', "");
      const root = project(runner === "vitest" ? { ...files, "test/area.test.js": suite } : files);
      // A check cannot add to Go's cache, so with a cold one each of them would compile the standard library.
      if (runner === "go test") execFileSync("go", ["test", "-run", "None"], { cwd: root });
      const validator = createValidator({ root, contract: running(run, { sandbox: { read } }) });
      const verdict = await validator.judge(ops(replace(file, "w + h", "w + h + 0")), { failingFirst: true });
      expect(codes(verdict)).toEqual(["check-failed"]);
      expect(verdict.evidence).toMatchObject([{ criterion: "tests (failing tests)", tests: { passed: 0, failed: 1 } }]);
    });
  }
});

it("failingFirst still proves an edit by the whole criterion", async () => {
  const validator = createValidator({ root: project(AREA), contract: running("node --test") });
  const cheat = await validator.judge(ops(replace("src/area.js", "w + h", "10")), { failingFirst: true });
  expect(cheat).toMatchObject({ ok: false, evidence: [{ criterion: "tests", tests: { failed: 2 } }] });
  expect(await validator.judge(FIX, { failingFirst: true })).toMatchObject({
    ok: true,
    evidence: [{ tests: { passed: 3 } }],
  });
});

describe("a hurried judgement", () => {
  const HANGS = ops(replace("src/area.js", "w + h", "{ for (;;); }"));
  const SCRIPT = 'import { area } from "./src/area.js";\nprocess.exit(area(5, 2) - 10);\n';
  const hurried = (files, run, edit, rest) =>
    createValidator({ root: project(files), contract: { goal: "Mend it", criteria: [{ run, ...rest }] } }).judge(edit, {
      failingFirst: true,
      hurry: true,
    });

  it.each([
    ["the failing tests", "node --test"],
    ["a command that cannot be narrowed", "node check.js"],
  ])("cuts short %s, and says so", async (_, run) => {
    const verdict = await hurried({ ...AREA, "check.js": SCRIPT }, run, HANGS, { timeoutSeconds: 600 });
    expect([codes(verdict), verdict.cutShort]).toEqual([["check-timeout"], true]);
  });

  it("does not say so at the criterion's own timeout", async () => {
    const verdict = await hurried({ ...AREA, "check.js": SCRIPT }, "node check.js", HANGS, { timeoutSeconds: 3 });
    expect([codes(verdict), verdict.cutShort]).toEqual([["check-timeout"], undefined]);
  });

  it.each([
    ["may need a build", { "go.mod": "module area\n" }],
    ["never loaded", { "src/area.js": "export const size = (w, h) => w + h;\n" }],
  ])("waits for tests that %s", async (_, files) => {
    const slow = "export const area = (w, h) => w * h;\n";
    // Only the first run is slow, since those that confirm a fix are never hurried.
    const root = project({ ...AREA, ...files });
    const gate = path.join(root, "../gate");
    fs.mkdirSync(gate);
    const waits = `import fs from "node:fs";\nif (!fs.existsSync(${JSON.stringify(`${gate}/open`)})) await new Promise((done) => setTimeout(done, 7000));\n`;
    const onEvent = ({ type, on }) =>
      type === "check-finished" && on === "candidate" && fs.writeFileSync(`${gate}/open`, "");
    const validator = createValidator({
      root,
      contract: running("node --test", { sandbox: { read: [gate] } }),
      onEvent,
    });
    const edit = ops({ op: "replace", path: "src/area.js", new: waits + slow });
    expect(await validator.judge(edit, { failingFirst: true, hurry: true })).toMatchObject({ ok: true });
  });
});

describe("a test that fails once", () => {
  /** Its test fails in just those runs that `when` picks. */
  function flaky(files, when) {
    const root = project(files);
    const folder = path.join(root, "../weather");
    fs.mkdirSync(folder);
    const check = `assert.ok(!fs.existsSync(${JSON.stringify(path.join(folder, "rain"))}))`;
    fs.appendFileSync(
      path.join(root, "test/area.test.js"),
      `import fs from "node:fs";\ntest("dry", () => ${check});\n`,
    );
    let rained = false;
    const onEvent = ({ type, criterion, on }) => {
      fs.rmSync(path.join(folder, "rain"), { force: true });
      if (type !== "check-started" || criterion !== "tests" || on !== when || rained) return;
      rained = true;
      fs.writeFileSync(path.join(folder, "rain"), "");
    };
    return createValidator({ root, contract: running("node --test", { sandbox: { read: [folder] } }), onEvent });
  }
  const noted = { outcome: "passed", notes: expect.arrayContaining([expect.stringContaining('Flaky: "dry"')]) };

  it("does not cost a right edit", async () => {
    expect(await flaky(AREA, "candidate").judge(FIX, { failingFirst: true })).toMatchObject({
      ok: true,
      evidence: [noted],
    });
  });

  it("is not taken for a fault that any edit would seem to mend", async () => {
    const validator = flaky({ ...AREA, "src/area.js": "export const area = (w, h) => w * h;\n" }, "baseline");
    expect((await validator.baseline({ confirm: true })).evidence).toMatchObject([noted]);
  });
});

it("counts the lines that some tests run", async () => {
  const source = "export function area(w, h) {\n  if (w === h) {\n    return w * w;\n  }\n  return w + h;\n}\n";
  const validator = createValidator({
    root: project({ ...AREA, "src/area.js": source }),
    contract: running("npm test"),
  });
  const counts = async (only) => Object.fromEntries((await validator.coverage("tests", { only })).get("src/area.js"));
  expect(await counts()).toMatchObject({ 2: 3, 3: 2, 5: 1 });
  expect(await counts([{ name: "wide" }])).toEqual({ 1: 1, 2: 1, 5: 1 });
});

it.each([
  ["mocha --bail test", "mocha --grep='(?:adds)$' --bail test"],
  ["node_modules/.bin/jest --ci", "node_modules/.bin/jest --testNamePattern='(?:adds)$' --ci"],
  ["cargo test --quiet", "cargo test --quiet -- --exact 'cart > adds'"],
  ["./check.sh --config jest.config.js", undefined],
])("narrows %s", (command, expected) => {
  expect(narrowed(command, [{ name: "cart > adds" }])).toBe(expected);
});

it("gives node:test the failing files, unless its command has files of its own", () => {
  const tests = [{ name: "adds", file: "test/cart.js" }];
  expect(["node --test", "node --test spec"].map((run) => withFiles(run, tests))).toEqual([
    "node --test './test/cart.js'",
    "node --test spec",
  ]);
});

it("writes out package scripts, and stops at one that calls itself", () => {
  expect(withScripts("npm test", { pretest: "tsc", test: "npm run unit", unit: "mocha" })).toMatch(
    /\(tsc\) && \(+mocha\)+$/,
  );
  expect(withScripts("npm test", { test: "npm test" }).length).toBeLessThan(200);
});

it("hands any test name to the shell as text", () => {
  const name = fc.string({ unit: fc.constantFrom(..."'\"\\$`;&| \n*(é") });
  const echoed = (text) => execFileSync("/bin/sh", ["-c", `printf %s ${quoted(text)}`], { encoding: "utf8" });
  fc.assert(
    fc.property(name, (text) => echoed(text) === text),
    { seed: 7, numRuns: 40 },
  );
});
