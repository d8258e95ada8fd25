import type { Model } from "@cape-r/executor";
import type { LanguageModel, streamText } from "ai";
import { type Backend, callerOf } from "./call.js";
import { chatOf } from "./chat.js";
import { explained } from "./errors.js";
import { generatorOf } from "./generate.js";
import { SILENCE_SECONDS } from "./patience.js";

/** How to talk to an AI SDK model. */
export interface AdapterOptions {
  /**
   * Whether to send the start of a reply as an unfinished assistant message. By default that is tried, and given up
   * for an instruction once the model refuses it or starts over.
   */
  prefill?: boolean;
  /** Passed to the provider with each call. */
  providerOptions?: Parameters<typeof streamText>[0]["providerOptions"];
  /** How long the model may send nothing before a call is given up. By default 600. */
  silenceSeconds?: number;
}

/** Makes any AI SDK language model a mission's model. It can write and call tools, but cannot score or follow a grammar. */
export function fromLanguageModel(model: LanguageModel, options: AdapterOptions = {}): Model {
  const { prefill, providerOptions, silenceSeconds = SILENCE_SECONDS } = options;
  const name = typeof model === "string" ? model : model.modelId;
  const backend = { source: name, silenceSeconds, providerOptions, prepare: () => ({ model }) };
  return modelOn(backend, { prefill, info: { name } });
}

/** The model that a backend makes, with every failure explained. */
export function modelOn(backend: Backend, traits: Pick<Model, "info" | "score"> & { prefill?: boolean }): Model {
  const { prefill, info, score } = traits;
  const send = callerOf(backend);
  const explaining =
    <Request extends { signal: AbortSignal }, Result>(method: (request: Request) => Promise<Result>) =>
    (request: Request): Promise<Result> =>
      method(request).catch((error: unknown) => {
        request.signal.throwIfAborted();
        throw explained(error, backend.source);
      });
  return {
    leads: true,
    info,
    generate: explaining(generatorOf(send, prefill)),
    chat: explaining(chatOf(send)),
    ...(score && { score: explaining(score) }),
  };
}
