import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { scriptedModel } from "@cape-r/executor/test";
import { expect, it, onTestFinished } from "vitest";
import { copyOfShop, orchestrate } from "../examples/08-delegation/orchestrator.js";

const ROOT = join(import.meta.dirname, "..");
const CAPE_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct";

// With other tests on the cores, a model's threads would mostly wait for each other. On one core it has one thread.
const ON_ONE_CORE = spawnSync("taskset", ["-c", "0", "true"]).status === 0 ? ["taskset", "-c", "0"] : [];

const mainOf = (name) => join(ROOT, "examples", name, "main.ts");
const examples = readdirSync(join(ROOT, "examples")).filter((name) => existsSync(mainOf(name)));

/** What shows that an example did its job. The small model may well fail a mission, as long as it ends cleanly. */
const SHOWS = {
  "01-validator": /cheat: refused\n +protected.*wrong fix: refused\n +check-failed.*right fix: applied/s,
  "02-contract-in-code": /token.ts may be written.*tax.ts is denied.*publish may not run.*amends version 1: true/s,
  "03-depths": /L0, 15 of 30.*L1, 23 of 30.*L2, 30 of 30 layers: .*Paris/s,
  "04-custom-router": /ladder: L0.*ladder: L1.*sensitive file.*ladder: L2/s,
  "05-cache": /sum 38: 0 of 8.*sum 48: 7 of 8.*sum 57: 4 of 7/s,
  "06-fabric": /committed: .*0\.19;\nwritten: .*0\.2;\nundone: .*0\.19;/,
  "07-own-executor": /^(complete|failed), with [1-4] transactions on record$/m,
  "08-delegation": /asked: .*ledger.*answered: .*delegating: Fix couponRate.*took over: applied/s,
  "09-own-proposer": /^complete, after 2 rejected edits\n.*\+.*sum \+ item/s,
  "10-own-gate": /L0, margin: .*L1, margin: .*L1, probe-\w+: lets out [1-9].*after 23 of 30 layers/s,
};

it.each(examples)("runs %s, which the list of examples names", { timeout: 300_000 }, (name) => {
  const env = { ...process.env, CAPE_MODEL };
  const [program, ...args] = [...ON_ONE_CORE, process.execPath, "--import", "tsx", mainOf(name)];
  const run = spawnSync(program, args, { cwd: ROOT, env, encoding: "utf8" });
  expect(run.status, run.stderr).toBe(0);
  expect(run.stdout).toMatch(SHOWS[name] ?? /\S/);
  expect(readFileSync(join(ROOT, "examples/README.md"), "utf8")).toContain(`[${name}](${name}`);
});

it("has an executor of your own in under 60 lines", () => {
  expect(readFileSync(mainOf("07-own-executor"), "utf8").trimEnd().split("\n").length).toBeLessThan(60);
});

it("has an orchestrator that also answers the model's own QUERY", async () => {
  const root = copyOfShop();
  onTestFinished(() => rmSync(root, { recursive: true }));
  const fix = "export function shipping(cents) {\n  return cents >= 5000 ? 0 : 500;\n}";
  const model = scriptedModel({ kind: "QUERY", question: "Where are sums kept?" }, fix, {
    kind: "ABSTAIN",
    reason: "No rate.",
  });
  const said = [];
  await orchestrate(root, model, (line) => said.push(line));
  expect(said.join("\n")).toMatch(/asked: Where are sums.*complete.*abstained.*took over: applied/s);
  expect(spawnSync(process.execPath, ["--test"], { cwd: root }).status).toBe(0);
});
