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
  const byMission = (trials: readonly NamedTrial[]): Totals[] =>
    Array.from({ length: missions }, (_, mission) => totalsOf(trials.filter((_, i) => i % missions === mission)));
  // With one mission, all that can vary is from run to run.
  const timesOf = (trials: readonly NamedTrial[] = []): number[] =>
    (missions > 1 ? byMission(trials) : trials.map(({ usage }) => usage)).map(({ modelMs }) => modelMs);

  return [...byRouter].map(([router, trials]) => {
    const ratio = router === baseline ? undefined : ratioOf(timesOf(trials), timesOf(byRouter.get(baseline)));
    const rates = byMission(trials).map((each) => each.complete / each.missions);
    return {
      router,
      ...totalsOf(trials),
      ...(missions > 0 && { completion: rateOf(rates) }),
      ...(ratio && { timeRatio: { ...ratio, baseline } }),
      trials,
    };
  });
}
