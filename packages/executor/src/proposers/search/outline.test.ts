import { expect, it } from "vitest";
import { declaration } from "../../locate/target.js";
import { sourceOf } from "../../source/files.js";
import { outlineOf } from "./outline.js";

// The head ends at the first bar, and the closer starts after the second.
it.each([
  ["a.js", "export function f(a) { // Why.\n|  if (a) {\n    b();\n  }\n|}"],
  ["a.js", "function f(a)\n{\n|  if (a) {\n  }\n|}"],
  ["a.js", "const f = memo((a) => {\n|  return a;\n|});"],
  ["a.js", "|const f = (a) =>\n  a.map((b) => {\n    return b;\n|  });"],
  ["a.js", "|const f = {\n  a: 1,\n|};"],
  ["a.ts", 'function f({\n  a = ")",\n}: Props): Promise<void> {\n|  b();\n|}'],
  ["a.py", "def f(a):  # noqa\n|    if g(a):\n        return (\n            1\n        )|"],
  ["a.py", '@cached(\n    size=1,\n)\ndef f(\n    a,\n) -> int:\n    """Says (so):"""\n|    return a|'],
  ["a.go", "func f(a int) (int, error) {\n|\treturn a, nil\n|}"],
])("outlines, in %s, %j", async (path, marked) => {
  const [head, , closer] = marked.split("|");
  const text = `${marked.replaceAll("|", "")}\n`;
  const file = await sourceOf(path, text);
  const outline = outlineOf(declaration(file, file.symbols[0]));
  expect(outline).toMatchObject({ head, closer, opening: expect.stringMatching(/ f$/) });
});

it("opens a name that ends in an underscore with its parenthesis", async () => {
  const text = "def __call__(self):\n    pass\n";
  const file = await sourceOf("a.py", text);
  expect(outlineOf(declaration(file, file.symbols[0])).opening).toBe("def __call__(");
});
