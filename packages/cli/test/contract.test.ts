import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseContract, unsetLimits } from "@cape-r/contract-ir";
import { expect, it } from "vitest";
import { useScratch } from "../../inference/test/scratch.js";
import { cape } from "./cape.js";

const scratch = useScratch();
const cwd = scratch("shop");
cpSync(join(import.meta.dirname, "../../../examples/first-mission/shop"), cwd, { recursive: true });
mkdirSync(join(cwd, "src/billing"));
writeFileSync(join(cwd, "src/billing/tax.js"), "export const RATE = 0.2;\n");

it("prints YAML that reads back as the same contract, whatever the goal holds", () => {
  const goal = 'Fix "it": # now\nscope: { write: [] }\nDon\'t touch billing, and never \u001b[31mround\u2028tools: x';
  const { status, stdout } = cape(["contract", goal], { cwd });
  const { contract } = cape(["contract", goal, "--json"], { cwd }).json;
  expect([status, parseContract(stdout)]).toEqual([0, contract]);
  expect(contract).toMatchObject({ goal, scope: { write: ["**"], deny: ["src/billing/**"] }, tools: {} });
  expect(stdout).toMatch(/^# Not enforced:\n.*never/m);
});

it("reviews a contract file, and warns of a rule that matches nothing", () => {
  const file = scratch("mission.yaml");
  writeFileSync(file, "goal: Fix it\nscope: { deny: [src/biling/**, src/billing/**] }\n");
  const { status, json } = cape(["contract", "--contract", file, "--json"], { cwd });
  expect([status, json.warnings]).toEqual([0, [expect.stringContaining("src/biling/**")]]);
});

it("keeps a file's limits set or unset when a goal and a check are added to it", () => {
  const file = scratch("limits.yaml");
  writeFileSync(file, "goal: Fix it\nlimits: { repairs: 3, tokens: 5 }\n");
  const { stdout } = cape(["contract", "Fix the cart", "--contract", file, "--check", "true"], { cwd });
  expect(unsetLimits(parseContract(stdout))).toEqual(["candidates", "transactions", "seconds"]);
});

it("has run show the draft first, and wait on what is unclear", () => {
  const { status, stderr, json } = cape(["run", "Fix the cart without touching payroll", "--json"], { cwd });
  expect([status, json.reason]).toEqual([3, expect.stringContaining('"payroll"')]);
  expect(stderr).toMatch(/^goal: Fix the cart.*run: npm test/s);
});

it("says that there is no proof where the project has no tests", () => {
  const args = ["Fix it", "--repo", "src/billing", "--json"];
  expect(cape(["contract", ...args], { cwd }).json.questions).toEqual([expect.stringContaining("no proof")]);
  expect(cape(["run", ...args], { cwd })).toMatchObject({ status: 2, json: { error: { code: "no-criteria" } } });
});
