import type { TestCounts } from "@cape-r/contract-ir";
import { ava } from "./ava.js";
import { bun } from "./bun.js";
import { cargoTest } from "./cargo.js";
import { goTest } from "./go.js";
import { jest } from "./jest.js";
import type { Task } from "./lines.js";
import { mocha } from "./mocha.js";
import { nextest, outsideNextest } from "./nextest.js";
import { nodeTest } from "./node.js";
import { pytest } from "./pytest.js";
import type { Failure, Runner, RunnerName } from "./runner.js";
import { tap } from "./tap.js";
import { unittest } from "./unittest.js";
import { uvu } from "./uvu.js";
import { vitest } from "./vitest.js";

const cargo: Runner = {
  name: cargoTest.name,
  counts: (lines) => cargoTest.counts(outsideNextest(lines)),
  failures: (lines) => cargoTest.failures(outsideNextest(lines)),
  results: (lines) => cargoTest.results(outsideNextest(lines)),
};

export const RUNNERS = [nodeTest, vitest, jest, mocha, ava, uvu, bun, pytest, unittest, goTest, cargo, nextest, tap];

/** What a run says about its tests. */
export interface TestReport {
  /** One of them, when it holds several. */
  readonly runner: RunnerName;
  /** Summed over every run that gave its totals. A todo or an expected failure counts as skipped. */
  readonly tests: TestCounts | "unknown";
  readonly failures: Failure[];
}

/** What each known runner printed. `tasks` are the same lines, by the package that they came from. */
export function reportsIn(lines: readonly string[], tasks: readonly Task[]): TestReport[] {
  return RUNNERS.flatMap((runner) => {
    const [runs, all] = [runner.counts(lines), runner.failures(lines)];
    const byTask = (all.length > 0 && tasks.length > 1 ? tasks : []).flatMap(({ origin, lines }) =>
      runner.failures(lines).map((failure) => ({ origin, ...failure })),
    );
    // A test may print what looks like the start of another package, and so cut its runner's report in two.
    const failures = byTask.length < all.length ? all : byTask;
    return runs.length + failures.length > 0 ? [{ runner: runner.name, tests: sumOf(runs), failures }] : [];
  });
}

/** Several reports as one. */
export function together(reports: readonly TestReport[]): TestReport | undefined {
  const failures = reports.flatMap((report) => report.failures);
  return reports[0] && { runner: reports[0].runner, tests: sumOf(reports.map(({ tests }) => tests)), failures };
}

function sumOf(runs: readonly (TestCounts | "unknown")[]): TestCounts | "unknown" {
  const known = runs.filter((run) => run !== "unknown");
  const sum = (key: keyof TestCounts): number => known.reduce((total, run) => total + run[key], 0);
  return known.length === 0 ? "unknown" : { passed: sum("passed"), failed: sum("failed"), skipped: sum("skipped") };
}
