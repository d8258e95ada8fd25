import type { Trial } from "./certify.js";
import { areFinite, DepthError, requireEach, show } from "./errors.js";
import { confidenceOf, type ExitPrediction, type Gate, type GateKind } from "./gate.js";

/** The levels at which a call can leave early. */
export type ExitLevel = "L0" | "L1";
export const EXIT_LEVELS = ["L0", "L1"] as const;

/** What one depth answered. */
export interface Answer {
  /** Its likeliest token, or -1 for an option that ends here. */
  token: number;
  text: string;
  /** Of the options, or of the likeliest tokens. Highest first. */
  probabilities: number[];
}

/** A token or a choice about which a gate could be asked, with what each depth made of it. */
export interface Case extends Record<ExitLevel, Answer & { hidden: Float32Array }> {
  kind: GateKind;
  /** Names the weights and the exit heads that answered. A certificate holds only for those. */
  source: string;
  /** How many tokens the model had read, the prompt's included. */
  position: number;
  L2: Answer;
}

/** One number that is not finite would spoil every weight of a probe. */
export function requireCases(cases: readonly Case[]): void {
  const isAnswer = (answer?: Answer): boolean => Number.isInteger(answer?.token) && areFinite(answer?.probabilities);
  const isCase = (each: Case): boolean =>
    isAnswer(each.L2) && EXIT_LEVELS.every((level) => isAnswer(each[level]) && areFinite(each[level].hidden));
  const advice = "A case has a `token` and `probabilities` at each level, and a finite `hidden` state at L0 and L1.";
  requireEach(
    "cases",
    cases,
    isCase,
    `${advice} Take them from onCase or readCases: JSON does not keep a Float32Array.`,
  );
}

/** What a gate would have been shown of a case. */
export function predictionOf({ kind, ...depths }: Case, level: ExitLevel): ExitPrediction {
  return { kind, level, probabilities: depths[level].probabilities, hidden: depths[level].hidden };
}

export function agreesAt(each: Case, level: ExitLevel): boolean {
  return each[level].token === each.L2.token;
}

/** Asks a gate about recorded cases, for `certify` or for a measure of your own. It needs no model. */
export function trialsOf(gate: Gate, cases: readonly Case[], level: ExitLevel): Trial[] {
  if (!EXIT_LEVELS.includes(level))
    throw new DepthError("invalid-argument", `The exit is ${show(level)}. Give L0 or L1.`);
  requireCases(cases);
  return cases.map((each) => ({
    confidence: confidenceOf(gate, predictionOf(each, level)),
    agrees: agreesAt(each, level),
  }));
}
