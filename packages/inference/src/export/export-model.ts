import { mkdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { type Checkpoint, elementCount } from "../checkpoint/checkpoint.js";
import { damaged, explainFileError, InferenceError } from "../errors.js";
import { exclusively } from "../lock.js";
import type { Watch } from "../progress.js";
import { availableMemory, wholeMemory } from "../resources.js";
import type { Provider } from "../runtime/provider.js";
import { locate } from "../source.js";
import { cacheFolder } from "./cache-folder.js";
import { digestOf } from "./digest.js";
import { FORMAT_VERSION, type Manifest, readManifest } from "./manifest.js";
import { memoryFor, memoryOf, withoutTwins } from "./memory.js";
import { type Plan, planExport } from "./plan.js";
import { PRECISIONS, type Precision } from "./storage.js";
import { writeExport } from "./write-export.js";
import { dataBytes } from "./write-parts.js";

/** Which model to export, and how. */
export interface ExportOptions extends Watch {
  /** A hub name, a folder or a `.gguf` file. By default `CAPE_MODEL`, or else {@link DEFAULT_MODEL}. */
  model?: string;
  /** By default the first that fits of int7, int4 and `compact`. A model of under 500 million weights, which int4 damages, gets int8. */
  precision?: Precision;
}

/** An exported model. */
export interface ModelInfo {
  name: string;
  /** Where its graphs and manifest are. It can be given as `model`, on this machine or another. */
  folder: string;
  /** Of the files that it was exported from. */
  digest: string;
  architecture: string;
  precision: Precision;
  layers: number;
  /** The most tokens that a prompt and its reply can hold together. */
  context: number;
  bytes: number;
  /** The least that a process needs to load it, before its prefix cache. */
  memoryBytes?: number;
}

export interface Export {
  folder: string;
  manifest: Manifest;
}

const SMALL_MODEL_WEIGHTS = 500e6;
/**
 * What an export takes once loaded, and how much of a machine it may: the checks and the user need the rest. Leaving
 * int7 costs mostly speed, but leaving int4 costs accuracy, and so that may take more.
 */
const NEEDS = { int7: { bytesPerWeight: 1, memoryShare: 0.65 }, int4: { bytesPerWeight: 0.9, memoryShare: 0.8 } };

/** Exports a model as an embedding, 16 groups and a head, in the user's cache. One that is already there is reused. */
export async function exportModel(options: ExportOptions = {}): Promise<ModelInfo> {
  return infoOf(await ensureExport(options));
}

export function infoOf({ folder, manifest }: Export): ModelInfo {
  const { name, digest, architecture, precision, layers, context, files } = manifest;
  const bytes = Object.values(files).reduce((sum, size) => sum + size, 0);
  const memoryBytes = Math.ceil(memoryOf(withoutTwins(manifest)));
  return { name, folder, digest, architecture, precision, layers, context, bytes, memoryBytes };
}

/** What an export is wanted for. */
interface Use {
  provider?: Provider;
  /** Is told how large the graphs that must be loaded will be, and may refuse before minutes are spent. */
  beforeWriting?(bytes: number): void;
}

export async function ensureExport(
  options: ExportOptions,
  { provider = (process.env.CAPE_PROVIDER || "cpu") as Provider, beforeWriting }: Use = {},
): Promise<Export> {
  let { precision } = options;
  if (precision !== undefined && !PRECISIONS.includes(precision)) {
    throw new InferenceError("invalid-option", `"${precision}" is not a precision. Use ${PRECISIONS.join(", ")}.`);
  }
  const planOf = (checkpoint: Checkpoint): Plan => {
    const plan = planExport(checkpoint, precision ?? defaultPrecision(checkpoint, provider));
    beforeWriting?.(dataBytes([...plan.groups, plan.head]));
    return plan;
  };
  try {
    const source = await locate(options.model, { ...options, vet: planOf });
    if (source.kind === "export") return await openExport(source.folder, precision);

    // The default's folder is for the CPU.
    if (provider !== "cpu") precision ??= defaultPrecision(await source.open(), provider);
    const digest = await digestOf(source.files, join(cacheFolder(), "digests"), options);
    const cached = await findCached(digest, precision);
    if (cached) return cached;

    const checkpoint = await source.open();
    const plan = planOf(checkpoint);
    // The default goes by the machine's memory, so its folder may hold what was the default before.
    const usual = (await readCached(folderFor(digest, "default")))?.precision ?? defaultPrecision(checkpoint);
    const folder = folderFor(digest, precision && precision !== usual ? precision : "default");
    await mkdir(dirname(folder), { recursive: true });
    const write = async (): Promise<Manifest> =>
      (await readCached(folder)) ?? writeExport(folder, plan, { name: source.name, digest }, options);
    const manifest = await exclusively(folder, options, write).catch((error) => {
      // A process that was suspended has lost its lock, and the next holder has cleared its files away.
      if (error?.code === "ENOENT") return exclusively(folder, options, write);
      throw error;
    });
    return { folder, manifest };
  } catch (error) {
    // Node's timers and streams reject with an error of their own, and not with the signal's reason.
    options.signal?.throwIfAborted();
    throw explainFileError(error);
  }
}

async function openExport(folder: string, precision?: Precision): Promise<Export> {
  const manifest = await readManifest(folder);
  if (!manifest) throw damaged(folder, "has no manifest");
  if (precision && precision !== manifest.precision) {
    const message = `${folder} is already exported at ${manifest.precision}. For ${precision}, name its source instead.`;
    throw new InferenceError("invalid-option", message);
  }
  return { folder, manifest };
}

/** The model's default precision has a folder of its own name, so that it is found without opening the source. */
function folderFor(digest: string, name: Precision | "default", version = FORMAT_VERSION): string {
  return join(cacheFolder(), "models", `${digest.slice(7, 27)}-${name}-v${version}`);
}

async function findCached(digest: string, precision?: Precision): Promise<Export | undefined> {
  // An export of an earlier version goes on being used, with its calibration, until there is a newer one.
  const names = precision ? ([precision, "default"] as const) : (["default"] as const);
  for (const folder of [FORMAT_VERSION, 3, 2, 1].flatMap((version) =>
    names.map((name) => folderFor(digest, name, version)),
  )) {
    const manifest = await readCached(folder);
    if (manifest && manifest.precision === (precision ?? manifest.precision)) return { folder, manifest };
  }
  return undefined;
}

/** In the cache, a damaged export is simply made again. */
async function readCached(folder: string): Promise<Manifest | undefined> {
  try {
    return await readManifest(folder);
  } catch (error) {
    if (error instanceof InferenceError && error.code === "damaged-model") return undefined;
    throw error;
  }
}

/** Never `dual`: a mission has too few narrow passes to repay the loading of a second copy. */
export function defaultPrecision(
  { tensors }: Checkpoint,
  provider: Provider = "cpu",
  { whole, available } = { whole: wholeMemory(), available: availableMemory() },
): Precision {
  const weights = [...tensors.values()].reduce((sum, { shape }) => sum + elementCount(shape), 0);
  if (weights < SMALL_MODEL_WEIGHTS) return "int8";
  const fits = ({ bytesPerWeight, memoryShare }: typeof NEEDS.int4): boolean =>
    weights * bytesPerWeight <= whole * memoryShare;
  // The integer product has been measured only on x64, and no GPU provider has it.
  const hasProduct = process.arch === "x64" && provider === "cpu";
  if (hasProduct && fits(NEEDS.int7) && memoryFor(weights * NEEDS.int7.bytesPerWeight) <= available) return "int7";
  return fits(NEEDS.int4) ? "int4" : "compact";
}
