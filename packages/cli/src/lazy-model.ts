import { join } from "node:path";
import type { ServerOptions } from "@cape-r/ai-sdk";
import type { Model } from "@cape-r/executor";
import type { LoadOptions, LocalModel, Provider } from "@cape-r/inference";
import { isUrl } from "./model-flags.js";
import { showModelProgress } from "./model-progress.js";
import { note } from "./terminal.js";

const GATE_SHUT =
  "The gate has no open certificate on this model, so it is never asked. Run `cape-r model certify TRACES --gate FILE`.";

export interface ModelFlags {
  model?: string;
  provider?: Provider;
  /** The tree under whose data folder cached prefixes are kept. Without it they stay in memory. */
  repo?: string;
  /** What `--gate` named, once it is loaded. */
  exitGate?: LoadOptions["gate"];
}

/** A model that is loaded when it is first asked for, and then kept. */
export interface LazyModel {
  load(): Promise<Model>;
  /** Starts to load a local model, without waiting. If that fails, `load` tries again and says why. */
  preload(): void;
  /** Also stops a load that is under way. */
  dispose(): Promise<void>;
}

type Access = Pick<ServerOptions, "apiKey" | "body">;

/** A server gets the key in `CAPE_API_KEY`, unless `access` has an `apiKey`, even an undefined one. */
export function lazyModel(flags: ModelFlags, signal?: AbortSignal, access: Access = {}): LazyModel {
  let loading: Promise<Model & Partial<Pick<LocalModel, "dispose">>> | undefined;
  const disposal = new AbortController();
  const stopped = signal ? AbortSignal.any([signal, disposal.signal]) : disposal.signal;
  const named = flags.model ?? process.env.CAPE_MODEL ?? "";

  function load(): Promise<Model> {
    loading ??= (isUrl(named) ? connect(named, access, stopped) : loadLocal(flags, stopped)).catch((error: unknown) => {
      loading = undefined;
      throw error;
    });
    return loading;
  }
  return {
    load,
    preload() {
      if (!isUrl(named)) load().catch(() => {});
    },
    async dispose() {
      disposal.abort();
      await (await loading?.catch(() => undefined))?.dispose?.();
    },
  };
}

async function connect(url: string, access: Access, signal: AbortSignal): Promise<Model> {
  const { fromServer } = await import("@cape-r/ai-sdk");
  // Not OPENAI_API_KEY: a key that is set for one host must not go to whichever server is named.
  return fromServer(url, { apiKey: process.env.CAPE_API_KEY, ...access, signal });
}

async function loadLocal(
  { model, provider, repo, exitGate: gate }: ModelFlags,
  signal: AbortSignal,
): Promise<LocalModel> {
  const { loadModel } = await import("@cape-r/inference");
  const { dataFolder } = await import("@cape-r/workspace");
  const cache = repo === undefined ? undefined : { folder: join(dataFolder(repo), "prefixes") };
  const loaded = await loadModel({ model, provider, cache, gate, signal, onProgress: showModelProgress() });
  if (gate && !loaded.certificates.some(({ open }) => open)) note(GATE_SHUT);
  return loaded;
}
