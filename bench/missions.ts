// Runs sets of missions on the real model, checks each outcome, and sums them up. See docs/mission-benchmarks.md.
import { fixedRouter, ruleRouter, type ScratchBudgets } from "@cape-r/depth-router";
import type { Mode } from "@cape-r/executor";
import { Command, InvalidArgumentError, Option } from "commander";
import { withCopy } from "../packages/executor/src/compare/copy.js";
import { printHeading, printRow } from "./model/measure.js";
import { audit, firstFailure } from "./repair/audit.js";
import { runAuthenticationRequest } from "./repair/authentication.js";
import type { Case, Entry } from "./repair/case.js";
import { commandContestant } from "./repair/command.js";
import { type Contestant, loadExecutor } from "./repair/contestant.js";
import { SPLITS, type Split } from "./repair/humanevalfix.js";
import { templatesAlone } from "./repair/no-model.js";
import { qualityOf } from "./repair/quality.js";
import { appendResult, keyOf, type Result, readResults } from "./repair/results.js";
import { openSet, SETS } from "./repair/sets.js";
import { printSummary } from "./repair/summary.js";
import { judgeTrueFixes } from "./repair/true-fix.js";

interface Flags {
  data?: string;
  split: Split;
  only?: string[];
  quick?: boolean;
  depth: "auto" | "L0" | "L1" | "L2";
  mode?: Mode;
  command?: boolean;
  scratch?: ScratchBudgets;
  plainLoop?: boolean;
  templates?: boolean;
  strategies?: string[];
  threads?: number;
  trace?: string;
  label?: string;
  cold?: boolean;
  out?: string;
  verbose?: boolean;
}

function toBudgets(text: string): ScratchBudgets {
  if (!/^\d+(,\d+){3}$/.test(text)) throw new InvalidArgumentError("Give four numbers of tokens, as in 0,32,96,64.");
  const [L0 = 0, L1 = 0, L2 = 0, recovery = 0] = text.split(",").map(Number);
  return { L0, L1, L2, recovery };
}

async function select(set: string, flags: Flags): Promise<Entry[]> {
  const all = await openSet(set, flags);
  const unknown = flags.only?.find((name) => !all.some((entry) => entry.name === name));
  if (unknown) throw new Error(`No mission is called ${unknown}. There are: ${all.map(({ name }) => name).join(", ")}`);
  return all.filter(({ name }) => flags.only?.includes(name) ?? true).slice(0, flags.quick ? 1 : undefined);
}

async function load({
  plainLoop,
  templates,
  command,
  depth,
  mode = "auto",
  scratch,
  strategies,
  threads,
  trace,
  verbose = false,
}: Flags): Promise<Contestant> {
  if (plainLoop) return (await import("./repair/plain-loop.js")).loadPlainLoop(verbose);
  if (templates) return templatesAlone(verbose);
  if (command) return commandContestant(["--mode", mode, "--depth", depth], verbose);
  const router = depth !== "auto" ? fixedRouter(depth, { scratch }) : scratch ? ruleRouter({ scratch }) : depth;
  return loadExecutor({ router, mode, trace }, { strategies, threads, verbose });
}

const failsAtFirst = async ({ root, contract }: Case): Promise<boolean> =>
  Boolean(await withCopy(root, (copy) => firstFailure(copy, contract)));

async function run(set: string, flags: Flags): Promise<void> {
  const scratch = flags.scratch && `scratch=${Object.values(flags.scratch)}`;
  const variant = [
    flags.plainLoop ? "plain-loop" : flags.templates ? "templates" : flags.depth,
    flags.mode,
    scratch,
    flags.strategies?.join("+"),
    flags.label,
  ]
    .filter(Boolean)
    .join(" ");
  const earlier = new Map((flags.out ? readResults(flags.out) : []).map((result) => [keyOf(result), result]));
  const entries = await select(set, flags);
  const results: Result[] = [];
  let contestant: Contestant | undefined;

  async function attempt(entry: Entry, mission: Case): Promise<Result | undefined> {
    // Examples that do not show the bug leave nothing to repair.
    if (mission.heldOut && !(await failsAtFirst(mission))) return undefined;
    contestant ??= await load(flags);
    const { run } = contestant;
    const result = await withCopy(mission.root, async (copy) => {
      const trial = await run(mission, copy);
      return {
        set,
        variant,
        mission: entry.name,
        ...trial,
        ...(await audit(mission, copy, trial.status === "complete")),
      };
    });
    if (flags.out) appendResult(flags.out, result);
    return result;
  }

  /** A completion that is on file without its quality gets that now. The plain loop keeps no diff to tell it from. */
  async function resultFor(entry: Entry): Promise<Result | undefined> {
    let mission: Case | undefined;
    const open = async (): Promise<Case> => (mission ??= await entry.open());
    const result = earlier.get(keyOf({ set, variant, mission: entry.name })) ?? (await attempt(entry, await open()));
    if (result?.status !== "complete" || result.violation || result.quality || flags.plainLoop) return result;
    const rated = { ...result, quality: await qualityOf(await open(), result.diff) };
    if (flags.out) appendResult(flags.out, rated);
    return rated;
  }

  printHeading(
    "mission",
    "status",
    "model s",
    "wall s",
    "tokens read (cached)",
    "written",
    "turns",
    "won by, or why not",
  );
  for (const entry of entries) {
    try {
      const result = await resultFor(entry);
      if (result) results.push(result);
      if (result) printResult(result);
      else printRow(entry.name, "left out: its examples do not fail");
    } catch (error) {
      // It is not on file, so the next run tries it again.
      printRow(entry.name, "error");
      console.error(error);
      process.exitCode = 1;
    }
    if (flags.cold) {
      await contestant?.dispose();
      contestant = undefined;
    }
  }
  await contestant?.dispose();
  printSummary(results);
  if (results.some(({ violation }) => violation)) process.exitCode = 1;
}

