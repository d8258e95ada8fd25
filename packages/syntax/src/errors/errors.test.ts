import { spawnSync } from "node:child_process";
import { afterEach, describe, expect, it, vi } from "vitest";
import { addedSyntaxErrors, syntaxErrors } from "../index.js";
import { runProgram } from "./program.js";

vi.mock("./program.js", { spy: true });

const missing = (program) => spawnSync(program, ["-h"]).error !== undefined;
const errorLines = async (path, text) => [...new Set((await syntaxErrors(path, text)).errors.map(({ line }) => line))];
const addedLines = async (path, before, after) =>
  (await addedSyntaxErrors(path, before, after)).errors.map(({ line }) => line);

afterEach(() => vi.unstubAllEnvs());

it.each([
  ["a.ts", 'export type * from "a";\ninterface A<in out T> {}\nconst a = <T>(b) satisfies C;\nawait using d = e();'],
  ["a.ts", "const wrong: number = missing('types are not syntax');\nconst name = 1;"],
  ["a.d.ts", "export const a: number;\nexport default function f(): void;"],
  ["a.tsx", "const a = <A<string> b={1} />;"],
  ["a.js", "#!/usr/bin/env node\nconst a = <p />;\nif (a) return;\nawait a;"],
  ["a.cjs", "const exports2 = require('a');\nmodule.exports = class { static #a = 1; @b c() {} };"],
  ["a.json", '\ufeff{ "a": [1e3, null] }\r\n'],
  ["tsconfig.build.json", '{ // Why.\n "a": [1,], }'],
  [".vscode/settings.json", "/* Nothing yet. */"],
  ["a.jsonc", '{ "a": 1 /* one */ }'],
  ["a.yaml", "a: !Ref b\n---\n- &c [1]\n- *c\n"],
  ["a.toml", "[a]\nb = 9223372036854775807\n"],
  ["a.rs", "fn f<T>(a: T) -> impl Sized { let Some(b) = a else { return }; }"],
  ["A.java", "record A(int b) { int c() { return switch (b) { default -> 1; }; } }"],
])("accepts a sound %s", async (path, text) => expect((await syntaxErrors(path, text)).errors).toEqual([]));

it.each([
  ["a.ts", "const a = 1;\nf(1;"],
  ["a.js", "const a = 1;\nconst b: number = 2;"],
  ["a.mjs", "const a = 1;\ninterface B {}"],
  ["a.ts", "const a = 1;\nconst b;"],
  ["a.js", "function f() {\n  await g(); }"],
  ["a.js", "function f() {\n  break; }"],
  ["a.ts", "function f() {\n  export function g() {} }"],
  ["a.js", "\nlet a = 1; let a = 2;"],
  ["package.json", '{\n  // Why.\n  "a": 1 }'],
  ["a.json", '{\n  "a": [1,] }'],
  ["a.json", "{\n  'a': 1 }"],
  ["tsconfig.json", '{\n  "a": 1 "b": 2 }'],
  ["a.yml", "a: 1\nb: c: d\n"],
  ["a.toml", "a = 1\nb = \n"],
  ["a.rs", "fn f() {\n  let a = (1; }"],
  ["A.java", "class A {\n  int a = 1 }"],
])("finds the error on line 2 of %s: %j", async (path, text) => expect(await errorLines(path, text)).toEqual([2]));

it.each([
  ["notes.txt", "("],
  ["flow.js", "// @flow\nconst a: number = 1;"],
  ["templates/a.yaml", "{{- if .Values.a }}\na: 1\n{{- end }}"],
])("does not judge %s", async (path, text) => expect(await syntaxErrors(path, text)).toBeUndefined());

it.each(["a.ts", "a.json", "a.yaml", "a.toml"])("calls endless nesting in %s an error", async (path) => {
  const text = `${path === "a.toml" ? "a = " : ""}${"[".repeat(20_000)}`;
  expect((await syntaxErrors(path, text)).errors).not.toEqual([]);
});

it("judges a file rightly after one that it had to give up on", async () => {
  await syntaxErrors("a.ts", `const f = (a ? b : c); ${"[".repeat(20_000)}`);
  expect(await errorLines("a.ts", "const f = (a, b) => a;")).toEqual([]);
});

const BROKEN_PYTHON = ["def f():\nreturn 1\n", "def f():\n    a = 1\n      b = 2\n", "def f(:\n    pass\n"];

