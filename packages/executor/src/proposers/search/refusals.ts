import type { Step } from "../../proposer.js";

/** A target that the model named and that could not be edited. It is an event and no transaction, since there is no edit to judge. */
export interface Refusal {
  target?: string;
  reason: string;
}

const EVENT = "target-refused";

export function refuseTarget(step: Step, target: string | undefined, reason: string): void {
  step.record(EVENT, { target, reason } satisfies Refusal);
}

/** Those since the last progress. */
export function refusedTargets({ mission, history, recorded }: Step): Refusal[] {
  const since = mission.state.transactions.length - history().length;
  return recorded().flatMap(({ name, data, transactions }) =>
    name === EVENT && transactions >= since ? [data as Refusal] : [],
  );
}
