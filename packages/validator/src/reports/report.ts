import type { TestCounts, TestFailure } from "@cape-r/contract-ir";
import { cargoTest } from "./cargo.js";
import { goTest } from "./go.js";
import { jest } from "./jest.js";
import { cleanLines } from "./lines.js";
import { mocha } from "./mocha.js";
import { nodeTest } from "./node.js";
import { pytest } from "./pytest.js";
import type { RunnerName } from "./runner.js";
import { unittest } from "./unittest.js";
import { vitest } from "./vitest.js";

export const RUNNERS = [nodeTest, vitest, jest, mocha, pytest, unittest, goTest, cargoTest];

/** What a check's output says about its tests. */
export interface TestReport {
  /** One of them, when the output holds several. */
  readonly runner: RunnerName;
  /** Summed over every run that printed its totals. A todo or an expected failure counts as skipped. */
  readonly tests: TestCounts | "unknown";
  readonly failures: TestFailure[];
}

/** Reads a test runner's output, or gives undefined when it is no known runner's. Paths are made relative to `root`. */
export function readTestReport(output: string, root?: string): TestReport | undefined {
  return reportIn(cleanLines(output, root));
}

export function reportIn(lines: readonly string[]): TestReport | undefined {
  const found = RUNNERS.map((runner) => ({
    name: runner.name,
    runs: runner.counts(lines),
    failures: runner.failures(lines),
  })).filter(({ runs, failures }) => runs.length + failures.length > 0);
  if (!found[0]) return undefined;

  const known = found.flatMap(({ runs }) => runs.filter((run) => run !== "unknown"));
  const sum = (key: keyof TestCounts): number => known.reduce((total, run) => total + run[key], 0);
  // Jest prints each failure twice in a large run.
  const failures = new Map(found.flatMap((run) => run.failures).map((failure) => [JSON.stringify(failure), failure]));
  return {
    runner: found[0].name,
    tests: known.length === 0 ? "unknown" : { passed: sum("passed"), failed: sum("failed"), skipped: sum("skipped") },
    failures: [...failures.values()],
  };
}
