import { createHash } from "node:crypto";
import { InferenceError } from "../errors.js";

/** How a token is chosen. */
export interface Sampling {
  /** 0, the default, always takes the likeliest token. */
  temperature?: number;
  /** Samples only among the likeliest tokens that together have this much probability. */
  topP?: number;
  /** The same seed gives the same reply. By default a random one. */
  seed?: number;
}

export type Sampler = (logits: Float32Array) => number;

// A token this far below the best has a chance of two in a billion, and is given none.
const NEGLIGIBLE = 20;
// An entropy is taken for every token of a mission, and the whole vocabulary's would cost milliseconds.
const IMPLAUSIBLE = 12;
const STEPS_PER_NAT = 64;
const WEIGHTS = Float64Array.from({ length: NEGLIGIBLE * STEPS_PER_NAT }, (_, step) => Math.exp(-step / STEPS_PER_NAT));

/**
 * The weight of a token that is `gap` nats below the best, to within a millionth. A table takes half the time of
 * `Math.exp`, and Qwen's vocabulary has 150,000 tokens to weigh at each position.
 */
function weightAt(gap: number): number {
  if (!(gap < NEGLIGIBLE)) return 0;
  const steps = gap * STEPS_PER_NAT;
  const step = steps | 0;
  const rest = (steps - step) * (1 / STEPS_PER_NAT);
  return WEIGHTS[step]! * (1 - rest * (1 - 0.5 * rest));
}

export function argmax(logits: Float32Array): number {
  let best = 0;
  let highest = Number.NEGATIVE_INFINITY;
  for (let token = 0; token < logits.length; token++) {
    if (logits[token]! > highest) {
      best = token;
      highest = logits[token]!;
    }
  }
  return best;
}

/** What to subtract from a logit to get its log-probability. */
export function logSumExp(logits: Float32Array): number {
  const highest = logits[argmax(logits)]!;
  let sum = 0;
  for (let token = 0; token < logits.length; token++) sum += weightAt(highest - logits[token]!);
  return highest + Math.log(sum);
}

/** In nats, among the plausible tokens. */
export function entropyOf(logits: Float32Array): number {
  const highest = logits[argmax(logits)]!;
  let [sum, moment] = [0, 0];
  for (let token = 0; token < logits.length; token++) {
    const gap = highest - logits[token]!;
    if (gap >= IMPLAUSIBLE) continue;
    const weight = weightAt(gap);
    sum += weight;
    moment += weight * gap;
  }
  return Math.log(sum) + moment / sum;
}

/** The `count` likeliest tokens, best first. */
export function topTokens(logits: Float32Array, count: number): number[] {
  const top: number[] = [];
  let lowest = count > 0 ? Number.NEGATIVE_INFINITY : Number.POSITIVE_INFINITY;
  for (let token = 0; token < logits.length; token++) {
    if (logits[token]! <= lowest) continue;
    let at = top.length;
    while (at > 0 && logits[top[at - 1]!]! < logits[token]!) at--;
    top.splice(at, 0, token);
    if (top.length > count) top.pop();
    if (top.length === count) lowest = logits[top[count - 1]!]!;
  }
  return top;
}

export function createSampler({ temperature = 0, topP = 1, seed = Math.random() * 2 ** 32 }: Sampling): Sampler {
  if (temperature === 0) return argmax;
  const random = seededRandom(seed);
  // An object for each token would take longer than a pass's share of the network.
  let weights = new Float64Array(0);
  return (logits) => {
    if (weights.length !== logits.length) weights = new Float64Array(logits.length);
    const total = weigh(logits, temperature, weights);
    if (total === 0)
      throw new InferenceError("damaged-model", "The model gave no token a finite score. Export it again, or at int8.");
    if (topP >= 1) return indexAt(weights, random() * total);
    const tokens = nucleus(weights, topP * total, total);
    const kept = Float64Array.from(tokens, (token) => weights[token]!);
    return tokens[indexAt(kept, random() * kept.reduce((sum, weight) => sum + weight))]!;
  };
}

/** Fills in each token's weight, with the likeliest's as 1, and returns their sum. */
function weigh(logits: Float32Array, temperature: number, weights: Float64Array): number {
  const highest = logits[argmax(logits)]!;
  let total = 0;
  for (let token = 0; token < logits.length; token++) {
    weights[token] = weightAt((highest - logits[token]!) / temperature);
    total += weights[token]!;
  }
  return total;
}

/** The fewest tokens that together weigh `wanted`, heaviest first. */
function nucleus(weights: Float64Array, wanted: number, total: number): number[] {
  // Those below this could not make up the remainder even if they were the whole vocabulary, so they need no sorting.
  const least = (total - wanted) / weights.length;
  const tokens: number[] = [];
  for (let token = 0; token < weights.length; token++) if (weights[token]! >= least) tokens.push(token);
  tokens.sort((a, b) => weights[b]! - weights[a]!);
  const sorted = Float64Array.from(tokens, (token) => weights[token]!);
  return tokens.slice(0, indexAt(sorted, wanted) + 1);
}

/** The entry at which the running weight reaches `amount`. It is never one of no weight. */
function indexAt(weights: Float64Array, amount: number): number {
  let left = amount;
  for (let index = 0; index < weights.length; index++) {
    left -= weights[index]!;
    if (left <= 0 && weights[index]! > 0) return index;
  }
  return weights.findLastIndex((weight) => weight > 0);
}

/** Uniform numbers in [0, 1): a counter, hashed. */
function seededRandom(seed: number): () => number {
  let draws = 0;
  return () => createHash("sha256").update(`${seed} ${draws++}`).digest().readUIntBE(0, 6) / 2 ** 48;
}
