import { openFabric } from "@cape-r/state-fabric";
import { createValidator } from "@cape-r/validator";
import { describe, expect, it } from "vitest";
import { project } from "../../test/project.js";
import { gatherClues } from "./clues.js";
import { findSuspects } from "./find.js";
import { codeOf } from "./target.js";

const suite = (imports, ...tests) =>
  [
    `import assert from "node:assert";\nimport { test } from "node:test";\nimport ${imports};`,
    ...tests.map((body, index) => `test("case ${index}", () => {\n  ${body}\n});`),
  ].join("\n");

async function locate(files, tests, goal = "Make the tests pass", run = "node test/shapes.test.js") {
  const root = project({ ...files, "test/shapes.test.js": tests });
  const contract = { goal, criteria: [{ run }] };
  const [fabric, validator] = [await openFabric(root), createValidator({ root, contract })];
  try {
    const mission = await fabric.startMission({ contract });
    mission.record({ type: "evidence", evidence: (await validator.baseline()).evidence });
    const clues = await gatherClues(mission, validator.writable);
    const found = await findSuspects({ mission, validator, signal: new AbortController().signal }, clues);
    return { ...found, adds: clues.adds, names: found.suspects.map(({ name }) => name) };
  } finally {
    fabric.close();
  }
}

it("finds what a test calls behind an index of a hundred files, and the table that it reads, and nothing that never ran", async () => {
  const others = [...Array(100).keys()].map((i) => [`src/f${i}.js`, `export function f${i}() {\n  return ${i};\n}\n`]);
  const files = {
    ...Object.fromEntries(others),
    "src/index.js": [...others.map(([path]) => path.slice(4)), "tax.js"]
      .map((path) => `export * from "./${path}";`)
      .join("\n"),
    "src/tax.js": 'import { RATES as R } from "./rates.js";\nexport function tax(land) {\n  return R[land];\n}\n',
    "src/rates.js": "export const RATES = {\n  fr: 20,\n};\nexport const FEES = {\n  fr: 1,\n};\n",
  };
  const tests = suite('{ f0, tax } from "../src/index.js"', 'assert.equal(tax("de"), 19);', "assert.equal(f0(), 0);");
  const { names, adds } = await locate(files, tests, "Add up the tax rightly, as f7() does");
  expect([names.toSorted(), adds]).toEqual([["RATES", "tax"], false]);
});

it.each([
  ["a regular expression", "const SHAPE = /^\\d+$/;", "SHAPE.test(text)"],
  ["a table", "const SHAPE = {\n  7: true,\n  8: true,\n};", "SHAPE[text] === true"],
])("ranks %s with the likeliest line that reads it", async (_, value, read) => {
  const steps = ["trim", "lower", "clean"];
  const source = [
    value,
    ...steps.map((name) => `function ${name}(text) {\n  return String(text).trim().toLowerCase().replace("_", "");\n}`),
    `export function isNumber(given) {\n  const text = clean(lower(trim(given)));\n  return text !== "" && ${read};\n}\n`,
  ].join("\n");
  const tests = suite('{ isNumber } from "../src/shapes.js"', 'assert.ok(isNumber("0x7"));', 'isNumber("7");');
  const { names } = await locate({ "src/shapes.js": source }, tests, "isNumber refuses what is written in base 16");
  expect(names.slice(0, 2)).toEqual(["isNumber", "SHAPE"]);
});

describe("what an earlier test left in a cache", () => {
  const rates = (store) =>
    [
      "const cache = new Map();",
      "export function rate(land) {\n  if (cache.has(land)) return cache.get(land);",
      `  const found = compute(land);\n  ${store};\n  return found;\n}`,
      "function compute(land) {\n  return base() + land.length;\n}",
      "function base() {\n  return 16;\n}",
      "export function seed(land) {\n  cache.set(land, 18);\n}\n",
    ].join("\n");
  const tests = (first) => suite('{ rate, seed } from "../src/shapes.js"', first, 'assert.equal(rate("de"), 19);');

  it("is traced to the function that filled it, and to what that calls", async () => {
    const { names } = await locate({ "src/shapes.js": rates("cache.set(land, found)") }, tests('rate("de");'));
    expect(names).toEqual(expect.arrayContaining(["rate", "compute", "base"]));
  });

  it("is not traced to a skipped branch that stores nothing", async () => {
    const { names } = await locate({ "src/shapes.js": rates("String(found)") }, tests('rate("fr"); seed("de");'));
    expect(names).not.toContain("compute");
  });

  it("is traced through a decorator", async () => {
    const files = {
      "rates.py": [
        "from functools import lru_cache",
        "def base():\n    return 16",
        "def other():\n    return 1",
        "@lru_cache(maxsize=None)\ndef rate(land):\n    return base() + len(land)\n",
      ].join("\n"),
      "test_rates.py": [
        "import unittest\nfrom rates import other, rate\nclass Rates(unittest.TestCase):",
        "    def test_a(self):\n        rate('de'), other()",
        "    def test_b(self):\n        self.assertEqual(rate('de'), 19)\n",
      ].join("\n"),
    };
    const { names } = await locate(files, "", undefined, "python3 -m unittest");
    expect(names.toSorted()).toEqual(["base", "rate"]);
  });
});

