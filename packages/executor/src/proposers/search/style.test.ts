import { describe, expect, it } from "vitest";
import { declarationsOf } from "../../locate/target.js";
import { sourceOf } from "../../source/files.js";
import { restored } from "./restore.js";
import { inStyle } from "./style.js";

/** A change to the last declaration of a file. */
async function changeTo(path, text, code) {
  return { target: declarationsOf({ ...(await sourceOf(path, text)), hash: "" }).at(-1), code };
}
const styled = async (path, text, code, others = []) => (await inStyle(await changeTo(path, text, code), others)).code;

describe("new lines take the file's style", () => {
  const STEPS = ["\t", "  ", "    "];
  const pairs = STEPS.flatMap((ours) => STEPS.map((theirs) => [ours, theirs]));
  const spelt = (code, step, quote, semicolon) =>
    code
      .replace(/^>+/gm, (marks) => step.repeat(marks.length))
      .replaceAll('"', quote)
      .replaceAll(";", semicolon);

  const SCRIPT = `function f(a) {
>// Why.
>switch (a) {
>>case "x":
>>>g({
>>>>b: [
>>>>>"y",
>>>>],
>>>});
>>>break;
>}
>if (a)
>>return a
>>>.map((b) => {
>>>>return b;
>>>})
>>>.join("");
>return 2;
}`;
  it.each(pairs)("in JavaScript, to %j from %j", async (ours, theirs) => {
    for (const [here, there] of [
      [
        ["'", ""],
        ['"', ";"],
      ],
      [
        ['"', ";"],
        ["'", ""],
      ],
    ]) {
      const old = spelt('function f(a) {\n>return "old";\n}', ours, ...here);
      expect(await styled("a.js", old, spelt(SCRIPT, theirs, ...there))).toBe(spelt(SCRIPT, ours, ...here));
    }
  });

  const PYTHON = `>def f(self, a):
>>for b in a:
>>>if b:
>>>>raise Error(
>>>>>f"no {b}",
>>>>)
>>>g("x")
>>return 2`;
  it.each(pairs)("in Python, to %j from %j", async (ours, theirs) => {
    const old = spelt('class A:\n>def f(self, a):\n>>return "old"', ours, "'");
    expect(await styled("a.py", old, spelt(PYTHON, theirs, '"'))).toBe(spelt(PYTHON, ours, "'"));
  });

  it.each(pairs)("among old lines that were copied, to %j from %j", async (ours, theirs) => {
    const code = (line) => `function f() {\n${ours}g()\n${line}\n${ours}h()\n}`;
    expect(await styled("a.js", code(`${ours}old()`), code(`${theirs}fresh()`))).toBe(code(`${ours}fresh()`));
  });

  it.each([
    ["a blank line", "g()\n\n"],
    ["a long string", "g('''\n''')\n"],
  ])("where an old line after %s has gone into a block", async (_, above) => {
    const code = (step) => `def f(a):\n${step}for b in a:\n${step.repeat(2)}${above}${step.repeat(2)}h()\n${step}i()`;
    expect(await styled("a.py", `def f(a):\n    ${above}    h()`, code("  "))).toBe(code("    "));
  });

  it("where a new line of Python is at no block's margin", async () => {
    const code = (line) => `def f():\n    g()\n${line}`;
    expect(await styled("a.py", code("    old()"), code("  fresh()"))).toBe(code("    fresh()"));
  });

  it("in Go, whose cases stay level with their switch", async () => {
    const code = "func f(a int) {\n>switch a {\n>case 1:\n>>g()\n>default:\n>>h()\n>}\n}";
    const old = "package a\nfunc f(a int) {\n\tg()\n}";
    for (const step of STEPS) expect(await styled("a.go", old, spelt(code, step))).toBe(spelt(code, "\t"));
  });

  it("or that of its neighbours, where it shows none", async () => {
    const neighbour = await sourceOf("b.js", "import 'c'\nif (d) {\n\te()\n}");
    expect(await styled("a.js", "function f() {}", 'function f() {\r\n  g("x");\r\n}', [neighbour])).toBe(
      "function f() {\n\tg('x')\n}",
    );
  });
});

it.each([
  ["a string that holds a quote", "a.js", `g("it's", "a\\"")`],
  ["a template's lines", "a.js", 'g(`\n    "a";\n`)'],
  ["JSX", "a.jsx", 'return <b title="a">"b"</b>'],
  ["a semicolon that is needed", "a.js", "g();\n  [a] = h();\n  (i || j)()"],
  ["aligned arguments", "a.js", "gee(a,\n      b)"],
  ["a block that hangs from a conditional", "a.js", "return a\n    ? b\n    : g(() => {\n        h()\n      })"],
  ["a block under a long condition", "a.js", "if (a &&\n      b) {\n    g()\n  }"],
  ["a block under a backslash", "a.py", "if a and \\\n     b:\n    g()"],
  ["what is inside an f-string", "a.py", `g(f'{a["b"]}')`],
  ["a Python block with a comment at the margin", "a.py", "if a:\n    g()\n    # Why.\n    h()"],
])("%s is left as it is", async (_, path, line) => {
  const code = (body) => (path.endsWith("py") ? `def f():\n  ${body}` : `function f() {\n  ${body}\n}`);
  expect(await styled(path, code("old('a')"), code(line))).toBe(code(line));
});

