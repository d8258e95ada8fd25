import { availableParallelism, cpus } from "node:os";
import { join } from "node:path";

export const QUICK = process.argv.includes("--quick");

/** The command, as the checkout has built it. */
export const BIN = join(import.meta.dirname, "../../packages/cli/bin/cape-r.js");

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (
    ((sorted[Math.floor((sorted.length - 1) / 2)] ?? Number.NaN) +
      (sorted[Math.floor(sorted.length / 2)] ?? Number.NaN)) /
    2
  );
}

export async function millisecondsOf(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Runs every contestant once a round, reversing the order each time so that drift falls on all alike. */
export async function interleave<Name extends string, T>(
  rounds: number,
  contestants: Record<Name, (round: number) => Promise<T>>,
): Promise<Record<Name, T[]>> {
  const names = Object.keys(contestants) as Name[];
  const results = Object.fromEntries(names.map((name) => [name, [] as T[]])) as Record<Name, T[]>;
  for (let round = 0; round < rounds; round++) {
    for (const name of round % 2 ? names.toReversed() : names) results[name].push(await contestants[name](round));
  }
  return results;
}

export function printHeading(...columns: string[]): void {
  const machine = `${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.version}`;
  console.log(
    `\n${machine}${QUICK ? " (quick)" : ""}\n\n| ${columns.join(" | ")} |\n|${"---|".repeat(columns.length)}`,
  );
}

export function printRow(...cells: (string | number)[]): void {
  const show = (cell: string | number): string => (typeof cell === "string" ? cell : cell.toFixed(cell < 100 ? 1 : 0));
  console.log(`| ${cells.map(show).join(" | ")} |`);
}

/** A row of two medians, and the median and range of the ratios within each round. */
export function printRatio(measure: string, ours: readonly number[], other: readonly number[], target = ""): void {
  const ratios = ours.map((value, round) => value / (other[round] ?? Number.NaN));
  const range = `${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)}`;
  printRow(measure, median(ours), median(other), `${median(ratios).toFixed(2)}x (${range})`, target);
}