describe.skipIf(missing("python3"))("with python3", () => {
  it.each([...BROKEN_PYTHON, "def f():\n    pass\nreturn 1\n", "if a:\n\tb\n        c\n"])(
    "refuses %j",
    async (text) => {
      expect(await syntaxErrors("a.py", text)).toMatchObject({ parser: "python3", errors: [{}] });
    },
  );

  it("runs none of the code, and reads it whatever its coding line says", async () => {
    const text = "# coding: latin-1\r\nraise SystemExit('é€\\d')\r\n";
    expect(await syntaxErrors("a.py", text)).toEqual({ parser: "python3", errors: [] });
  });

  it("accepts syntax that may be newer than the installed version, and still sees an error beside it", async () => {
    const text = "type Pair = tuple[int, int]\ndef first[T](items: list[T]) -> T:\n    return items[0]\n";
    expect(await errorLines("a.py", text)).toEqual([]);
    expect(await errorLines("a.py", `${text}def g():\nreturn 1\n`)).not.toEqual([]);
  });

  const methods = (first, second) =>
    `class A:\n    def f(self):\n        ${first}\n    def g(self):\n        ${second}\n`;

  it("sees a new error behind an old one", async () => {
    expect(await addedLines("a.py", methods("a = = 1", "b"), methods("a = = 1", "b\n          c"))).toEqual([6]);
    expect(await addedLines("a.py", methods("a = = 1", "b"), methods("a = = 1", "c"))).toEqual([]);
  });

  it("does not blame an edit for the error that its fix brings to light", async () => {
    const body = (first) => `def f():\n    ${first}\n    b = 2\n    c = = 3\n`;
    expect(await addedLines("a.py", body("a = = 1"), body("a = 1"))).toEqual([]);
  });
});

it.skipIf(missing("gofmt"))("asks gofmt about Go", async () => {
  expect(await syntaxErrors("a.go", "package a\nfunc  f() {}\n")).toEqual({ parser: "gofmt", errors: [] });
  expect(await errorLines("a.go", "package a\nvar a = = 1\n")).toContain(2);
});

it("falls back on tree-sitter where a language's own parser is not installed, and says so", async () => {
  vi.stubEnv("PATH", "/nonexistent");
  for (const text of BROKEN_PYTHON) expect((await syntaxErrors("a.py", text)).errors, text).not.toEqual([]);
  const sound = "# Why.\nclass A:\n    def f(self): a; b\n\n  # Odd.\n    def g(self):\n        pass\n";
  expect(await syntaxErrors("a.py", sound)).toEqual({ parser: "tree-sitter", errors: [] });
  expect(await syntaxErrors("a.go", "package a\nfunc f( {}\n")).toMatchObject({ parser: "tree-sitter", errors: [{}] });
});

describe("errors that an edit adds", () => {
  const before = "const a = 1;\nconst b = ;\nconst c = 3;\nconst d = 4;\n";

  it.each([
    ["moves the old one down", `// One.\n// Two.\n${before}`, []],
    ["changes the old one's line", before.replace("const b", "export const bee"), []],
    ["moves the old one's line", "const a = 1;\nconst c = 3;\nconst d = 4;\n  const b = ;\n", []],
    ["adds the same error again", `${before}const b2 = ;\n`, [5]],
    ["copies the broken line", `{ \nconst b = ;\n}\n${before}`, [2]],
    ["mends the old one and makes its like elsewhere", before.replace("b = ", "b = 2").replace("4", ""), [4]],
    ["mends the old one and makes its like on the next line", before.replace("b = ", "b = 2").replace("3", ""), [3]],
  ])("when it %s", async (_, after, lines) => expect(await addedLines("a.ts", before, after)).toEqual(lines));

  it("follows an error at the end of the file", async () => {
    expect(await addedLines("a.ts", "function f() {\n  a();\n", "function f() {\n  a();\n  b();\n")).toEqual([]);
    expect(await addedLines("a.json", '{\n"a": 1', '{\n"a": 1,\n"b": 2')).toEqual([]);
  });

  it("takes one more comment in a JSON file that has some, and no other error", async () => {
    const commented = '{\n// One.\n"a": 1\n}';
    expect(await addedLines("a.json", commented, commented.replace("1", "1 // Two."))).toEqual([]);
    expect(await addedLines("a.json", commented, commented.replace("1", "1 2"))).toContain(3);
  });

  it("counts every error of a new file", async () => expect(await addedLines("a.ts", undefined, before)).toEqual([2]));
});

it.for([
  ["python3", "a.py", "a = 'é'\n", "a = = 1\n"],
  ["gofmt", "a.go", "package a\n", "package a\nvar a = = 1\n"],
])("starts %s once for the sound files among many", async ([parser, path, sound, broken], { skip }) => {
  skip(missing(parser));
  vi.mocked(runProgram).mockClear();
  const texts = Array.from({ length: 50 }, (_, n) => (n === 7 ? broken : sound));
  const reports = await Promise.all(texts.map((text) => syntaxErrors(path, text)));
  expect(reports.map((each) => [each.parser, each.errors.length > 0])).toEqual(texts.map((_, n) => [parser, n === 7]));
  expect(vi.mocked(runProgram).mock.calls.length).toBeLessThanOrEqual(2);
});
