import type { Criterion, Evidence } from "@cape-r/contract-ir";
import type { Focus } from "../focus/focus.js";
import { HURRIED, isCutShort, isTimed, limited } from "../focus/haste.js";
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
): Promise<{ reasons: Reason[]; evidence: Evidence[]; cutShort?: true }> {
  const { prover, candidate, signal } = trial;
  const promising = new Set<Criterion>();
  for (const criterion of criteria) {
    const { hopeless, cutShort, allPass } = (await focus?.screen(criterion, trial)) ?? {};
    if (hopeless && cutShort) return { reasons: [stopped(criterion, hopeless)], evidence: [hopeless], cutShort };
    if (hopeless) return { reasons: [failure(criterion, hopeless)], evidence: [hopeless] };
    if (allPass) promising.add(criterion);
  }
  const hasMended = promising.size > 0;
  const found = new Map<Criterion, Run>();
  const evidence = (): Evidence[] => [...found.values()].map((run) => run.evidence);
  for (const criterion of criteria) {
    // An edit that has mended something is likely to be right, and is worth the wait.
    const timed = trial.hurry && !hasMended ? await hurried(criterion, trial) : criterion;
    const first = await prover.run(timed, candidate, "candidate", signal);
    if (isCutShort(first.evidence, timed, criterion))
      return {
        reasons: [stopped(criterion, first.evidence)],
        evidence: [...evidence(), first.evidence],
        cutShort: true,
      };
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

async function hurried(criterion: Criterion, { prover, previous, signal }: Trial): Promise<Criterion> {
  if (!("run" in criterion)) return criterion;
  const before = await prover.baseline(criterion, previous, signal);
  return isTimed(prover, criterion, before) ? limited(criterion, HURRIED, before.durationMs) : criterion;
}

function stopped({ id }: Criterion, { summary }: Evidence): Reason {
  const message = `Criterion "${id}" took far longer than before this edit.\n${summary}\nLook for an endless loop or wait.`;
  return { code: "check-timeout", message };
}

/** The criteria that an edit names come first. None is left out. */
export function inOrder(criteria: readonly Criterion[], first: readonly string[]): Criterion[] {
  const named = first.flatMap((id) => criteria.filter((criterion) => criterion.id === id));
  return [...new Set([...named, ...criteria])];
}
