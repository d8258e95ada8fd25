import { expect, it } from "vitest";
import { sourceOf } from "../../../source/files.js";
import { withoutShadowing } from "./shadowing.js";

// Each @ is where a suffix is added.
it.each([
  ["a.js", 'const sum@ = sum(a);\nreturn sum@ + b.sum + "sum";', "Value"],
  ["a.ts", "let sum@ = a ? sum(a) : 0;\nsum@ += 1;", "Value"],
  ["a.js", "const walk = (node) => walk(node.next);\nreturn walk;", ""],
  ["a.js", "const sum = a.sum();\nreturn sum;", ""],
  ["a.py", 'def f(a):\n    total@ = total(a)\n    return f"{total@}"', "_value"],
  ["a.py", "def f(make):\n    make = make()\n    return make", ""],
  ["a.js", "const sum@ = sum(a);\nreturn { sum: sum@, all: [a, sum@, ...sum@], text: `sum: $" + "{sum@}` };", "Value"],
  ["a.js", "const rgb = `rgb(0)`;\nreturn { rgb };", ""],
  ["a.py", "def f(a):\n    total@ = total(a)\n    return R(total=total@)", "_value"],
  ["a.py", "def f(\n    make,\n):\n    make = make()", ""],
  ["a.go", "let sum = sum(a)", ""],
])("renames what hides its own source, in %s: %j", async (path, marked, suffix) => {
  expect(withoutShadowing(await sourceOf(path, ""), marked.replaceAll("@", ""))).toBe(marked.replaceAll("@", suffix));
});

it("keeps the key of a shorthand property", async () => {
  expect(withoutShadowing(await sourceOf("a.js", ""), "const n = n();\nreturn { a, n };")).toBe(
    "const nValue = n();\nreturn { a, n: nValue };",
  );
});
