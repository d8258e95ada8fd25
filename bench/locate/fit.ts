// Fits weights to signals, as a conditional logit: each choice's odds are exp(weights · signals) among its rivals'.

/** The rivals in one task. Any that is `right` will do. */
export interface Contest {
  /** Contests of one group are held out together. */
  group: string;
  choices: { signals: Readonly<Record<string, number>>; right: boolean }[];
}

export type Weights = Record<string, number>;

/** Holds the weights towards zero, since there are few tasks. */
const PENALTY = 0.15;
const STEPS = 150;

const dot = (a: ArrayLike<number>, b: ArrayLike<number>): number => {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] as number) * (b[at] as number);
  return sum;
};

export function fit(contests: readonly Contest[], names: readonly string[]): Weights {
  const tables = contests
    .filter(({ choices }) => choices.length > 1 && choices.some(({ right }) => right))
    .map(({ choices }) =>
      choices.map(({ signals, right }) => ({ right, values: Float64Array.from(names, (name) => signals[name] ?? 0) })),
    );
  const [weights, velocity] = [new Float64Array(names.length), new Float64Array(names.length)];
  for (let step = 0; step < STEPS; step++) {
    const slope = weights.map((weight) => -PENALTY * weight);
    for (const rows of tables) {
      const odds = rows.map(({ values }) => Math.exp(dot(weights, values)));
      let [all, good] = [0, 0];
      for (const [at, each] of odds.entries()) [all, good] = [all + each, good + (rows[at]?.right ? each : 0)];
      rows.forEach(({ values, right }, at) => {
        const pull = (odds[at] as number) * ((right ? 1 / good : 0) - 1 / all);
        for (let k = 0; k < values.length; k++) slope[k] = (slope[k] as number) + pull * (values[k] as number);
      });
    }
    // Gradient ascent with momentum.
    velocity.set(velocity.map((speed, k) => 0.9 * speed + (slope[k] as number) / tables.length));
    weights.set(weights.map((weight, k) => weight + 0.5 * (velocity[k] as number)));
  }
  return Object.fromEntries(names.map((name, k) => [name, weights[k] as number]));
}

/** For each contest, under weights fitted without its group: the first right choice's rank, and the right ones' odds. */
export function heldOut(contests: readonly Contest[], names: readonly string[]): { rank: number; chance: number }[] {
  const groups = [...new Set(contests.map(({ group }) => group))];
  const fitted = new Map(
    groups.map((group) => [
      group,
      fit(
        contests.filter((each) => each.group !== group),
        names,
      ),
    ]),
  );
  return contests.map(({ group, choices }) => {
    const weights = names.map((name) => fitted.get(group)?.[name] ?? 0);
    const ranked = choices
      .map(({ signals, right }) => ({
        right,
        odds: Math.exp(
          dot(
            weights,
            names.map((name) => signals[name] ?? 0),
          ),
        ),
      }))
      .sort((a, b) => b.odds - a.odds || Number(a.right) - Number(b.right));
    const sum = (some: typeof ranked): number => some.reduce((total, { odds }) => total + odds, 0);
    const rank = ranked.findIndex(({ right }) => right) + 1 || Number.POSITIVE_INFINITY;
    return { rank, chance: sum(ranked.filter(({ right }) => right)) / (sum(ranked) || 1) };
  });
}
