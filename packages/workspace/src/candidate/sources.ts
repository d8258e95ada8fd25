import path from "node:path";
import type { FileEntry } from "../revision.js";
import { snapshot } from "../snapshot.js";
import { type FileChange, hashBytes, readVersion } from "../versions.js";
import { keepMemo, loadMemo } from "./memo.js";
import { statOf } from "./paths.js";
import { cacheFolder } from "./store.js";
import type { View } from "./view.js";

const WORTH_SAVING = 64;

/** The hash of each file that is tracked or not ignored. A layer is trusted by these, never by a file's time. */
export type Sources = ReadonlyMap<string, string>;

/** The tree's sources now. */
export async function readSources(view: View, signal: AbortSignal | undefined): Promise<Sources> {
  const file = path.join(cacheFolder(view.root), "sources");
  const memo = loadMemo<{ key: string; files: ReadonlyMap<string, FileEntry> }>(file);
  const known = memo?.key === view.hiddenKey ? memo.files : new Map<string, FileEntry>();
  const hidden = (name: string): boolean => !known.has(name) && view.isHidden(name);
  const { files } = await snapshot(view.root, { hidden, previous: { files: known }, signal });
  const hashed = [...files].filter(([name, entry]) => known.get(name) !== entry).length;
  keepMemo(file, { key: view.hiddenKey, files }, hashed >= WORTH_SAVING);
  return new Map([...files].map(([name, { hash }]) => [name, hash]));
}

export function sourcesAfter(sources: Sources, changes: readonly FileChange[]): Sources {
  const after = new Map(sources);
  for (const change of changes) {
    if (change.after) after.set(change.path, hashBytes(change.after.bytes));
    else after.delete(change.path);
  }
  return after;
}

/** The files that were added, changed or deleted. */
export function differences(before: Sources, after: Sources): string[] {
  const written = [...after.keys()].filter((file) => before.get(file) !== after.get(file));
  return [...written, ...[...before.keys()].filter((file) => !after.has(file))];
}

/** Whether a tool that goes by times could take a file of the tree for one that it had seen by `time`. */
export function predates(root: string, file: string, time: number): boolean {
  return (statOf(path.join(root, file))?.mtimeMs ?? Number.POSITIVE_INFINITY) <= time;
}

/** The changes, and more that lay these files of the tree on top, as they are but dated now. */
export function withLaidAgain(root: string, changes: readonly FileChange[], files: readonly string[]): FileChange[] {
  const changed = new Set(changes.map((change) => change.path));
  const again = files.filter((file) => !changed.has(file) && !statOf(path.join(root, file))?.isDirectory());
  return [...changes, ...again.map((file) => ({ path: file, before: null, after: readVersion(root, file) }))];
}
