import type { Evidence } from "@cape-r/contract-ir";
import type { Bounds, CandidateRun } from "@cape-r/workspace";

/** Evidence, with what its output cannot show: that the run was stopped at a bound, or that the setup ran before it. */
export function withCircumstances(evidence: Evidence, { exceeded, setup }: CandidateRun, bounds: Bounds): Evidence {
  const told = { ...evidence };
  if (exceeded) {
    const what = exceeded === "memoryMB" ? "MiB of memory" : "processes and threads";
    told.summary = `Stopped for holding more than ${bounds[exceeded]} ${what}. Look for something that grows without end. If it needs that much, the contract must raise sandbox.${exceeded}.`;
  }
  if (setup?.outcome === "passed")
    told.notes = [...(told.notes ?? []), `The setup ran first, for ${(setup.durationMs / 1000).toFixed(1)} s.`];
  return told;
}
