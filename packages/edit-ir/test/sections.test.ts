import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { applyEdit } from "../src/index.js";
import { filesOf, outcome } from "./tree.js";

const indent = (text, by) => text.replace(/^(?=.)/gm, by);
const range = (count) => [...Array(count).keys()];

// Each language's declarations include those that a cut by layout gets wrong: code inside a string or a comment,
// overloads, and attributes on lines of their own.
const LANGUAGES = {
  "a.ts": {
    top: [
      (n) => `export function f${n}(a: number) {\n  return a + ${n};\n}`,
      (n) => `/** Doc. */\nconst f${n} = \`\nfunction f${n + 1}() {}\nlet hidden;\n\``,
      (n) => `function f${n}(a: 1): 1;\n// The other.\nfunction f${n}(a: 2): 2;\nfunction f${n}(a) {\n  return a;\n}`,
      (n) => `/*\nlet f${n + 1};\nlet hidden;\n*/\n@sealed\nclass f${n} {}`,
    ],
    member: [(n) => `f${n}() {\n  return ${n};\n}`, (n) => `@bound\nf${n}() {}`, (n) => `static\nf${n} = 1;`],
    wrap: (body) => `class Big {\n${indent(body, "  ")}\n}`,
    parting: "}\nclass Other {",
  },
  "a.py": {
    top: [
      (n) => `def f${n}(a):\n    return a + ${n}\n    # Its own.`,
      (n) => `f${n} = """\ndef f${n + 1}(): pass\nhidden = 1\n"""`,
      (n) => `# About it.\n@cache\ndef f${n}(\n    a,\n):\n    pass`,
    ],
    member: [(n) => `def f${n}(self):\n    return ${n}`, (n) => `# About it.\n@property\ndef f${n}(self): pass`],
    wrap: (body) => `class Big:\n${indent(body, "    ")}`,
    parting: "\nclass Other:",
  },
  "a.rs": {
    top: [
      (n) => `#[inline]\nfn f${n}() -> u8 {\n    ${n}\n}`,
      (n) => `const f${n}: &str = "\nfn f${n + 1}() {}\nfn hidden() {}\n";`,
    ],
    member: [(n) => `/// Doc.\n#[test]\nfn f${n}() {}`, (n) => `fn f${n}(&self) {\n    ${n};\n}`],
    wrap: (body) => `mod Big {\n${indent(body, "    ")}\n}`,
    parting: "}\nmod Other {",
  },
};
const [TOP, MEMBERS] = [30, 70];

describe.each(Object.entries(LANGUAGES))("many symbol edits of %s", (path, { top, member, wrap, parting }) => {
  const write = (forms, n, form = n) => forms[form % forms.length](n);
  const tops = range(TOP).map((n) => write(top, n));
  const big = wrap(
    range(MEMBERS)
      .map((n) => write(member, TOP + n))
      .join("\n"),
  );
  const sound = `${[...tops.slice(0, TOP / 2), big, ...tops.slice(TOP / 2)].join("\n\n")}\n`;

  const operation = fc.tuple(fc.nat(TOP + MEMBERS - 1), fc.nat(11), fc.nat(8)).map(([n, form, kind]) => {
    const [symbol, code] = [`f${n}`, (at) => write(n < TOP ? top : member, at, form)];
    return [
      { op: "replace", symbol, new: code(n) },
      { op: "replace", symbol, new: "" },
      { op: "replace", symbol, old: symbol, new: `g${n}` },
      { op: "insert", after: symbol, new: code(200 + n) },
      { op: "insert", before: symbol, new: code(200 + n) },
      { op: "insert", after: "Big", new: write(top, 400 + n, form) },
      { op: "replace", symbol: "Big", old: " Big", new: "  Big" },
      { op: "insert", afterLine: 3 * n, new: form % 2 ? parting : "\n" },
      { op: "insert", after: `f${200 + n}`, new: code(600 + n) },
    ][kind];
  });

  it.each([
    ["a sound file", sound, 3],
    ["one with a syntax error", sound.replace(big, `${big}\n\nwrong = 1 +* 2;`), 1],
  ])("give what they give one at a time, each on a fresh parse of the whole of %s", async (_, file, numRuns) => {
    const property = fc.asyncProperty(fc.array(operation, { minLength: 10, maxLength: 16 }), async (ops) => {
      const accepted = [];
      let tree = { [path]: file };
      for (const op of ops.map((each) => ({ ...each, path }))) {
        const next = await outcome(tree, { ops: [op] });
        if (typeof next === "string") expect(await outcome({ [path]: file }, { ops: [...accepted, op] })).toBe(next);
        else [tree] = [next, accepted.push(op)];
      }
      expect(await outcome({ [path]: file }, { ops: accepted })).toEqual(tree);
    });
    await fc.assert(property, { seed: 1, numRuns });
  });
});

it.each([
  [
    "functions",
    (body) => body,
    (n, value) => `export function f${n}() {\n  return ${value}; // ${"-".repeat(20)}\n}\n`,
  ],
  [
    "functions around a syntax error",
    (body) => body.replace("export function f500", "let wrong = ;\n$&"),
    (n, value) => `export function f${n}() {\n  return ${value}; // ${"-".repeat(20)}\n}\n`,
  ],
  [
    "methods",
    (body) => `class A {\n${body}}\n`,
    (n, value) => `  f${n}() {\n    return ${value}; // ${"-".repeat(30)}\n  }\n`,
  ],
])("accepts 1,000 edits of %s, for which parsing the file each time is past the limit", async (_, wrap, code) => {
  const file = (value) =>
    wrap(
      range(1000)
        .map((n) => code(n, value))
        .join(""),
    );
  const ops = range(1000).map((n) => ({ op: "replace", path: "a.ts", symbol: `f${n}`, new: code(n, "'new'") }));
  expect(await outcome({ "a.ts": file(0) }, { ops })).toEqual({ "a.ts": file("'new'") });
});

it("finds no symbol in a comment that is left open, though the sections after it would parse", async () => {
  const functions = range(60).map((n) => `function f${n}() {\n  return 0;\n}\n`);
  const file = functions.with(30, "/* left open\n").join("");
  const ops = [1, 2, 3, 59].map((n) => ({ op: "replace", path: "a.ts", symbol: `f${n}`, old: "0", new: "1" }));
  expect(await outcome({ "a.ts": file }, { ops })).toMatch(/has no symbol "f59"/);
});

it("stops at an abort, between two operations", async () => {
  const life = new AbortController();
  const ops = range(2).map(() => ({ op: "replace", path: "a.ts", symbol: "a", new: "let a;" }));
  const applying = applyEdit({ ops }, filesOf({ "a.ts": "let a = 1;" }), { signal: life.signal });
  life.abort();
  await expect(applying).rejects.toHaveProperty("name", "AbortError");
});
