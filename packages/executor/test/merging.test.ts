import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { openFabric } from "@cape-r/state-fabric";
import { createValidator } from "@cape-r/validator";
import { expect, it, vi } from "vitest";
import { resumeMission, runMission } from "../src/index.js";
import { scriptedModel } from "../src/test.js";
import { checkTypes } from "../src/transaction/types.js";
import { area, project, read } from "./project.js";

vi.mock("../../validator/src/proof/luck.js", () => import("./unconfirmed.js"));

const CHECK = 'import { area } from "./src/shapes.js";\nprocess.exitCode = Number(area(5, 2) != 10);';
const TYPED = "/** @param {number} w @param {number} h @returns {number} */\n";
const typed = () =>
  project({
    "tsconfig.json": '{ "compilerOptions": { "checkJs": true, "strict": true, "lib": ["es5"] }, "include": ["src"] }',
    "src/shapes.js": `${TYPED}${area("return w + h;")}\nexport const old = (untyped) => untyped;\n`,
    "check.js": CHECK,
  });
const contract = { goal: "Fix `area`", criteria: [{ run: "node check.js" }] };
const ILL_TYPED = area("return String(w * h);");
const ERROR = /adds a type error: src\/shapes\.js:3: Type 'string' is not assignable to type 'number'/;

it("holds back a fix that adds a type error, tells a retry why, and hands over a clean one", async () => {
  const root = typed();
  const model = scriptedModel(({ prompt }) =>
    ERROR.test(prompt[1].content.join("")) ? area("return w * h;") : ILL_TYPED,
  );
  const { status, rejected, warnings = [], evidence } = await runMission({ root, contract, model });
  expect([status, rejected[0].reasons[0].code, read(root)]).toEqual([
    "complete",
    "type-error",
    expect.stringContaining(area("return w * h;")),
  ]);
  expect([warnings.join(), evidence[0].notes]).toEqual([
    expect.not.stringContaining("type"),
    expect.arrayContaining(["The patch adds no type error."]),
  ]);
});

it("hands over the held fix with a warning if there is no other, even after a resume in a changed tree", async () => {
  const root = typed();
  const stop = new AbortController();
  const onEvent = ({ type }) => type === "rejected" && stop.abort();
  const limited = { ...contract, limits: { repairs: 1, candidates: 1 } };
  const first = runMission({ root, contract: limited, model: scriptedModel(ILL_TYPED), onEvent, signal: stop.signal });
  await expect(first).rejects.toThrow();
  writeFileSync(join(root, "notes.txt"), "Meanwhile.\n");
  const { status, warnings } = await resumeMission({ root, model: scriptedModel(area("return 0;")) });
  expect([status, warnings]).toEqual(["complete", expect.arrayContaining([expect.stringMatching(ERROR)])]);
  expect(read(root)).toContain(ILL_TYPED);
});

it("hands over the held fix that still applies, proved on the tree as the user has left it", async () => {
  const root = typed();
  // The first outdates the first held fix, the second the next one's proof, and the third comes while that runs again.
  const doings = [
    ["rejected", "src/shapes.js", `${read(root)}// Meanwhile.\n`],
    ["rejected", "notes.txt", ""],
    ["baseline"],
    [undefined, "late.txt", ""],
  ];
  const onEvent = ({ type }) => {
    if (doings.length === 0 || (doings[0][0] ?? type) !== type) return;
    const [, path, text] = doings.shift();
    if (path) writeFileSync(join(root, path), text);
  };
  const limited = { ...contract, limits: { transactions: 2 } };
  const { status } = await runMission({ root, contract: limited, model: scriptedModel(ILL_TYPED), onEvent });
  const fabric = await openFabric(root);
  const isProved = fabric.mission().files().has("late.txt");
  fabric.close();
  expect([status, isProved, read(root)]).toEqual(["complete", true, expect.stringContaining(ILL_TYPED)]);
});

it("leaves a fix unchecked, and does not lose it, when the time runs out after its proof", async () => {
  const outOfTime = new Error("The contract's 5 seconds ran out.");
  const allowance = { secondsLeft: 0, outOfTime, signal: AbortSignal.abort(outOfTime) };
  const context = {
    mission: { changes: () => [] },
    validator: createValidator({ root: typed(), contract }),
    allowance,
  };
  expect(await checkTypes(context, [])).toEqual({ errors: [], unchecked: outOfTime.message });
});

it("keeps a file's quotes, semicolons, tabs, line ends, comments and defaults", async () => {
  const source = (...body) =>
    [
      "const UNIT = 'm'",
      "",
      "export function area(w, h = 1) {",
      ...body,
      "}",
      "export const perimeter = () => 14",
      "",
    ].join("\r\n");
  const root = project({
    "src/shapes.js": source("\t// In square metres.", "\treturn w + h // Exact."),
    "check.js": `import assert from "node:assert";\n${CHECK}\nassert.throws(() => area(-1, 2));`,
  });
  const reply =
    'export function area(w, h) {\n    if (w < 0) {\n        throw new Error("negative");\n    }\n    return w * h;\n}';
  // Such a model writes the signature itself.
  const strategies = [
    {
      name: "whole",
      moves: ({ target }) => [
        {
          key: "0",
          promise: 1,
          make: async (writer) => ({ edits: [[{ target, code: await writer.write(target, { start: "" }) }]] }),
        },
      ],
    },
  ];
  await runMission({ root, contract, model: scriptedModel(reply), strategies });
  expect(read(root)).toBe(
    source(
      "\tif (w < 0) {",
      "\t\tthrow new Error('negative')",
      "\t}",
      "\t// In square metres.",
      "\treturn w * h // Exact.",
    ),
  );
});
