import type { LogitSource } from "../runtime/turn.js";
import type { ReplyText } from "../text/reply-text.js";
import type { Constraint } from "./constraint.js";
import type { Drafter } from "./drafter.js";
import { type Ask, GATE_ANSWERS, type Question } from "./exits.js";
import { logSumExp, type Sampler, topTokens } from "./sample.js";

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
  /** The tokens that the constraint leaves, where they are a closed choice that is to be asked as one. */
  closedChoice?(): number[] | undefined;
  /** Called when the prompt has been read to its last token. */
  onRead(): void;
  /** Gets what each token is chosen from. */
  onLogits?(logits: Float32Array): void;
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

  const next = async (options?: number[]): Promise<Float32Array> => {
    const question = options ? among(options) : ({ kind: "token", weigh: likeliest } as const);
    const { logits, exited } = await decoding.ask({ ...question, tokens: [...prompt, ...tokens] });
    if (exited) exits.push(tokens.length);
    return logits;
  };
  const choose = async (): Promise<number> => {
    if (ready.length === 0) {
      // A draft would take a choice to the top without asking its gate.
      const options = decoding.closedChoice?.();
      draft = text.beforeStop((!options && tokens.length > 0 && drafter?.draft(maxTokens - tokens.length - 1)) || []);
      ready =
        draft.length > 0
          ? await source.logits([...prompt, ...tokens, ...draft], draft.length + 1)
          : [await next(options)];
      decoding.onRead();
    }
    const logits = ready[0]!;
    decoding.onLogits?.(logits);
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
  return topTokens(logits, GATE_ANSWERS).map((token) => ({ token, probability: Math.exp(logits[token]! - total) }));
}

/** A choice, for a model that may write nothing but one of these tokens. */
function among(options: readonly number[]): Omit<Question, "tokens"> {
  const weigh: Question["weigh"] = (logits) =>
    likeliest(Float32Array.from(options, (token) => logits[token]!)).map(({ token: index, probability }) => ({
      token: options[index]!,
      probability,
    }));
  return { kind: "choice", weigh };
}
