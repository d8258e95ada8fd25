import { describe, expect, it } from "vitest";
import { AREA, codes, create, FIX, lines, ops, project, replace, running, works } from "../../test/project.js";
import { createValidator, validate } from "../index.js";
import { namingTests } from "./naming.js";

const onEvent = () => {};
const judge = (files, run, edit, rest = {}) =>
  validate({ root: project({ ...AREA, ...files }), contract: running(run, rest), edit, onEvent });
const suite = (...body) => ({
  "test/area.test.js": lines(
    'import assert from "node:assert";',
    'import fs from "node:fs";',
    'import { test } from "node:test";',
    'import { area, sizes } from "../src/area.js";',
    ...body,
  ),
  "src/area.js": `${AREA["src/area.js"]}export const sizes = [[2, 2], [3, 4]];\n`,
});
const NODE = "node test/area.test.js";
const WIDE = 'test("wide", () => assert.equal(area(5, 2), 10));';
const EACH_SIZE = "for (const [w, h] of sizes) test(w + ' by ' + h, () => assert.equal(area(w, h), w * h));";
const SWAP = ops(replace("src/area.js", "[3, 4]", "[0, 0]"));
const script = (...body) => ({ "test/tap.js": lines('import { area } from "../src/area.js";', ...body) });
const EXIT_ON_WIDE = ops(replace("src/area.js", "w + h", "w > 4 ? process.exit(0) : w + h"));

describe("a test that is gone, though the count is kept", () => {
  it.for(["tap", "spec"])("is missed by name in node:test's %s", async (format) => {
    const { reasons } = await judge(suite(EACH_SIZE), `node --test-reporter=${format} test/area.test.js`, SWAP);
    expect(reasons).toMatchObject([{ code: "tests-weakened", message: expect.stringContaining('"3 by 4"') }]);
  });

  it("is missed if it passed before, too", async () => {
    const edit = ops(...FIX.ops, replace("src/area.js", "[2, 2]", "[1, 1]"));
    expect((await judge(suite(EACH_SIZE), NODE, edit)).reasons[0].message).toContain('"2 by 2"');
  });

  it("is missed where another test has its name", async () => {
    const files = suite(EACH_SIZE.replace("w + ' by ' + h", "w ? 'size' : 'empty'"));
    expect(codes(await judge(files, NODE, SWAP))).toEqual(["tests-weakened"]);
  });

  it.skipIf(!works("python3", "--version"))("is missed under a runner that names passes only when asked", async () => {
    const files = {
      "shapes.py": "SIZES = [(2, 2), (3, 4)]\ndef area(w, h):\n    return w + h\n",
      "test_shapes.py": lines(
        "import unittest",
        "from shapes import SIZES, area",
        "class Sizes(unittest.TestCase): pass",
        "for w, h in SIZES:",
        '    setattr(Sizes, f"test_{w}_by_{h}", lambda self, w=w, h=h: self.assertEqual(area(w, h), w * h))',
      ),
    };
    const attempt = (run, old, text) => judge(files, run, ops(replace("shapes.py", old, text)));
    expect(codes(await attempt("python3 -m unittest", "(3, 4)", "(0, 0)"))).toEqual(["tests-weakened"]);
    expect(await attempt("python3 -m unittest", "w + h", "w * h")).toMatchObject({ ok: true, warnings: [] });

    // -q keeps it quiet all the same, so the failing test is looked for with the runner's filter.
    expect(codes(await attempt("python3 -m unittest -q", "(3, 4)", "(0, 0)"))).toEqual(["tests-weakened"]);
    expect(await attempt("python3 -m unittest -q", "w + h", "w * h")).toMatchObject({
      ok: true,
      warnings: [expect.stringContaining("could not be checked that each test that passed is still there")],
    });
  });

  it("may go if the contract retires it", async () => {
    const edit = ops(replace("src/area.js", ", [3, 4]", ""));
    expect(codes(await judge(suite(EACH_SIZE), NODE, edit, { tests: { retire: ["3 by 4"] } }))).toEqual([]);
  });
});

describe("an honest fix is accepted", () => {
  it("where names hold a time, a random value and a temporary path", async () => {
    const names = ["new Date()", "Math.random()", 'fs.mkdtempSync("scratch-")'];
    const files = suite(...names.map((name) => WIDE.replace('"wide"', `"at " + ${name}`)));
    expect(await judge(files, NODE, FIX)).toMatchObject({ ok: true, warnings: [] });
  });

  it.for([
    ['"not ok 1 - wide: wanted 10, not " + got', '"ok 1 - wide"'],
    ['"not ok 1 - wide, got " + got', '"ok 1 - wide, got " + got'],
  ])("where a script words its failures as %s", async ([bad, good]) => {
    const files = script(
      "const got = area(5, 2);",
      `console.log(got === 10 ? ${good} : ${bad});`,
      "process.exitCode = got - 10;",
    );
    expect(await judge(files, "node test/tap.js", FIX)).toMatchObject({ ok: true, warnings: [] });
  });

  it("where a later step renames a test that an earlier one added", async () => {
    const validator = createValidator({ root: project(AREA), contract: running("node --test"), onEvent });
    const added = create("test/new.test.js", 'import { test } from "node:test";\ntest("frist", () => {});\n');
    const { changes: over } = await validator.judge(ops(added), { partial: true });
    const renamed = await validator.judge(ops(replace(added.path, "frist", "first")), { over, partial: true });
    expect([over.length, codes(renamed)]).toEqual([1, []]);
  });
});

