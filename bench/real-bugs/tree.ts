import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type Files, writeFiles } from "../repair/case.js";
import { unpack } from "../repair/releases.js";
import { linkDependencies } from "./dependencies.js";
import type { Package } from "./packages.js";

/** A release's number, and its archive's digest. */
export interface Pinned {
  version: string;
  sha256: string;
}

/** Lines `[from, to)`, counted from 0. */
export type Range = [from: number, to: number];

/** Some lines of a file in the newer release, and those of the older that take their place. */
export interface Hunk {
  path: string;
  declaration?: string;
  newer: Range;
  older: Range;
}

// Python's metadata is among them because it often repeats the changelog.
const HISTORY =
  /(^|\/)((change(s|log)|history|news|release[-_]?notes|whats-?new)(\.(md|rst|txt|markdown|d))?|PKG-INFO|[^/]*\.egg-info|\.git)$/i;

export const pathsIn = (root: string): string[] => readdirSync(root, { recursive: true, encoding: "utf8" }).sort();

/** A file's text. A missing file is an empty one, here and in `writeSources`. */
export const sourceIn = (root: string, path: string): string =>
  existsSync(join(root, path)) ? readFileSync(join(root, path), "utf8") : "";

export const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

export function writeSources(root: string, files: Files): void {
  writeFiles(root, files);
  for (const [path, text] of Object.entries(files)) if (text === "") rmSync(join(root, path));
}

/** Unpacks a release, less all that tells what changed in it. */
export function unpackSources(source: Package, release: Pinned, root: string): void {
  unpack({ ...source, ...release }, root);
  for (const path of pathsIn(root)) {
    if (HISTORY.test(path) || source.compiled?.test(path)) rmSync(join(root, path), { recursive: true, force: true });
  }
}

/** Lets an unpacked release run its tests. Returns the folders outside it that they read. */
export function equip({ added = {}, dependencies }: Package, root: string): string[] {
  writeFiles(root, added);
  return dependencies ? [linkDependencies(dependencies, root)] : [];
}

/** The files that `hunks` touch, as they are in a tree. */
export const touchedIn = (root: string, hunks: Hunk[]): Files =>
  Object.fromEntries(hunks.map(({ path }) => [path, sourceIn(root, path)]));

/** The newer files with the hunks put back. A file's hunks must be in the order of its lines. */
export function revert(hunks: Hunk[], older: Files, newer: Files): Files {
  const files = { ...newer };
  for (const { path, newer: replaced, older: restored } of [...hunks].reverse()) {
    const lines = linesOf(files[path] ?? "");
    const middle = linesOf(older[path] ?? "").slice(...restored);
    files[path] = [...lines.slice(0, replaced[0]), ...middle, ...lines.slice(replaced[1])].join("");
  }
  return files;
}
