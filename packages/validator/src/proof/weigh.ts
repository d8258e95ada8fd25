import type { Criterion, Evidence, RunCriterion } from "@cape-r/contract-ir";
import { isTest } from "../protection/files.js";
import { failingSources } from "../suspicions/literals.js";
import { suspicionsOf } from "../suspicions/suspicions.js";
import type { Reason } from "../verdict.js";
import { type Baseline, baselineOf } from "./baselines.js";
import { absencesIn, unchecked } from "./by-name.js";
import { endsEarly, hidesFailures, regression, weakening, withoutRetired } from "./compare.js";
import { confirmFix } from "./luck.js";
import { listed } from "./names.js";
import { relianceOnNewTests } from "./new-tests.js";
import type { Run } from "./prover.js";
import { interrupted, isSilenced, unreached } from "./silence.js";
import type { Trial } from "./trial.js";

/** How a run shows less than it must: by the tests that fail in it, or by what it lacks and how to mend that. */
type Flaw = { fails: string } | { lacks: string; advice: string };

const RUN_THEM_ALL = "Make the tests pass without removing or skipping any, and without ending the run early.";
const KEEP_NAMES = "Each test must keep its name and run. Only the contract can let one go, in tests.retire.";
const MEND_THE_CODE = "Change the code under test instead. Only the contract can allow this, in scope.unprotect.";

/** Decides what a run proves, given the earlier ones. A run that only seems to pass is turned into a failure. */
export async function weigh(
  criterion: Criterion,
  run: Run,
  trial: Trial,
): Promise<{ evidence: Evidence; reason?: Reason }> {
  const { prover, previous, partial, signal } = trial;
  const { evidence } = run;
  const passed = evidence.outcome === "passed";
  const now = baselineOf(run);
  if (!passed) {
    if (!partial) return { evidence, reason: failure(criterion, evidence) };
    const lost = regression(withoutRetired(await prover.baseline(criterion, previous, signal), prover.contract), now);
    if (lost) return { evidence, reason: failure(criterion, evidence, lost) };
  }
  if (!("run" in criterion)) return { evidence };

  const flaw = await flawIn(criterion, run, trial);
  if (flaw) return refusal(criterion, evidence, flaw);

  const { relapse, note } = passed ? await confirmFix(criterion, now, trial) : {};
  if (relapse) {
    const summary = `It passed once, and then not, on the same revision:\n${relapse.summary}`;
    const failed: Evidence = { ...relapse, outcome: "failed", summary };
    return { evidence: failed, reason: failure(criterion, failed, "The fault shows only in some runs.") };
  }
  return { evidence: await annotated(criterion, evidence, now, trial, note) };
}

async function flawIn(criterion: RunCriterion, run: Run, trial: Trial): Promise<Flaw | undefined> {
  const { prover, previous, start, signal } = trial;
  const now = baselineOf(run);
  const passed = now.outcome === "passed";
  const sameTests = !trial.work.some(({ path }) => isTest(path));
  for (const earlier of new Set([previous, start])) {
    const before = withoutRetired(await prover.baseline(criterion, earlier, signal), prover.contract);
    const fewer = passed || now.tests !== "unknown" ? weakening(before, now, sameTests) : undefined;
    if (fewer) return { lacks: fewer, advice: RUN_THEM_ALL };
    if (passed && (endsEarly(before, now) || isSilenced(prover.root, criterion, before, run.evidence)))
      return { lacks: "the run ended before its plan or its totals", advice: RUN_THEM_ALL };
    const unrun = passed ? [...unreached(criterion, before, now, trial), ...interrupted(before, now, trial)] : [];
    if (unrun.length > 0) return { lacks: `the run ended before ${listed(unrun)}`, advice: RUN_THEM_ALL };
    if (passed && hidesFailures(before, now))
      return { fails: now.tests === "unknown" ? listed(now.named.failed) : run.evidence.summary };
    // Tests that the work has added are its own to rename.
    if (earlier !== start && trial.withoutNewTests) continue;
    const { gone, failing } = await absencesIn(criterion, earlier, now, trial);
    if (failing.length > 0) return { fails: listed(failing) };
    if (gone.length > 0) return { lacks: `${listed(gone)} ran before, and did not now`, advice: KEEP_NAMES };
  }
  const reliance = await relianceOnNewTests(criterion, now, trial);
  return reliance ? { lacks: reliance, advice: MEND_THE_CODE } : undefined;
}

function refusal(criterion: RunCriterion, shown: Evidence, flaw: Flaw): { evidence: Evidence; reason: Reason } {
  const passed = shown.outcome === "passed";
  const summary = `Exited 0, but ${"fails" in flaw ? `tests fail: ${flaw.fails}` : `${flaw.lacks}.`}`;
  const evidence: Evidence = passed ? { ...shown, outcome: "failed", summary } : shown;
  if ("fails" in flaw)
    return { evidence, reason: failure(criterion, evidence, passed ? "" : `${flaw.fails} passed before this edit.`) };
  const message = `Criterion "${criterion.id}" proves less than it did: ${flaw.lacks}. ${flaw.advice}`;
  return { evidence, reason: { code: "tests-weakened", message } };
}

/** Accepted evidence, with what its reader should know. It covers all the work, since a mission keeps only the last. */
async function annotated(
  criterion: RunCriterion,
  evidence: Evidence,
  now: Baseline,
  { prover, protection, start, work, signal }: Trial,
  note: string | undefined,
): Promise<Evidence> {
  const before = await prover.baseline(criterion, start, signal);
  const failed = before.outcome !== "passed";
  const notes = [...(evidence.notes ?? []), ...(note ? [note] : [])];
  const warnings = suspicionsOf(work, failed ? failingSources(before, protection) : [], prover.contract.goal);
  const gap = now.outcome === "passed" && unchecked(prover.root, criterion, before, now);
  // A criterion that only guards, or only compiles, is not what proves that a test was mended.
  if (gap) (failed && !before.diagnostics ? warnings : notes).push(gap);
  return { ...evidence, notes, ...(warnings.length > 0 && { warnings }) };
}

/** The refusal for a criterion that does not hold. `lost` says what held before. */
export function failure(criterion: Criterion, { outcome, summary }: Evidence, lost?: string): Reason {
  const what = lost ? `${summary}\n${lost}` : summary;
  if (!("run" in criterion)) {
    const message = `The edit breaks callers of ${criterion.keepsApi}:\n${what}\nKeep each export usable as it was; make any new parameter optional.`;
    return { code: "api-broken", message, path: criterion.keepsApi };
  }
  const name = `Criterion "${criterion.id}" (${criterion.run})`;
  return outcome === "timeout"
    ? {
        code: "check-timeout",
        message: `${name} did not finish.\n${what}\nLook for an endless loop or wait. If it is only slow, the contract must raise timeoutSeconds.`,
      }
    : { code: "check-failed", message: `${name} fails.\n${what}\nChange the code so that it passes.` };
}