it("lines that leave the block in which they begin stay outside it", async () => {
  const file = { ...(await sourceOf("a.py", "def f(a):\n    if a:\n        g()\n    h()\n")), hash: "" };
  const target = { kind: "lines", name: "f:3", file, start: file.text.indexOf("        g"), end: file.text.length - 1 };
  const code = "        g()\n    fresh()\n    h()";
  expect((await inStyle({ target, code }, [])).code).toBe(code);
});

it("no statement of Python changes its block, whatever the steps of the old code and the new", async () => {
  const others = "def g():\n    pass\n".repeat(12);
  const code = (outer, inner) =>
    `def f(a):\n${outer}if a:\n${outer + inner}b(1,\n${outer + inner}  2)\n${outer + inner}c()\n${outer}d()`;
  const marginsOf = (text) => text.match(/^ *(?=if|[bcd]\()/gm).map(({ length }) => length);
  const steps = [1, 2, 4, 6].map((width) => " ".repeat(width));
  for (const outer of steps) {
    for (const inner of steps) {
      for (const changed of ["if a", "b(1", "c(", "d("]) {
        const old = code(outer, inner).replace(changed, `${changed}0`);
        const [head, first, second, after] = marginsOf(await styled("a.py", others + old, code(outer, inner)));
        expect([first > head, second, after]).toEqual([true, first, head]);
      }
    }
  }
});

it.each([
  ["that changes only the style", "const a = 'x';", 'const a = "x"'],
  ["to a file with no habit", `const b = "x"\nconst a = 'x';`, `const a = ["y", 'z']`],
])("an edit %s is left as it is", async (_, old, code) => {
  expect(await styled("a.js", old, code)).toBe(code);
});

describe("what a rewrite dropped is put back", () => {
  it.each([
    [
      "a default",
      "a.js",
      "const f = (a, b = g(1, ',')) => a + b;",
      "const f = (a, b, c) => a * b;",
      "const f = (a, b = g(1, ','), c) => a * b;",
    ],
    [
      "a type",
      "a.ts",
      "function f<T>(a: T, b = 1) { 1 }",
      "function f<T>(a, b: number) { 2 }",
      "function f<T>(a: T, b: number = 1) { 2 }",
    ],
    [
      "a type with a comma",
      "a.ts",
      "function f(a: Map<K, V> = m) { 1 }",
      "function f(a) { 2 }",
      "function f(a: Map<K, V> = m) { 2 }",
    ],
    [
      "a docstring",
      "a.py",
      'def f(a="x"):\n  """Why."""\n  return 1',
      "def f(a):\n  return 2",
      'def f(a="x"):\n  """Why."""\n  return 2',
    ],
    [
      "comments, at their line's new depth",
      "a.py",
      "def f(a):\n  g()\n\n  # Why.\n  return a + 1  # noqa",
      "def f(a):\n  g()\n  if a:\n    # Go on.\n    return a + 2",
      "def f(a):\n  g()\n  if a:\n\n    # Why.\n    return a + 2  # noqa",
    ],
    [
      "a block comment",
      "a.js",
      "function f() {\n  /*\n   * Why.\n   */\n  g();\n}",
      "function f() {\n  h();\n}",
      "function f() {\n  /*\n   * Why.\n   */\n  h();\n}",
    ],
  ])("%s", async (_, path, old, code, wanted) => {
    expect(restored(await changeTo(path, old, code)).code).toBe(wanted);
  });

  it.each([
    ["a default that was changed", "function f(a = 1) {}", "function f(a = 2) {}"],
    ["the comment of a line that is gone", "function f() {\n  // Why.\n  g();\n  h();\n}", "function f() {\n  h();\n}"],
    ["a comment that would be text", "function f() {\n  // Why.\n  g(a);\n}", "function f() {\n  h(`\n  g(a);\n`);\n}"],
    [
      "another parameter's default",
      "class A {\n  constructor(private a = 1, private b: number) { 1 }\n}",
      "  constructor(private a = 1, private b: number) { 2 }",
    ],
    ["the default of a name that only begins alike", "function f(größe = 1) {}", "function f(grün) {}"],
    ["a default where the parameter has become optional", "function f(a = 1) {}", "function f(a?: number) {}"],
  ])("but not %s", async (_, old, code) => {
    expect(restored(await changeTo("a.ts", old, code)).code).toBe(code);
  });
});
