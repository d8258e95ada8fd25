import type { Model, RunOptions } from "@cape-r/executor";
import { UsageError } from "./errors.js";
import { readText } from "./input.js";
import { lazyModel, type ModelFlags } from "./lazy-model.js";
import { isUrl } from "./model-flags.js";

const MAX_OPTIONS_BYTES = 1 << 20;

/** The flags that say who works on a mission. */
export interface MissionModelFlags extends ModelFlags, Pick<RunOptions, "mode"> {
  escalate?: string;
  providerOptions?: string;
  /** The first model of a mission that is being resumed, which `model` may have replaced. */
  beganWith?: string;
}

/** A mission's models. Each is loaded when it is first asked for, and then kept. */
export interface MissionModels {
  model(): Promise<Model>;
  escalate?(): Promise<Model>;
  /** Starts to load the first model, if it is local. */
  preload(): void;
  dispose(): Promise<void>;
}

/** Checks the flags, so that a mistake in the second model's does not wait until the first has run out. */
export async function missionModels(flags: MissionModelFlags, signal?: AbortSignal): Promise<MissionModels> {
  const { model = process.env.CAPE_MODEL, escalate, beganWith, providerOptions } = flags;
  const origins = [model, escalate].map(originOf);
  if (providerOptions !== undefined && !origins.some(Boolean)) {
    const advice = "Give --model or --escalate a server's URL, or leave it out.";
    throw new UsageError("usage", `--provider-options is for a server, and no model is one. ${advice}`);
  }
  const body = providerOptions === undefined ? undefined : await readProviderOptions(providerOptions, signal);
  const first = lazyModel(flags, signal, { body });
  const alone = { model: first.load, preload: first.preload, dispose: first.dispose };
  if (!escalate) return alone;

  // CAPE_API_KEY belongs to the first model's server, if there is one, and must not go to another.
  const isTaken = [model, beganWith].map(originOf).some((origin) => origin && origin !== originOf(escalate));
  const apiKey = process.env.CAPE_ESCALATE_API_KEY ?? (isTaken ? undefined : process.env.CAPE_API_KEY);
  const second = lazyModel({ ...flags, model: escalate, exitGate: undefined }, signal, { apiKey, body });
  return { ...alone, escalate: second.load, dispose: () => first.dispose().finally(second.dispose) };
}

/** Where a model is served, if it is. */
export function originOf(model: string | undefined): string | undefined {
  if (!model || !isUrl(model)) return undefined;
  if (URL.canParse(model)) return new URL(model).origin;
  throw new UsageError("bad-url", "A model's URL cannot be read. Write it as in http://localhost:8080/v1#name.");
}

async function readProviderOptions(given: string, signal: AbortSignal | undefined): Promise<Record<string, unknown>> {
  const isInline = /^\s*[{[]/.test(given);
  const text = isInline ? given : await readText("--provider-options", given, MAX_OPTIONS_BYTES, signal);
  const wrong = (cause: string): UsageError =>
    new UsageError("usage", `--provider-options ${cause}. Give an object, such as '{"top_k": 20}', or a file of one.`);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw wrong(`is not JSON (${(error as Error).message})`);
  }
  if (typeof value !== "object" || value === null || Array.isArray(value)) throw wrong("is not an object");
  return value as Record<string, unknown>;
}
