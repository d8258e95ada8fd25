import type { Model } from "@cape-r/executor";
import {
  APICallError,
  type LanguageModel,
  type LanguageModelUsage,
  type ModelMessage,
  RetryError,
  streamText,
} from "ai";
import { takeTurn } from "./chat.js";
import { type Continuation, continuationOf } from "./continuation.js";
import { defuse, restore } from "./defuse.js";
import { ModelError } from "./errors.js";

/** How to talk to an AI SDK model. */
export interface AdapterOptions {
  /**
   * Whether to send the start of a reply as an unfinished assistant message. By default that is tried, and given up
   * for an instruction once the model refuses it or starts over.
   */
  prefill?: boolean;
  /** Passed to the provider with each call. */
  providerOptions?: Parameters<typeof streamText>[0]["providerOptions"];
}

type Request = Parameters<Model["generate"]>[0];
type Reply = Awaited<ReturnType<Model["generate"]>>;
type Attempt = Reply & Pick<Continuation, "kind">;

/** How far past a stop string the stream is read, in case it is about to end and give its token counts. */
const GRACE_CHUNKS = 8;
const CHARACTERS_PER_TOKEN = 3.5;
const NO_TOOLS = /enable-auto-tool-choice|--jinja|not support tools/i;
const TOO_LONG = /context[ _](?:size|length|window)|too long|too many tokens/i;

/** Makes any AI SDK language model a mission's model. It can write, but cannot score, choose or follow a grammar. */
export function fromLanguageModel(model: LanguageModel, options: AdapterOptions = {}): Model {
  let prefills = options.prefill ?? true;
  let continues = false;

  async function attempt(request: Request, prefill: boolean, show: (text: string) => void): Promise<Attempt> {
    const { prefix, stop, signal } = request;
    const messages = messagesFor(request, prefill);
    const enough = new AbortController();
    // Stop strings are not sent: a server would also stop at one that falls inside a repeat of the prefix.
    const { fullStream } = streamText({
      model,
      messages,
      allowSystemInMessages: true,
      maxOutputTokens: request.maxTokens + (prefill ? 0 : tokensIn(prefix)),
      temperature: request.temperature ?? 0,
      seed: request.seed,
      providerOptions: options.providerOptions,
      abortSignal: AbortSignal.any([signal, enough.signal]),
      onError: () => undefined,
    });

    let [raw, thought, chunksPastStop] = ["", "", 0];
    let ending: { finishReason: string; totalUsage: LanguageModelUsage } | undefined;
    const heldBack = Math.max(32, ...stop.map(({ length }) => length));
    for await (const part of fullStream) {
      if (part.type === "error") throw part.error;
      if (part.type === "finish") ending = part;
      if (part.type === "reasoning-delta") thought += part.text;
      if (part.type !== "text-delta") continue;
      raw += part.text;
      const { text, kind } = continuationOf(prefix, restore(raw));
      // Told to repeat the prefix, a model that has not yet done so is still in its preamble.
      if (kind === "pending" || (kind === "continued" && !prefill && prefix !== "")) continue;
      const cut = before(stop, text);
      if (kind === "echoed" || (kind === "continued" && (continues || prefix === ""))) show(cut.slice(0, -heldBack));
      chunksPastStop = cut === text ? 0 : chunksPastStop + 1;
      if (chunksPastStop > GRACE_CHUNKS) break;
    }
    enough.abort();
    signal.throwIfAborted();

    const { text, kind } = continuationOf(prefix, restore(raw));
    const isCut = ending?.finishReason === "length";
    const whole = kind === "pending" && (isCut || !prefill) ? "" : text;
    const kept = before(stop, whole);
    if (kept === whole && ending?.finishReason === "error") throw new Error("the reply broke off");
    const usage = ending?.totalUsage;
    return {
      kind: raw === "" && !isCut ? "lost" : kind,
      text: kept,
      finish: kept !== whole ? "stop" : isCut ? "length" : "end",
      promptTokens: usage?.inputTokens ?? tokensIn(messages.map(({ content }) => content).join("")),
      cachedTokens: usage?.inputTokenDetails.cacheReadTokens ?? 0,
      outputTokens: usage?.outputTokens ?? tokensIn(thought + raw),
    };
  }

  async function generate(request: Request): Promise<Reply> {
    let shown = "";
    const show = (text: string): void => {
      if (text.length <= shown.length || !text.startsWith(shown)) return;
      request.onText?.(text.slice(shown.length));
      shown = text;
    };
    const mayAdapt = options.prefill === undefined && prefills && request.prefix !== "";
    const first = await attempt(request, prefills, show).catch((error: unknown) => {
      if (mayAdapt && isRefusal(error)) return undefined;
      throw error;
    });
    // A server that has been seen to continue may well have nothing to add.
    const isUsable = first && (!mayAdapt || continues || first.kind !== "lost");
    const { kind, ...reply } = isUsable ? first : await attempt(request, false, show);
    if (mayAdapt && !continues) {
      prefills = first !== undefined && (isUsable ? kind !== "restarted" : kind === "lost");
      continues = first?.kind === "continued";
    }
    if (first && !isUsable)
      for (const key of ["promptTokens", "cachedTokens", "outputTokens"] as const) reply[key] += first[key];
    show(reply.text);
    return reply;
  }

  let hasTools = true;
  return {
    leads: true,
    info: { name: typeof model === "string" ? model : model.modelId },
    chat: async (request) =>
      hasTools
        ? takeTurn({ model, providerOptions: options.providerOptions }, request).catch((error: unknown) => {
            request.signal.throwIfAborted();
            const failure = explained(error);
            if (!NO_TOOLS.test(failure.message)) throw failure;
            hasTools = false;
            return undefined;
          })
        : undefined,
    generate: (request) =>
      generate(request).catch((error: unknown) => {
        request.signal.throwIfAborted();
        throw explained(error);
      }),
  };
}

