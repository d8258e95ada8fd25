import type { Traits } from "../../proposer.js";
import { CHARACTERS_PER_TOKEN } from "../../transaction/meter.js";

/** How a model's context is shared out. */
export interface Room {
  /** In characters: the whole prompt, which is rebuilt when it outgrows this. */
  prompt: number;
  /** In characters: one result, and each part of the brief that could be of any length. */
  result: number;
  section: number;
  /** In tokens. */
  reply: number;
}

/** The instructions and one page of code need this many tokens. */
export const LEAST_CONTEXT = 2048;
/** What Qwens are trained on without stretching, and what a model that does not say is taken to have. */
const USUAL_CONTEXT = 32_768;
/** Past this a step costs more than rebuilding loses. A small model reads slowly and loses its way far sooner. */
const MOST_CONTEXT = { capable: 131_072, small: 8192 };
/** About 300 lines, and a new file of about 800. */
const MOST = { resultCharacters: 12_000, replyTokens: 8192 };

/** How many tokens of a model's context are used. */
export function contextOf({ context = USUAL_CONTEXT, leads }: Traits): number {
  return Math.min(context, leads === false ? MOST_CONTEXT.small : MOST_CONTEXT.capable);
}

/** The prompt gets three fifths and the reply a quarter. The rest is for scratch, and for text with short tokens. */
export function roomIn(context: number): Room {
  const prompt = Math.floor(context * 0.6 * CHARACTERS_PER_TOKEN);
  const result = Math.min(Math.floor(prompt / 5), MOST.resultCharacters);
  return {
    prompt,
    result,
    section: Math.floor(result / 2),
    reply: Math.min(Math.floor(context / 4), MOST.replyTokens),
  };
}
