import { describe, expect, it } from "vitest";
import { runMission } from "../src/index.js";
import { scriptedModel } from "../src/test.js";
import { area, CONTRACT, project, read, SHAPES } from "./project.js";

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
