import type { Model } from "@cape-r/executor";
import { type LanguageModel, type LanguageModelUsage, type ModelMessage, streamText, type ToolSet } from "ai";
import { saidBy } from "./errors.js";
import { type Patience, patiently } from "./patience.js";
import { type Parted, parted } from "./thought.js";

export type GenerateRequest = Parameters<Model["generate"]>[0];
export type ChatRequest = Parameters<NonNullable<Model["chat"]>>[0];
export type ChatReply = NonNullable<Awaited<ReturnType<NonNullable<Model["chat"]>>>>;

/** What a call wants that the AI SDK has no setting for. */
export interface Wants {
  scratch: number;
  /** Whether the last message is a begun reply. */
  prefill?: boolean;
  grammar?: GenerateRequest["grammar"];
}

/** A model, made ready for one call. */
export interface Prepared {
  model: LanguageModel;
  /** Whether the model will be held to the scratch budget. */
  boundsThought?(): boolean;
  /** Gives up what a refusal names. False if it names nothing that can be given up. */
  relent?(said: string): boolean;
  /** Throws if the count shows that the server cut the prompt. */
  requireWhole?(promptTokens: number): void;
}

/** Where calls go. */
export interface Backend extends Patience {
  prepare(wants: Wants): Prepared;
  providerOptions?: Parameters<typeof streamText>[0]["providerOptions"];
}

/** One call of a model. Its text is defused, both ways. */
export interface Call extends Wants, Pick<ChatRequest, "maxTokens" | "temperature" | "seed" | "signal"> {
  messages: ModelMessage[];
  tools?: ToolSet;
  /** Whether the caller began a thought itself, and so wants the rest of it as the answer. */
  keepsThought?: boolean;
  /** Is given the reply so far, and ends it by returning true. While `unsure`, the answer may yet prove a thought. */
  watch(reply: Pick<Parted, "thought" | "answer"> & { unsure: boolean }): boolean;
}

/** What a call gave. */
export type Outcome = Required<Omit<ChatReply, "layersRead" | "layersWritten">> & { thought: string };

const CHARACTERS_PER_TOKEN = 3.5;
/** What a model gets on top where its thinking cannot be bounded. A thought about one step is seldom longer. */
const ROOM_TO_THINK = 8192;
/** A thought's tokens are mostly estimated, so only this many times the budget shows that it was ignored. */
const OVERRUN = 2;

/** Calls a model, learning how it thinks so that its answers are neither starved nor mixed with its thoughts. */
export function callerOf(backend: Backend): (call: Call) => Promise<Outcome> {
  let overruns = false;
  /** Whether the template opens a thought. That depends on whether thinking is on, and on a begun reply. */
  const opens = new Map<string, boolean>();

  async function once(call: Call, prepared: Prepared, room: number): Promise<Outcome> {
    const setting = `${call.scratch > 0} ${call.prefill === true}`;
    const { tags, ...outcome } = await patiently(backend, call.signal, (signal, heard) =>
      stream({ ...call, signal }, { ...backend, ...prepared, room, opened: opens.get(setting), heard }),
    );
    if (outcome.finish === "end") opens.set(setting, tags === "closing-only");
    return outcome;
  }

  return async (call) => {
    const prepared = backend.prepare(call);
    let starved: Outcome | undefined;
    for (;;) {
      const room = overruns || (call.scratch > 0 && !prepared.boundsThought?.()) ? ROOM_TO_THINK : 0;
      const outcome = await once(call, prepared, room).catch((error: unknown) => {
        if (call.signal.aborted || !prepared.relent?.(saidBy(error))) throw error;
      });
      if (!outcome) continue;
      if (room > 0) return starved ? withCostOf(starved, outcome) : outcome;
      const { finish, text, calls, scratchTokens } = outcome;
      const onlyThought = finish === "length" && scratchTokens > 0 && text === "" && calls.length === 0;
      const overran = onlyThought || scratchTokens > OVERRUN * call.scratch;
      overruns ||= overran;
      if (!overran || finish !== "length") return outcome;
      starved = outcome;
    }
  };
}

/** A reply, charged also with an earlier one that was of no use. */
export function withCostOf<T extends Pick<Outcome, "promptTokens" | "cachedTokens" | "outputTokens">>(
  wasted: T,
  reply: T,
): T {
  return {
    ...reply,
    promptTokens: reply.promptTokens + wasted.promptTokens,
    cachedTokens: reply.cachedTokens + wasted.cachedTokens,
    outputTokens: reply.outputTokens + wasted.outputTokens,
  };
}

/** An estimate, for where the server gives no count. */
export function tokensIn(text: string): number {
  return Math.ceil(text.length / CHARACTERS_PER_TOKEN);
}

type Line = Backend & Prepared & { room: number; opened: boolean | undefined; heard(): void };

async function stream(call: Call, line: Line): Promise<Outcome & Pick<Parted, "tags">> {
  const { messages, tools, temperature, seed, signal } = call;
  const enough = new AbortController();
  const { fullStream } = streamText({
    model: line.model,
    providerOptions: line.providerOptions,
    messages,
    allowSystemInMessages: true,
    tools,
    maxOutputTokens: call.maxTokens + call.scratch + line.room,
    temperature,
    seed,
    abortSignal: AbortSignal.any([signal, enough.signal]),
    // A chunk with no text in it is a sign of life too.
    includeRawChunks: true,
    maxRetries: 0,
    onError: () => undefined,
  });

  let [reasoning, text] = ["", ""];
  let ending: { finishReason: string; totalUsage: LanguageModelUsage } | undefined;
  const calls: Outcome["calls"] = [];
  const read = (isOver: boolean): Parted => {
    if (reasoning || call.keepsThought) return { thought: reasoning, answer: text, tags: "none" };
    const parts = parted(text);
    return parts.tags === "none" && line.opened && !isOver ? { ...parts, thought: text, answer: "" } : parts;
  };
  try {
    for await (const part of fullStream) {
      line.heard();
      if (part.type === "error") throw part.error;
      if (part.type === "finish") ending = part;
      if (part.type === "tool-call") calls.push({ id: part.toolCallId, name: part.toolName, input: part.input });
      if (part.type === "reasoning-delta") reasoning += part.text;
      else if (part.type === "text-delta") text += part.text;
      else continue;
      const parts = read(false);
      if (call.watch({ ...parts, unsure: !reasoning && parts.tags === "none" && line.opened === undefined })) break;
    }
  } finally {
    enough.abort();
  }
  signal.throwIfAborted();
  if (ending?.finishReason === "error") throw new Error("the reply broke off");

  const usage = ending?.totalUsage;
  if (usage?.inputTokens) line.requireWhole?.(usage.inputTokens);
  const finish = ending?.finishReason === "length" ? "length" : "end";
  const { thought, answer, tags } = read(finish === "end");
  const outputTokens = usage?.outputTokens ?? tokensIn(reasoning + text + (calls.length ? JSON.stringify(calls) : ""));
  return {
    text: answer,
    thought,
    tags,
    calls,
    finish,
    promptTokens: usage?.inputTokens ?? tokensIn(messages.map(textOf).join("")),
    cachedTokens: usage?.inputTokenDetails.cacheReadTokens ?? 0,
    outputTokens,
    scratchTokens: usage?.outputTokenDetails.reasoningTokens || Math.min(tokensIn(thought.trim()), outputTokens),
  };
}

function textOf({ content }: ModelMessage): string {
  return typeof content === "string" ? content : JSON.stringify(content);
}
