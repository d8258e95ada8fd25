/** An estimate, and the range that holds the true value with 95% confidence. */
export interface Interval {
  estimate: number;
  low: number;
  high: number;
}

const Z = 1.96;
/** Student's t at 97.5%, from one degree of freedom on. Beyond these, a series in 1/df is within a thousandth. */
const T = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447];

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/**
 * Wilson's interval for the mean of some rates. Each counts as one observation, however many runs it is the rate of: runs
 * of one mission mostly end alike, and counting each would claim far too much.
 */
export function rateOf(rates: readonly number[]): Interval {
  const { length: count } = rates;
  const estimate = sum(rates) / count;
  const centre = (estimate + Z ** 2 / (2 * count)) / (1 + Z ** 2 / count);
  const reach = (Z * Math.sqrt((estimate * (1 - estimate)) / count + Z ** 2 / (4 * count ** 2))) / (1 + Z ** 2 / count);
  return { estimate, low: Math.max(0, centre - reach), high: Math.min(1, centre + reach) };
}

/** The ratio of two totals over the same units, by a jackknife of its logarithm. Undefined if the units are too few. */
export function ratioOf(own: readonly number[], other: readonly number[]): Interval | undefined {
  const { length: count } = own;
  const [above, below] = [sum(own), sum(other)];
  const leftOut = own.map((value, i) => Math.log((above - value) / (below - (other[i] as number))));
  const mean = sum(leftOut) / count;
  const error = Math.sqrt(((count - 1) / count) * sum(leftOut.map((each) => (each - mean) ** 2)));
  if (count < 2 || !Number.isFinite(error)) return undefined;
  // Where a few units make most of the total, they count for fewer than they are. This is Kish's effective number.
  const freedom = Math.max(1, Math.round(below ** 2 / sum(other.map((value) => value ** 2))) - 1);
  const factor = Math.exp((T[freedom - 1] ?? Z + 2.372 / freedom + 3.2 / freedom ** 2) * error);
  const estimate = above / below;
  return { estimate, low: estimate / factor, high: estimate * factor };
}
