import { readdirSync, readFileSync } from "node:fs";
import { evidenceSchema } from "@cape-r/contract-ir";
import { expect, it } from "vitest";
import { withCauses } from "./index.js";

const FIXTURES = new URL("fixtures/", import.meta.url);
const FAILED = { criterion: "c", revision: "r", outcome: "failed", summary: "", durationMs: 1, isolation: "copy" };
const causes = (output, more = {}) => withCauses({ ...FAILED, exitCode: 1, output, ...more }, "/repo");
const fixture = (name) => readFileSync(new URL(name, FIXTURES), "utf8");

it.each([
  ["/usr/bin/python3: No module named pytest", "command", "pytest"],
  ["Error: Cannot find package 'left-pad' imported from /repo/a.js", "package", "left-pad"],
  ["Error: Cannot find module '/repo/src/b.js' imported from /repo/a.js", "module", "src/b.js"],
  ["ModuleNotFoundError: No module named 'shop.money'", "module", "shop.money"],
  ['Error: Failed to resolve import "./b" from "a.ts"', "module", "./b"],
  ["SyntaxError: The requested module './b.js' does not provide an export named 'f'", "import", "f", "./b.js"],
  ["ImportError: cannot import name 'f' from 'shop.money' (/repo/shop/money.py)", "import", "f", "shop.money"],
  [`a.ts(1,10): error TS2305: Module '"./b"' has no exported member 'f'.`, "import", "f", "./b"],
  ["AttributeError: module 'shop' has no attribute 'f'", "export", "f", "shop"],
  ["TypeError: (0 , __vite_ssr_import_1__.f) is not a function", "export", "f"],
  ["AttributeError: 'Box' object has no attribute 'size'", "member", "size", "Box"],
  ["a.ts(1,1): error TS2339: Property 'size' does not exist on type 'Box'.", "member", "size", "Box"],
  ["TypeError: box.size is not a function", "member", "size"],
  ["TypeError: box[method] is not a function", "member"],
  ["NameError: name 'f' is not defined", "variable", "f"],
  ["./a.go:3:2: undefined: shop.Total", "variable", "Total"],
  ["TypeError: Box.__init__() got an unexpected keyword argument 'label'", "parameter", "label", "Box.__init__"],
  ["TypeError: total() takes 1 positional argument but 2 were given", "parameter", undefined, "total"],
])("reads what is missing from %j", (output, kind, name = undefined, owner = undefined) => {
  expect(causes(output).missing).toEqual([{ kind, name, owner }]);
});

it("says that a command could not start, unless tests ran", () => {
  expect(causes("sh: 1: jest: not found", { exitCode: 127 }).missing).toEqual([{ kind: "command" }]);
  expect(causes('npm error Missing script: "test"').missing).toEqual([{ kind: "command" }]);
  expect(causes("", { exitCode: 127, tests: { passed: 1, failed: 0, skipped: 0 } }).missing).toBeUndefined();
});

it("places a crash from the outside in, and each of a compiler's errors", () => {
  const crash =
    'Traceback (most recent call last):\n  File "/repo/a.py", line 2\n  File "/repo/b.py", line 7\nKeyError';
  const places = [
    { file: "a.py", line: 2 },
    { file: "b.py", line: 7 },
  ];
  expect(causes(crash).places).toEqual(places);
  expect(causes("a.py:2: error: one\nb.py:7:1: two").places).toEqual(places);
});

it("gives fields that are valid and small, whatever was printed", () => {
  const flood = [`Error: ${"a.js:1 b is not defined ".repeat(9000)}`, `Cannot find module '${"m".repeat(900)}'`];
  const odd = ["a.c:0: error: b", `a.c:${"9".repeat(30)}: error: b`];
  for (const output of [...readdirSync(FIXTURES).map(fixture), ...flood, ...odd]) {
    const { places, missing } = evidenceSchema.parse(causes(output));
    expect(JSON.stringify([places, missing]).length).toBeLessThan(1000);
  }
});
