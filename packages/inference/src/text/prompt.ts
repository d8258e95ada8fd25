import { InferenceError } from "../errors.js";
import { hasScans, isRecurrent, type Manifest } from "../export/manifest.js";
import type { Request } from "../requests.js";
import { commonLength } from "../runtime/forks.js";
import type { Message, Prompt, Tokenizer } from "./tokenizer.js";

// Even a run of spaces has fewer characters per token than this, so longer text is refused without being tokenised.
const MOST_CHARACTERS_PER_TOKEN = 128;

/** All that a request has the model read: the chat, then the start of the reply. */
export function promptOf({ prompt, prefix = "" }: Request, tokenizer: Tokenizer, manifest: Manifest): Prompt {
  const messages: readonly Message[] | undefined =
    typeof prompt === "string" ? [{ role: "user", content: prompt }] : prompt;
  refuseHuge(messages?.flatMap(({ content }) => content).join("") ?? "", manifest);
  const thinking = messages !== undefined && tokenizer.opensThought(prefix);
  const chat = messages ? tokenizer.chat(messages, thinking) : { tokens: [], borders: [] };
  const tokens = [...chat.tokens, ...tokensOf(prefix, tokenizer, manifest, thinking)];
  if (tokens.length === 0)
    throw new InferenceError("invalid-option", "There is nothing to read. Give a prompt or a prefix.");
  requireRoom(tokens.length, manifest);
  // Replies to one chat part after its last token but one, since the last is read along with the reply.
  return { tokens, borders: [...chat.borders, chat.tokens.length - 1] };
}

/**
 * What to read first for several prompts, as a prompt whose last token is left unread. Keys and values can be shared up
 * to any token, so it is the longest of them. So can recurrent state that has a scan. With none, it is what they all
 * begin with.
 */
export function trunkOf(prompts: readonly Prompt[], manifest: Manifest): Prompt {
  const longest = prompts.reduce((a, b) => (b.tokens.length > a.tokens.length ? b : a));
  if (!isRecurrent(manifest)) return longest;
  const shared = Math.min(...prompts.map(({ tokens }) => commonLength(tokens.slice(0, -1), longest.tokens)));
  return hasScans(manifest)
    ? { ...longest, forkStart: shared }
    : { ...longest, tokens: longest.tokens.slice(0, shared + 1) };
}

export function tokensOf(
  text: string | readonly number[],
  tokenizer: Tokenizer,
  manifest: Manifest,
  thinking = false,
): readonly number[] {
  if (typeof text === "string") {
    refuseHuge(text, manifest);
    return thinking ? tokenizer.encodeThought(text) : tokenizer.encode(text);
  }
  const unknown = text.find((token) => token >= manifest.vocabulary);
  if (unknown === undefined) return text;
  throw new InferenceError(
    "invalid-option",
    `${manifest.name} has no token ${unknown}. Use tokens from its own encode.`,
  );
}

/** Refuses a prompt that leaves no room for one more token. */
export function requireRoom(tokens: number, manifest: Manifest): void {
  if (tokens >= manifest.context) throw tooLong(`${tokens} tokens`, manifest);
}

function refuseHuge(text: string, manifest: Manifest): void {
  if (text.length > manifest.context * MOST_CHARACTERS_PER_TOKEN) throw tooLong(`${text.length} characters`, manifest);
}

function tooLong(size: string, { name, context }: Manifest): InferenceError {
  const message = `The prompt has ${size}, and ${name} holds ${context} tokens with its reply. Shorten the prompt.`;
  return new InferenceError("context-exceeded", message);
}
