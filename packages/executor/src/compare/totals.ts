import type { Trial } from "./trial.js";

const COSTS = [
  "modelMs",
  "promptTokens",
  "cachedTokens",
  "outputTokens",
  "scratchTokens",
  "layersRead",
  "layersWritten",
] as const;

/** What some trials achieved and cost together, failures included. */
export type Totals = Record<"missions" | "complete" | "wallMs" | (typeof COSTS)[number], number>;

export function totalsOf(trials: readonly Pick<Trial, "status" | "usage" | "wallMs">[]): Totals {
  const sum = (of: (trial: (typeof trials)[number]) => number): number =>
    trials.reduce((total, trial) => total + of(trial), 0);
  return {
    missions: trials.length,
    complete: sum(({ status }) => Number(status === "complete")),
    wallMs: sum(({ wallMs }) => wallMs),
    ...Object.fromEntries(COSTS.map((cost) => [cost, sum(({ usage }) => usage[cost] ?? 0)])),
  } as Totals;
}
