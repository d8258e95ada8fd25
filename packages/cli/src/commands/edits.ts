import { writeFileSync } from "node:fs";
import { relative, sep } from "node:path";
import type { Check, Contract, ValidateOptions, Verdict } from "@cape-r/validator";
import { type Command, Option } from "commander";
import { addTreeCommand, interruption, report } from "../command.js";
import { UsageError } from "../errors.js";
import { EXIT } from "../exit.js";
import { readContract, readInput } from "../input.js";
import { noteProgress, noteWarnings, showVerdict } from "../show-verdict.js";
import { nearby } from "../terminal.js";
import { pathsInTree } from "./contract-file.js";
import { recoverTree } from "./record/fabric.js";

const MOST_DIFF_CHARS = 500_000;

interface Flags {
  repo: string;
  contract: string;
  edit: string;
  partial?: boolean;
  json?: boolean;
}

interface ValidateFlags extends Omit<Flags, "edit"> {
  edit?: string;
  base?: string;
  sarif?: string;
}

const EDIT = ["--edit <file>", "the edit, in any known format; - is standard input"] as const;

const examples = (name: string): string => `
The edit may be a unified or git diff, SEARCH/REPLACE blocks, an apply_patch envelope, a replace-string tool
call or EditIR, with or without prose around it. Exit status: 0 accepted, 1 refused, 2 bad usage or input.

Examples:
  cape-r ${name} --contract contract.yaml --edit reply.md
  git show fix | cape-r ${name} --contract contract.yaml --edit - --json
  echo 'goal: Tidy up.' | cape-r ${name} --repo ../shop --contract - --edit fix.diff`;

export function addEditCommands(program: Command): void {
  const add = (name: string, description: string): Command =>
    addTreeCommand(program, name, description)
      .requiredOption("--contract <file>", "the contract, in YAML or JSON; - is standard input")
      .option("--partial", "accept a step on the way: criteria may go on failing, if nothing that passed now fails")
      .addHelpText("after", examples(name));

  const base = new Option("--base <ref>", "in place of --edit, judge what this branch has changed since it left <ref>");
  add("validate", "judge an edit or a branch against a contract, and write nothing")
    .option(...EDIT)
    .addOption(base.conflicts("edit"))
    .option("--sarif <file>", "also write the verdict there as SARIF, for code scanning")
    .addHelpText("after", "  cape-r validate --contract contract.yaml --base origin/main --sarif cape-r.sarif")
    .action(async (flags: ValidateFlags) => {
      const verdict = await validated(flags);
      if (flags.sarif !== undefined) await writeSarif(flags.sarif, verdict, flags);
      show(verdict, flags, "Accepted. Nothing was written.");
    });

  const applying = add("apply", "judge an edit, then write and record it").requiredOption(...EDIT);
  applying.option("--dry-run", "judge it, and write nothing, as `validate` does");
  applying.action(async (flags: Flags & { dryRun?: boolean }) => {
    const { apply, validate } = await import("@cape-r/validator");
    await recoverTree(flags.repo);
    if (flags.dryRun) return show(await judged(flags, validate), flags, "Accepted. Nothing was written.");
    let closing = "Accepted. There was nothing to write.";
    const verdict = await judged(flags, (options) =>
      apply({
        ...options,
        async write({ changes, evidence, diff }) {
          const { applyOnRecord } = await import("@cape-r/state-fabric");
          const { contract, signal } = options;
          const applied = await applyOnRecord(flags.repo, { contract, changes, evidence, diff, signal });
          if (!applied) return;
          const { receiptFile, state } = applied;
          closing = `Applied to ${changes.length} ${changes.length === 1 ? "file" : "files"}. \`cape-r undo\` takes it back.`;
          if (state.reason) closing += `\n${state.reason}`;
          if (receiptFile) closing += `\nReceipt: ${nearby(receiptFile)}`;
        },
      }),
    );
    show(verdict, flags, closing);
  });
}

async function validated({ edit, base, ...flags }: ValidateFlags): Promise<Verdict> {
  if (edit !== undefined) return judged({ ...flags, edit }, (await import("@cape-r/validator")).validate);
  if (base === undefined) throw new UsageError("usage", "Give --edit <file>, or --base <ref> to judge this branch.");
  const { validateBranch } = await import("@cape-r/validator");
  return validateBranch({ ...(await settingOf(flags)), base, signal: interruption() });
}

async function writeSarif(file: string, verdict: Verdict, { repo, contract }: ValidateFlags): Promise<void> {
  const { toSarif } = await import("@cape-r/sarif");
  const folder = relative(".", repo).replaceAll(sep, "/");
  const [fallback] = contract === "-" ? [] : await pathsInTree(repo, contract);
  const log = toSarif(verdict, { prefix: /^\.\.(?:\/|$)/.test(folder) ? "" : folder, fallback });
  try {
    writeFileSync(file, `${JSON.stringify(log, null, 2)}\n`);
  } catch (error) {
    throw new UsageError("unwritable", `Cannot write --sarif ${file}: ${(error as Error).message}. Check the path.`);
  }
}

/** Reads the two inputs and hands them to `judge`. */
async function judged(
  flags: Flags,
  judge: (options: ValidateOptions & { contract: Contract }) => Promise<Verdict>,
): Promise<Verdict> {
  if (flags.contract === "-" && flags.edit === "-") {
    throw new UsageError("usage", "Only one of --contract and --edit can be standard input. Put the other in a file.");
  }
  const { LIMITS } = await import("@cape-r/edit-ir");
  const setting = await settingOf(flags);
  let edit: Buffer;
  try {
    edit = await readInput("--edit", flags.edit, LIMITS.editBytes);
  } catch (error) {
    // An edit that is too large is the model's mistake, not the caller's.
    if (!(error instanceof UsageError && error.code === "too-large")) throw error;
    const message = `The edit is over ${LIMITS.editBytes >> 20} MB. Split it into smaller edits.`;
    return { ok: false, reasons: [{ code: "too-large", message }], diff: "", evidence: [], warnings: [] };
  }
  return judge({ ...setting, edit, signal: interruption() });
}

async function settingOf(flags: Omit<Flags, "edit">): Promise<Omit<ValidateOptions, "edit"> & { contract: Contract }> {
  const { repo: root, partial } = flags;
  const contract = await readContract(flags.contract, root);
  const checks = flags.contract === "-" ? [] : [keeping(await pathsInTree(root, flags.contract))];
  return { root, contract, checks, partial, onEvent: noteProgress };
}

/** A contract that is kept in the tree must not be loosened by one edit for the next. */
function keeping(paths: readonly string[]): Check {
  const message = "This file is the contract, which no edit may change. Leave it as it is.";
  return ({ files }) =>
    files.filter(({ path }) => paths.includes(path)).map(({ path }) => ({ code: "protected", message, path }));
}

function show(verdict: Verdict, flags: Pick<Flags, "json">, accepted: string): void {
  noteWarnings(verdict.warnings);
  const text = showVerdict(verdict, verdict.ok ? accepted : "Refused. Nothing was written.");
  report({ json: bounded(verdict), text, status: verdict.ok ? EXIT.ok : EXIT.refused }, flags);
}

/** An agent reads the JSON whole. A long diff is left out and not cut, since part of one would still apply. */
function bounded(verdict: Verdict): Verdict {
  if (JSON.stringify(verdict.diff).length <= MOST_DIFF_CHARS) return verdict;
  const warning = `The diff is over ${MOST_DIFF_CHARS} characters, and is left out. Without --json, an accepted one is printed whole.`;
  return { ...verdict, diff: "", warnings: [...verdict.warnings, warning] };
}
