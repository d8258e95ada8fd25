import { openFabric } from "@cape-r/state-fabric";
import { describe, expect, it, vi } from "vitest";
import { runMission } from "../src/index.js";
import { scriptedModel } from "../src/test.js";
import { area, CONTRACT, project, read, SHAPES } from "./project.js";

vi.mock("../../validator/src/proof/luck.js", () => import("./unconfirmed.js"));

const FIX = area("return w * h;");
const suite = (name, ...checks) =>
  `import assert from "node:assert";\nimport { test } from "node:test";\nimport { ${name} } from "../src/shapes.js";
test("it", () => {\n${checks.join("\n")}\n});\n`;

async function run(root, contract, ...script) {
  const [places, questions] = [[], []];
  const scripted = scriptedModel(...script);
  const generate = (request) => {
    if (request.grammar) questions.push(request.prompt[1].content.join(""));
    return scripted.generate(request);
  };
  const onEvent = (event) => event.type === "proposing" && places.push(event.symbol ?? event.path);
  const result = await runMission({ root, contract: { ...CONTRACT, ...contract }, model: { generate }, onEvent });
  return { ...result, places, questions, prompts: scripted.prompts };
}

it("judges a fix inside a regular expression that holds two slashes", async () => {
  const code = (flags) => `export const isUrl = (text) => /^https?:\\/\\//${flags}.test(text);`;
  const root = project({
    "src/shapes.js": `${code("")}\n`,
    "test/shapes.test.js": suite("isUrl", 'assert.ok(isUrl("HTTP://a"));'),
  });
  expect(await run(root, { goal: "Fix isUrl" }, code("i"))).toMatchObject({ status: "complete", rejected: [] });
});

it.each([
  ["a syntax error", "return (w * h;", /did not work.*src\/shapes\.js:2:\d+: '\)' expected/s],
  ["a run that ends early", "process.exit(0);", /did not work.*without ending the run early/s],
])("a retry is told the cause of %s", async (_, body, cause) => {
  const write = ({ prompt }) => (prompt[1].content.join("").includes("did not work") ? FIX : area(body));
  const { status, prompts } = await run(project(), {}, write);
  expect([status, prompts.at(-1)]).toEqual(["complete", expect.stringMatching(cause)]);
});

it("mends a setter, though its getter comes first", async () => {
  const getter = "  get size() {\n    return this.side;\n  }";
  const setter = (value) => `  set size(value) {\n    this.side = ${value};\n  }`;
  const source = (value) => `export class Box {\n${getter}\n${setter(value)}\n}\n`;
  const root = project({
    "src/shapes.js": source("-value"),
    "test/shapes.test.js": suite("Box", "const box = new Box();", "box.size = 2;", "assert.equal(box.side, 2);"),
  });
  await run(root, { goal: "Fix Box.size" }, ({ prefix }) => (prefix.includes("set ") ? setter("value") : getter));
  expect(read(root)).toBe(source("value"));
});

describe.each([
  ["goes on to the end", {}],
  ["is stopped early", { score: async () => ({ positions: [], promptTokens: 0, cachedTokens: 0, outputTokens: 0 }) }],
])("a helper written after the code is kept, from a model that %s", (_, more) => {
  it("in JavaScript", async () => {
    const root = project();
    const code = `${area("return times(w, h);")}\n\nfunction times(a, b) {\n  return a * b;\n}`;
    const model = { ...scriptedModel(`${code}\n\nconsole.log(area(1, 2));`), ...more };
    expect((await runMission({ root, contract: CONTRACT, model })).rejected).toEqual([]);
    expect(read(root)).toBe(SHAPES.replace(area("return w + h;"), code));
  });

  it("in Python, outside the method's class", async () => {
    const method = (body) => `    def area(self):\n        return ${body}`;
    const source = (body) => `class Box:\n${method(body)}\n\n    def other(self):\n        return 0\n`;
    const root = project({ "box.py": source("1"), "check.py": "from box import Box\nassert Box().area() == 4\n" });
    const helper = "\n\ndef square(a):\n    return a * a\n";
    const model = { ...scriptedModel(`${method("square(2)")}\n${helper}\nprint(Box().area())`), ...more };
    await runMission({ root, contract: { goal: "Fix Box.area", criteria: [{ run: "python3 check.py" }] }, model });
    expect(read(root, "box.py")).toBe(source("square(2)") + helper);
  });
});

describe("the target that the model names", () => {
  const OTHER = { "src/other.js": "export const other = 1;\n" };

  it.each([
    ["perimeter", "perimeter"],
    ["other", "other"],
    ["src/other.js # other", "other"],
    ["./src/other.js", "src/other.js"],
  ])("gets the attempt's first edit: %s", async (target, place) => {
    const { places } = await run(project(OTHER), { limits: { repairs: 0 } }, { kind: "EDIT", target }, FIX);
    expect(places).toEqual([place]);
  });

  it.each([
    ["volume", "There is no declaration or text file volume"],
    ["other", "The contract lets no edit change src/other.js"],
    ["secret", "There is no declaration or text file secret"],
  ])("is refused on the record, and to the model, if it is %s", async (target, reason) => {
    const root = project({ ...OTHER, "keys.js": "export const secret = 1;\n" });
    const scope = { deny: ["src/other.js"], hide: ["keys.js"] };
    const { status, questions } = await run(root, { scope }, { kind: "EDIT", target }, FIX);
    expect([status, questions[1]]).toEqual(["complete", expect.stringContaining(reason)]);
    const fabric = await openFabric(root);
    const data = { target, reason: expect.stringContaining(reason) };
    expect(fabric.mission().state.custom).toContainEqual(expect.objectContaining({ name: "target-refused", data }));
    fabric.close();
  });
});

