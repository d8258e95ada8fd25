import { describe, expect, it } from "vitest";
import { AREA, lines, project, running } from "../../test/project.js";
import { createValidator } from "../index.js";

const isOpen = (path, files, run = "npm test", rest = {}) =>
  createValidator({ root: project({ ...AREA, [path]: "10\n", ...files }), contract: running(run, rest) }).writable(
    path,
  );
const js = (...body) => ({ "test/area.test.js": lines('import { area } from "../src/area.js";', ...body) });
const py = (...body) => ({
  "shop/area.py": "def area(w, h):\n    return w + h\n",
  "tests/test_area.py": lines("from shop.area import area", ...body),
});
const SAME = "export function same(a, b) {\n  assert.deepEqual(a, b);\n}\n";

describe("what only the tests use is protected", () => {
  it.for([
    ["golden/wide.txt", js('const wanted = read(join(here, "..", "golden", name + ".txt"));')],
    ["answers.json", js('import answers from "../answers.json" with { type: "json" };')],
    ["cases/wide.json", js('for (const name of readdirSync("cases")) check(name);')],
    ["src/wide.out", js('const wanted = readFileSync(new URL("../src/wide.out", import.meta.url));')],
    ["samples/wide.csv", py('ROWS = (Path(__file__).parent.parent / "samples" / "wide.csv").read_text()')],
    [
      "data/wide.json",
      { ...js('read("data/wide.json");'), "src/area.js": 'read(join(here, "..", "data", "scale.json"));\n' },
    ],
    ["data/expected.json", { ...js('read("data/expected.json");'), "src/area.js": 'read("data/" + name);\n' }],
    ["out/wide.txt", { ...js('read("out/wide.txt");'), "scripts/record.js": 'write("out/wide.txt");\n' }],
    ["wide.txt", { "test/check.sh": 'test "$(./bin/area 5 2)" = "$(cat wide.txt)"\n' }],
    ["pkg/want/wide.txt", { "pkg/area_test.go": 'package area\nvar want, _ = os.ReadFile("want/wide.txt")\n' }],
  ])("the data in %s", ([path, files]) => expect(isOpen(path, files)).toBe(false));

  it.for([
    ["lib/verify.js", SAME, js('import { same } from "../lib/verify.js";')],
    [
      "src/must.js",
      "export function must(ok) {\n  if (!ok) throw new Error();\n}\n",
      js('import { must } from "../src/must.js";', "must(area(5, 2) === 10);"),
    ],
    [
      "src/near.js",
      "export const near = (a, b) => Math.abs(a - b) < 1e-9;\n",
      js('import { near } from "../src/near.js";', "assert.ok(near(area(5, 2), 10));"),
    ],
    [
      "src/wanted.js",
      "export const WIDE = 10;\n",
      js('import { WIDE } from "../src/wanted.js";', "assert.equal(area(5, 2), WIDE);"),
    ],
    ["support/make.js", "export const wide = () => [5, 2];\n", js('const { wide } = require("../support/make");')],
    ["shop/testing.py", "def wide():\n    return 5, 2\n", py("from shop.testing import wide")],
    ["shop/checks.py", "def same(got, want):\n    assert got == want\n", py("from shop import checks")],
    [
      "src/deep.js",
      SAME,
      {
        ...js('import "./shared.js";'),
        "test/shared.js": 'export * from "../src/deep.js";\nimport "../src/area.js";\n',
      },
    ],
  ])("the helper %s", ([path, text, files]) => expect(isOpen(path, { ...files, [path]: text })).toBe(false));

  it.for([
    ["env/boot.ts", { "vitest.config.ts": 'export default { test: { setupFiles: ["./env/boot.ts"] } };\n' }],
    ["env/boot.js", { "package.json": '{ "jest": { "setupFilesAfterEnv": ["<rootDir>/env/boot.js"] } }' }],
    ["env/boot.cjs", { ".mocharc.yml": "require:\n  - env/boot.cjs\n" }],
    ["env/clock.js", { ".mocharc.json": '{ "require": "env/boot" }', "env/boot.js": 'require("./clock");\n' }],
    ["env/plugin.py", { "conftest.py": 'pytest_plugins = ["env.plugin"]\n' }],
    ["env/plugin.py", { "pyproject.toml": '[tool.pytest.ini_options]\naddopts = "-p env.plugin"\n' }],
  ])("the set-up file %s", ([path, files]) => expect(isOpen(path, files)).toBe(false));

  it("set-up that a command loads, even from among the sources", () =>
    expect(isOpen("src/boot.js", {}, "node --import=./src/boot.js --test")).toBe(false));

  it("what a command compares its output with", () =>
    expect(isOpen("wide.txt", {}, "node src/area.js | diff - wide.txt")).toBe(false));

  it("unless the contract unprotects it", () =>
    expect(isOpen("cases/a.json", js('read("cases/a.json");'), "npm test", { scope: { unprotect: ["cases"] } })).toBe(
      true,
    ));
});

