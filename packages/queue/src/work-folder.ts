import { existsSync, lstatSync, mkdirSync, mkdtempSync, readdirSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isLocked, tryLock } from "@cape-r/workspace";

const PREFIX = "cape-r-worker-";
const LOCK = "worker";
const CHECKOUTS = "checkouts";

/** The private folder in which one worker makes its checkouts. */
export interface WorkFolder {
  path: string;
  close(): Promise<void>;
}

/** Makes a work folder, and clears away those of workers that were killed. */
export async function openWorkFolder(): Promise<WorkFolder> {
  for (const name of readdirSync(tmpdir())) {
    if (name.startsWith(PREFIX) && isAbandoned(join(tmpdir(), name))) await discard(join(tmpdir(), name));
  }
  const top = mkdtempSync(join(tmpdir(), PREFIX));
  const lock = tryLock(top, LOCK);
  // Made after the lock is held, so that a work folder which is still being opened is not taken for an abandoned one.
  const path = join(top, CHECKOUTS);
  mkdirSync(path);
  return {
    path,
    close() {
      lock?.release();
      return discard(top);
    },
  };
}

/** A folder that cannot be removed is not worth a job's result. */
export function discard(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true, maxRetries: 2 }).catch(() => {});
}

function isAbandoned(top: string): boolean {
  try {
    const stats = lstatSync(top);
    const isOurs = stats.isDirectory() && stats.uid === process.getuid?.();
    return isOurs && existsSync(join(top, CHECKOUTS)) && !isLocked(top, LOCK);
  } catch {
    // Another worker has just cleared it.
    return false;
  }
}
