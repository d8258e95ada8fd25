import { symbolsOf } from "@cape-r/syntax";
import { expect, it } from "vitest";
import { codeOf, declarationsOf } from "./target.js";
import { isOnlyType } from "./types.js";

it.each([
  ["a.pyi", "def f(x: int) -> int: ...\n", []],
  ["a.d.ts", "export declare function f(x: number): number;\n", []],
  ["a.py", "@overload\ndef f(x: int) -> int: ...  # why\ndef f(x):\n    return x\n", ["def f(x):\n    return x"]],
  ["a.ts", "interface A {\n  n: number;\n}\ntype B = A;\nclass C {\n  n = 1;\n}\n", ["  n = 1;"]],
  ["a.js", "class C {\n  get n() { return 1; }\n  set n(v) {}\n}\n", ["  get n() { return 1; }", "  set n(v) {}"]],
  ["a.cjs", "var f = () => 1;\nmodule.exports = {\n  f: f,\n};\n", ["var f = () => 1;", "  f: f"]],
  ["a.go", "package a\n\ntype A int\n", ["type A int"]],
])("of %s, leaves what can run", async (path, text, left) => {
  const targets = declarationsOf({ path, text, symbols: await symbolsOf(path, text) });
  expect(targets.filter((target) => !isOnlyType(target)).map(codeOf)).toEqual(left);
});
