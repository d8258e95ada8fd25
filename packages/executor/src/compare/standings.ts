import { type Interval, rateOf, ratioOf } from "./intervals.js";
import type { RoutedStep } from "./steps.js";
import { type Totals, totalsOf } from "./totals.js";
import type { Trial } from "./trial.js";

/** One run of one mission under one router. */
export interface NamedTrial extends Trial {
  mission: string;
  seed?: number;
  /** Counted from 0. */
  repeat?: number;
  steps?: RoutedStep[];
}

/** How one router did on a set of missions. Its totals are over every seed and repeat. */
export interface Standing extends Totals {
  router: string;
  trials: NamedTrial[];
  /** The share of missions like these that it completes. */
  completion?: Interval;
  /** Its model time over the baseline's, which is the router named `L2`, or else the first. It takes two missions or runs. */
  timeRatio?: Interval & { baseline: string };
}

/** Each router's trials are round after round of the same `missions`, in the same order. */
export function standingsOf(byRouter: ReadonlyMap<string, NamedTrial[]>, missions: number): Standing[] {
  const [baseline = ""] = byRouter.has("L2") ? ["L2"] : byRouter.keys();
  const byMission = (trials: readonly NamedTrial[]): Totals[] => totalsBy(trials, (_, i) => i % missions);
  // The repeats of a seed share its luck, as the seeds of a mission do. So a ratio is over the widest unit that there are two of.
  const timesOf = (trials: readonly NamedTrial[] = []): number[] => {
    const units = [byMission(trials), totalsBy(trials, ({ seed }) => seed), totalsBy(trials, (_, i) => i)];
    return units.find(({ length }) => length > 1)?.map(({ modelMs }) => modelMs) ?? [];
  };

  return [...byRouter].map(([router, trials]) => {
    const ratio = router === baseline ? undefined : ratioOf(timesOf(trials), timesOf(byRouter.get(baseline)));
    const rates = byMission(trials).map((each) => each.complete / each.missions);
    return {
      router,
      ...totalsOf(trials),
      completion: rateOf(rates),
      ...(ratio && { timeRatio: { ...ratio, baseline } }),
      trials,
    };
  });
}

function totalsBy(trials: readonly NamedTrial[], keyOf: (trial: NamedTrial, index: number) => unknown): Totals[] {
  const keys = trials.map(keyOf);
  return [...new Set(keys)].map((key) => totalsOf(trials.filter((_, i) => keys[i] === key)));
}
