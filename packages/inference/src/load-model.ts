import { randomBytes } from "node:crypto";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { type Gate, marginGate } from "@cape-r/depth-router";
import { z } from "zod";
import { bridgeFile, readCalibration } from "./calibration/calibration-file.js";
import { Caller } from "./caller.js";
import { elementCount } from "./checkpoint/checkpoint.js";
import { InferenceError } from "./errors.js";
import { Exits } from "./exits.js";
import { cacheFolder } from "./export/cache-folder.js";
import { type ExportOptions, ensureExport } from "./export/export-model.js";
import { type Manifest, masksPast } from "./export/manifest.js";
import { memoryFor, memoryOf, withoutTwins } from "./export/memory.js";
import { countParameters } from "./export/parameters.js";
import { gateSchema, judgeOf } from "./judge.js";
import { type LoadedModel, OnnxModel } from "./local-model.js";
import { type OwnExit, ownExitsSchema, useOwnExits } from "./own-exits.js";
import { checkOptions } from "./requests.js";
import { availableMemory, requireMemory } from "./resources.js";
import { PROVIDERS, type Provider } from "./runtime/provider.js";
import { Runtime } from "./runtime/runtime.js";
import { loadOnnxRuntime } from "./runtime/session.js";
import type { Setup } from "./runtime/worker.js";
import { Tokenizer } from "./text/tokenizer.js";

/** Which model to load, and how to run it. */
export interface LoadOptions extends ExportOptions {
  /** By default one for each core. */
  threads?: number;
  /** By default `CAPE_PROVIDER`, or else `cpu`. */
  provider?: Provider;
  /** Decides which tokens and choices exit early, once it is certified. A string is an ONNX file. By default `marginGate`. */
  gate?: Gate | string;
  /** Heads and bridges of your own, by the group that they follow. */
  exits?: Record<number, OwnExit>;
  /** The prefix cache. With a folder it also serves later processes. */
  cache?: {
    /** By default room for 11,000 tokens if that takes at most half of the memory left, and at least 800 MB. */
    maxBytes?: number;
    folder?: string;
    /** By default 256 MB. */
    maxDiskBytes?: number;
  };
}

/** With room for fewer tokens, long missions read their prompts again. For the default model the two are about equal. */
const CACHE = { tokens: 11_000, leastBytes: 800e6, memoryShare: 0.5 };
const DISK_CACHE_BYTES = 256e6;

const bytes = z.number().nonnegative();
const schema = z
  .strictObject({
    model: z.string(),
    precision: z.string(),
    threads: z.int().positive().max(1024),
    provider: z.enum(PROVIDERS),
    gate: gateSchema,
    exits: ownExitsSchema,
    cache: z.strictObject({ maxBytes: bytes, folder: z.string(), maxDiskBytes: bytes }).partial(),
    onProgress: z.function(),
    signal: z.instanceof(AbortSignal),
  })
  .partial();

/** Loads a model, downloading and exporting it first if this is its first use. */
export async function loadModel(options: LoadOptions = {}): Promise<LoadedModel> {
  const { threads, signal, provider = (process.env.CAPE_PROVIDER || undefined) as Provider | undefined } = options;
  checkOptions("loadModel", { ...options, provider }, schema);
  const { gate = marginGate } = options;
  // ONNX Runtime reports telemetry unless this is set before it loads. A worker's own variables never reach it.
  process.env.ORT_DISABLE_TELEMETRY ??= "1";
  // Only the worker runs it, but a system that cannot should hear so before the download.
  await loadOnnxRuntime();
  const beforeWriting = (weights: number): void => requireMemory(memoryFor(weights), "This model");
  const exported = await ensureExport(options, { provider, beforeWriting });
  const { folder } = exported;
  const manifest = asRun(exported.manifest, provider);
  if (provider === "webgpu" && !masksPast(manifest)) {
    const advice = "Remove it and export the model again, or use the cpu provider.";
    throw new InferenceError("provider-missing", `${folder} is an export of format 1, which crashes WebGPU. ${advice}`);
  }
  requireMemory(memoryOf(manifest), "This model");
  options.onProgress?.({ step: "load", name: manifest.name });

  const setup = { folder, manifest, session: { threads, provider }, cache: await cacheSetup(manifest, options.cache) };
  const runtime = new Runtime();
  try {
    const [, tokenizer] = await Promise.all([runtime.load(setup, signal), Tokenizer.load(folder)]);
    const own = await useOwnExits(runtime, options.exits ?? {}, manifest.hidden, signal);
    const exits = new Exits(manifest, await judgeOf(gate, runtime, manifest.hidden), own);
    const caller = new Caller(manifest, runtime, tokenizer, exits);
    const calibration = await readCalibration(exported);
    if (calibration && (await runtime.useBridges(bridgeFile(exported), calibration.bridges.digest))) {
      exits.calibration = calibration;
    }
    return new OnnxModel({ exported, runtime, tokenizer, caller, exits }, await countParameters(exported));
  } catch (error) {
    await runtime.dispose();
    throw error;
  }
}

/** A dual export's wide graphs are left out where they do not fit, or would not run on the CPU. */
function asRun(manifest: Manifest, provider: Provider = "cpu"): Manifest {
  return provider === "cpu" && memoryOf(manifest) <= availableMemory() ? manifest : withoutTwins(manifest);
}

function cacheBytes(manifest: Manifest): number {
  const rows = manifest.groups.flatMap(({ state }) => state).filter(({ kind }) => kind === "rows");
  const perToken = rows.reduce((sum, { shape }) => sum + elementCount(shape), 0) * Float32Array.BYTES_PER_ELEMENT;
  const left = availableMemory() - memoryOf(manifest);
  return Math.floor(Math.max(CACHE.leastBytes, Math.min(CACHE.tokens * perToken, left * CACHE.memoryShare)));
}

async function cacheSetup(manifest: Manifest, options: LoadOptions["cache"] = {}): Promise<Setup["cache"]> {
  const { maxBytes = cacheBytes(manifest), maxDiskBytes = DISK_CACHE_BYTES, folder } = options;
  const model = [manifest.digest, manifest.precision, manifest.formatVersion].join(" ");
  if (!folder) return { model, maxBytes };
  return { model, maxBytes, disk: { folder: resolve(folder), maxBytes: maxDiskBytes, secret: await userSecret() } };
}

/** Cached state steers the model, and its folder may have come with a repository. Only this user's own is trusted. */
async function userSecret(): Promise<string> {
  const file = join(cacheFolder(), "secret");
  const fresh = randomBytes(32).toString("hex");
  await mkdir(cacheFolder(), { recursive: true })
    .then(() => writeFile(file, fresh, { flag: "wx", mode: 0o600 }))
    .catch(() => {});
  return (await readFile(file, "utf8").catch(() => "")) || fresh;
}
