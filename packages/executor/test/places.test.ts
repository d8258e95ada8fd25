import { describe, expect, it } from "vitest";
import { runMission } from "../src/index.js";
import { scriptedModel } from "../src/test.js";
import { area, CONTRACT, FIXED, never, project, read, SHAPES, SUITE, tree } from "./project.js";

const PASS = { goal: "Make the tests pass", criteria: [{ run: "node --test" }] };
const PYTHON = { ...PASS, criteria: [{ run: "python3 -m unittest" }] };
const suite = (imports, ...tests) =>
  [
    'import assert from "node:assert";\nimport { test } from "node:test";',
    imports,
    ...tests.map((body, index) => `test("case ${index}", () => {\n  ${body}\n});`),
  ].join("\n\n");
const unittests = (imports, ...tests) =>
  `import unittest\n${imports}\n\nclass T(unittest.TestCase):\n${tests.map((body, i) => `    def test_${i}(self):\n        ${body}\n`).join("\n")}`;

async function run(root, contract, ...script) {
  const places = [];
  const model = scriptedModel(...script);
  const onEvent = (event) => event.type === "proposing" && places.push(event.symbol ?? event.path);
  return { ...(await runMission({ root, contract, model, onEvent })), places, prompts: model.prompts };
}

describe("coverage finds a fault that no name points to", () => {
  const range = [...Array(40).keys()];

  it("in JavaScript", async () => {
    const step = (i, add = i) => `function step${i}(x) {\n  return x + ${add};\n}`;
    const steps = range.map((i) => step(i, i === 23 ? 0 : i)).join("\n\n");
    const root = project({
      "src/shapes.js": `${steps}\n\nexport const table = [${range.map((i) => `step${i}`)}];\n`,
      "test/shapes.test.js": suite(
        'import { table } from "../src/shapes.js";',
        ...range.map((i) => `assert.equal(table[${i}](0), ${i});`),
      ),
    });
    const { status, places, prompts } = await run(root, PASS, step(23));
    expect([status, places]).toEqual(["complete", ["step23"]]);
    expect(prompts[0]).not.toContain("step24");
  });

  it("in Python", async () => {
    const step = (i, add = i) => `def step${i}(x):\n    return x + ${add}`;
    const steps = range.map((i) => step(i, i === 31 ? 0 : i)).join("\n\n\n");
    const root = project({
      "steps.py": `${steps}\n\n\ntable = [${range.map((i) => `step${i}`)}]\n`,
      "test_steps.py": unittests(
        "from steps import table",
        ...range.map((i) => `self.assertEqual(table[${i}](0), ${i})`),
      ),
    });
    expect(await run(root, PYTHON, step(31))).toMatchObject({ status: "complete", places: ["step31"] });
  });
});

