import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import type { Model } from "@cape-r/executor";
import { ModelError } from "./errors.js";
import { type AdapterOptions, fromLanguageModel } from "./model.js";

/** How to reach an OpenAI-compatible server. */
export interface ServerOptions extends AdapterOptions {
  /** Sent as a bearer token. */
  apiKey?: string;
  /** Fields for the body of each request. They win over the adapter's own. */
  body?: Record<string, unknown>;
  signal?: AbortSignal;
}

const LIST_TIMEOUT_MS = 15_000;
const EXAMPLE = "as in http://localhost:11434/v1#qwen2.5-coder";

/**
 * A model on an OpenAI-compatible server. Its name follows a `#`, as in `http://localhost:11434/v1#qwen2.5-coder`.
 * With no name, the server is asked, and must have just one.
 */
export async function fromServer(
  url: string,
  { apiKey, body, signal, ...options }: ServerOptions = {},
): Promise<Model> {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (!parsed || !/^https?:$/.test(parsed.protocol))
    throw new ModelError("bad-url", `Give the server's URL, ${EXAMPLE}`);
  if (parsed.username || parsed.password)
    throw new ModelError("bad-url", "The URL holds a password. Give it as the API key.");
  const baseURL = parsed.origin + (parsed.pathname.replace(/(?:\/chat\/completions)?\/*$/, "") || "/v1");
  const name = parsed.hash.slice(1) || (await onlyModel(`${baseURL}/models${parsed.search}`, apiKey, signal));
  const queryParams = parsed.search ? Object.fromEntries(parsed.searchParams) : undefined;
  const server = createOpenAICompatible({
    name: "server",
    baseURL,
    apiKey,
    queryParams,
    includeUsage: true,
    transformRequestBody: (ours) => ({ ...ours, ...body }),
  });
  return fromLanguageModel(server.chatModel(name), options);
}

async function onlyModel(url: string, apiKey: string | undefined, signal: AbortSignal | undefined): Promise<string> {
  const response = await fetch(url, {
    headers: apiKey ? { authorization: `Bearer ${apiKey}` } : {},
    signal: AbortSignal.any([AbortSignal.timeout(LIST_TIMEOUT_MS), ...(signal ? [signal] : [])]),
  }).catch((cause: Error) => {
    signal?.throwIfAborted();
    const why = Object(cause.cause).code ?? cause.message;
    throw new ModelError("unreachable", `Cannot reach ${url} (${why}). Check that the server is running.`, { cause });
  });
  const { data } = Object(await response.json().catch(() => undefined));
  if (response.status === 401 || response.status === 403)
    throw new ModelError("unauthorised", `${url} refused the request (${response.status}). Check the API key.`);
  if (response.status >= 500)
    throw new ModelError(
      "unreachable",
      `${url} answered ${response.status}. Wait until the server has loaded its model.`,
    );
  const names: string[] = Array.isArray(data) ? data.flatMap((each) => Object(each).id ?? []) : [];
  if (names.length === 1) return String(names[0]);
  const found = names.length > 0 ? `lists ${names.length} models (${names.slice(0, 8).join(", ")})` : "lists no model";
  throw new ModelError("unknown-model", `${url} ${found}. Check the URL, and name the model after a #, ${EXAMPLE}`);
}
