import type { Model } from "@cape-r/executor";
import { jsonSchema, type ModelMessage, type ToolCallPart, type ToolSet } from "ai";
import { type Call, type ChatReply, type ChatRequest, type Outcome, tokensIn } from "./call.js";
import { defuse, everyString, restore } from "./defuse.js";
import { refusesTools, saidBy } from "./errors.js";
import { HELD_BACK, progressOf } from "./progress.js";

/** llama.cpp and Ollama fail the whole request on a call that they cannot parse, and quote what the model wrote. */
const UNPARSED = /(?<=Failed to parse input at pos \d+: ).*|(?<=error parsing tool call: raw=').*(?=', err=)/s;

/** Has a model take turns with native tool calls, until it proves to have none. No tool is run here. */
export function chatOf(send: (call: Call) => Promise<Outcome>): NonNullable<Model["chat"]> {
  let hasTools = true;
  return async (request) => {
    if (!hasTools) return undefined;
    try {
      return await takeTurn(send, request);
    } catch (error) {
      const unparsed = UNPARSED.exec(saidBy(error))?.[0];
      if (unparsed !== undefined) return plainReply(request, restore(unparsed));
      if (!refusesTools(error)) throw error;
      hasTools = false;
      return undefined;
    }
  };
}

async function takeTurn(send: (call: Call) => Promise<Outcome>, request: ChatRequest): Promise<ChatReply> {
  const { turns, tools, scratch, maxTokens, seed, signal, onText } = request;
  const showThought = progressOf((text) => onText?.(text, true));
  const showAnswer = progressOf((text) => onText?.(text, false));
  const { thought, text, calls, ...rest } = await send({
    messages: turns.map(messageOf),
    tools: Object.fromEntries(tools.map(toolOf)),
    scratch,
    maxTokens,
    // Greedy thinking tends to go round in circles, so it is left to the server's own sampling.
    temperature: request.temperature ?? (scratch > 0 ? undefined : 0),
    seed,
    signal,
    watch({ thought, answer, unsure }) {
      if (!onText || unsure) return false;
      showThought(answer ? restore(thought) : restore(thought).slice(0, -HELD_BACK));
      showAnswer(restore(answer).trimStart().slice(0, -HELD_BACK));
      return false;
    },
  });
  const answer = restore(text).trimStart();
  showThought(restore(thought));
  showAnswer(answer);
  return { ...rest, text: answer, calls: calls.map((call) => everyString(call, restore)) };
}

function plainReply({ turns }: ChatRequest, text: string): ChatReply {
  const promptTokens = tokensIn(JSON.stringify(turns));
  return { text, calls: [], finish: "end", promptTokens, cachedTokens: 0, outputTokens: tokensIn(text) };
}

function toolOf({ name, description, schema }: ChatRequest["tools"][number]): [string, ToolSet[string]] {
  return [name, { description: defuse(description), inputSchema: jsonSchema(everyString(schema, defuse)) }];
}

function messageOf(original: ChatRequest["turns"][number]): ModelMessage {
  const turn = everyString(original, defuse);
  if (turn.role === "tool") {
    const output = { type: "text", value: turn.content } as const;
    return { role: "tool", content: [{ type: "tool-result", toolCallId: turn.id, toolName: turn.name, output }] };
  }
  if (turn.role !== "assistant") return turn;
  return { role: "assistant", content: [{ type: "text", text: turn.content }, ...(turn.calls ?? []).map(partOf)] };
}

function partOf({ id, name, input }: ChatReply["calls"][number]): ToolCallPart {
  // Servers walk a call's arguments as a mapping, and fail the whole request on anything else.
  const isMapping = typeof input === "object" && input !== null && !Array.isArray(input);
  return { type: "tool-call", toolCallId: id, toolName: name, input: isMapping ? input : { input } };
}