function messagesFor({ prompt, prefix }: Request, prefill: boolean): ModelMessage[] {
  const messages = prompt.map(({ role, content }) => ({ role, content: defuse([content].flat().join("")) }));
  if (prefix === "") return messages;
  if (prefill) return [...messages, { role: "assistant", content: defuse(prefix) }];
  const order = `Begin your reply with exactly this text, and go on from there:\n\n${defuse(prefix)}`;
  // Some templates refuse two user messages in a row.
  const last = messages.at(-1)?.role === "user" ? `${messages.pop()?.content}\n\n` : "";
  return [...messages, { role: "user", content: last + order }];
}

function before(stop: readonly string[], text: string): string {
  return text.slice(0, Math.min(text.length, ...stop.map((each) => text.indexOf(each)).filter((at) => at >= 0)));
}

function tokensIn(text: string): number {
  return Math.ceil(text.length / CHARACTERS_PER_TOKEN);
}

function causeOf(error: unknown): unknown {
  return RetryError.isInstance(error) ? error.lastError : error;
}

/** Whether the request's form was refused, so that another form may do. */
function isRefusal(error: unknown): boolean {
  const cause = causeOf(error);
  if (!APICallError.isInstance(cause) || TOO_LONG.test(cause.message)) return false;
  return cause.statusCode === 400 || cause.statusCode === 422 || /prefill/i.test(cause.message);
}

function explained(error: unknown): ModelError {
  const cause = causeOf(error);
  const said = String(Object(cause).message ?? cause)
    .slice(0, 500)
    .replace(/\.$/, "");
  const failure = (code: ModelError["code"], what: string, next: string): ModelError =>
    new ModelError(code, `${what} (${said}). ${next}.`, { cause });
  if (TOO_LONG.test(said))
    return failure("context-exceeded", "The prompt is too long for the model", "Give it a larger context");
  if (APICallError.isInstance(cause)) {
    const { statusCode: status, url } = cause;
    if (status === undefined) return failure("unreachable", `Cannot reach ${url}`, "Check that the server is running");
    if (status === 401 || status === 403)
      return failure("unauthorised", `${url} refused the request`, "Check the API key");
    if (status === 404) return failure("unknown-model", `${url} was not found`, "Check the URL and the model's name");
  }
  return failure("model-failed", "The model failed", "See the server's log, and try again");
}