it("puts the code that raises an error before the error's constructor", async () => {
  const source = [
    "export class SizeError extends Error {\n  constructor(w, h) {",
    '    super("The size " + w + " by " + h + " is not allowed");\n    this.size = { w, h };\n  }\n}',
    "export function area(w, h) {\n  if (w <= 0) {\n    throw new SizeError(w, h);\n  }\n  return w * h;\n}\n",
  ].join("\n");
  const tests = suite('{ area } from "../src/shapes.js"', "area(0, 1);", "area(1, 1);");
  const { names } = await locate({ "src/shapes.js": source }, tests);
  expect(names).toEqual(["area", "SizeError.constructor"]);
});

it.each([
  ["suspects", "shop.units.dozen", true],
  ["does not suspect", "shop.units.count", false],
])("%s a module's top-level code, which makes names in a loop, if the goal names %s", async (_, name, isSuspect) => {
  const files = {
    "shop/__init__.py": "",
    "shop/units.py":
      "def count(n):\n    return n\nfor name, size in [('pair', 2), ('dozen', 12)]:\n    globals()[name] = size + 1\n",
    "test_units.py": [
      "import unittest\nfrom shop import units\nclass Units(unittest.TestCase):",
      "    def test_a(self):\n        units.count(1)",
      "    def test_b(self):\n        self.assertEqual(units.count(units.dozen), 12)\n",
    ].join("\n"),
  };
  const { names } = await locate(files, "", `${name} gives one too many`, "python3 -m unittest");
  expect(names.includes("shop/units.py")).toBe(isSuspect);
});

it("does not suspect the assertion that a test takes from the sources", async () => {
  const files = {
    "src/a.js":
      "export function area(w, h) {\n  return w + h;\n}\nexport function expectSame(a, b) {\n  if (a !== b) throw new Error();\n}\n",
  };
  const tests = suite('{ area, expectSame } from "../src/a.js"', "expectSame(area(2, 3), 6);", "area(2, 2);");
  expect((await locate(files, tests)).names).toEqual(["area"]);
});

it("finds a CommonJS function, and not its entry among the exports", async () => {
  const source = "var area = function (w, h) {\n  return w + h;\n};\nmodule.exports = {\n  area: area,\n};\n";
  const tests = suite('shapes from "../src/a.cjs"', "assert.equal(shapes.area(2, 3), 6);", "shapes.area(2, 2);");
  const { suspects } = await locate({ "src/a.cjs": source }, tests);
  expect(suspects.map(codeOf)).toEqual([source.slice(0, source.indexOf("\nmodule"))]);
});

it("follows references into a package that ran only as a build with no source map", async () => {
  const rate = (type) => `export function rate(land${type}) {\n  return land === "fr" ? 20 : 0;\n}\n`;
  const files = {
    ".gitignore": "dist\n",
    "src/rates.ts": `${rate(": string")}export function unused() {\n  return 1;\n}\n`,
    "dist/rates.js": rate(""),
    "package.json": '{ "type": "module", "imports": { "#rates": "./dist/rates.js" } }',
    "src/tax.js": 'import { rate } from "#rates";\nexport function tax(land) {\n  return rate(land);\n}\n',
  };
  const tests = suite('{ tax } from "../src/tax.js"', 'assert.equal(tax("de"), 19);', 'tax("fr");');
  expect((await locate(files, tests)).names).toEqual(["tax", "rate"]);
});

it("blames the test that failed, and not another of its name", async () => {
  const tests = suite(
    '{ area, perimeter } from "../src/shapes.js"',
    "perimeter(1, 1);",
    "assert.equal(area(1, 1), 1);",
  );
  expect((await locate({}, tests.replaceAll(/case \d/g, "works"))).names).toEqual(["area"]);
});

it("prefers, of two functions equally hot, the one that the most similar passing test does not run", async () => {
  const source = ["a", "b", "c"].map((name) => `export function ${name}() {\n  return 1;\n}\n`).join("");
  const tests = suite('{ a, b, c } from "../src/shapes.js"', "assert.equal(a() + b() + c(), 4);", "a() + c();", "b();");
  expect((await locate({ "src/shapes.js": source }, tests)).names[0]).toBe("b");
});