describe("with no suspect", () => {
  const FILES = { "settings.txt": "slow\n", "check.sh": "grep -q fast settings.*\n" };
  const contract = { goal: "Be quick", scope: { write: ["*.txt"] }, criteria: [{ run: "sh check.sh" }] };

  it("what the model reads becomes a target", async () => {
    const looks = ["a1", "b2", "slow"].map((query) => ({ kind: "SEARCH", query }));
    const root = project(FILES);
    const { questions } = await run(root, contract, ...looks, { kind: "READ", path: "settings.txt" }, "fast");
    expect(questions.map((question) => question.includes("EDIT"))).toEqual([false, false, false, false, true]);
    expect(read(root, "settings.txt")).toBe("fast\n");
  });

  it.each([
    [{ kind: "QUERY", question: "Where?" }, "waiting", "Where?"],
    [{ kind: "ABSTAIN", reason: "No idea." }, "abstained", "No idea."],
    [{ kind: "EDIT" }, "abstained", expect.stringContaining("Name one in the goal")],
  ])("the model can still answer %j", async (action, status, reason) => {
    expect(await run(project(FILES), contract, action)).toMatchObject({ status, reason });
  });
});

describe("screening", () => {
  // The tests let `w + w` through as well, and it comes first.
  const make = (target) => async (writer) => {
    await writer.forks(target);
    return { drafts: ["w - h", "w + w", "w * h"].map((sum) => [{ target, code: area(`return ${sum};`) }]) };
  };
  const moves = ({ target }) => [{ key: "0", promise: 1, onlyDrafts: true, make: make(target) }];
  const strategies = [{ name: "guesses", moves }];
  const score = async ({ continuation: text }) => ({
    positions: [{ text, logProbability: text.includes("w * h") ? -1 : -9, top: [] }],
    ...{ promptTokens: 0, cachedTokens: 0, outputTokens: 0 },
  });

  it("finds a fix that the model likes but never writes, for no repair, and counts the drafts on the record", async () => {
    const root = project();
    const model = { ...scriptedModel({ kind: "EDIT" }), score };
    const contract = { ...CONTRACT, limits: { repairs: 0 } };
    expect(await runMission({ root, contract, model, strategies })).toMatchObject({ status: "complete", rejected: [] });
    expect(read(root)).toBe(SHAPES.replace("return w + h", "return w * h"));
    const fabric = await openFabric(root);
    const { custom, transactions } = fabric.mission().state;
    fabric.close();
    expect(custom.find(({ name }) => name === "screened").data).toMatchObject({ drafts: 3, kept: 2 });
    expect(transactions.map(({ strategy }) => strategy)).toEqual(["guesses"]);
  });

  it("makes no more drafts once a batch could not be screened", async () => {
    const scored = [];
    const model = { ...scriptedModel({ kind: "EDIT" }), score: (request) => scored.push(request) && score(request) };
    const root = project({
      "src/shapes.js": "export const area = (w, h) => w + h;\nexport const half = (w) => w / 3;\n",
    });
    const contract = { goal: "Fix `area` and `half`", criteria: [{ run: "tail -f /dev/null", timeoutSeconds: 1 }] };
    await runMission({ root, contract, model, strategies });
    expect(scored).toHaveLength(1);
  });

  const source = (...lines) => `export function area(w, h = 1) {\n${lines.map((line) => `  ${line}\n`).join("")}}`;
  const OLD = ["// In square metres.", "const size = w + h;", "// Never negative.", "return Math.abs(size);"];
  const checks = suite("area", "assert.equal(area(5, 2), 10);", "assert.equal(area(-5, 2), 10);");

  it.each([
    ["needlessly changes the rest", "return Math.abs( size )"],
    ["ruins the rest", "return size;"],
  ])("keeps only the line that mends, of a rewrite that %s", async (_, last) => {
    const root = project({ "src/shapes.js": `${source(...OLD)}\n`, "test/shapes.test.js": checks });
    const rewrite = source("// The area.", "const size = w * h;", "// Done.", last);
    expect(await run(root, {}, rewrite)).toMatchObject({ status: "complete", rejected: [] });
    expect(read(root)).toBe(`${source(...OLD.with(1, "const size = w * h;"))}\n`);
  });

  it("carries a fix to the copies of its line that the tests need, at their own depth", async () => {
    const code = (volume, other) =>
      [
        source(`const size = ${volume};`, "return size;"),
        `export function volume(w, h, d) {\n  if (d > 0) {\n    const size = ${volume};\n    return size * d;\n  }\n}`,
        `export function half(w, h) {\n  const size = ${other};\n  return size;\n}\n`,
      ].join("\n");
    const root = project({
      "src/shapes.js": code("w + h", "w + h"),
      "test/shapes.test.js": suite("area, volume", "assert.deepEqual([area(5, 2), volume(5, 2, 2)], [10, 20]);"),
    });
    expect(await run(root, {}, source("const size = w * h;", "return size;"))).toMatchObject({ rejected: [] });
    expect(read(root)).toBe(code("w * h", "w + h"));
  });

  it("takes one new statement from a rewrite that is otherwise wrong", async () => {
    const guard = 'if (w < 0) throw new RangeError("negative");';
    const root = project({
      "src/shapes.js": `${source("return w * h;")}\n`,
      "test/shapes.test.js": suite("area", "assert.equal(area(5, 2), 10);", "assert.throws(() => area(-1, 2));"),
    });
    await run(root, {}, source(guard, "return w;"));
    expect(read(root)).toBe(`${source(guard, "return w * h;")}\n`);
  });
});
