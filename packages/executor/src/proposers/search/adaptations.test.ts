import { expect, it } from "vitest";
import { declaration, wholeFile } from "../../locate/target.js";
import { sourceOf } from "../../source/files.js";
import { adaptationsOf } from "./adaptations.js";

async function joinings(path, old, fresh) {
  const target = wholeFile({ ...(await sourceOf(path, `${old}\n    x\n`)), hash: "" });
  return adaptationsOf([{ target, code: `${fresh}\n    x` }]).map(({ edit }) => edit[0].code.split("\n")[0]);
}

it.each([
  ["a.py", "if a:", "if b[1:] == ':':", "if a or b[1:] == ':':", "if a and b[1:] == ':':"],
  [
    "a.py",
    "elif a or b:  # Why: so.",
    "if f(c or d):",
    "elif a or b or f(c or d):  # Why: so.",
    "elif (a or b) and f(c or d):  # Why: so.",
  ],
  ["a.py", "while n := f():", "while m:", "while (n := f()) or m:", "while (n := f()) and m:"],
  [
    "a.js",
    "if (f(a)) return ')';",
    "if (b || c) return;",
    "if (f(a) || b || c) return ')';",
    "if (f(a) && (b || c)) return ')';",
  ],
  [
    "a.ts",
    "} else if (a ?? b) {",
    "} else if (c?.d) {",
    "} else if ((a ?? b) || c?.d) {",
    "} else if ((a ?? b) && c?.d) {",
  ],
  ["a.py", "if n == 1:", "if n == 10:", "if n == 1 or n == 10:", "if n == 1 and n == 10:"],
  ["a.js", "if (!a) {", "if (!a.length) {", "if (!a || !a.length) {", "if (!a && !a.length) {"],
  ["a.py", "if n > m:", "if n > m + 1:", "if n > m or n > m + 1:", "if n > m and n > m + 1:"],
  ["a.go", "if a > 1 {", "if b {", "if a > 1 || b {", "if a > 1 && b {"],
])("in %s, joins %s with %s", async (path, old, fresh, ...expected) => {
  expect(await joinings(path, old, fresh)).toEqual(expected);
});

it.each([
  ["one that holds it already", "a.js", "if (a) {", "if (a && b) {"],
  ["one that holds it already, in brackets", "a.py", "if a or b:", "if c and (a or b):"],
  ["a part of itself", "a.js", "if (a && f(b)) {", "if (f(b)) {"],
  ["one that goes on in the next line", "a.js", "if (a) {", "if (b &&"],
  ["what is no condition", "a.py", "if a:", "iffy = {1: 2}"],
])("does not join a condition with %s", async (_, path, old, fresh) => {
  expect(await joinings(path, old, fresh)).toEqual([]);
});

it("moves a new refusal to the start of each function around it, and no other new statement", async () => {
  const [head, inner] = ['def outer(a):\n    """Wraps."""\n', "    def inner(b):\n"];
  const rest = "        c = f(a, b)\n        return c";
  const file = { ...(await sourceOf("a.py", `${head}${inner}${rest}\n    return inner\n`)), hash: "" };
  const target = declaration(file, file.symbols.at(-1));
  const guard = (indent, leaves = "raise TypeError()") => `${indent}if not a:\n${indent}    ${leaves}\n`;
  const moved = (leaves) =>
    adaptationsOf([{ target, code: inner + rest.replace("\n", `\n${guard("        ", leaves)}`) }]).map(
      ({ edit }) => edit[0].code,
    );
  expect(moved()).toEqual([
    `${head}${guard("    ")}${inner}${rest}\n    return inner`,
    inner + guard("        ") + rest,
  ]);
  expect(moved('return "raise"')).toEqual([]);
});

it.each([
  ["after a directive", 'function f(a) {\n  "use strict";\n|  g(a);\n@}'],
  ["after a one-line docstring", "def f(a):\n  'Doc.'\n|  g(a)\n@  return a"],
  ["after a directive with a comment", 'function f(a) {\n  // Why.\n  "use strict"; // So.\n|  g(a);\n@}'],
  [
    "after a docstring below a comment",
    'def f(a):\n  # Why.\n  """Doc.\n\n  More."""\n|  # Call.\n  g(a)\n@  return a',
  ],
  ["nowhere, from a branch whose brace has a line", "function f(a) {\n  if (a.b)\n  {\n    g(a);\n  @  }\n}"],
  ["nowhere, from a tight else", "function f(a) {\n  if (a.b) {\n    h();\n  }else{\n    g(a);\n  @  }\n}"],
  ["nowhere, from an asynchronous loop", "def f(a):\n  async for b in a:\n    g(b)\n  @  return a"],
  ["nowhere, from a branch", "function f(a) {\n  if (a.strict) {\n    g(a);\n  @  }\n}"],
  ["nowhere, from a branch with a long header", "function f(a) {\n  if (\n    a.strict\n  ) {\n    g(a);\n  @  }\n}"],
])("moves a refusal %s", async (_, marked) => {
  const [path, guard] = marked.startsWith("def") ? ["a.py", "  if a: raise E\n"] : ["a.js", "  if (a) throw e;\n"];
  const old = marked.replace(/ *@|\|/g, "");
  const file = { ...(await sourceOf(path, `${old}\n`)), hash: "" };
  const change = { target: declaration(file, file.symbols[0]), code: marked.replace("|", "").replace("@", guard) };
  const expected = marked.includes("|") ? [marked.replace("|", guard).replace("@", "")] : [];
  expect(adaptationsOf([change]).map(({ edit }) => edit[0].code)).toEqual(expected);
});

it.each([
  [
    "a refusal from a branch that is new too",
    "  try:\n    g(a)\n|  finally:\n    h()",
    "  except E:\n    if a: raise F\n",
  ],
  ["a refusal before the variable that it reads", "  b = g(a)\n|  return b", "  if a and b: raise E\n"],
  ["a refusal without the new variable that it reads", "  g(a)\n|  return a", "  b = h(a)\n  if a and b: raise E\n"],
  ["a refusal away from the parameter that it reads", "  def g(b):\n|    return b\n  return g", "    if b: raise E\n"],
])("does not move %s", async (_, body, added) => {
  const marked = `def f(a):\n${body}`;
  const file = { ...(await sourceOf("a.py", `${marked.replace("|", "")}\n`)), hash: "" };
  expect(adaptationsOf([{ target: declaration(file, file.symbols[0]), code: marked.replace("|", added) }])).toEqual([]);
});

it("does not join a condition without the new variable that it reads", async () => {
  const source = (first, condition) => `function f(a) {\n${first}  g(a);\n  if (${condition}) return;\n}`;
  const target = wholeFile({ ...(await sourceOf("a.js", source("", "!a"))), hash: "" });
  expect(adaptationsOf([{ target, code: source("  const n = a.length;\n", "n > 1") }])).toEqual([]);
});
