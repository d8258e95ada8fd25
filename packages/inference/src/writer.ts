import { Constraint } from "./decoding/constraint.js";
import { Drafter } from "./decoding/drafter.js";
import { type Decoding, decode } from "./decoding/generate.js";
import { passCostAt } from "./decoding/pass-cost.js";
import { createSampler, entropyOf } from "./decoding/sample.js";
import type { Manifest } from "./export/manifest.js";
import type { GenerateRequest, Generation, Usage } from "./requests.js";
import type { LogitSource } from "./runtime/turn.js";
import { ReplyText } from "./text/reply-text.js";
import type { Tokenizer } from "./text/tokenizer.js";

const DEFAULT_MAX_TOKENS = 1024;

/**
 * Writes one reply. `width` is how many replies share each pass, which makes a draft dearer. `asksChoices`
 * is whether `ask` wants the grammar's closed choices.
 */
type Writer = (
  source: LogitSource,
  turn: Pick<Decoding, "ask" | "onRead"> & { width(): number; asksChoices?: boolean },
) => Promise<Omit<Generation, keyof Usage>>;

/** Readies a reply before its call takes a turn, so that a bad grammar is refused before the prompt is read. */
export function writerOf(
  request: GenerateRequest,
  prompt: readonly number[],
  { tokenizer, manifest }: { tokenizer: Tokenizer; manifest: Manifest },
): Writer {
  const { grammar, stop = [], speculate = true, maxTokens = DEFAULT_MAX_TOKENS } = request;
  const endTokens = new Set([...manifest.endTokens, tokenizer.endToken ?? []].flat());
  const constraint = grammar === undefined ? undefined : new Constraint(grammar, tokenizer, endTokens);
  const context = prompt.slice(-1).filter((token) => tokenizer.piece(token));
  const text = new ReplyText(tokenizer, stop, request.onText, context);
  const passCost = passCostAt(manifest.precision);

  return async (source, { ask, onRead, width, asksChoices }) => {
    const entropies: number[] = [];
    const reply = await decode(source, {
      prompt,
      maxTokens: Math.min(maxTokens, manifest.context - prompt.length),
      endTokens,
      sample: createSampler(request),
      ask,
      text,
      drafter: speculate ? new Drafter(prompt, (tokens) => passCost(tokens * width())) : undefined,
      constraint,
      closedChoice: asksChoices ? () => constraint?.closedChoice(manifest.vocabulary) : undefined,
      onRead,
      onLogits: request.entropies ? (logits) => entropies.push(entropyOf(logits)) : undefined,
    });
    text.finish();
    return {
      text: text.text,
      ...reply,
      ...(text.stopped && { stop: text.stop }),
      ...(request.entropies && { entropies }),
    };
  };
}
