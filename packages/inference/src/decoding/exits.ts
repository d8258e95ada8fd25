import { confidenceOf, type Gate, type GateKind, groupsAt, type Level } from "@cape-r/depth-router";
import type { LogitSource, Turn } from "../runtime/turn.js";

/** Something to decide from the logits after `tokens`. */
export interface Question {
  kind: GateKind;
  tokens: readonly number[];
  /** The answers that are worth a look, with their probabilities, best first. */
  weigh(logits: Float32Array): { answer: number; probability: number }[];
}

/** Gets the logits for a question, and says whether they came from an exit. */
export type Ask = (question: Question) => Promise<{ logits: Float32Array; exited: boolean }>;

/** With no gate in the way. */
export function askInFull(source: LogitSource): Ask {
  return async ({ tokens }) => ({ logits: (await source.logits(tokens, 1))[0]!, exited: false });
}

/** Stops at `level` where the gate is sure enough. Elsewhere the token goes on from there to the top. */
export function askThrough(
  turn: Turn,
  { gate, level, threshold, bridged }: { gate: Gate; level: Level; threshold: number; bridged: boolean },
): Ask {
  let shallow = true;
  return async (question) => {
    if (!shallow) return askInFull(turn)(question);
    const { logits, confidence } = await predictAt(turn, gate, level, question);
    if (confidence >= threshold) return { logits, exited: true };
    // With no state bridge, this token takes the whole sequence up with it, and there is nothing more to save.
    shallow = bridged;
    return { logits: await turn.goOn(), exited: false };
  };
}

/** What the exit at `level` would answer, and how sure the gate is of that. */
export async function predictAt(
  turn: Turn,
  gate: Gate,
  level: Level,
  { kind, tokens, weigh }: Question,
): Promise<{ logits: Float32Array; answer?: number; confidence: number }> {
  const logits = await turn.exitLogits(tokens, groupsAt(level));
  const answers = weigh(logits);
  const probabilities = answers.map(({ probability }) => probability);
  return { logits, answer: answers[0]?.answer, confidence: confidenceOf(gate, { kind, level, probabilities }) };
}
