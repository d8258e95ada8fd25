// How well the place of a known fix is found, with no model. See docs/mission-benchmarks.md.
//   npx tsx bench/locate.ts [SET...] [--data DIR] [--fit] [--verbose] [--again] [--untraced] [--quick]
import { languageOf } from "@cape-r/syntax";
import { Command } from "commander";
import { gatherClues } from "../packages/executor/src/locate/clues.js";
import { findSuspects } from "../packages/executor/src/locate/find.js";
import type { Step } from "../packages/executor/src/proposer.js";
import { type Replay, withStep } from "./locate/recording.js";
import { printSignals } from "./locate/signals.js";
import { type FileFix, holdsChange, isChanged, lineRank } from "./locate/truth.js";
import { median, printHeading, printRow } from "./model/measure.js";
import type { Entry } from "./repair/case.js";
import { openSet } from "./repair/sets.js";

interface Flags extends Replay {
  data?: string;
  only?: string;
  verbose?: boolean;
  fit?: boolean;
  quick?: boolean;
}

/** Where a task's fix comes, from 1: among places by its declaration and by its lines, and among all lines. */
interface Ranks {
  declaration: number;
  place: number;
  line: number;
}

type Result = Ranks & { language: string; kind: string };

async function ranksIn(step: Step, fixes: FileFix[]): Promise<Ranks & { language: string; places: string[] }> {
  const clues = await gatherClues(step.mission, step.validator.writable);
  const { suspects, spectrum } = await findSuspects(step, clues);
  const rankBy = (fits: typeof isChanged): number =>
    suspects.findIndex((suspect) => fits(suspect, fixes)) + 1 || Number.POSITIVE_INFINITY;
  return {
    ...{ declaration: rankBy(isChanged), place: rankBy(holdsChange), line: lineRank(spectrum, fixes) },
    language: languageOf(fixes[0]?.path ?? "") ?? "",
    places: [clues.adds ? "(adds)" : "(mends)", ...suspects.map(({ name }) => name)],
  };
}

function printTotals(set: string, language: string, kind: string, results: readonly Result[]): void {
  const within = (measure: keyof Ranks, ...bounds: number[]): string =>
    bounds.map((bound) => results.filter((result) => result[measure] <= bound).length).join(" / ");
  const middle = median(results.map(({ line }) => line));
  const ranks = [within("declaration", 1, 3, 8), within("place", 1, 3, 8), within("line", 1, 5, 20)];
  printRow(set, language, kind, String(results.length), ...ranks, Number.isFinite(middle) ? middle : "none");
}

async function tasksIn(
  sets: readonly string[],
  { data, only = "", quick }: Flags,
): Promise<{ set: string; entry: Entry }[]> {
  const tasks = [];
  for (const set of sets) {
    const entries = (await openSet(set, { data, split: "dev" })).filter(({ name }) => new RegExp(only).test(name));
    tasks.push(...entries.slice(quick ? -1 : 0).map((entry) => ({ set, entry })));
  }
  return tasks;
}

async function measure(set: string, flags: Flags): Promise<void> {
  const results: Result[] = [];
  for (const { entry } of await tasksIn([set], flags)) {
    const { places, ...found } = await withStep(set, entry, flags, ranksIn);
    results.push({ ...found, kind: entry.kind ?? "" });
    if (flags.verbose) console.error(entry.name, found.declaration, found.place, found.line, places.join(" "));
  }
  const groups = [...new Set(results.map(({ kind, language }) => `${kind},${language}`))].sort();
  for (const [kind = "", language = ""] of groups.map((group) => group.split(","))) {
    const group = results.filter((result) => result.kind === kind && result.language === language);
    printTotals(set, language, kind, group);
  }
  if (groups.length > 1) printTotals(set, "all", "", results);
}

await new Command("locate")
  .argument("[sets...]", "as for missions.ts", ["real-bugs-dev"])
  .option("--data <folder>", "HumanEvalFix's data")
  .option("--only <pattern>", "only the tasks whose names match")
  .option("--verbose", "show each task's ranks and places")
  .option("--again", "run the tests again, as is needed after a change to the validator")
  .option("--untraced", "rank without coverage, as for Go, Rust and Java")
  .option("--fit", "fit the weights to the sets, and show what each signal adds")
  .option("--quick", "only one task of each set")
  .action(async (sets: string[], flags: Flags) => {
    if (flags.fit) return printSignals(await tasksIn(sets, flags), flags);
    const measures = ["declaration in 1 / 3 / 8", "its lines in 1 / 3 / 8", "line in 1 / 5 / 20", "median line"];
    printHeading("set", "language", "kind", "tasks", ...measures);
    for (const set of sets) await measure(set, flags);
  })
  .parseAsync();