it("cuts a long function into whole statements around its likeliest line", async () => {
  const cases = [...Array(99).keys()].map(
    (i) => `  if (n === ${i}) {\n    const text = "v${i}";\n    return text;\n  }`,
  );
  const source = `export function name(n) {\n${cases.join("\n")}\n}\n`;
  const tests = suite('{ name } from "../src/shapes.js"', 'assert.equal(name(60), "w");', "assert.ok(name(98));");
  const { suspects, spectrum } = await locate({ "src/shapes.js": source }, tests);
  expect(codeOf(suspects[0])).toContain(cases[60]);
  for (const suspect of suspects) expect(codeOf(suspect)).toMatch(/^(?: {2}if .*\n.*\n.*\n {2}\}\n?)+$/);
  const [[likeliest]] = [...spectrum.get("src/shapes.js")].sort((a, b) => b[1] - a[1]);
  expect(source.split("\n")[likeliest - 1]).toContain("v60");
});

describe("new code", () => {
  it("is a file and a line of the index, where each function has a file", async () => {
    const own = (name) => `export default function ${name}(text) {\n  return text;\n}\n`;
    const entry = (name, stem) => `export { default as ${name} } from "./${stem}.js";`;
    const index = `${entry("padEnd", "pad-end")}\n${entry("trim", "trim")}`;
    const files = { "src/index.js": `${index}\n`, "src/pad-end.js": own("padEnd"), "src/trim.js": own("trim") };
    const [first] = (await locate(files, suite('{ padStart } from "../src/index.js"', "padStart();"))).suspects;
    expect(first).toMatchObject({
      name: "src/pad-start.js",
      opening: "export default function padStart",
      alongside: [{ target: { name: "src/index.js" }, code: `${index}\n${entry("padStart", "pad-start")}` }],
    });
  });

  it("is a method beside its sibling, though a function has its name", async () => {
    const method = (name) => `Cart.prototype.${name} = function () {\n  return 1;\n};\n`;
    const source = `export function Cart() {}\n${method("addItem")}${method("total")}export function dropItem() {}\n`;
    const tests = suite('{ Cart } from "../src/shapes.js"', "const cart = new Cart();\n  cart.dropItem();");
    const [first] = (await locate({ "src/shapes.js": source }, tests)).suspects;
    expect(first).toMatchObject({
      opening: "Cart.prototype.dropItem =",
      start: source.indexOf("\nCart.prototype.total"),
    });
  });

  it("does not go into a stub file", async () => {
    const files = { "src/shapes.d.ts": "export declare class Cart {}\n", "src/cart.js": "export const cart = {};\n" };
    const tests = suite('{ cart } from "../src/cart.js"', "cart.empty();");
    const { suspects } = await locate(files, tests, "Add empty(), as shapes.d.ts promises");
    expect(suspects.filter(({ kind }) => kind === "addition").map(({ file }) => file.path)).toEqual(["src/cart.js"]);
  });

  it("is not asked for by arguments that a function in brackets or a later overload takes", async () => {
    const files = {
      "package.json": '{ "type": "module", "imports": { "#sums": "./dist/sums.js" } }',
      ".gitignore": "dist\n",
      "dist/sums.js": "export const add = Math.max, times = Math.max;",
      "src/sums.ts": [
        "export const add = ((a, b) => Math.max(a, b)) as Sum;",
        "export function times<T>(a: T): T;\nexport function times<T>(a: T, b: T): T;",
        "export function times<T>(a: T, b?: T) {\n  return Math.max(a, b);\n}",
      ].join("\n"),
    };
    const tests = suite('{ add, times } from "#sums"', "assert.equal(add(2, times(2, 3)), 8);");
    expect(await locate(files, tests)).toMatchObject({ adds: false, names: expect.arrayContaining(["add", "times"]) });
  });

  it.each([
    ["an option", "area(2, 2, { scale: 2 })", "w, h, options"],
    ["an argument", "area(2, 2, 2)", "w, h"],
  ])("is known by %s that the test passes, and goes through the callers", async (_, call, parameters) => {
    const source = `export function area(${parameters}) {\n  return times(w, h);\n}\nfunction times(a, b) {\n  return a * b;\n}\n`;
    const tests = suite('{ area } from "../src/shapes.js"', `assert.equal(${call}, 16);`);
    expect(await locate({ "src/shapes.js": source }, tests, "Fix area so that it heeds scale")).toMatchObject({
      adds: true,
      names: expect.arrayContaining(["area", "times"]),
    });
  });
});
