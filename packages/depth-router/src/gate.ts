import type { Case } from "./case.js";
import { DepthError, show } from "./errors.js";
import type { Level } from "./level.js";

/** A gate judges either the next token of a reply, or a place where the options of a closed choice part. */
export type GateKind = "token" | "choice";

/** What the shallow layers make of a token or a choice. */
export interface ExitPrediction {
  kind: GateKind;
  level: Level;
  /** Of the options, or of the likeliest tokens. Highest first. */
  probabilities: readonly number[];
  /** The state that leaves the exit at this token, before any norm. A loaded model always gives it. */
  hidden?: Float32Array;
}

/** @deprecated Use {@link ExitPrediction}. */
export type Glance = ExitPrediction;

/** An Anytime Exit Gate. It only ranks predictions; how sure is sure enough is for `certify` to find. */
export interface Gate {
  /** Thresholds are kept under it. Change it whenever `confidence` changes. */
  name: string;
  /** Any finite number, higher where full depth is likelier to agree. */
  confidence(prediction: ExitPrediction): number;
  /** A gate does too well on the cases that it was fitted to, so a model leaves those out of its certificate. */
  wasFittedTo?(each: Case): boolean;
}

/** The default gate: how far the best is ahead of the runner-up. */
export const marginGate: Gate = {
  name: "margin",
  confidence: ({ probabilities: [best = 0, second = 0] }) => best - second,
};

/** Asks a gate, and gives a coded error if it throws or answers nonsense. */
export function confidenceOf(gate: Gate, prediction: ExitPrediction): number {
  if (typeof gate?.confidence !== "function") {
    throw new DepthError(
      "invalid-gate",
      "A gate is { name, confidence(prediction) }. To make one of a probe, call probeGate.",
    );
  }
  let confidence: unknown;
  try {
    confidence = gate.confidence(prediction);
  } catch (cause) {
    const problem = cause instanceof Error ? cause.message : show(cause);
    const message = `The gate "${gate.name}" threw (${problem}). Correct its confidence function.`;
    throw new DepthError("gate-failed", message, { cause });
  }
  if (typeof confidence === "number" && Number.isFinite(confidence)) return confidence;
  // An async gate that throws would otherwise end the process.
  if (confidence instanceof Promise) confidence.catch(() => {});
  throw new DepthError("invalid-gate", `The gate "${gate.name}" returned ${show(confidence)}. Return a finite number.`);
}
