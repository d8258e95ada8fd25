import { z } from "zod";
import type { ServerKind } from "./dialect.js";
import { explained, ModelError, statusOf } from "./errors.js";
import { askOnce, type Server } from "./http.js";

export const EXAMPLE = "as in http://localhost:11434/v1#qwen2.5-coder";

const Entry = z.object({
  id: z.string(),
  owned_by: z.string().optional().catch(undefined),
  max_model_len: z.number().optional().catch(undefined),
});
const Listing = z.object({ data: z.array(Entry) });
type Entry = z.infer<typeof Entry>;

/** A list of models takes no work to give. */
const LIST_SECONDS = 15;

/** What a server's list of models tells of it and of the model. With no model named, it must list just one. */
export async function lookUp(
  server: Server,
  signal: AbortSignal,
): Promise<{ model: string; kind: ServerKind; context?: number }> {
  const url = `${server.base}/models`;
  const brief = { ...server, source: url, silenceSeconds: Math.min(LIST_SECONDS, server.silenceSeconds) };
  const answer = await askOnce(brief, url, undefined, signal).catch((error: unknown) => {
    signal.throwIfAborted();
    // Not every server has a list, and a model that is named needs none.
    if (server.model) return undefined;
    const status = statusOf(error) ?? 0;
    if (status < 500) throw explained(error, url);
    throw new ModelError("unreachable", `${url} answered ${status}. Wait until the server has loaded its model.`);
  });
  const entries = Listing.safeParse(answer).data?.data ?? [];
  const model = server.model || onlyOne(entries, url);
  const entry = entries.find(({ id }) => id === model);
  return { model, kind: kindOf(entry ?? entries[0]), context: entry?.max_model_len };
}

function onlyOne(entries: Entry[], url: string): string {
  const names = entries.map(({ id }) => id);
  if (names.length === 1) return String(names[0]);
  const found = names.length > 0 ? `lists ${names.length} models (${names.slice(0, 8).join(", ")})` : "lists no model";
  throw new ModelError("unknown-model", `${url} ${found}. Check the URL, and name the model after a #, ${EXAMPLE}`);
}

function kindOf(entry: Entry | undefined): ServerKind {
  const { id = "", owned_by: owner = "" } = entry ?? {};
  if (owner === "vllm") return "vllm";
  if (owner === "llamacpp") return "llama.cpp";
  // Ollama gives the namespace of `[host/][namespace/]model:tag`, which by default is `library`.
  if (owner === "library" || owner === /([^/]+)\/[^/]+:[^/]+$/.exec(id)?.[1]) return "ollama";
  // Many other servers claim these owners, so the name must be one of OpenAI's too.
  return /^(?:system|openai)/.test(owner) && /^(?:gpt-\d|o\d)/.test(id) ? "openai" : "other";
}
