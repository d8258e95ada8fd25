import { once } from "node:events";
import { createServer } from "node:http";
import { expect, it, onTestFinished } from "vitest";
import { AREA, codes, FIX, lines, ops, project, recorder, replace, running } from "../../test/project.js";
import { createValidator, validate } from "../index.js";

/** A suite whose test "race" passes or fails as `luck` says, run by run, and then always passes. */
async function flaky(luck, ...others) {
  const left = [...luck];
  const server = createServer((_, response) => response.end(left.shift() ?? "+")).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  const test = lines(
    'import assert from "node:assert";',
    'import { get } from "node:http";',
    'import { test } from "node:test";',
    'import { area } from "../src/area.js";',
    `const luck = () => new Promise((done) => get("http://127.0.0.1:${server.address().port}", (reply) => reply.on("data", done)));`,
    'test("race", async () => assert.equal(String(await luck()), "+"));',
    ...others,
  );
  const { runs, onEvent } = recorder();
  const root = project({ ...AREA, "test/area.test.js": test });
  const contract = running("node --test", { sandbox: { network: true } });
  const validator = createValidator({ root, contract, onEvent });
  await validator.baseline();
  return { validator, runs };
}
const idle = (text) => ops(replace("src/area.js", "w + h", text));

it("a pass that does not last is refused, and the next must last longer", async () => {
  const { validator, runs } = await flaky(`-${"+++--"}${"++++++++-"}`);
  const { reasons, evidence } = await validator.judge(idle("h + w"));
  expect(reasons).toMatchObject([{ code: "check-failed", message: expect.stringContaining("only in some runs") }]);
  expect(evidence).toMatchObject([{ outcome: "failed" }]);
  runs.length = 0;
  expect(codes(await validator.judge(idle("w + h + 0")))).toEqual(["check-failed"]);
  expect(runs).toEqual(Array(9).fill("tests candidate"));
});

it("a test that passed by luck in an earlier step is confirmed with the last", async () => {
  const { validator } = await flaky("-++--", 'test("wide", () => assert.equal(area(5, 2), 10));');
  const { changes: over } = await validator.judge(idle("(w + h)"), { partial: true });
  expect([over.length, codes(await validator.judge(FIX, { over, partial: true }))]).toEqual([1, ["check-failed"]]);
});

it("a steady suite pays four runs of the mended tests, and one if that edit is judged again", async () => {
  const { runs, onEvent } = recorder();
  const options = { root: project(AREA), contract: running("node --test"), edit: FIX, onEvent };
  const alone = "tests (failing tests) candidate";
  expect((await validate(options)).evidence[0].notes).toContain('"wide" failed before, and passed 5 times in a row.');
  await validate(options);
  expect(runs).toEqual(["tests candidate", "tests baseline", ...Array(4).fill(alone), "tests candidate", alone]);
});

it("a test that needs the one before it is confirmed among the others", async () => {
  const test = AREA["test/area.test.js"].replace('test("wide", () =>', 'let h;\ntest("set", () => { h = 2; });\n$&');
  const root = project({ ...AREA, "test/area.test.js": test.replace("area(5, 2)", "area(5, h)") });
  expect(codes(await validate({ root, contract: running("node --test"), edit: FIX, onEvent: () => {} }))).toEqual([]);
});
