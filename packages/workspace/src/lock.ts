import { lutimes, mkdirSync, readdirSync, renameSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { DATA, dataFolder, explainDataFailure } from "./data-folder.js";
import { tolerating, WorkspaceError } from "./errors.js";
import { ownerName, ownerState } from "./owner.js";
import { statOf } from "./paths.js";

// A lock is a folder that holds one file, named after its owner. It is taken by renaming a prepared folder into
// place, which fails unless the place is free or empty. A dead owner is evicted by removing the file with its name,
// so of two processes that both saw it dead, the slower cannot evict the faster.

/** A lock that this process holds. */
export interface Lock {
  release(): void;
}

const HEARTBEAT_MS = 2_000;
const SILENCE_MS = 30_000;
const PATIENCE_MS = 60_000;
const TAKEN = ["ENOTEMPTY", "EEXIST", "EPERM"];

/** Takes the tree's lock of this name, unless a live process has it. */
export function tryLock(root: string, name: string): Lock | undefined {
  const locks = dataFolder(root, "locks");
  const lock = join(locks, encodeName(name));
  const owner = ownerName();
  const prepared = join(locks, `.${owner}`);
  try {
    if (!evict(lock)) return undefined;
    for (const left of readdirSync(locks)) {
      if (left.startsWith(".") && !isAlive(left.slice(1), join(locks, left))) remove(join(locks, left));
    }
    mkdirSync(prepared);
    writeFileSync(join(prepared, owner), "");
    tolerating(TAKEN, () => renameSync(prepared, lock));
    if (statOf(prepared)) return undefined;
  } catch (error) {
    throw explainDataFailure(error, root);
  } finally {
    // A failure here would hide the one above, which has the same cause.
    tolerating(["EACCES", "EROFS"], () => remove(prepared));
  }
  const beat = (): void => lutimes(join(lock, owner), new Date(), new Date(), () => {});
  const heartbeat = setInterval(beat, HEARTBEAT_MS).unref();
  return {
    release(): void {
      clearInterval(heartbeat);
      remove(join(lock, owner));
      tolerating([...TAKEN, "ENOENT"], () => rmdirSync(lock));
    },
  };
}

/** Whether a live process has the lock of this name. It writes nothing. */
export function isLocked(root: string, name: string): boolean {
  const lock = join(root, DATA, "locks", encodeName(name));
  return ownersOf(lock).some((owner) => isAlive(owner, join(lock, owner)));
}

/** Does some work while holding the tree's lock of this name, waiting up to a minute for it. */
export async function withLock<T>(
  root: string,
  name: string,
  work: () => T,
  signal?: AbortSignal,
): Promise<Awaited<T>> {
  const deadline = performance.now() + PATIENCE_MS;
  for (let pause = 2; performance.now() < deadline; pause = Math.min(pause * 2, 100)) {
    signal?.throwIfAborted();
    const lock = tryLock(root, name);
    if (!lock) {
      await setTimeout(pause * (0.5 + Math.random()));
      continue;
    }
    try {
      return await work();
    } finally {
      lock.release();
    }
  }
  const pid = ownersOf(join(root, DATA, "locks", encodeName(name)))[0]?.split("-")[0] ?? "unknown";
  throw new WorkspaceError(
    "locked",
    `Another process (id ${pid}) is still writing to ${root}. Wait for it, or end it.`,
  );
}

/** Clears a lock of dead owners, and says whether it is now free. */
function evict(lock: string): boolean {
  if (statOf(lock)?.isDirectory() === false) remove(lock);
  for (const owner of ownersOf(lock)) {
    if (isAlive(owner, join(lock, owner))) return false;
    remove(join(lock, owner));
  }
  // Windows cannot rename onto an empty folder.
  tolerating([...TAKEN, "ENOENT"], () => rmdirSync(lock));
  return true;
}

function isAlive(owner: string, file: string): boolean {
  const state = ownerState(owner);
  if (state !== "unknown") return state === "alive";
  return Math.abs(Date.now() - (statOf(file)?.mtimeMs ?? 0)) < SILENCE_MS;
}

function ownersOf(lock: string): string[] {
  return tolerating(["ENOENT", "ENOTDIR"], () => readdirSync(lock)) ?? [];
}

function remove(path: string): void {
  rmSync(path, { recursive: true, force: true });
}

/** A caller's name as one harmless file name. */
export function encodeName(name: string): string {
  return name.replace(/[^\w-]/g, (char) => `%${char.charCodeAt(0).toString(16)}`) || "%";
}