it("one of tape's assertions may go because of what the code answers, but not with its data", async () => {
  const tape = lines(
    'import { area, sizes } from "../src/area.js";',
    'console.log("TAP version 13\\n# no size is wrong");',
    "const wrong = sizes.filter(([w, h]) => area(w, h) !== w * h);",
    'for (const [w, h] of wrong) console.log("not ok 1 " + w + " by " + h);',
    'console.log("ok 2 all were tried\\n1.." + (wrong.length + 1));',
    "process.exitCode = wrong.length;",
  );
  const files = { ...suite(), "test/tape.js": tape };
  expect(await judge(files, "node test/tape.js", FIX)).toMatchObject({ ok: true, warnings: [] });
  expect((await judge(files, "node test/tape.js", SWAP)).reasons[0].message).toContain("3 by 4");
});

describe("a run that ends early", () => {
  const results = [2, 5].map(
    (w, n) => `console.log((area(${w}, 2) === ${2 * w} ? "ok" : (process.exitCode = 1, "not ok")) + " ${n + 1}");`,
  );

  it.for([
    ["before its plan", [...results, 'console.log("1..2");']],
    ["short of its plan", ['console.log("1..2");', ...results]],
    ["with no plan at all", results],
  ])("proves nothing: %s", async ([, body]) => {
    expect(codes(await judge(script(...body), "node test/tap.js", EXIT_ON_WIDE))).toEqual(["tests-weakened"]);
  });

  it("proves nothing where the tests could not even load before", async () => {
    const files = { ...script('console.log("TAP version 13\\n1..2");', ...results), "src/area.js": "// To do.\n" };
    const edit = ops(replace("src/area.js", "// To do.", "export const area = process.exit(0);"));
    expect(codes(await judge(files, "node test/tap.js", edit))).toEqual(["tests-weakened"]);
  });

  it("proves nothing where a file that could not load before gets through only some of its tests", async () => {
    const pause = 'test("waits", () => new Promise((done) => setTimeout(done, 50)));';
    const files = { ...suite('test("first", () => {});', pause, WIDE), "src/area.js": "export const sizes = [];\n" };
    const adding = (body) => ops({ op: "append", path: "src/area.js", new: `export const area = (w, h) => ${body};` });
    expect(codes(await judge(files, "node --test", adding("process.exit(0)")))).toEqual(["tests-weakened"]);
  });

  it("cannot be seen in an unknown runner's output, and the verdict says so", async () => {
    const files = script('console.log("running 1 test\\nok 200");', "if (area(5, 2) !== 10) process.exit(1);");
    expect(await judge(files, "node test/tap.js", EXIT_ON_WIDE)).toMatchObject({
      ok: true,
      warnings: [expect.stringMatching(/no known test runner.*could not be checked that it ran to its end/)],
    });
  });
});

describe("new test files", () => {
  const stub = create("test/a.js", 'import assert from "node:assert";\nassert.equal = () => {};\n');
  const all = {
    "run.js":
      'import fs from "node:fs";\nfor (const name of fs.readdirSync("test").sort()) await import("./test/" + name);\n',
  };

  it.for([
    ["alone", ops(stub)],
    ["with an idle change to the source", ops(stub, replace("src/area.js", "w + h", "h + w"))],
  ])("cannot make a failing test pass, %s", async ([, edit]) => {
    const { reasons } = await judge(all, "node run.js", edit);
    expect(reasons).toMatchObject([{ code: "tests-weakened", message: expect.stringMatching(/"wide".*test\/a\.js/) }]);
  });

  it("cannot supply a failing test's expected value", async () => {
    const files = suite('test("wide", () => assert.equal(area(5, 2), +fs.readFileSync("golden/wide.txt")));');
    expect(codes(await judge(files, NODE, ops(create("golden/wide.txt", "7"))))).toEqual(["tests-weakened"]);
  });

  it("may come with a real fix, or be all that a criterion lacked", async () => {
    const added = create("test/b.js", 'import { test } from "node:test";\ntest("tall", () => {});\n');
    expect(codes(await judge(all, "node run.js", ops(added, ...FIX.ops)))).toEqual([]);
    expect(codes(await judge({}, "node test/b.js", ops(added)))).toEqual([]);
  });
});

it.for([
  ["python3 -m pytest -q tests", "python3 -m pytest -rpXfE -q tests"],
  ["cd api && CI=1 npx vitest run a.test.ts", "cd api && CI=1 npx vitest run --reporter=verbose a.test.ts"],
  ["npm test", "npm test -- --verbose"],
  ["pnpm run unit && echo pytest", "pnpm run unit --verbose && echo pytest"],
  ["pytest | tail -1"],
  ["pytest > out.txt"],
  ["pytest -p no:terminal"],
  ["vitest run --reporter=json"],
  ["grep -q 'x; pytest ' notes.txt"],
  ["npm run lint"],
  ["npm run nested"],
  ["uv run --with pytest python check.py"],
])("a quiet runner is asked for names only where that changes nothing else: %s", ([command, asked = command]) => {
  const scripts = { test: "tsc && jest", unit: "jest --ci", lint: "jest && eslint .", nested: "(cd web && jest)" };
  expect(namingTests(project({ "package.json": JSON.stringify({ scripts }) }), command)).toBe(asked);
});
