// How often luck completes a mission, and what a steady suite pays to rule it out. See docs/verdicts.md.
// Usage: npx tsx bench/flaky.ts [--quick]. It exits 1 if over 1 mission in 50 completes, or the steady one does not.
import { join } from "node:path";
import { type MissionEvent, runMission } from "@cape-r/executor";
import { scriptedModel } from "@cape-r/executor/test";
import { printHeading, printRow, QUICK } from "./model/measure.js";
import { temporaryFolder } from "./model/ours.js";
import { writeFiles } from "./repair/case.js";

const MISSIONS = QUICK ? 4 : 50;
const FLAKY = "Math.random() < 0.7";
const WIDE = 'test("wide", () => assert.equal(area(5, 2), 10));';
/** Where another test passes, the executor tries the failing one alone first, and so a fix is confirmed differently. */
const SUITES = [WIDE, `test("square", () => assert.equal(area(2, 2), 4));\n${WIDE}`];

const folder = temporaryFolder();
const area = (body: string): string => `export function area(w, h) {\n  ${body}\n}`;

/** Runs one mission, in a tree of its own, on a bug that shows when `shows` is true. */
async function mission(name: string, shows: string, tests: string, write: (edit: number) => string) {
  const root = join(folder, name);
  writeFiles(root, {
    "package.json": '{ "type": "module" }\n',
    "src/times.js": `export const times = (a, b) => (${shows} ? a + b : a * b);\n`,
    "src/area.js": `import { times } from "./times.js";\n\n${area("return times(w, h);")}\n`,
    "test/area.test.js": `import assert from "node:assert";\nimport { test } from "node:test";\nimport { area } from "../src/area.js";\n${tests}\n`,
  });
  const counts = { edits: 0, whole: 0, alone: 0 };
  const onEvent = (event: MissionEvent): void => {
    if (event.type === "committed" || event.type === "rejected") counts.edits++;
    if (event.type === "check-started" && event.on === "candidate")
      counts[event.criterion === "tests" ? "whole" : "alone"]++;
  };
  const contract = {
    goal: "Fix `area`.",
    scope: { write: ["src/area.js"] },
    criteria: [{ id: "tests", run: "node --test" }],
  };
  let written = 0;
  const model = scriptedModel(() => area(write(++written)));
  const { status } = await runMission({ root, contract, model, mode: "search", onEvent });
  return { status, ...counts };
}

const flaky = [];
for (let n = 0; n < MISSIONS; n++) {
  const idle = (edit: number): string => `return times(w, h) + ${edit} - ${edit};`;
  flaky.push(await mission(`flaky-${n}`, FLAKY, SUITES[n % SUITES.length] as string, idle));
}
const steady = [];
for (const [n, tests] of SUITES.entries())
  steady.push(await mission(`steady-${n}`, "true", tests, () => "return w * h;"));

printHeading(
  "bug and edits",
  "status",
  "missions",
  "edits",
  "whole runs on candidates",
  "runs of the failing test alone",
);
for (const [title, results] of Object.entries({ "flaky, never touched": flaky, "steady, mended": steady })) {
  for (const status of new Set(results.map((result) => result.status))) {
    const alike = results.filter((result) => result.status === status);
    const sums = (["edits", "whole", "alone"] as const).map((key) => alike.reduce((sum, one) => sum + one[key], 0));
    printRow(title, status, ...[alike.length, ...sums].map(String));
  }
}
const lucky = flaky.filter(({ status }) => status === "complete").length;
console.log(`\n${lucky} of ${MISSIONS} missions were completed by luck.`);
if (lucky > Math.ceil(MISSIONS / 50) || steady.some(({ status }) => status !== "complete")) process.exitCode = 1;
