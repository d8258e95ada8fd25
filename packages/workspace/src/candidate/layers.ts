import { createHash, randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import v8 from "node:v8";
import { ifPresent, namesIn, remove, statOf, textOf } from "./paths.js";
import { clockTickMs } from "./stamp.js";
import { cacheFolder, discard, isHeld, storeFolder } from "./store.js";

/** Enough for a few criteria, and for a few versions of the manifests. */
const KEPT_LAYERS = 8;
const KEPT_BYTES = 20 * 2 ** 30;
/** The temporary folder may be small, or be memory. */
const KEPT_SHARE = 1 / 4;

/**
 * What one run wrote, kept for later candidates to start from. It never changes once it is kept. Its folder has `tree`,
 * `home` and `stores`, for what lies over the root, the home folder and the user's caches.
 */
export interface Layer<Facts> {
  folder: string;
  /** No file in it is as new as this. */
  keptAt: number;
  facts: Facts;
}

/** Names all that bears on what a layer holds. */
export function layerKey(...facts: unknown[]): string {
  return createHash("sha256").update(JSON.stringify(facts)).digest("hex").slice(0, 24);
}

/** How much may be kept, of all trees together. */
export function keptBytes(): number {
  const { blocks, bsize } = fs.statfsSync(storeFolder());
  return Math.min(KEPT_BYTES, blocks * bsize * KEPT_SHARE);
}

/** A tree's layers, as one job uses them. None that it has been given is removed until it calls `release`. */
export class Layers {
  readonly #token = `held-${process.pid}-${randomUUID()}`;
  readonly #held = new Set<string>();

  constructor(private readonly root: string) {}

  /** The layers kept under a key, newest first. One that cannot be read is left out. */
  find<Facts>(key: string): Layer<Facts>[] {
    const layers = this.#foldersOf(key).flatMap((folder) => {
      try {
        this.#hold(folder);
        // Whoever removes a layer marks it first and looks for holders next, so one of the two sees the other.
        if (statOf(path.join(folder, "retired"))) return [];
        return { ...(v8.deserialize(fs.readFileSync(path.join(folder, "facts"))) as Layer<Facts>), folder };
      } catch {
        return [];
      }
    });
    // After the clock is set back, an edit could look older than what was built.
    return layers.filter(({ keptAt }) => keptAt <= Date.now()).sort((a, b) => b.keptAt - a.keptAt);
  }

  /** Keeps a folder, which is moved, as a layer. With `replaces`, the key's older layers go. */
  async keep<Facts>(key: string, draft: string, facts: Facts, { bytes, replaces }: Keeping): Promise<Layer<Facts>> {
    await sleep(clockTickMs(fs.lstatSync(draft)));
    const keptAt = Date.now();
    const older = replaces ? this.#foldersOf(key) : [];
    const folder = path.join(cacheFolder(this.root), `layer-${key}-${randomUUID().slice(0, 8)}`);
    fs.writeFileSync(path.join(draft, "facts"), v8.serialize({ keptAt, facts }));
    fs.writeFileSync(path.join(draft, "bytes"), String(bytes));
    fs.writeFileSync(path.join(draft, this.#token), "");
    fs.renameSync(draft, folder);
    this.#held.add(folder);
    for (const old of older) {
      remove(path.join(old, this.#token));
      retire(old);
    }
    prune(folder);
    return { folder, keptAt, facts };
  }

  release(): void {
    for (const folder of this.#held) remove(path.join(folder, this.#token));
  }

  #hold(folder: string): void {
    fs.writeFileSync(path.join(folder, this.#token), "");
    this.#held.add(folder);
  }

  #foldersOf(key: string): string[] {
    return foldersIn(cacheFolder(this.root), `layer-${key}-`);
  }
}

interface Keeping {
  bytes: number;
  replaces: boolean;
}

function foldersIn(folder: string, prefix: string): string[] {
  return namesIn(folder).flatMap((name) => (name.startsWith(prefix) ? path.join(folder, name) : []));
}

/** Removes a layer, or if it is in use, leaves it marked for a later prune. */
function retire(folder: string): void {
  ifPresent(() => fs.writeFileSync(path.join(folder, "retired"), ""));
  if (!isHeld(folder)) discard(folder);
}

/** Removes the layers that were used least lately, until the rest fit. Taking a hold dates a layer's folder. */
function prune(newest: string): void {
  const layers = foldersIn(storeFolder(), "tree-")
    .flatMap((tree) => foldersIn(tree, "layer-"))
    .map((folder) => ({ folder, usedAt: folder === newest ? Number.MAX_VALUE : (statOf(folder)?.mtimeMs ?? 0) }))
    .sort((a, b) => b.usedAt - a.usedAt);
  const counts = new Map<string, number>();
  let room = keptBytes();
  for (const { folder } of layers) {
    const bytes = Number(textOf(path.join(folder, "bytes")) ?? 0);
    const count = counts.get(path.dirname(folder)) ?? 0;
    const isWanted = count < KEPT_LAYERS && bytes <= room && !statOf(path.join(folder, "retired"));
    if (isWanted || folder === newest) {
      counts.set(path.dirname(folder), count + 1);
      room -= bytes;
    } else retire(folder);
  }
}
