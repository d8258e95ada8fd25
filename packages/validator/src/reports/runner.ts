import type { TestCounts, TestFailure } from "@cape-r/contract-ir";

/** The test runners and the formats that can be read. */
export type RunnerName =
  | "node:test"
  | "vitest"
  | "jest"
  | "mocha"
  | "AVA"
  | "uvu"
  | "bun test"
  | "pytest"
  | "unittest"
  | "go test"
  | "cargo test"
  | "cargo nextest"
  | "TAP"
  | "JUnit XML";

/** A failure whose paths are still as its runner gave them. */
export interface Failure extends TestFailure {
  /** Where the runner was: a folder, the name of a package, or a Go import path. */
  readonly origin?: string;
}

/** How one test ended. Its name is the same whether it passes or fails. */
export interface TestResult {
  readonly name: string;
  readonly status: keyof TestCounts;
}

/** Reads one runner's output. Each method gives an empty list for output that is not this runner's. */
export interface Runner {
  readonly name: RunnerName;
  /** One entry for each run, "unknown" where the run did not print its totals. */
  counts(lines: readonly string[]): (TestCounts | "unknown")[];
  failures(lines: readonly string[]): Failure[];
  /** The tests that it names, less what fails and is no test, such as a hook. */
  results(lines: readonly string[]): TestResult[];
  /** Whether it shows that a run ended before its tests did. */
  stopped?(lines: readonly string[]): boolean;
}

export function countsOf(results: readonly TestResult[]): TestCounts {
  const counts = { passed: 0, failed: 0, skipped: 0 };
  for (const { status } of results) counts[status]++;
  return counts;
}

/** Adds up the numbers before the given words, in a line such as "3 failed, 1 skipped". */
export function tally(line: string, ...words: string[]): number {
  const parts = [...line.matchAll(/(?<!\d)(\d{1,9}) ([a-z]+)/g)];
  return parts.reduce((sum, [, number, word = ""]) => sum + (words.includes(word) ? Number(number) : 0), 0);
}
