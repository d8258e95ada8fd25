import { steady } from "./failure.js";
import { isGap } from "./lines.js";
import { hasMavenStopped } from "./maven.js";
import { RUNNERS, type TestReport } from "./report.js";
import type { TestResult } from "./runner.js";
import { namedIn } from "./tap.js";
import { streamsIn } from "./tap-streams.js";

/** What a runner prints first. Its totals must follow. */
const OPENING = /^=+ test session starts =+$|^ RUN {2}v\d|^ +Running unittests /;
/** pytest prints totals even when a test has told it to stop. */
const STOPPED = /^!+ (?:_pytest\.outcomes\.Exit|KeyboardInterrupt)\b/;

/** The tests that a run names. A name is there once for each test that has it. */
export interface NamedTests extends Record<TestResult["status"], string[]> {
  /** Those of tape and node-tap, each after the name of its test. */
  assertions: string[];
  /** Whether every test that passed is named. */
  isWhole: boolean;
  /** Whether the middle of the output was left out. */
  isCut: boolean;
  /** Whether the run reached its plan or its totals. Undefined where the output gives no way to tell. */
  finished?: boolean;
  /** Whether some of the names are in TAP that a script may have worded itself. */
  isScripted?: boolean;
}

export const NONE_NAMED: NamedTests = {
  passed: [],
  failed: [],
  skipped: [],
  assertions: [],
  isWhole: false,
  isCut: false,
};

/** The tests that one output or one report file names. */
export interface Listing {
  readonly results: readonly (TestResult & { readonly assertions?: readonly string[] })[];
  readonly isCut?: boolean;
  readonly isStopped?: boolean;
  readonly isScripted?: boolean;
}

export function listingIn(lines: readonly string[], reports: readonly TestReport[]): Listing {
  const streams = streamsIn(lines);
  // Beside a runner's report, points with no header and no plan are something that a test printed.
  const isLoose = reports.length === 0 && lines.some((line) => /^(?:not )?ok (?:1|-)(?: |$)/.test(line));
  const loose = isLoose ? streams.flatMap(namedIn) : [];
  const isCut = lines.some(isGap);
  const isOpen = reports.length === 0 && !isCut && lines.some((line) => OPENING.test(line));
  return {
    results: [...loose, ...RUNNERS.flatMap((runner) => runner.results(lines))],
    isCut,
    isStopped:
      isOpen ||
      lines.some((line) => STOPPED.test(line)) ||
      hasMavenStopped(lines) ||
      RUNNERS.some((runner) => runner.stopped?.(lines)),
    isScripted: isLoose || reports.some(({ runner }) => runner === "TAP"),
  };
}

/** The names of a whole run. `isStopped` is for signs of an early end that are not in the listings. */
export function namedTests(
  listings: readonly Listing[],
  report: TestReport | undefined,
  isStopped: boolean,
): NamedTests {
  const results = listings.flatMap((listing) => listing.results);
  const named = (wanted: TestResult["status"]): string[] =>
    results.filter(({ status }) => status === wanted).map(({ name }) => steady(name));
  const [passed, failed, skipped] = [named("passed"), named("failed"), named("skipped")];
  const some = (sign: "isCut" | "isStopped" | "isScripted"): boolean => listings.some((listing) => listing[sign]);
  const counts = report?.tests === "unknown" ? undefined : report?.tests;
  const isUncounted = !report || report.runner === "TAP";
  return {
    passed,
    failed,
    skipped,
    assertions: results.flatMap(({ assertions = [] }) => assertions),
    isWhole: !some("isCut") && (counts ? passed.length >= counts.passed : isUncounted && results.length > 0),
    isCut: some("isCut"),
    finished: isStopped || some("isStopped") ? false : counts && true,
    isScripted: some("isScripted"),
  };
}
