import { steady } from "./failure.js";
import { cleanLines, isGap } from "./lines.js";
import { RUNNERS, reportIn } from "./report.js";
import type { TestResult } from "./runner.js";
import { isTap, tapFinished, tapResults } from "./tap.js";

/** What a runner prints first. Its totals must follow. */
const OPENING = /^=+ test session starts =+$|^ RUN {2}v\d|^ +Running unittests /;
/** pytest prints totals even when a test has told it to stop. */
const STOPPED = /^!+ (?:_pytest\.outcomes\.Exit|KeyboardInterrupt)\b/;

/** The tests that a run names. A name is there once for each test that has it. */
export interface NamedTests extends Record<TestResult["status"], string[]> {
  /** tape's, each after the name of its test. */
  assertions: string[];
  /** Whether every test that passed is named. */
  isWhole: boolean;
  /** Whether the middle of the output was left out. */
  isCut: boolean;
  /** Whether the run reached its plan or its totals. Undefined where the output gives no way to tell. */
  finished?: boolean;
}

export const NONE_NAMED: NamedTests = {
  passed: [],
  failed: [],
  skipped: [],
  assertions: [],
  isWhole: false,
  isCut: false,
};

/** Reads the names in a check's output. Paths are made relative to `root`. */
export function readNamedTests(output: string, root?: string): NamedTests {
  const lines = cleanLines(output, root);
  const report = reportIn(lines);
  const tap = isTap(lines, report !== undefined) ? tapResults(lines) : [];
  const results = [tap, ...RUNNERS.map((runner) => runner.results(lines))].flat();
  const named = (wanted: TestResult["status"]): string[] =>
    results.filter(({ status }) => status === wanted).map(({ name }) => steady(name));
  const [passed, failed, skipped] = [named("passed"), named("failed"), named("skipped")];

  const counts = report?.tests === "unknown" ? undefined : report?.tests;
  const hasGap = lines.some(isGap);
  const isOpen = !report && !hasGap && lines.some((line) => OPENING.test(line));
  const isStopped = isOpen || lines.some((line) => STOPPED.test(line));
  return {
    passed,
    failed,
    skipped,
    assertions: tap.flatMap(({ assertions = [] }) => assertions),
    isWhole: !hasGap && (counts ? passed.length >= counts.passed : !report && results.length > 0),
    isCut: hasGap,
    finished: isStopped ? false : (tapFinished(lines) ?? (counts && true)),
  };
}
