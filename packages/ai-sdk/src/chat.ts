import type { Model } from "@cape-r/executor";
import { jsonSchema, type LanguageModelUsage, type ModelMessage, streamText, type ToolCallPart } from "ai";
import { defuse, everyString, restore } from "./defuse.js";

type Chat = NonNullable<Model["chat"]>;
type Request = Parameters<Chat>[0];
type Reply = NonNullable<Awaited<ReturnType<Chat>>>;
type Settings = Pick<Parameters<typeof streamText>[0], "model" | "providerOptions">;

const THOUGHT = /^\s*<think>.*?(?:<\/think>\s*|$)|^.*?<\/think>\s*/s;

/** Takes one turn with native tool calls. No tool is run here. */
export async function takeTurn(settings: Settings, request: Request): Promise<Reply> {
  const tools = request.tools.map(({ name, description, schema }) => [
    name,
    { description: defuse(description), inputSchema: jsonSchema(schema) },
  ]);
  const { fullStream } = streamText({
    ...settings,
    messages: request.turns.map(messageOf),
    allowSystemInMessages: true,
    tools: Object.fromEntries(tools),
    maxOutputTokens: request.maxTokens + request.scratch,
    temperature: request.temperature,
    seed: request.seed,
    abortSignal: request.signal,
    onError: () => undefined,
  });
  let raw = "";
  let ending: { finishReason: string; totalUsage: LanguageModelUsage } | undefined;
  const calls: Reply["calls"] = [];
  for await (const part of fullStream) {
    if (part.type === "error") throw part.error;
    if (part.type === "finish") ending = part;
    if (part.type === "text-delta") raw += part.text;
    if (part.type === "reasoning-delta") request.onText?.(part.text, true);
    if (part.type === "tool-call")
      calls.push({ id: part.toolCallId, name: part.toolName, input: everyString(part.input, restore) });
  }
  request.signal.throwIfAborted();
  const text = restore(raw.replace(THOUGHT, ""));
  request.onText?.(text, false);
  const usage = ending?.totalUsage;
  return {
    text,
    calls,
    finish: ending?.finishReason === "length" ? "length" : "end",
    promptTokens: usage?.inputTokens ?? 0,
    cachedTokens: usage?.inputTokenDetails.cacheReadTokens ?? 0,
    outputTokens: usage?.outputTokens ?? 0,
  };
}

function messageOf(turn: Request["turns"][number]): ModelMessage {
  const text = defuse(turn.content);
  if (turn.role === "tool") {
    const output = { type: "text", value: text } as const;
    return {
      role: "tool",
      content: [{ type: "tool-result", toolCallId: turn.id, toolName: defuse(turn.name), output }],
    };
  }
  if (turn.role !== "assistant") return { role: turn.role, content: text };
  return { role: "assistant", content: [{ type: "text", text }, ...(turn.calls ?? []).map(partOf)] };
}

function partOf({ id, name, input }: Reply["calls"][number]): ToolCallPart {
  // Chat templates walk a call's arguments as a mapping, and fail the whole request on anything else.
  const mapping = input instanceof Object && !Array.isArray(input) ? input : { input };
  return { type: "tool-call", toolCallId: id, toolName: defuse(name), input: everyString(mapping, defuse) };
}
