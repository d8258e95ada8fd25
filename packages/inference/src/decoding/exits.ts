import { type Answer, type Case, type ExitLevel, type GateKind, groupsAt } from "@cape-r/depth-router";
import type { Judge } from "../judge.js";
import type { LogitSource, Turn } from "../runtime/turn.js";
import type { Tokenizer } from "../text/tokenizer.js";

/** How many of the likeliest tokens a gate is shown. */
export const GATE_ANSWERS = 8;

/** Something to decide from the logits after `tokens`. */
export interface Question {
  kind: GateKind;
  tokens: readonly number[];
  /** The next tokens that are worth a look, with their probabilities, best first. */
  weigh(logits: Float32Array): { token: number; probability: number }[];
}

/** Gets the logits for a question, and says whether they came from an exit. */
export type Ask = (question: Question) => Promise<{ logits: Float32Array; exited: boolean }>;

/** A gate that is certified for one kind of question at one exit. */
export interface OpenGate {
  judge: Judge;
  kind: GateKind;
  level: ExitLevel;
  threshold: number;
  /** Whether a state bridge stands in for the layers above. */
  bridged: boolean;
}

/** With no gate in the way. */
export function askInFull(source: LogitSource): Ask {
  return async ({ tokens }) => ({ logits: (await source.logits(tokens, 1))[0]!, exited: false });
}

/** Stops at the gate's exit where it is sure enough. Elsewhere the token goes on from there to the top. */
export function askThrough(turn: Turn, { judge, kind, level, threshold, bridged }: OpenGate): Ask {
  let shallow = true;
  return async (question) => {
    if (!shallow || question.kind !== kind) return askInFull(turn)(question);
    const { logits, hidden } = await turn.exit(question.tokens, groupsAt(level));
    const probabilities = question.weigh(logits).map(({ probability }) => probability);
    const confidence = await judge.confidence({ kind, level, probabilities, hidden }, turn);
    if (confidence >= threshold) return { logits, exited: true };
    // With no state bridge, this token takes the whole sequence up with it, and there is nothing more to save.
    shallow = bridged;
    return { logits: await turn.goOn(), exited: false };
  };
}

/**
 * What each depth makes of a question that a call at L2 has just answered with `logits`. The layers below an exit never
 * see bridged state, so each exit answers just what it would in a gated call.
 */
export async function caseOf(
  turn: Turn,
  { kind, tokens, weigh }: Question,
  logits: Float32Array,
  { tokenizer, source }: { tokenizer: Tokenizer; source: string },
): Promise<Case> {
  const answerOf = (said: Float32Array): Answer => {
    const weighed = weigh(said);
    const { token } = weighed[0]!;
    const text = token < 0 ? "" : tokenizer.decode([token]);
    return { token, text, probabilities: weighed.map(({ probability }) => probability) };
  };
  const answerAt = async (level: ExitLevel): Promise<Case[ExitLevel]> => {
    const exit = await turn.exit(tokens, groupsAt(level));
    return { ...answerOf(exit.logits), hidden: exit.hidden };
  };
  const [L0, L1] = [await answerAt("L0"), await answerAt("L1")];
  return { kind, source, position: tokens.length, L0, L1, L2: answerOf(logits) };
}
