import { expect, it } from "vitest";
import { declaration } from "../../../locate/target.js";
import { sourceOf } from "../../../source/files.js";
import { readReply } from "./reply.js";
import { usesUndeclared } from "./undeclared.js";

const FILES = {
  "a.js": 'import { b } from "./b.js";\n\nexport function f(a) {\n  return a;\n}\n\nfunction old() {}\n',
  "a.py": "def f(a):\n    return a\n\n\ndef old(): ...\n",
  "b.js": "class A {\n  f(a) {\n    return a;\n  }\n\n  old() {}\n}\n",
  "b.py": "class A:\n    def f(self):\n        return 1\n\n    def old(self): ...\n",
};

async function read(path, reply, wasCut = false) {
  const file = await sourceOf(path, FILES[path]);
  const files = [file, await sourceOf("tax.js", "export function tax() {}\n")];
  const target = declaration(
    file,
    file.symbols.find(({ name }) => name.endsWith("f")),
  );
  return readReply(target, reply, files, wasCut);
}

// What is between bars is dropped.
it.each([
  [
    "a.js",
    "function f(a) {\n  return a.map(g);\n}\n\n// Why.\nconst g = (a) => a * RATE;\n\nconst RATE = 2;|\n\nf([1]);|",
  ],
  ["a.js", "function f(a) {\n  return b(old(tax(a)));\n}|\n\nfunction old() {}\nfunction b() {}\nfunction tax() {}|"],
  ["a.js", "function f(a) {\n  const sum = a;\n  return sum; // g\n}|\nconst a = 1;\nconst sum = 2;\nfunction g() {}|"],
  ["a.py", "def f(a):\n    return _g(a)|\n\ndef old(): ...|\n\n\ndef _g(a):\n    return a|\n\na = [1]\nf(a)|"],
  ["b.js", "  f(a) {\n    return this.#g(a);\n  }\n\n  #g(a) {}|\n\n  old() {}\n}|"],
  ["b.py", "    def f(self):\n        return self.g()\n\n    def g(self): ...|\n\n    def old(self): ...|"],
])("keeps only the new declarations that are used, in %s: %j", async (path, marked) => {
  const code = marked.replace(/\|[^|]*\|/g, "");
  expect(await read(path, marked.replaceAll("|", ""))).toEqual({ code, elsewhere: [] });
});

it.each([
  ["b.js", "  f(a) {\n    return g(a);\n  }", "\n}\n\n", "function g(a) {}"],
  ["b.py", "    def f(self):\n        return g()", "\n\n\n", "def g(): ..."],
])("puts a method's top-level helper after the class, in %s", async (path, code, between, helper) => {
  const elsewhere = [{ code: helper, target: { start: FILES[path].length - 1 } }];
  expect(await read(path, code + between + helper)).toMatchObject({ code, elsewhere });
});

it("takes from a reply that was cut short only what is whole", async () => {
  const code = "def f(a):\n    return a";
  expect(await read("a.py", code, true)).toBeUndefined();
  expect(await read("a.py", `${code}\n\n\ndef old():\n    return`, true)).toMatchObject({ code });
});

it.each([
  ["a.js", "function f(a) { return g(a); }", true],
  ["a.js", "function f(a) { return a * RATE; }", true],
  ["a.js", "function f(a) { const g = old; if(a) return Number(g(b(a.h()))); }", false],
  ["b.py", "def f(self):\n    return self.g()", true],
  ["a.py", 'def f(a):\n    raise ValueError(len(Counter(a)), "g()")', false],
])("in %s, %j needs a helper: %s", async (path, code, needs) => {
  expect(usesUndeclared(await sourceOf(path, FILES[path]), code, [])).toBe(needs);
});
