import type { Contract, TestCounts } from "@cape-r/contract-ir";
import type { Baseline } from "./baselines.js";
import { owedBy, ranIn } from "./names.js";

const countsOf = ({ tests }: Baseline): TestCounts | undefined => (tests === "unknown" ? undefined : tests);
const ran = ({ passed, failed }: TestCounts): number => passed + failed;
const tests = (count: number): string => `${count} ${count === 1 ? "test" : "tests"}`;

/** A baseline, with counts that leave out the tests that the contract retires and let them be skipped. */
export function withoutRetired(before: Baseline, { tests: work }: Contract): Baseline {
  const old = countsOf(before);
  if (!old || !work?.retire.length) return before;
  const { named } = before;
  const owed = owedBy(named, { tests: work });
  const excused = (status: "passed" | "failed"): number =>
    Math.min(old[status], named.isWhole ? owedBy(named, {})[status].length - owed[status].length : work.retire.length);
  const [passed, failed] = [excused("passed"), excused("failed")];
  return {
    ...before,
    tests: { passed: old.passed - passed, failed: old.failed - failed, skipped: old.skipped + passed + failed },
  };
}

/** Whether a run that exits 0 stopped short of its plan or totals, when that is not the command's way. */
export function endsEarly(before: Baseline, { named }: Baseline): boolean {
  if (named.finished === false) return before.outcome !== "passed" || before.named.finished !== false;
  if (named.finished || named.isCut) return false;
  // A script may print results with no plan at all, but then it must still print some.
  return before.named.finished !== undefined || (before.named.isWhole && ranIn(named).length === 0);
}

/** How a run shows less than the baseline did, if it does. `sameTests` says that no test's file has changed between them. */
export function weakening(before: Baseline, after: Baseline, sameTests = false): string | undefined {
  const [old, now] = [countsOf(before), countsOf(after)];
  if (!old) return undefined;
  if (!now) return ran(old) > 0 ? `it reported no tests, where ${tests(ran(old))} ran before` : undefined;
  if (ran(now) < ran(old)) return `${tests(ran(now))} ran, where ${ran(old)} ran before`;
  const [oldNamed, newNamed] = [ran(old) - before.bareFiles - before.unloaded, ran(now) - after.bareFiles];
  if (newNamed < oldNamed) return `${tests(newNamed)} ran, where ${oldNamed} ran before`;
  if (after.silencedFiles > before.silencedFiles) return "a test file ended before any of its tests ran";
  // A file that loads for the first time may bring skipped tests that were there all along.
  const revealed = before.unloaded > after.unloaded && ran(now) + now.skipped > ran(old) + old.skipped;
  // So may the modules or commands that a failure kept from running. The tests that did run are followed by name.
  const isFurther = ran(now) > ran(old) && before.outcome !== "passed" && before.named.isWhole && after.named.isWhole;
  if (now.skipped <= old.skipped || revealed || (isFurther && sameTests)) return undefined;
  return `it skipped ${tests(now.skipped)}, where it skipped ${old.skipped} before`;
}

/** Whether a run exits 0 although its tests fail, when the command did not do that before. */
export function hidesFailures(before: Baseline, after: Baseline): boolean {
  const failed = (run: Baseline): number => countsOf(run)?.failed ?? run.named.failed.length;
  return failed(after) > (before.outcome === "passed" ? failed(before) : 0);
}

/** For a step on the way, whose criterion still fails: what passed before and no longer does. */
export function regression(before: Baseline, after: Baseline): string | undefined {
  if (before.outcome === "passed") return "It passed before this edit.";
  if (after.outcome === "timeout") return before.outcome === "timeout" ? undefined : "It finished before this edit.";
  const [old, now] = [countsOf(before), countsOf(after)];
  if (!old || old.passed === 0) return undefined;
  if (!now || now.passed < old.passed)
    return `${tests(old.passed)} passed before this edit, and ${now?.passed ?? "none"} now.`;
  if (before.failures.length < old.failed) return undefined;
  // Equal counts can hide a swap. More new failures than new tests means that one of them passed before.
  const failedBefore = new Set(before.failures.map(({ name, file }) => `${file}\0${name}`));
  const failing = new Map(after.failures.map((failure) => [`${failure.file}\0${failure.name}`, failure]));
  const fresh = [...failing].flatMap(([key, failure]) => (failedBefore.has(key) ? [] : failure));
  const added = Math.max(0, ran(now) - ran(old)) + before.unloaded;
  return fresh.length > added ? `"${fresh[0]?.name}" did not fail before this edit.` : undefined;
}
