// What a budget for thought buys, on development problems. See docs/benchmarks.md.
//   npx tsx bench/scratch.ts --data DIR [--quick]
import { parseArgs } from "node:util";
import { runMission, STRATEGIES } from "@cape-r/executor";
import { loadModel } from "@cape-r/inference";
import { withCopy } from "../packages/executor/src/compare/copy.js";
import { printHeading, printRow, QUICK } from "./model/measure.js";
import { openSet } from "./repair/sets.js";

const BUDGETS = [0, 24, 64];
const EVERY = 5;
const PROBLEMS = 12;

const { values } = parseArgs({ options: { quick: { type: "boolean" }, data: { type: "string" } } });
const all = await openSet("humanevalfix", { data: values.data, split: "dev" });
const entries = all.filter((_, index) => index % EVERY === 0).slice(0, QUICK ? 1 : PROBLEMS);
const model = await loadModel();
const strategies = STRATEGIES.filter(({ name }) => name === "retry");
const totals = BUDGETS.map((budget) => ({ budget, fixed: 0, thought: 0, written: 0 }));

for (const entry of entries) {
  const mission = await entry.open();
  for (const total of totals) {
    const router = { name: "budget", route: () => ({ level: "L2", scratch: total.budget, reason: "fixed" }) as const };
    const contract = { ...mission.contract, limits: { repairs: 0 } };
    const { status, usage } = await withCopy(mission.root, (root) =>
      runMission({ root, contract, model, router, strategies }),
    );
    total.fixed += Number(status === "complete");
    total.thought += usage.scratchTokens ?? 0;
    total.written += usage.outputTokens;
  }
  console.error(entry.name, totals.map(({ fixed }) => fixed).join(" "));
}
await model.dispose();

printHeading("budget", "fixed by one try", "tokens of scratch", "all tokens written");
for (const { budget, fixed, thought, written } of totals) {
  printRow(String(budget), `${fixed} of ${entries.length}`, String(thought), String(written));
}
