import { type FileIdentity, type FileVersion, hashBytes } from "@cape-r/workspace";
import { altered } from "./mismatch.js";
import type { Receipt } from "./receipt.js";
import { requireCarried } from "./recorded.js";

export type Version = FileIdentity | null;

/** For each path, its version in the base revision, and every version that it has from the commit to the end. */
export function versionsByPath({ uncommitted, changes }: Receipt): Map<string, { base: Version; known: Version[] }> {
  const paths = new Map(uncommitted.map(({ path, before, after }) => [path, { base: after, known: [before, after] }]));
  for (const { path, before, after } of changes) {
    paths.set(path, { base: before, known: [...(paths.get(path)?.known ?? []), before, after] });
  }
  return paths;
}

/** The receipt's own copy of a version. */
export function contentsOf(receipt: Receipt, path: string, version: Version): FileVersion | null {
  if (!version) return null;
  requireCarried(receipt, path, version.hash);
  const bytes = Buffer.from(receipt.contents[version.hash] ?? "", "base64");
  if (hashBytes(bytes) !== version.hash) altered(`its copy of ${path} does not match its hash`, path);
  return { bytes, mode: version.mode };
}

export function isVersion(file: FileVersion | null, version: Version): boolean {
  return file && version ? file.mode === version.mode && hashBytes(file.bytes) === version.hash : file === version;
}
