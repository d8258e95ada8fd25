import type { TestCounts, TestFailure } from "@cape-r/contract-ir";

/** The test runners whose output can be read. */
export type RunnerName = "node:test" | "vitest" | "jest" | "mocha" | "pytest" | "unittest" | "go test" | "cargo test";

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
  failures(lines: readonly string[]): TestFailure[];
  /** The tests that it names, less what fails and is no test, such as a hook. TAP is read apart, whoever prints it. */
  results(lines: readonly string[]): TestResult[];
}

/** Adds up the numbers before the given words, in a line such as "3 failed, 1 skipped". */
export function tally(line: string, ...words: string[]): number {
  const parts = [...line.matchAll(/(?<!\d)(\d{1,9}) ([a-z]+)/g)];
  return parts.reduce((sum, [, number, word = ""]) => sum + (words.includes(word) ? Number(number) : 0), 0);
}
