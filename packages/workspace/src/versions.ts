import { createHash } from "node:crypto";
import { closeSync, createReadStream, openSync, readFileSync, readlinkSync, readSync, type Stats } from "node:fs";
import { join } from "node:path";
import { errno, WorkspaceError } from "./errors.js";
import { statOf } from "./paths.js";

/** What kind of file a version is. */
export type FileMode = "file" | "executable" | "link";

/** One version of a file. A link's bytes are its target. */
export interface FileVersion {
  bytes: Uint8Array;
  mode: FileMode;
  /** The permission bits that it was read with, so that it keeps them when it is moved or brought back. */
  permissions?: number;
}

/** One file going from one version to another. `null` is no file, and `path` is a root-relative POSIX path. */
export interface FileChange {
  path: string;
  before: FileVersion | null;
  after: FileVersion | null;
}

/** A version known by its hash. */
export interface FileIdentity {
  hash: string;
  mode: FileMode;
}

const CHUNK_BYTES = 1 << 20;

/** `sha256:` and the hex digest of some bytes, as an edit's `expectedHash` has it. */
export function hashBytes(bytes: Uint8Array): string {
  return `sha256:${createHash("sha256").update(bytes).digest("hex")}`;
}

/** The mode of a file or link. Folders, pipes, sockets and devices have none. */
export function modeOf(stats: Stats): FileMode | undefined {
  if (stats.isSymbolicLink()) return "link";
  if (!stats.isFile()) return undefined;
  return stats.mode & 0o100 ? "executable" : "file";
}

/** Hashes a file or link of any size in constant memory. */
export function hashFile(file: string, stats: Stats): string {
  if (stats.isSymbolicLink()) return hashBytes(readlinkSync(file, "buffer"));
  if (stats.size <= CHUNK_BYTES) return hashBytes(readFileSync(file));
  const hash = createHash("sha256");
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  const fd = openSync(file, "r");
  try {
    for (let read = readSync(fd, chunk); read > 0; read = readSync(fd, chunk)) hash.update(chunk.subarray(0, read));
  } finally {
    closeSync(fd);
  }
  return `sha256:${hash.digest("hex")}`;
}

/** The same for a file that takes long enough to want a way to stop. */
export async function hashLargeFile(file: string, signal: AbortSignal | undefined): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(file, { highWaterMark: CHUNK_BYTES, signal })) hash.update(chunk);
  return `sha256:${hash.digest("hex")}`;
}

/** The file at a resolved path, or `null` if there is none. A link is not followed, and a folder or pipe is an error. */
export function readVersion(root: string, path: string): FileVersion | null {
  const file = join(root, path);
  try {
    const stats = statOf(file);
    if (!stats) return null;
    const mode = modeOf(stats);
    if (mode === "link") return { bytes: readlinkSync(file, "buffer"), mode };
    if (mode) return { bytes: readFileSync(file), mode, permissions: stats.mode & 0o7777 };
  } catch (error) {
    if (errno(error) === "ENOENT") return null;
    throw new WorkspaceError(
      "unreadable",
      `Cannot read ${path} (${errno(error)}). Check its permissions and size.`,
      path,
    );
  }
  throw new WorkspaceError("not-a-file", `${path} is a folder or a special file. Name an ordinary file.`, path);
}

/** Whether two versions have the same bytes and mode, or are both no file. */
export function sameVersion(a: FileVersion | null, b: FileVersion | null): boolean {
  return a && b ? a.mode === b.mode && Buffer.compare(a.bytes, b.bytes) === 0 : a === b;
}

/** The net effect of one set of changes followed by another, in path order. A file that ends as it began drops out. */
export function combineChanges(earlier: readonly FileChange[], later: readonly FileChange[]): FileChange[] {
  const net = new Map<string, FileChange>();
  for (const change of [...earlier, ...later]) {
    net.set(change.path, { path: change.path, before: (net.get(change.path) ?? change).before, after: change.after });
  }
  const real = [...net.values()].filter(({ before, after }) => !sameVersion(before, after));
  return real.sort((a, b) => (a.path < b.path ? -1 : 1));
}

/** The changes that take these back. */
export function reverseChanges(changes: readonly FileChange[]): FileChange[] {
  return changes.map(({ path, before, after }) => ({ path, before: after, after: before }));
}
