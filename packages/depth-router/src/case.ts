import type { Trial } from "./certify.js";
import { confidenceOf, type ExitPrediction, type Gate, type GateKind } from "./gate.js";

/** The levels at which a call can leave early. */
export type ExitLevel = "L0" | "L1";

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

/** What a gate would have been shown of a case. */
export function predictionOf({ kind, ...depths }: Case, level: ExitLevel): ExitPrediction {
  return { kind, level, probabilities: depths[level].probabilities, hidden: depths[level].hidden };
}

export function agreesAt(each: Case, level: ExitLevel): boolean {
  return each[level].token === each.L2.token;
}

/** Asks a gate about recorded cases, for `certify` or for a measure of your own. It needs no model. */
export function trialsOf(gate: Gate, cases: readonly Case[], level: ExitLevel): Trial[] {
  return cases.map((each) => ({
    confidence: confidenceOf(gate, predictionOf(each, level)),
    agrees: agreesAt(each, level),
  }));
}
