import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import type { Model } from "@cape-r/executor";
import type { Prepared, Wants } from "./call.js";
import { dialectOf, merged, type ServerKind } from "./dialect.js";
import { ModelError } from "./errors.js";
import { beside, complete, probe, type Server } from "./http.js";
import { EXAMPLE, lookUp } from "./listing.js";
import { type AdapterOptions, modelOn } from "./model.js";
import { fitted, ollamaContext, requireWhole } from "./ollama.js";
import { SILENCE_SECONDS } from "./patience.js";
import { scorerOf } from "./vllm.js";

/** How to reach an OpenAI-compatible server. */
export interface ServerOptions extends AdapterOptions {
  /** Sent as a bearer token. */
  apiKey?: string;
  /** Fields for the body of each chat request. They win over the adapter's own, and null takes one out. */
  body?: Record<string, unknown>;
  /** Which server it is. By default its list of models tells. */
  kind?: ServerKind;
  signal?: AbortSignal;
}

/**
 * A model on an OpenAI-compatible server. Its name follows a `#`, as in `http://localhost:11434/v1#qwen2.5-coder`.
 * With no name, the server is asked, and must have just one.
 */
export async function fromServer(url: string, options: ServerOptions = {}): Promise<Model> {
  const { prefill, providerOptions, body: extra = {}, signal = new AbortController().signal } = options;
  const named = serverAt(url, options);
  const listed = await lookUp(named, signal);
  const server = { ...named, model: listed.model };
  const kind = options.kind ?? listed.kind;
  const context = (await contextOf(server, kind, signal)) ?? listed.context;
  const score = kind === "vllm" ? await scorerOf(server, extra, signal) : undefined;
  const dialect = dialectOf(kind);

  const prepare = (wants: Wants): Prepared => {
    const { body: worded, ...wording } = dialect(wants);
    const fetch = async (_: unknown, init?: RequestInit): Promise<Response> => {
      const signal = init?.signal ?? new AbortController().signal;
      const body = merged(worded(JSON.parse(String(init?.body))), extra);
      if (!body.stream) delete body.stream_options;
      return complete(server, kind === "ollama" ? await fitted(server, context, body, signal) : body, signal);
    };
    const provider = createOpenAICompatible({ name: "server", baseURL: server.base, includeUsage: true, fetch });
    return {
      ...wording,
      model: provider.chatModel(server.model),
      requireWhole: kind === "ollama" ? (tokens) => requireWhole(server, context, tokens) : undefined,
    };
  };
  return modelOn({ ...server, providerOptions, prepare }, { prefill, score, info: { name: server.model, context } });
}

function serverAt(url: string, { apiKey, silenceSeconds = SILENCE_SECONDS }: ServerOptions): Server {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (!parsed || !/^https?:$/.test(parsed.protocol))
    throw new ModelError("bad-url", `Give the server's URL, ${EXAMPLE}`);
  if (parsed.username || parsed.password)
    throw new ModelError("bad-url", "The URL holds a password. Give it as the API key.");
  const base = parsed.origin + (parsed.pathname.replace(/(?:\/chat\/completions)?\/*$/, "") || "/v1");
  const source = `${base}/chat/completions`;
  return { base, source, query: parsed.search, model: parsed.hash.slice(1), apiKey, silenceSeconds };
}

async function contextOf(server: Server, kind: ServerKind, signal: AbortSignal): Promise<number | undefined> {
  if (kind === "ollama") return ollamaContext(server, signal);
  if (kind !== "llama.cpp") return undefined;
  // A llama.cpp with several models is told which in the query.
  const query = `${server.query || "?"}&model=${encodeURIComponent(server.model)}`.replace("?&", "?");
  const props = await probe({ ...server, query }, beside(server, "/props"), undefined, signal);
  return Number(Object(props).default_generation_settings?.n_ctx) || undefined;
}
