import type { Criterion, Evidence } from "@cape-r/contract-ir";
import type { Focus } from "../focus/focus.js";
import type { Run } from "../proof/prover.js";
import type { Trial } from "../proof/trial.js";
import { failure, weigh } from "../proof/weigh.js";
import type { Reason } from "../verdict.js";

/**
 * The sixth check: the criteria hold on the candidate. It stops at the first that refuses the edit. With `focus`, the
 * tests that fail are tried first.
 */
export async function checkCriteria(
  criteria: readonly Criterion[],
  trial: Trial,
  focus: Focus | undefined,
): Promise<{ reasons: Reason[]; evidence: Evidence[] }> {
  const { prover, candidate, previous, signal } = trial;
  const promising = new Set<Criterion>();
  for (const criterion of criteria) {
    const { hopeless, allPass } = (await focus?.screen(criterion, previous, candidate, signal)) ?? {};
    if (hopeless) return { reasons: [failure(criterion, hopeless)], evidence: [hopeless] };
    if (allPass) promising.add(criterion);
  }
  const found = new Map<Criterion, Run>();
  const evidence = (): Evidence[] => [...found.values()].map((run) => run.evidence);
  for (const criterion of criteria) {
    const first = await prover.run(criterion, candidate, "candidate", signal);
    const run =
      focus && promising.has(criterion) ? await focus.confirm(criterion, first, candidate, "candidate", signal) : first;
    const weighed = await weigh(criterion, run, trial);
    found.set(criterion, { ...run, evidence: weighed.evidence });
    if (weighed.reason) return { reasons: [weighed.reason], evidence: evidence() };
  }
  // If the edit is kept, this is the next one's baseline.
  for (const [criterion, run] of found) await prover.remember(criterion, candidate, run);
  return { reasons: [], evidence: evidence() };
}

/** The criteria that an edit names come first. None is left out. */
export function inOrder(criteria: readonly Criterion[], first: readonly string[]): Criterion[] {
  const named = first.flatMap((id) => criteria.filter((criterion) => criterion.id === id));
  return [...new Set([...named, ...criteria])];
}