describe("the program stays open", () => {
  it.for([
    [
      "data/scale.json",
      { ...js('read("data/scale.json");'), "src/area.js": 'import scale from "../data/scale.json";\n' },
    ],
    [
      "locales/de.json",
      { ...js('read("locales/de.json");'), "src/area.js": 'read("locales/" + language + ".json");\n' },
    ],
    ["fixtures/seed.json", { ...js('read("fixtures/seed.json");'), "src/db.js": 'load("fixtures/seed.json");\n' }],
    ["shop/rates.csv", { ...py('open("shop/rates.csv")'), "shop/rates.py": 'Path(__file__).with_name("rates.csv")\n' }],
    ["config.json", { "test/area.test.js": 'assert.equal(JSON.parse(read("config.json")).port, 80);\n' }],
    ["docs/usage.md", js('assert.match(read("docs/usage.md"), /area/);')],
    ["answer.txt", { "test/check.sh": "#!/bin/sh\ngrep -q 42 answer.txt || exit 1\n" }],
    ["data/unread.json", {}],
  ])("the data in %s", ([path, files]) => expect(isOpen(path, files)).toBe(true));

  it.for([
    ["src/same.js", SAME, { ...js('import { same } from "../src/same.js";'), "src/area.js": 'import "./same.js";\n' }],
    [
      "src/same.js",
      SAME,
      { "test/same.test.js": 'import "../src/area.js";\nimport { same } from "../src/same.js";\n' },
    ],
    ["src/same.js", SAME, { "test/area.test.js": 'import { same } from "../src/same.js";\n' }],
    [
      "src/testing.js",
      SAME,
      { ...js('import "../src/testing.js";'), "package.json": '{ "exports": { "./testing": "./src/testing.js" } }' },
    ],
    [
      "src/helpers.js",
      "export const add = (a, b) => a + b;\n",
      js('import { add } from "../src/helpers.js";', "assert.equal(add(area(1, 2), 1), 3);"),
    ],
    [
      "src/limits.js",
      "export const MOST = 10;\n",
      js('import { MOST } from "../src/limits.js";', "assert.equal(MOST, 12);"),
    ],
    [
      "src/check.js",
      "export function check(age) {\n  if (age < 0) throw new Error();\n}\n",
      js('import { check } from "../src/check.js";', "assert.throws(() => check(-1));"),
    ],
    [
      "src/snapshots/take.js",
      "export const take = () => 1;\n",
      { "test/snapshots.test.js": 'import "../src/snapshots/take.js";\n' },
    ],
    [
      "shop/db.py",
      "from shop import area\ndef test_connection():\n    pass\n",
      { ...py(), "tests/test_db.py": "from shop import db\n" },
    ],
  ])("the module %s", ([path, text, files]) => expect(isOpen(path, { ...files, [path]: text })).toBe(true));
});