it("edits a few lines of a function that is too long to write whole", async () => {
  const cases = [...Array(200).keys()].map(
    (i) => `  if (n === ${i}) {\n    return "value ${i === 120 ? "?" : i}";\n  }`,
  );
  const source = `export function name(n) {\n${cases.join("\n")}\n}\n`.replaceAll("\n", "\r\n");
  const root = project({
    "src/shapes.js": source,
    "test/shapes.test.js": suite(
      'import { name } from "../src/shapes.js";',
      ...[199, 120].map((n) => `assert.equal(name(${n}), "value ${n}");`),
    ),
  });
  const mend = ({ prompt }) => /name\(n\) \{\n\n(.*?)\n```/s.exec(prompt[1].content.join(""))[1].replace("?", "120");
  const { status, prompts } = await run(root, PASS, mend);
  expect([status, read(root)]).toEqual(["complete", source.replace("?", "120")]);
  expect(prompts[0].length).toBeLessThan(source.length / 3);
});

describe("adds what a test lacks", () => {
  const volume = "export function volume(s) {\n  return s ** 3;\n}";
  const edge = "export function edge(s) {\n  return 12 * s;\n}";

  it("two functions, one step at a time", async () => {
    const root = project({
      "src/shapes.js": FIXED,
      "test/new.test.js": suite(
        'import { edge, volume } from "../src/shapes.js";',
        "assert.equal(volume(2), 8);",
        "assert.equal(edge(2), 24);",
      ),
    });
    const { status, prompts } = await run(root, PASS, edge, `${volume}\n\nconsole.log(volume(1));`);
    expect([status, read(root)]).toEqual(["complete", `${FIXED}\n${edge}\n\n${volume}\n`]);
    expect(prompts[0]).toContain("edge(2), 24");
  });

  it("a file", async () => {
    const root = project({
      "src/shapes.js": FIXED,
      "test/new.test.js": suite('import { volume } from "../src/solids/cube.js";', "assert.equal(volume(2), 8);"),
    });
    expect((await run(root, PASS, volume)).status).toBe("complete");
    expect(read(root, "src/solids/cube.js")).toBe(`${volume}\n`);
  });

  it("a module, and the import that another needs to use it", async () => {
    const root = project({
      "shop/__init__.py": "",
      "shop/label.py": 'def label(cents):\n    return f"{cents} cents"\n',
      "test_label.py": unittests("from shop.label import label", 'self.assertEqual(label(250), "2.50")'),
      "test_money.py": unittests("from shop.money import money", 'self.assertEqual(money(100), "1.00")'),
    });
    const contract = { ...PYTHON, goal: "Create shop/money.py with money(cents), and use it in label" };
    const label = "def label(cents):\n    return money(cents)";
    expect((await run(root, contract, 'def money(cents):\n    return f"{cents / 100:.2f}"', label)).status).toBe(
      "complete",
    );
    expect(read(root, "shop/label.py")).toBe(`from shop.money import money\n\n\n${label}\n`);
  });

  it("a method", async () => {
    const source = (more) => `class Box:\n    def size(self):\n        return 2\n${more}\n\nLIMIT = 3\n`;
    const root = project({
      "box.py": source(""),
      "test_box.py": unittests("from box import Box", "self.assertEqual(Box().double(), 4)"),
    });
    const method = "    def double(self):\n        return 2 * self.size()";
    expect((await run(root, PYTHON, method)).status).toBe("complete");
    expect(read(root, "box.py")).toBe(source(`\n${method}\n`));
  });

  it("a method, to the class that lacks it, though that has none yet and another comes first", async () => {
    const source = "class Empty(Exception):\n    pass\n\n\nclass Box:\n    pass\n";
    const root = project({
      "box.py": source,
      "test_box.py": unittests("from box import Box, Empty", "self.assertEqual(Box().size(), 2, Empty)"),
    });
    const method = "    def size(self):\n        return 2";
    expect((await run(root, PYTHON, method)).status).toBe("complete");
    expect(read(root, "box.py")).toBe(`${source}\n${method}\n`);
  });

  it("a JavaScript method, to the class that the goal names and not one whose name ends it", async () => {
    const line = "export class LineItem {\n  size() {\n    return 2;\n  }\n";
    const root = project({
      "src/shapes.js": `export class Item {\n  size() {\n    return 1;\n  }\n}\n${line}}\n`,
      "test/shapes.test.js": suite('import { LineItem } from "../src/shapes.js";', "assert.ok(new LineItem().one());"),
    });
    const { status, rejected } = await run(
      root,
      { ...PASS, goal: "Add LineItem.one" },
      "  one() {\n    return 1;\n  }",
    );
    expect([status, rejected]).toEqual(["complete", []]);
  });

  it("a property, where the test does not call it", async () => {
    const root = project({
      "box.py": "class Box:\n    def size(self):\n        return 2\n",
      "test_box.py": unittests("from box import Box", "self.assertEqual(Box().half, 1)"),
    });
    const starts = [];
    const half = ({ prefix }) => starts.push(prefix) && "    @property\n    def half(self):\n        return 1";
    expect((await run(root, PYTHON, half)).status).toBe("complete");
    expect(starts).toEqual(["```python\n    @property\n    def half"]);
  });

  it("a field, through the constructor that refuses it", async () => {
    const box = (more = "", set = "") => `    def __init__(self${more}):\n        self.size = 2${set}`;
    const root = project({
      "box.py": `class Box:\n${box()}\n`,
      "test_box.py": unittests("from box import Box", "self.assertEqual(Box(label=1).label, 1)"),
    });
    const { status, rejected } = await run(root, PYTHON, box(", label=0", "\n        self.label = label"));
    expect([status, rejected]).toEqual(["complete", []]);
  });

  it("a function, and then its use where the goal says, in sight of it and of the whole test", async () => {
    const root = project({
      "src/shapes.js": FIXED,
      "src/label.js": 'export function label(s) {\n  return "cube of " + s;\n}\n',
      "test/new.test.js": suite('import { volume } from "../src/shapes.js";', "assert.equal(volume(2), 8);"),
      "test/label.test.js": suite(
        'import { label } from "../src/label.js";',
        'assert.equal(label(2), "cube of 8");\n  assert.equal(label(3), "cube of 27");',
      ),
    });
    const contract = { ...PASS, goal: "Add volume(s) to src/shapes.js, and show it in label" };
    const label = 'export function label(s) {\n  return "cube of " + volume(s);\n}';
    const { status, rejected, prompts } = await run(root, contract, volume, label);
    expect([status, rejected]).toEqual(["complete", []]);
    expect(prompts[1]).toMatch(/s \*\* 3.*cube of 27.*Write the new `label`/s);
  });

  it("a JavaScript method, which is begun with its name", async () => {
    const root = project({
      "src/shapes.js": "export class Box {\n  size() {\n    return 2;\n  }\n}\n",
      "test/shapes.test.js": suite('import { Box } from "../src/shapes.js";', "assert.equal(new Box().double(), 4);"),
    });
    const starts = [];
    const method = ({ prefix }) => starts.push(prefix) && "  double() {\n    return 2 * this.size();\n  }";
    expect((await run(root, PASS, method)).status).toBe("complete");
    expect(starts).toEqual(["```js\n  double"]);
  });
});

