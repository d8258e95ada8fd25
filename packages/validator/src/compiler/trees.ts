import { readdirSync, readFileSync, realpathSync, type Stats, statSync } from "node:fs";
import { posix } from "node:path";
import { decodeText } from "@cape-r/syntax";
import type { FileChange } from "@cape-r/workspace";

/** The files that the compiler takes. */
export const SCRIPT = /\.[cm]?[jt]sx?$/;

/** Files by absolute path, in the shape that the compiler's module resolution takes. */
export interface Tree {
  fileExists(path: string): boolean;
  directoryExists(path: string): boolean;
  readFile(path: string): string | undefined;
  realpath(path: string): string;
  /** The names in a folder. */
  entriesOf(folder: string): { files: string[]; directories: string[] };
}

type Disk = Omit<Tree, "entriesOf">;

export interface Trees {
  readonly root: string;
  readonly before: Tree;
  readonly after: Tree;
  readonly changed: readonly string[];
  /** Whether a file is the project's own, and so has a version on each side. Installed packages have one for both. */
  owns(path: string): boolean;
}

/** The tree on disk with `base` laid over it, and with `changes` laid over it. Hidden files are in neither. */
export function treesOf(
  folder: string,
  base: readonly FileChange[],
  changes: readonly FileChange[],
  hidden: (path: string) => boolean,
): Trees {
  const root = realpath(folder);
  const relative = (path: string): string | undefined =>
    path.startsWith(`${root}/`) ? path.slice(root.length + 1) : undefined;
  const disk = diskTree((path) => [relative(path), relative(realpath(path))].some((at) => at && hidden(at)));
  const changed = new Set([...base, ...changes].map(({ path }) => `${root}/${path}`));
  const installed = (path: string): boolean => relative(path)?.split("/").includes("node_modules") ?? true;
  return {
    root,
    before: overlay(disk, root, base),
    after: overlay(disk, root, changes),
    changed: [...changed],
    owns: (path) => changed.has(path) || !installed(path),
  };
}

/** The config in each folder above a file, nearest first, as far as the root. */
export function configsAbove(tree: Tree, root: string, file: string): string[] {
  const folder = posix.dirname(file);
  if (folder.length < root.length || folder === file) return [];
  const config = [`${folder}/tsconfig.json`, `${folder}/jsconfig.json`].find(tree.fileExists);
  return [...(config ? [config] : []), ...configsAbove(tree, root, folder)];
}

function diskTree(hidden: (path: string) => boolean): Disk {
  const fileExists = (path: string): boolean => stat(path)?.isFile() === true && !hidden(path);
  return {
    fileExists,
    directoryExists: (path) => stat(path)?.isDirectory() === true,
    readFile: (path) => (fileExists(path) ? decodeText(readFileSync(path))?.text : undefined),
    realpath,
  };
}

function overlay(disk: Disk, root: string, changes: readonly FileChange[]): Tree {
  const versions = new Map(changes.map(({ path, after }) => [`${root}/${path}`, after]));
  const folders = new Set<string>();
  for (const path of versions.keys()) {
    for (let at = posix.dirname(path); at.length > root.length; at = posix.dirname(at)) folders.add(at);
  }
  /** Undefined for a file that is unchanged, and null for one that is gone. */
  const bytesAt = (path: string): Uint8Array | null | undefined => {
    if (versions.size === 0) return undefined;
    const version = versions.get(versions.has(path) ? path : realpath(path));
    return version && (version.mode === "link" ? null : version.bytes);
  };
  const tree: Tree = {
    fileExists(path) {
      const bytes = bytesAt(path);
      return bytes === undefined ? disk.fileExists(path) : bytes !== null;
    },
    directoryExists: (path) => disk.directoryExists(path) || folders.has(realpath(path)),
    readFile(path) {
      const bytes = bytesAt(path);
      if (bytes === undefined) return disk.readFile(path);
      return bytes === null ? undefined : decodeText(bytes)?.text;
    },
    realpath,
    entriesOf(folder) {
      const laid = [...versions.keys(), ...folders].filter((path) => posix.dirname(path) === posix.resolve(folder));
      const names = [...new Set([...namesIn(folder), ...laid.map((path) => posix.basename(path))])];
      return {
        files: names.filter((name) => tree.fileExists(posix.join(folder, name))),
        directories: names.filter((name) => tree.directoryExists(posix.join(folder, name))),
      };
    },
  };
  return tree;
}

/** Resolves links as far as the path exists, so that a new file in a linked package is found too. */
function realpath(path: string): string {
  try {
    return realpathSync.native(path).replaceAll("\\", "/");
  } catch {
    const parent = posix.dirname(path);
    return parent === path ? path : posix.join(realpath(parent), posix.basename(path));
  }
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

function stat(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}
