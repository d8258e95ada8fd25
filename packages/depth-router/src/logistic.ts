/** Set by judgement. Stopping short of the minimum only shrinks the weights a little more. */
const STEPS = 300;

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i]! * b[i]!;
  return sum;
}

/** Logistic regression by accelerated gradient descent, with a normal prior of this `spread` on each weight. */
export function fitLogistic(rows: readonly Float64Array[], labels: readonly boolean[], spread: number): Float64Array {
  const penalty = 1 / (spread ** 2 * rows.length);
  // The loss curves by at most a quarter of a row's squared length, so a step this long cannot overshoot.
  const rate = 1 / (rows.reduce((sum, row) => sum + dot(row, row), 0) / (4 * rows.length) + penalty);
  let weights = new Float64Array(rows[0]!.length);
  let ahead = weights;
  for (let step = 0; step < STEPS; step++) {
    const next = ahead.map((weight) => weight * (1 - rate * penalty));
    for (const [i, row] of rows.entries()) {
      const pull = (rate * (Number(labels[i]) - 1 / (1 + Math.exp(-dot(ahead, row))))) / rows.length;
      for (let j = 0; j < row.length; j++) next[j]! += pull * row[j]!;
    }
    ahead = next.map((weight, j) => weight + (step / (step + 3)) * (weight - weights[j]!));
    weights = next;
  }
  return weights;
}
