import type { LogitSource } from "../runtime/turn.js";
import type { Tokenizer } from "../text/tokenizer.js";
import { logSumExp, topTokens } from "./sample.js";

/** A token, and how likely the model found it at its place. */
export interface ScoredToken {
  token: number;
  text: string;
  logProbability: number;
}

/** A token of a continuation, with the likeliest tokens at its place, best first. It may be among them. */
export interface ScoredPosition extends ScoredToken {
  top: ScoredToken[];
}

// Logits take 600 kB a position, so they come this many at a time.
const POSITIONS_PER_PASS = 64;

/** `width` is how many continuations share each pass. */
export async function score(
  source: LogitSource,
  tokenizer: Tokenizer,
  prompt: readonly number[],
  continuation: readonly number[],
  top: number,
  width: () => number = () => 1,
): Promise<ScoredPosition[]> {
  const positions: ScoredPosition[] = [];
  for (let start = 0; start < continuation.length; start = positions.length) {
    const end = Math.min(start + Math.ceil(POSITIONS_PER_PASS / width()), continuation.length);
    for (const logits of await source.logits([...prompt, ...continuation.slice(0, end - 1)], end - start)) {
      const total = logSumExp(logits);
      const scored = (token: number): ScoredToken => ({
        token,
        text: tokenizer.decode([token]),
        logProbability: logits[token]! - total,
      });
      positions.push({ ...scored(continuation[positions.length]!), top: topTokens(logits, top).map(scored) });
    }
  }
  return positions;
}
