import { join } from "node:path";
import { commitOf, readObjects, treeEntries } from "./commits.js";
import { readGit, records } from "./git.js";
import { isReserved, realRoot, statOf } from "./paths.js";
import type { Revision } from "./revision.js";
import { type FileIdentity, type FileMode, hashBytes } from "./versions.js";

/** How a revision differs from git's last commit. */
export interface Uncommitted {
  commit: string;
  /** Each file that differs, with the version that the commit has, or `null` where it has none. */
  files: { path: string; committed: FileIdentity | null }[];
}

/**
 * What a fresh clone lacks of a snapshot that was just taken, or `undefined` where there is no commit to clone.
 * `hidden` should be the snapshot's own. `commit` is the one to compare with, by default `HEAD`.
 */
export async function uncommittedWork(
  root: string,
  revision: Revision,
  options: { hidden?: ((path: string) => boolean) | undefined; commit?: string | undefined } = {},
): Promise<Uncommitted | undefined> {
  const visible = (path: string): boolean => !isReserved(path) && !options.hidden?.(path);
  const base = realRoot(root);
  const commit = await commitOf(base, options.commit ?? "HEAD");
  if (!commit) return undefined;
  const committed = await survey(base, "", commit, revision);
  // A folder that the commit does not have would not be in a clone at all.
  if (committed.paths.size === 0) return undefined;

  const files: Uncommitted["files"] = [];
  for (const path of revision.files.keys()) if (!committed.paths.has(path)) files.push({ path, committed: null });
  const doubtful = committed.doubtful.filter(({ path }) => visible(path));
  const hashes = await hashObjects(doubtful);
  for (const { path, object, mode } of doubtful) {
    const [hash, now] = [hashes.get(object), revision.files.get(path)];
    if (hash && (now?.hash !== hash || now.mode !== mode)) files.push({ path, committed: { hash, mode } });
  }
  return { commit, files: files.sort((a, b) => (a.path < b.path ? -1 : 1)) };
}

interface Committed {
  path: string;
  repository: string;
  object: string;
  mode: FileMode;
}

/** All of a commit's paths, and those of its files that may differ from the revision. */
interface Survey {
  paths: Set<string>;
  doubtful: Committed[];
}

/** Goes through a commit and every submodule of it that is checked out. */
async function survey(
  base: string,
  prefix: string,
  commit: string,
  revision: Revision,
  found: Survey = { paths: new Set(), doubtful: [] },
): Promise<Survey> {
  const repository = join(base, prefix);
  const [tree, suspects] = await Promise.all([
    readGit(repository, ["ls-tree", "-r", "-z", commit]),
    mayDiffer(repository, commit),
  ]);
  for (const { path: name, object, mode, isSubmodule } of treeEntries(tree)) {
    const path = prefix + name;
    found.paths.add(path);
    if (mode && revision.files.get(path)?.mode === mode && !suspects.has(name)) continue;
    if (mode) found.doubtful.push({ path, repository, object, mode });
    if (isSubmodule && statOf(join(base, path, ".git"))) await survey(base, `${path}/`, object, revision, found);
  }
  return found;
}

/** The files that git finds changed since a commit, and those that it has been told not to look at. */
async function mayDiffer(repository: string, commit: string): Promise<Set<string>> {
  // Unlike `git diff`, this never refreshes the index. Counting lines makes it pass over a file that was only touched,
  // whose bytes differ from the commit's wherever a checkout converts line endings.
  const counting = ["diff-index", "-z", "--numstat", "--relative", "--ignore-submodules", commit, "--"];
  const [changed, tagged] = await Promise.all([
    readGit(repository, counting),
    readGit(repository, ["ls-files", "-z", "-v"]),
  ]);
  const unwatched = records(tagged).filter((line) => !line.startsWith("H "));
  return new Set([
    ...records(changed).map((line) => line.replace(/^\S+\t\S+?\t/, "")),
    ...unwatched.map((line) => line.slice(2)),
  ]);
}

/** This package's hashes of git's objects, by object id. */
async function hashObjects(entries: readonly Committed[]): Promise<Map<string, string>> {
  const hashes = new Map<string, string>();
  for (const repository of new Set(entries.map((entry) => entry.repository))) {
    const objects = entries.filter((entry) => entry.repository === repository).map((entry) => entry.object);
    for await (const [object, bytes] of readObjects(repository, objects)) hashes.set(object, hashBytes(bytes));
  }
  return hashes;
}