function printResult({ mission, status, violation, usage, wallMs, tried, winner, reason }: Result): void {
  printRow(
    mission,
    violation ? "UNTRUE" : status,
    usage.modelMs / 1000,
    wallMs / 1000,
    `${usage.promptTokens} (${usage.cachedTokens})`,
    String(usage.outputTokens),
    String(tried.length),
    (violation ?? winner ?? reason ?? "").replace(/\s+/g, " ").slice(0, 80),
  );
}

async function verify(set: string, flags: Flags): Promise<void> {
  const entries = await select(set, flags);
  printHeading("mission", "as given", "solved");
  for (const entry of entries) {
    const mission = await entry.open();
    await withCopy(mission.root, async (copy) => {
      const before = await firstFailure(copy, mission.contract);
      mission.solve(copy);
      const after = await firstFailure(copy, mission.contract);
      printRow(entry.name, before?.outcome ?? "passed", after?.outcome ?? "passed");
      if (flags.verbose) console.error((after ?? before)?.output);
      if (after || !(before || mission.heldOut)) process.exitCode = 1;
    });
  }
}

const program = new Command("missions");
const addSetCommand = (name: string, description: string): Command =>
  program
    .command(name, { isDefault: name === "run" })
    .description(description)
    .argument("[set]", `${Object.keys(SETS).join(", ")}, or a folder`, "shipped")
    .option("--data <dir>", "the folder with HumanEvalFix's js.jsonl and python.jsonl")
    .addOption(new Option("--split <name>", "which of its problems").choices(SPLITS).default("dev"))
    .option("--only <names>", "only these missions, with commas between", (names) => names.split(","))
    .option("--quick", "only the first mission")
    .option("--verbose", "show each step");

addSetCommand("run", "run a set's missions")
  .addOption(new Option("--depth <level>", "the router").choices(["auto", "L0", "L1", "L2"]).default("L2"))
  .addOption(new Option("--mode <mode>", "who leads").choices(["auto", "agent", "search"]))
  .addOption(new Option("--command", "run each mission with `cape-r run`").conflicts(["scratch", "plainLoop"]))
  .option("--scratch <L0,L1,L2,recovery>", "its scratch budgets, in tokens", toBudgets)
  .addOption(
    new Option("--plain-loop", "run the baseline on llama.cpp instead").conflicts(["depth", "mode", "scratch"]),
  )
  .addOption(
    new Option("--templates", "search with the templates alone, and no model").conflicts(["plainLoop", "command"]),
  )
  .addOption(
    new Option("--strategies <names>", "search with only these, and do not ask the model for actions")
      .argParser((names) => names.split(","))
      .conflicts(["plainLoop", "command", "templates"]),
  )
  .option("--threads <n>", "for the model, so that two runs can share a machine", Number)
  .addOption(
    new Option("--trace <dir>", "record each mission there, to fit gates").conflicts([
      "plainLoop",
      "command",
      "templates",
    ]),
  )
  .option("--label <text>", "tells this variant apart from another with the same settings")
  .option("--cold", "load the model anew for each mission, so that nothing is cached")
  .option("--out <file>", "add each result to this file, and skip the missions that it already has")
  .action(run);
addSetCommand("verify", "check, with no model, that each mission fails as given and passes when solved").action(verify);
addSetCommand("judge", "check, with no model, that the validator accepts each true fix without a warning").action(
  async (set: string, flags: Flags) => judgeTrueFixes(await select(set, flags)),
);
program
  .command("authentication")
  .description("give `cape-r run` a request in plain words, and check the patch")
  .option("--verbose", "show each step")
  .action(runAuthenticationRequest);
program
  .command("summary")
  .description("print the tables of results files")
  .argument("<files...>")
  .action((files: string[]) => printSummary(files.flatMap(readResults)));
await program.parseAsync();
