import { expect, it } from "vitest";
import { runMission, verifyReceipt } from "../src/index.js";
import { scriptedModel } from "../src/test.js";
import { area, CONTRACT, FIXED, project, read, SUITE } from "./project.js";

it("never aims at a helper of the tests, though the failure is thrown there and the model names it", async () => {
  const helper = "export function same(a, b) {\n  if (a !== b) throw new Error(a + ' is not ' + b);\n}\n";
  const suite = `import { same } from "../src/same.js";\n${SUITE.replaceAll("assert.equal", "same")}`;
  const root = project({ "src/same.js": helper, "test/shapes.test.js": suite });
  const aimedAt = new Set();
  const model = scriptedModel({ kind: "EDIT", target: "src/same.js" }, area("return w - h;"), area("return w * h;"));
  const onEvent = (event) => event.type === "proposing" && aimedAt.add(event.path);
  await runMission({ root, contract: { ...CONTRACT, goal: "Make the tests pass." }, model, onEvent });
  expect([[...aimedAt], read(root), read(root, "src/same.js")]).toEqual([["src/shapes.js"], FIXED, helper]);
});

it("warns, in its result and when its receipt is verified, of a fix that only knows the test's values", async () => {
  const root = project();
  const model = scriptedModel(area("if (w === 5 && h === 2) return 10;\n  return w + h;"));
  const result = await runMission({ root, contract: CONTRACT, model });
  const warnings = [expect.stringMatching(/own literals, at src\/shapes\.js:2/)];
  expect(result).toMatchObject({ status: "complete", warnings });
  expect(await verifyReceipt({ root, receipt: read("", result.receipt) })).toMatchObject({ ok: true, warnings });
});
