import { lstatSync, type Stats } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { errno, WorkspaceError } from "./errors.js";
import { listPaths } from "./listing.js";
import { isReserved, realRoot } from "./paths.js";
import { type FileEntry, type Revision, revisionOf } from "./revision.js";
import { hashFile, hashLargeFile, modeOf } from "./versions.js";

/** What a snapshot may leave unread. */
export interface SnapshotOptions {
  /** Files to leave out, unread. */
  hidden?: ((path: string) => boolean) | undefined;
  /** An earlier snapshot of this tree. Files that have not been touched since are not read again. */
  previous?: Pick<Revision, "files"> | undefined;
  signal?: AbortSignal | undefined;
}

const BUSY_MS = 50;
/** About what can be hashed in that time. */
const BUSY_BYTES = 32 << 20;
const OUT_OF_REACH = ["ENOENT", "ENOTDIR", "EACCES", "EPERM", "ELOOP", "ENAMETOOLONG"];

/** The tree as it is now: every file and link that is tracked or not ignored, with or without git. It writes nothing. */
export async function snapshot(root: string, options: SnapshotOptions = {}): Promise<Revision> {
  const { hidden, previous, signal } = options;
  const base = realRoot(root);
  const files = new Map<string, FileEntry>();
  const isFolder = folderTest(base);
  const repositories = new Set([""]);
  for (const prefix of repositories) {
    const names = await listPaths(`${base}/${prefix}`);
    signal?.throwIfAborted();
    let now = Date.now();
    for (const name of names) {
      const path = prefix + name;
      if (isReserved(path) || hidden?.(path) || !isFolder(parentOf(path))) continue;
      try {
        const file = `${base}/${path}`;
        const stats = lstatSync(file);
        const mode = modeOf(stats);
        if (!mode) {
          if (stats.isDirectory()) repositories.add(`${path}/`);
          continue;
        }
        const known = previous?.files.get(path);
        const stamp = stampOf(stats, now);
        if (stamp !== undefined && known?.stamp === stamp && known.mode === mode) {
          files.set(path, known);
          continue;
        }
        const hash = stats.size > BUSY_BYTES ? await hashLargeFile(file, signal) : hashFile(file, stats);
        files.set(path, { hash, mode, size: stats.size, stamp });
      } catch (error) {
        signal?.throwIfAborted();
        if (OUT_OF_REACH.includes(errno(error))) continue;
        throw new WorkspaceError("unreadable", `Cannot read ${path} (${errno(error)}). Ignore or repair it.`, path);
      }
      if (Date.now() - now < BUSY_MS) continue;
      await setImmediate();
      signal?.throwIfAborted();
      now = Date.now();
    }
  }
  return revisionOf(files);
}

/**
 * A file changed again within one tick of the file system's clock would keep its times, so a file gets no stamp until
 * that tick is over. Unlike the modification time, the change time cannot be set back by a tool.
 */
function stampOf({ ino, size, mtimeMs, ctimeMs }: Stats, now: number): string | undefined {
  const tickMs = ctimeMs % 1000 === 0 ? 2100 : 50;
  if (now - ctimeMs < tickMs) return undefined;
  return [ino, size, Math.round(mtimeMs), Math.round(ctimeMs)].join(" ");
}

/** git goes on listing a tracked file after its folder has become a link, which may lead anywhere. */
function folderTest(base: string): (path: string) => boolean {
  const known = new Map([["", true]]);
  return function isFolder(path: string): boolean {
    let answer = known.get(path);
    if (answer === undefined) {
      try {
        answer = isFolder(parentOf(path)) && lstatSync(`${base}/${path}`).isDirectory();
      } catch {
        answer = false;
      }
      known.set(path, answer);
    }
    return answer;
  };
}

function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}
