// An edit that makes a test loop for ever should not cost the criterion's whole timeout. But no run can tell a hang from
// a fix that is only slower, as when a test used to crash early. So a run that is stopped sooner settles nothing.
import type { Criterion, Evidence, RunCriterion } from "@cape-r/contract-ir";
import type { Baseline } from "../proof/baselines.js";
import type { Prover } from "../proof/prover.js";

interface Limit {
  leastSeconds: number;
  /** What the run took without the edit. */
  times: number;
}

/** For failing tests alone. Set by judgement, with room for a rebuild. */
export const UNHURRIED: Limit = { leastSeconds: 30, times: 10 };
/** For any run that is known to be quick, if the caller hurries. Set by judgement, with room for a busy machine. */
export const HURRIED: Limit = { leastSeconds: 5, times: 5 };

/** Whether a run's time tells what an edited tree's will be. It does not if the tests never loaded, or need a build. */
export function isTimed(prover: Prover, criterion: RunCriterion, { unloaded, diagnostics }: Baseline): boolean {
  return unloaded === 0 && !diagnostics && !prover.buildOf(criterion);
}

/** A criterion with no more time than a limit allows. */
export function limited(criterion: RunCriterion, { leastSeconds, times }: Limit, durationMs = 0): RunCriterion {
  const seconds = Math.max(leastSeconds, Math.ceil((times * durationMs) / 1000));
  return { ...criterion, timeoutSeconds: Math.min(criterion.timeoutSeconds, seconds) };
}

/** Whether a run was stopped before the time that its criterion grants. */
export function isCutShort({ outcome }: Evidence, ran: Criterion, granted: Criterion): boolean {
  return outcome === "timeout" && "run" in ran && "run" in granted && ran.timeoutSeconds < granted.timeoutSeconds;
}
