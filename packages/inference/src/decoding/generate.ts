import type { LogitSource } from "../runtime/turn.js";
import type { ReplyText } from "../text/reply-text.js";
import type { Constraint } from "./constraint.js";
import type { Drafter } from "./drafter.js";
import type { Ask, Question } from "./exits.js";
import { logSumExp, type Sampler, topTokens } from "./sample.js";

/** How many of the likeliest tokens a gate is shown. */
const GATE_TOKENS = 8;

/** Why a reply ended: the model or the grammar finished it, a stop sequence came, or the room ran out. */
export type Finish = "end" | "stop" | "length";

export interface Decoding {
  prompt: readonly number[];
  maxTokens: number;
  endTokens: ReadonlySet<number>;
  sample: Sampler;
  /** For a token that has no draft after it. A pass that checks a draft always goes to the top. */
  ask: Ask;
  text: ReplyText;
  drafter?: Drafter;
  constraint?: Constraint;
  /** Called when the prompt has been read to its last token. */
  onRead(): void;
}

/**
 * Writes a reply. Each pass feeds what is new, with a draft of what may follow. A token is always chosen from the
 * model's own logits; a draft only means that, if it was right, the next logits are already there.
 */
export async function decode(
  source: LogitSource,
  decoding: Decoding,
): Promise<{ tokens: number[]; finish: Finish; exits: number[] }> {
  const { prompt, maxTokens, endTokens, sample, text, drafter, constraint } = decoding;
  const tokens: number[] = [];
  const exits: number[] = [];
  let draft: number[] = [];
  let ready: Float32Array[] = [];

  const next = async (): Promise<Float32Array> => {
    const { logits, exited } = await decoding.ask({ kind: "token", tokens: [...prompt, ...tokens], weigh: likeliest });
    if (exited) exits.push(tokens.length);
    return logits;
  };
  const choose = async (): Promise<number> => {
    if (ready.length === 0) {
      draft = text.beforeStop((tokens.length > 0 && drafter?.draft(maxTokens - tokens.length - 1)) || []);
      ready =
        draft.length > 0 ? await source.logits([...prompt, ...tokens, ...draft], draft.length + 1) : [await next()];
      decoding.onRead();
    }
    const logits = ready[0]!;
    return constraint ? constraint.pick(logits, sample) : sample(logits);
  };

  for (;;) {
    if (text.stopped) return { tokens, exits, finish: "stop" };
    if (constraint?.finished) return { tokens, exits, finish: "end" };
    if (tokens.length === maxTokens) return { tokens, exits, finish: "length" };
    const token = constraint?.takeForced() ?? (await choose());
    if (endTokens.has(token)) return { tokens, exits, finish: "end" };
    ready = token === draft.shift() ? ready.slice(1) : [];
    tokens.push(token);
    text.add(token);
    drafter?.add(token);
  }
}

function likeliest(logits: Float32Array): ReturnType<Question["weigh"]> {
  const total = logSumExp(logits);
  return topTokens(logits, GATE_TOKENS).map((answer) => ({ answer, probability: Math.exp(logits[answer]! - total) }));
}
