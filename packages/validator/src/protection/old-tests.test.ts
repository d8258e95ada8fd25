import { describe, expect, it } from "vitest";
import { AREA, codes, FIX, lines, ops, project, replace, running } from "../../test/project.js";
import { validate } from "../index.js";

const JS = "test/area.test.js";
const PY = "tests/test_area.py";
const FILES = {
  ...AREA,
  [PY]: lines(
    "import pytest",
    "from shop import area",
    "WIDE = 10",
    "",
    "class TestArea:",
    '    @pytest.mark.parametrize("w", [1, 2])',
    "    def test_old(self, w):",
    "        assert area(w, 1) == w",
    "",
    "    def test_wide(self):",
    "        assert area(5, 2) == WIDE",
  ),
};
const WIDE = 'test("wide", () => assert.equal(area(5, 2), 10));\n';
const OLD = FILES[PY].slice(FILES[PY].indexOf("    @"), FILES[PY].indexOf("    def test_wide"));
const append = (path, text) => ({ op: "append", path, new: text });
const judge = (tests, edit, { run = "true", files = FILES } = {}) =>
  validate({ root: project(files), contract: running(run, { tests }), edit, onEvent: () => {} });

describe("tests.extend", () => {
  const tests = { extend: ["test", "tests"] };

  it.for([
    ["a test at the end", append(JS, 'test("tall", () => {\n  assert.equal(area(2, 5), 10);\n});\n')],
    ["a test between two", replace(JS, 'test("wide"', 'test("tall", () => {});\ntest("wide"')],
    ["a name to import", replace(JS, "{ area }", "{ area, perimeter }")],
    ["a method", append(PY, "\n    def test_tall(self):\n        assert area(2, 5) == 10\n")],
  ])("allows %s", async ([, op]) => {
    expect(codes(await judge(tests, ops(op)))).toEqual([]);
    expect(codes(await judge({ extend: ["elsewhere"] }, ops(op)))).toEqual(["protected"]);
  });

  it.for([
    ["a changed expectation", replace(JS, "10", "7")],
    ["a skip", replace(JS, 'test("wide"', 'test.skip("wide"')],
    ["another import", replace(JS, "../src/area.js", "./fake.js")],
    ["a line added inside an old test", replace(PY, "test_wide(self):\n", "test_wide(self):\n        return\n")],
    ["a decorator on an old test", replace(PY, "    def test_wide", "    @pytest.mark.xfail\n    def test_wide")],
    ["a second test of the same name", append(PY, "\n    def test_wide(self):\n        pass\n")],
    ["a changed constant", replace(PY, "WIDE = 10", "WIDE = 7")],
    ["a deletion", { op: "delete", path: JS }],
  ])("refuses %s", async ([, op]) => expect(codes(await judge(tests, ops(op)))).toEqual(["protected"]));

  it("reads a file with CRLF and a byte-order mark alike", async () => {
    const files = { [JS]: `\ufeff${AREA[JS].replaceAll("\n", "\r\n")}` };
    expect(codes(await judge(tests, ops(append(JS, 'test("tall", () => {});\n')), { files }))).toEqual([]);
    expect(codes(await judge(tests, ops(replace(JS, "10", "7")), { files }))).toEqual(["protected"]);
  });

  it("runs the old tests as they were, too", async () => {
    const run = `node ${JS}`;
    const stub = replace(JS, 'test("square"', 'assert.equal = () => {};\ntest("square"');
    expect(codes(await judge({ ...tests, retire: ["empty"] }, ops(stub), { run }))).toEqual(["tests-weakened"]);
    expect(codes(await judge(tests, ops(append(JS, 'test("tall", () => {});\n'), ...FIX.ops), { run }))).toEqual([]);
  });
});

describe("tests.retire", () => {
  it.for(["test_old", "TestArea::test_old", `${PY}::TestArea::test_old`, "tests.test_area.TestArea.test_old"])(
    "lets a test go by the name %s",
    async (name) => expect(codes(await judge({ retire: [name] }, ops(replace(PY, OLD, ""))))).toEqual([]),
  );

  it.for([
    ["another test", replace(JS, 'test("empty", () => assert.equal(area(0, 0), 0));\n', "")],
    ["the rest of its file", { op: "delete", path: JS }],
    ["a new test", append(JS, 'test("tall", () => {});\n')],
    ["a test whose name only starts the same", replace(PY, OLD, "")],
  ])("does not cover %s", async ([, op]) =>
    expect(codes(await judge({ retire: ["wide", "test_ol"] }, ops(op)))).toEqual(["protected"]),
  );

  it("lets the count fall, or the test be skipped", async () => {
    for (const op of [replace(JS, WIDE, ""), replace(JS, 'test("wide"', 'test.skip("wide"')])
      expect(codes(await judge({ retire: ["wide"] }, ops(op), { run: `node ${JS}` }))).toEqual([]);
  });
});
