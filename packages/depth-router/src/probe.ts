import { agreesAt, type Case, EXIT_LEVELS, type ExitLevel, predictionOf, requireCases } from "./case.js";
import { areFinite, DepthError } from "./errors.js";
import type { ExitPrediction, Gate } from "./gate.js";
import { dot, fitLogistic } from "./logistic.js";

/** The weights of a probe, as plain JSON, under names such as `choice L0`. Under `fitted` is a hash of each of its cases. */
export type Probe = Record<string, number[]>;

/** The bias, the best answer's log-probability and its lead come before the hidden state. */
const LEADING = 3;
/** Before any evidence, the whole hidden state may move the log-odds by about this much, as may each leading input. */
const PRIOR_SPREAD = 3;

/** Fits a logistic regression that predicts "full depth agrees", for each kind of case at each exit. */
export function fitProbe(cases: readonly Case[]): Probe {
  requireCases(cases);
  const sources = new Set(cases.map(({ source, L0, L1 }) => `${source} ${L0.hidden.length} ${L1.hidden.length}`)).size;
  if (sources !== 1) {
    const problem = sources === 0 ? "There are no cases" : `The cases come from ${sources} models or calibrations`;
    throw new DepthError("invalid-argument", `${problem}. Fit a probe to cases that were recorded with one.`);
  }
  const probe: Probe = { fitted: cases.map(fingerprintOf) };
  for (const kind of new Set(cases.map((each) => each.kind))) {
    const own = cases.filter((each) => each.kind === kind);
    for (const level of EXIT_LEVELS) probe[`${kind} ${level}`] = fitAt(own, level);
  }
  return probe;
}

/** The gate that a probe makes. Its confidence is the log-odds that full depth agrees, and its name follows its weights. */
export function probeGate(probe: Probe): Gate {
  const { fitted = [], ...byName } = probe ?? {};
  const fits = Object.entries(byName);
  const areSound = fits.every(([name, weights]) => /^(choice|token) L[01]$/.test(name) && areFinite(weights));
  if (fits.length === 0 || !areSound || !areFinite(fitted))
    throw new DepthError("invalid-argument", "That is not a probe. Give what fitProbe returned.");
  const seen = new Set(fitted);
  return {
    name: `probe-${hashOf(JSON.stringify(byName)).toString(16).padStart(8, "0")}`,
    wasFittedTo: (each) => seen.has(fingerprintOf(each)),
    confidence(prediction) {
      const weights = probe[`${prediction.kind} ${prediction.level}`];
      if (!weights) return 0;
      const inputs = inputsOf(prediction);
      if (inputs.length === weights.length) return dot(weights, inputs);
      throw new Error(`it was fitted to hidden states of ${weights.length - LEADING}, not ${inputs.length - LEADING}`);
    },
  };
}

/** Fits on standardised inputs, since a few of a hidden state's dimensions dwarf the rest, and folds that into the weights. */
function fitAt(cases: readonly Case[], level: ExitLevel): number[] {
  const rows = cases.map((each) => inputsOf(predictionOf(each, level)));
  const first = rows[0]!;
  const average = (of: (row: Float64Array) => number): number =>
    rows.reduce((sum, row) => sum + of(row), 0) / rows.length;
  const means = first.map((_, j) => (j === 0 ? 0 : average((row) => row[j]!)));
  const scales = means.map((mean, j) => {
    const variance = average((row) => (row[j]! - mean) ** 2);
    return variance < 1e-12 ? 0 : (variance * (j < LEADING ? 1 : first.length - LEADING)) ** -0.5;
  });
  const standardised = rows.map((row) => row.map((value, j) => (value - means[j]!) * scales[j]!));
  const labels = cases.map((each) => agreesAt(each, level));
  const weights = fitLogistic(standardised, labels, PRIOR_SPREAD).map((weight, j) => weight * scales[j]!);
  weights[0]! -= dot(weights, means);
  return [...weights];
}

function inputsOf({
  probabilities: [best = 1, second = 0],
  hidden = new Float32Array(),
}: ExitPrediction): Float64Array {
  const inputs = new Float64Array(LEADING + hidden.length);
  inputs.set([1, Math.log(best), best - second]);
  const scale = (dot(hidden, hidden) / hidden.length + 1e-12) ** -0.5;
  for (let i = 0; i < hidden.length; i++) inputs[LEADING + i] = hidden[i]! * scale;
  return inputs;
}

function fingerprintOf({ L0 }: Case): number {
  return hashOf(L0.hidden.join());
}

/** FNV-1a. It only has to tell one fit, or one case, from the next. */
function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash >>> 0;
}
