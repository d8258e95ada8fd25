import type { Contract } from "@cape-r/contract-ir";
import type { Draft } from "@cape-r/drafting";
import type { Command } from "commander";
import { askLine } from "../ask.js";
import { addTreeCommand, collect, report } from "../command.js";
import { UsageError } from "../errors.js";
import { readContract } from "../input.js";
import { noteWarnings } from "../show-verdict.js";
import { note, plain } from "../terminal.js";

export interface ContractFlags {
  repo: string;
  contract?: string;
  check?: string[];
  json?: boolean;
}

const HELP = `
The goal may be in English or French. No model is used, and no check is run.

Examples:
  cape-r contract "Change the authentication without touching billing, and keep the old API" > mission.yaml
  cape-r contract --contract mission.yaml    # after editing it: warns of rules that match no file
  cape-r run --contract mission.yaml`;

const NO_PROOF = "With no criterion there is no proof that this mission is done.";

export function addContractCommand(program: Command): void {
  addTreeCommand(program, "contract", "draft a contract from plain words, or read one, and print it for review")
    .argument("[goal]", "what to do, and what to leave alone")
    .option("--contract <file>", "a contract to review, or for the goal to amend; - is standard input")
    .option("--check <command>", "a command that must pass, in place of the project's tests; may be repeated", collect)
    .addHelpText("after", HELP)
    .action(review);
}

async function review(goal: string | undefined, flags: ContractFlags): Promise<void> {
  const { createValidator } = await import("@cape-r/validator");
  const { showDraft } = await import("../show-draft.js");
  const draft = await draftFrom(goal, flags);
  const validator = createValidator({ root: flags.repo, contract: draft.contract });
  const warnings = validator.warnings();
  await validator.dispose();
  noteWarnings(warnings);
  // The YAML is mostly sent to a file, where nobody would see that it needs an answer.
  if (!process.stdout.isTTY) for (const question of draft.questions) note(`question: ${plain(question)}`);
  const text = showDraft(draft);
  report({ json: { ...draft, warnings }, text: process.stdout.isTTY ? plain(text) : text }, flags);
}

async function draftFrom(goal: string | undefined, flags: ContractFlags): Promise<Draft> {
  const { check: checks = [], repo: root } = flags;
  const base = flags.contract === undefined ? undefined : await readContract(flags.contract, root);
  if (goal?.trim()) return (await import("@cape-r/drafting")).draftContract({ root, goal, checks, base });
  if (base) return { contract: await withChecks(base, checks), enforced: [], unenforced: [], questions: [] };
  throw new UsageError("usage", 'Give a goal or --contract, as in: cape-r run "Fix the total" --check "npm test"');
}

/** The contract that the command line asks for. One that is drafted from a goal is shown first. */
export async function contractFrom(goal: string | undefined, flags: ContractFlags): Promise<Contract> {
  const draft = await draftFrom(goal, flags);
  if (goal?.trim()) note(plain((await import("../show-draft.js")).showDraft(draft)));
  return withProof(draft.contract, flags);
}

async function withChecks(contract: Contract, checks: readonly string[]): Promise<Contract> {
  if (checks.length === 0) return contract;
  const { amendContract } = await import("@cape-r/contract-ir");
  return amendContract(contract, { criteria: [...contract.criteria, ...checks.map((run) => ({ run }))] });
}

async function withProof(contract: Contract, { json }: ContractFlags): Promise<Contract> {
  if (contract.criteria.length > 0) return contract;
  const canAsk = process.stdin.isTTY && process.stderr.isTTY && !json;
  const command = canAsk ? await askLine(`${NO_PROOF}\nWhich command must pass? `, undefined, process.stderr) : "";
  if (command) return withChecks(contract, [command]);
  throw new UsageError("no-criteria", `${NO_PROOF} Give a command that must pass, such as --check "npm test".`);
}
