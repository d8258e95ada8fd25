import { describe, expect, it } from "vitest";
import { addedSyntaxErrors, syntaxErrors } from "../index.js";

const errorLines = async (path, text) => (await syntaxErrors(path, text)).errors.map(({ line }) => line);
const inMethod = (code) => `class A { void f(Object o) { ${code} } }`;
const BROKEN = {
  java: "class B { int a = ; }",
  rs: "fn g() { let = ; }",
  py: "def g(:",
  go: "var a = = 1",
  js: "f(1;",
};

describe.each([
  ["A.java", "import module java.sql;\nclass A {}"],
  ["A.java", "class A extends B { A(int x) { if (x < 0) throw new E(); super(x); } A() { int y = 1; this(y); } }"],
  ["A.java", inMethod("switch (o) { case A _, B _ -> {} case C(), D(int _) -> {} case final E e -> {} }")],
  ["A.java", inMethod("if (o instanceof Shape.Circle(int r)) {}")],
  ["A.java", "value record A(int b) { void f(String @Nullable ... a) {} }"],
  ["a.rs", 'unsafe extern "C" { pub safe fn a(); safe static X: i32; pub unsafe static Y: i32; }'],
  ["a.rs", "fn f<T>() where (): A<T> { let S { #[cfg(a)] b, .. } = c; }"],
  ["a.rs", "const trait A {} impl const A for B {} fn f<T: [const] A>() {}"],
  ["a.py", 'a = f"{b["c"]}"'],
  ["a.py", `a = f"{'\\n'.join(b)}"`],
  ["a.py", 'a = t"Hello {name}"'],
  ["a.py", "try:\n    a()\nexcept KeyError, os.Error:\n    pass"],
  ["a.py", "class A[T: int = int, *Ts = *tuple[int]]: pass"],
  ["a.py", "lazy import json\na = [*b for b in c]"],
  ["a.go", "package a\nfunc (a A) Map[T any](x T) {}"],
  ["a.js", 'import source a from "a.wasm";\nawait import.source("b");'],
])("what is newer than the parser of %s: %j", (path, text) => {
  it("is no error, and hides none", async () => {
    expect(await errorLines(path, `${text}\n`)).toEqual([]);
    const broken = `${text}\n${BROKEN[path.split(".")[1]]}\n`;
    expect((await errorLines(path, broken))[0]).toBe(text.split("\n").length + 1);
  });
});

it.each([
  ["A.java", "import module java.base\nclass A {}"],
  ["A.java", "class A { A() { f(); super(1; } }"],
  ["a.rs", 'unsafe extern "C" { safe fn a(; }'],
  ["a.py", 'a = f"{b["c"}"\n'],
  ["a.py", 'a = t"{b"\n'],
])("finds the error in %s: %j", async (path, text) => expect(await errorLines(path, text)).not.toEqual([]));

describe("a template", () => {
  const json = (...members) => `{\n${members.join("\n")}\n}\n`;

  it.each([
    ["deploy/app.json", json('"a": {{ a }}'), json('{{#if b}}"b": 1,{{/if}}', '"a": {{ a }}')],
    ["app.json", json('"a": "{{ a }}"'), json('{% if b %}"b": 1,{% endif %}', '"a": "{{ a }}"')],
    ["templates/app.json", json('"a": 1'), json('"a": <%= a %>')],
    ["task.json", json(`"cpu": \${cpu}`), json('"cpu": $CPU,', '"memory": @memory@')],
    ["new.json", undefined, json('"a": {{ .Values.a }}')],
    ["pyproject.toml", "a = {{ a }}\n", "{% if b %}\nb = 1\n{% endif %}\na = {{ a }}\n"],
    ["{{cookiecutter.name}}/a.py", "import os\n", "import os\n{% if cli %}\nimport sys\n{% endif %}\n"],
    ["app/index.ts", "export class <%= name %> {}\n", "export class <%= name %> extends <%= base %> {}\n"],
  ])("%s is not judged", async (path, before, after) => {
    expect(await addedSyntaxErrors(path, before, after)).toBeUndefined();
  });

  it.each([
    ["package.json", json('"a": 1'), json('"a": {{ a }}')],
    ["en.json", json('"a": "Hi {{name}}"'), json('"a": "Hi {{name}}"', '"b": "Bye {{name}}"')],
    ["templates/data.json", json('"a": 1'), json('"a": 1,')],
    ["templates/Card.tsx", undefined, "const a = <p style={{ color }} /;\n"],
    ["a.py", 'a = "{{ b }}"\n', 'a = "{{ b }}"\n{% if c %}\n'],
  ])("is not what %s is", async (path, before, after) => {
    expect((await addedSyntaxErrors(path, before, after)).errors).not.toEqual([]);
  });
});
