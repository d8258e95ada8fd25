// Ollama's OpenAI route drops the oldest messages of a prompt that is too long, cuts what is left, and says nothing.
// Its own route can be told to refuse instead.
import { z } from "zod";
import { ModelError, saidBy } from "./errors.js";
import { type Body, beside, probe, type Server, send } from "./http.js";

/** The contexts that Ollama gives a model unless it is told otherwise, by its version and the machine's memory. */
const DEFAULT_CONTEXTS = [2048, 4096, 32768];
/** A model that Ollama only relays. It is loaded nowhere here, and a trial of its prompt would be billed. */
const RELAYED = /[:-]cloud$/;

const Loaded = z.object({ models: z.array(z.object({ name: z.string(), context_length: z.number().optional() })) });
const Messages = z.array(
  z.looseObject({
    tool_calls: z.array(z.object({ function: z.object({ name: z.string(), arguments: z.string() }) })).optional(),
  }),
);

/** The context that the model runs with. Ollama settles that on loading it, which a chat with no message does. */
export async function ollamaContext(server: Server, signal: AbortSignal): Promise<number | undefined> {
  const load = { model: server.model, messages: [] };
  if (RELAYED.test(server.model) || !(await probe(server, beside(server, "/api/chat"), load, signal))) return undefined;
  const { models = [] } =
    Loaded.safeParse(await probe(server, beside(server, "/api/ps"), undefined, signal)).data ?? {};
  const names = [server.model, `${server.model}:latest`].map((name) => name.toLowerCase());
  // Models that share their weights are listed once, by the name that loaded them.
  const loaded = models.length === 1 ? models[0] : models.find(({ name }) => names.includes(name.toLowerCase()));
  return loaded?.context_length;
}

/** The request, with its reply held to the room that the prompt leaves. Throws if the prompt would be cut. */
export async function fitted(
  server: Server,
  context: number | undefined,
  body: Body,
  signal: AbortSignal,
): Promise<Body> {
  const { model, tools, reasoning_effort, max_tokens } = body;
  const most = Number(max_tokens ?? Number.POSITIVE_INFINITY);
  // No token is shorter than a byte.
  const mustFit = Buffer.byteLength(JSON.stringify(body)) + most <= (context ?? Math.min(...DEFAULT_CONTEXTS));
  if (mustFit || RELAYED.test(server.model)) return body;
  const messages = Messages.parse(body.messages).map(({ tool_calls, ...message }) => ({
    ...message,
    tool_calls: tool_calls?.map(({ function: { name, arguments: input } }) => ({
      function: { name, arguments: JSON.parse(input) },
    })),
  }));
  const think = reasoning_effort === "none" ? false : undefined;
  // This reads the prompt into Ollama's cache, where the real request finds it.
  const trial = { model, messages, tools, think, truncate: false, stream: false, options: { num_predict: 1 } };
  const answer = await send(server, beside(server, "/api/chat"), trial, signal)
    .then((response) => response.json())
    .catch((error: unknown) => {
      // Any other failure is the real request's to meet and to name.
      if (/context (?:length|size)/.test(saidBy(error))) throw tooLong(server, context);
    });
  const read = Number(Object(answer).prompt_eval_count);
  if (!context || !read) return body;
  requireWhole(server, context, read);
  return { ...body, max_tokens: Math.min(most, context - read) };
}

/** Throws if a prompt filled the context, which is the only trace that a cut leaves. */
export function requireWhole(server: Server, context: number | undefined, promptTokens: number): void {
  const isFull = context ? promptTokens >= context : DEFAULT_CONTEXTS.includes(promptTokens);
  if (isFull && !RELAYED.test(server.model)) throw tooLong(server, context ?? promptTokens);
}

function tooLong({ source }: Server, context: number | undefined): ModelError {
  const what = `The prompt is too long for the context${context ? ` of ${context} tokens` : ""} at ${source}`;
  return new ModelError("context-exceeded", `${what}. Start Ollama with a larger OLLAMA_CONTEXT_LENGTH.`);
}
