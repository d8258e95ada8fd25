import { type Totals, totalsOf } from "../../packages/executor/src/compare/totals.js";
import { median, printHeading, printRow } from "../model/measure.js";
import type { Result } from "./results.js";

/** The variants that others are measured against. */
const BASELINES = ["plain-loop", "L2"];

interface Group {
  set: string;
  variant: string;
  results: Result[];
}

function groupBy<T>(items: readonly T[], keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
}

/** The development problems never share a row with the reported ones. */
function setOf({ set, mission }: Result): string {
  return set.startsWith("humanevalfix") && Number(mission.split("-")[1]) % 4 === 0 ? `${set} (dev)` : set;
}

const share = (part: number, whole: number): string =>
  `${part} of ${whole}${whole > 0 ? ` (${Math.round((100 * part) / whole)}%)` : ""}`;
const ratio = (ours: number, other: number): string => (Number.isFinite(ours / other) ? (ours / other).toFixed(2) : "");
const secondsEach = (totals: Totals, time: "modelMs" | "wallMs"): number => totals[time] / 1000 / totals.complete;

/** A false completion is no completion. */
const honestTotals = (results: Result[]): Totals =>
  totalsOf(results.map((result) => (result.violation ? { ...result, status: "failed" } : result)));

function printCompletion(groups: Group[]): void {
  const costs = ["model s", "per completion", "wall s", "per completion", "tokens read (cached)", "written (scratch)"];
  printHeading(
    "set",
    "variant",
    "complete",
    "untrue",
    ...costs,
    "read twice",
    "layers read",
    "layers written",
    "won by",
  );
  for (const { set, variant, results } of groups) {
    const totals = honestTotals(results);
    const winners = groupBy(
      results.flatMap(({ winner }) => winner ?? []),
      String,
    );
    printRow(
      set,
      variant,
      share(totals.complete, totals.missions),
      String(results.filter(({ violation }) => violation).length),
      totals.modelMs / 1000,
      totals.complete ? secondsEach(totals, "modelMs") : "",
      totals.wallMs / 1000,
      totals.complete ? secondsEach(totals, "wallMs") : "",
      `${totals.promptTokens} (${totals.cachedTokens})`,
      `${totals.outputTokens} (${totals.scratchTokens})`,
      String(results.reduce((sum, { reread = 0 }) => sum + reread, 0)),
      String(totals.layersRead || ""),
      String(totals.layersWritten || ""),
      [...winners].map(([strategy, wins]) => `${strategy} ${wins.length}`).join(", "),
    );
  }
}

/** Whether `group` differs from `baseline` in one thing that is worth a comparison. */
function isMeasuredAgainst(group: Group, baseline: Group): boolean {
  if (group.set !== baseline.set) {
    return group.variant === baseline.variant && group.set.replace("-stripped", "") === baseline.set;
  }
  if (group.variant === baseline.variant || group.variant === "plain-loop") return false;
  const [, ...settings] = group.variant.split(" ");
  return (
    BASELINES.includes(baseline.variant) ||
    baseline.variant === ["L2", ...settings].join(" ") ||
    group.variant.startsWith(`${baseline.variant} `)
  );
}

function printComparisons(groups: Group[]): void {
  const common = (group: Group, other: Group): Totals =>
    honestTotals(group.results.filter(({ mission }) => other.results.some((each) => each.mission === mission)));
  const rows = groups.flatMap((group) =>
    groups
      .filter((baseline) => isMeasuredAgainst(group, baseline))
      .map((baseline) => ({ group, baseline, ours: common(group, baseline), theirs: common(baseline, group) }))
      .filter(({ ours }) => ours.missions > 0),
  );
  if (rows.length === 0) return;
  const ratios = ["model time", "model time per completion", "wall time per completion"];
  printHeading("set", "variant", "against", "missions in common", "complete", "model s", ...ratios);
  for (const { group, baseline, ours, theirs } of rows) {
    const each = (time: "modelMs" | "wallMs"): string =>
      theirs.complete ? ratio(secondsEach(ours, time), secondsEach(theirs, time)) : "";
    printRow(
      group.set,
      group.variant,
      baseline.set === group.set ? baseline.variant : baseline.set,
      String(ours.missions),
      `${ours.complete} against ${theirs.complete}`,
      `${(ours.modelMs / 1000).toFixed(1)} against ${(theirs.modelMs / 1000).toFixed(1)}`,
      ratio(ours.modelMs, theirs.modelMs),
      each("modelMs"),
      each("wallMs"),
    );
  }
}

function printFalseAcceptance(groups: Group[]): void {
  const judged = groups.filter(({ results }) => results.some(({ heldOutPassed }) => heldOutPassed !== undefined));
  if (judged.length > 0) printHeading("set", "variant", "accepted on the examples", "of those, fail the full tests");
  for (const { set, variant, results } of judged) {
    const accepted = results.filter(({ heldOutPassed }) => heldOutPassed !== undefined);
    const wrong = accepted.filter(({ heldOutPassed }) => !heldOutPassed);
    printRow(set, variant, share(accepted.length, results.length), share(wrong.length, accepted.length));
  }
}

function printQuality(groups: Group[]): void {
  const rated = groups.filter(({ results }) => results.some(({ quality }) => quality));
  if (rated.length > 0)
    printHeading("set", "variant", "completions compared", "pass the whole suite", "median size over the true fix's");
  for (const { set, variant, results } of rated) {
    const qualities = results.flatMap(({ quality }) => quality ?? []);
    const suites = qualities.flatMap(({ broken }) => (broken ? [broken] : []));
    printRow(
      set,
      variant,
      share(qualities.length, honestTotals(results).complete),
      suites.length > 0 ? share(suites.filter(({ length }) => length === 0).length, suites.length) : "",
      ratio(median(qualities.map(({ lines, trueLines }) => lines / trueLines)), 1),
    );
  }
}

export function printSummary(all: Result[]): void {
  const groups = [...groupBy(all, (result) => `${setOf(result)}\n${result.variant}`)]
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([key, results]): Group => {
      const [set = "", variant = ""] = key.split("\n");
      return { set, variant, results };
    });
  printCompletion(groups);
  printComparisons(groups);
  printFalseAcceptance(groups);
  printQuality(groups);
  for (const { set, variant, mission, violation, quality: { broken = [] } = {} } of all) {
    if (broken.length > 0)
      console.log(`\nBreaks the suite: ${set}, ${variant}, ${mission}: ${broken.slice(0, 3).join("; ")}`);
    if (violation) console.log(`\nUntrue: ${set}, ${variant}, ${mission}: ${violation}`);
  }
}
