import type { RunCriterion } from "@cape-r/contract-ir";
import { partOf } from "../focus/part.js";
import { onlyReadsFiles } from "../protection/commands.js";
import { droppedCases } from "./assertions.js";
import { type Baseline, baselineOf, failuresToMend } from "./baselines.js";
import { common, lacking, listed, owedBy, ranIn } from "./names.js";
import type { Subject } from "./prover.js";
import type { Trial } from "./trial.js";

/** A name that holds one of a few random values may come out the same by chance, but seldom twice. */
const SECOND_LOOKS = 2;

/** The tests of an earlier run that a later one does not show. */
export interface Absences {
  /** They ran before, and are skipped or not there now. */
  gone: string[];
  /** They had to pass, and fail. */
  failing: string[];
}

/** Looks in `now` for each test that ran on `earlier`. Those that failed must pass, unless `now` is a step on the way. */
export async function absencesIn(
  criterion: RunCriterion,
  earlier: Subject,
  now: Baseline,
  trial: Trial,
): Promise<Absences> {
  const { prover, signal } = trial;
  const before = await prover.baseline(criterion, earlier, signal);
  const isFix = now.outcome === "passed" && before.outcome !== "passed";
  if (!now.named.isWhole) return { gone: isFix ? await goneByFilter(criterion, earlier, trial) : [], failing: [] };

  const owed = owedBy(before.named, prover.contract);
  const failing = common(lacking(isFix ? ranIn(owed) : owed.passed, now.named.passed), now.named.failed);
  const fresh = lacking(ranIn(now.named), ranIn(before.named));
  const absent = lacking(ranIn(owed), ranIn(now.named));
  const gone = now.named.isScripted ? lacking(absent, reworded(common(absent, owed.failed), fresh)) : absent;
  const tests = fresh.length < gone.length ? gone : await withSteadyNames(gone, criterion, earlier, now, trial);
  const cases = droppedCases(owed.assertions, now.named.assertions, trial.work);
  return { gone: [...tests, ...cases], failing };
}

/** A script that writes its own TAP often adds to a failure's name what went wrong. These have such a twin in `fresh`. */
function reworded(failed: readonly string[], fresh: readonly string[]): string[] {
  const stemOf = (name: string): string => name.replace(/\b(?:got|actual|received)\b.*/i, "");
  const stems = new Set(fresh.map(stemOf));
  const startsOf = (name: string): string[] =>
    [...name.matchAll(/[:,;] | [-(#[]| (?:expected|want|got|failed)/gi)].map(({ index }) => name.slice(0, index));
  return failed.filter((name) => [stemOf(name), ...startsOf(name)].some((stem) => stems.has(stem)));
}

/**
 * Leaves out the names that hold a time, a random value or a temporary path, whose tests can only be counted. The
 * candidate runs between two runs without the edit, so a time on which those agree is the candidate's time too.
 */
async function withSteadyNames(
  absent: readonly string[],
  criterion: RunCriterion,
  earlier: Subject,
  now: Baseline,
  { prover, candidate, signal }: Trial,
): Promise<string[]> {
  const shapeOf = (name: string): string => name.replace(/\d+/g, "0");
  const before = ranIn((await prover.baseline(criterion, earlier, signal)).named);
  let gone = [...absent];
  for (let look = 0; look < SECOND_LOOKS && gone.length > 0; look++) {
    const between = await prover.run(criterion, candidate, "candidate", signal);
    const after = ranIn((await prover.run(criterion, earlier, "baseline", signal)).named);
    const varying = new Set(after.length >= before.length ? lacking(before, after).map(shapeOf) : []);
    if (between.evidence.outcome === now.outcome) gone = common(gone, lacking(before, ranIn(between.named)));
    gone = gone.filter((name) => !varying.has(shapeOf(name)));
  }
  return gone;
}

/** A quiet reporter names only failures. The runner's own filter can still show whether those tests are there. */
async function goneByFilter(criterion: RunCriterion, earlier: Subject, trial: Trial): Promise<string[]> {
  const { prover, candidate, signal } = trial;
  const failures = failuresToMend(await prover.baseline(criterion, earlier, signal), prover.contract);
  const part = partOf(prover.root, criterion, failures);
  if (!part) return [];
  const { tests: old } = await prover.baseline(part, earlier, signal, true);
  const alone = baselineOf(await prover.run(part, candidate, "candidate", signal));
  if (alone.named.isWhole && ranIn(alone.named).length > 0) return (await absencesIn(part, earlier, alone, trial)).gone;
  const now = alone.tests;
  const areFewer =
    typeof old === "object" && typeof now === "object" && now.passed + now.failed < old.passed + old.failed;
  return areFewer ? failures.map(({ name }) => name) : [];
}

/** What could not be checked about a criterion that passes. */
export function unchecked(root: string, criterion: RunCriterion, before: Baseline, now: Baseline): string | undefined {
  if (onlyReadsFiles(criterion.run)) return undefined;
  if (now.named.isWhole && (before.named.isWhole || before.tests === "unknown")) return undefined;
  const isUnknown = now.tests === "unknown" && now.named.finished === undefined;
  // pytest's filter cannot tell one parameter from another.
  const isFiltered =
    !isUnknown &&
    !before.failures.some(({ name }) => name.endsWith("]")) &&
    partOf(root, criterion, before.failures) !== undefined;
  const failed = listed(before.failures.map(({ name }) => name)) || "what failed before";
  const open = [
    ...(isUnknown ? ["it ran to its end"] : []),
    ...(before.outcome === "passed" || isFiltered ? [] : [`${failed} ran and passed`]),
    "each test that passed is still there",
  ];
  const seen = isUnknown
    ? "is no known test runner's, so only its exit status was read"
    : "does not name every test that passes, so they were counted";
  return `The output of criterion "${criterion.id}" ${seen}. It could not be checked that ${open.join(", or that ")}.`;
}