describe("a change of several edits", () => {
  it("keeps one that takes a test on to its next failure", async () => {
    const root = project({
      "src/shapes.js": SHAPES.replace("2 * (w + h)", "w + h"),
      "test/shapes.test.js": suite(
        'import { area, perimeter } from "../src/shapes.js";',
        "assert.equal(area(5, 2), 10);\n  assert.equal(perimeter(5, 2), 14);",
        "assert.ok(area);",
      ),
    });
    const { status, rejected } = await run(
      root,
      PASS,
      area("return w * h;"),
      "export function perimeter(w, h) {\n  return 2 * (w + h);\n}",
    );
    expect([status, rejected, read(root)]).toEqual(["complete", [], FIXED]);
  });

  it("mends its own new code an assertion at a time", async () => {
    const root = project({
      "test/shapes.test.js": suite(
        'import { sign } from "../src/sign.js";',
        "assert.equal(sign(0), 0);\n  assert.equal(sign(5), 1);\n  assert.equal(sign(-5), -1);",
      ),
    });
    const steps = ["0", "n > 0 ? 1 : 0", "Math.sign(n)"].map(
      (value) => `export function sign(n) {\n  return ${value};\n}`,
    );
    const { status, rejected } = await run(root, PASS, ...steps);
    expect([status, rejected]).toEqual(["complete", []]);
  });

  it("keeps one that leaves a compiler fewer errors", async () => {
    const root = project({ "src/shapes.js": SHAPES.replace("2 * (w + h)", "w + h") });
    const contract = {
      goal: "Mend the errors",
      criteria: [{ run: "! grep -Hn 'return w + h' src/*.js | sed 's/: .*/: wrong/' | grep ." }],
    };
    const mend = ({ prefix }) =>
      prefix.includes("area") ? area("return w * h;") : "export function perimeter(w, h) {\n  return 2 * (w + h);\n}";
    expect(await run(root, contract, mend)).toMatchObject({ status: "complete", rejected: [] });
  });

  it("makes two at once, in two files, when neither helps alone", async () => {
    const price = (rate) => `export function price(${rate ? "n, rate" : "n"}) {\n  return n * ${rate ? "rate" : 2};\n}`;
    const total = (rate) =>
      `export function total(${rate ? "n, rate" : "n"}) {\n  return price(${rate ? "n, rate" : "n"});\n}`;
    const root = project({
      "src/price.js": `${price(false)}\n`,
      "src/shapes.js": `import { price } from "./price.js";\n\n${total(false)}\n`,
      "test/shapes.test.js": suite('import { total } from "../src/shapes.js";', "assert.equal(total(1, 5), 5);"),
    });
    const write = ({ prefix }) => (prefix.includes("price") ? price : total)(!prefix.includes("(n)"));
    expect((await run(root, PASS, write)).diff).toMatch(/\+ {2}return n \* rate;.*\+ {2}return price\(n, rate\);/s);
  });
});

describe("real suites", () => {
  it("a candidate that the failing test refuses never meets the others", async () => {
    const root = project({ "package.json": '{ "type": "module", "scripts": { "test": "node --test" } }' });
    const runs = [];
    const onEvent = ({ type, on, evidence }) =>
      type === "check-finished" && on === "candidate" && runs.push(evidence.tests);
    const model = scriptedModel(area("return w ** h;"), area("return w * h;"));
    await runMission({ root, contract: { ...CONTRACT, criteria: [{ run: "npm test" }] }, model, onEvent });
    expect(runs.map(({ passed, failed }) => passed + failed)).toEqual([1, 1, 3, 1, 1, 1]);
  });

  it.each([
    [
      "the network",
      { "test/net.test.js": `${SUITE}test("db", () => { throw new Error("getaddrinfo EAI_AGAIN db"); });` },
      /sandbox\.network/,
    ],
    [
      "a package",
      {
        "package.json": '{ "type": "module", "dependencies": { "left-pad": "1" } }',
        "test/pad.test.js": 'import "left-pad";',
      },
      /needs left-pad/,
    ],
  ])("a first run that lacks %s ends the mission before the model loads", async (_, files, reason) => {
    const root = project(files);
    const before = tree(root);
    expect(await runMission({ root, contract: CONTRACT, model: never })).toMatchObject({
      status: "failed",
      reason: expect.stringMatching(reason),
    });
    expect(tree(root)).toEqual(before);
  });
});
