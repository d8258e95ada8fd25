import { join } from "node:path";
import { GitError } from "./errors.js";
import { readGit, records } from "./git.js";
import type { FileMode, FileVersion } from "./versions.js";

const MODES: Record<string, FileMode> = { "100644": "file", "100755": "executable", "120000": "link" };
const SUBMODULE = "160000";
/** How many objects one git process is asked for, which bounds the output that is held at once. */
const BATCH = 2_000;

/** A line of `git ls-tree`. A submodule has no mode, and its object is a commit. */
interface TreeEntry {
  path: string;
  object: string;
  mode: FileMode | undefined;
  isSubmodule: boolean;
}

/** Like `readGit`, for a command that has no good reason to fail. */
export async function requireGit(folder: string, args: readonly string[]): Promise<Buffer> {
  const output = await readGit(folder, args);
  if (output) return output;
  throw new GitError("git-failed", `\`git ${args.join(" ")}\` failed in ${folder}. Run it there to see why.`);
}

/** The commit that a reference names, if there is a repository and it has one. */
export async function commitOf(root: string, ref: string): Promise<string | undefined> {
  // git would take it for an option, and `rev-parse` knows `--end-of-options` only from 2.30 on.
  if (ref.startsWith("-")) return undefined;
  return (await readGit(root, ["rev-parse", "--verify", "--quiet", `${ref}^{commit}`]))?.toString().trim();
}

/** The entries of `git ls-tree -z`. */
export function treeEntries(output: Buffer | undefined): TreeEntry[] {
  return records(output).map((line) => {
    const tab = line.indexOf("\t");
    const [bits = "", , object = ""] = line.slice(0, tab).split(" ");
    return { path: line.slice(tab + 1), object, mode: MODES[bits], isSubmodule: bits === SUBMODULE };
  });
}

/** The bytes of each of these objects that the repository has. */
export async function* readObjects(
  repository: string,
  objects: readonly string[],
): AsyncGenerator<[object: string, bytes: Buffer]> {
  for (let first = 0; first < objects.length; first += BATCH) {
    const input = `${objects.slice(first, first + BATCH).join("\n")}\n`;
    const output = (await readGit(repository, ["cat-file", "--batch"], input)) ?? Buffer.alloc(0);
    for (let at = 0; at < output.length; ) {
      const end = output.indexOf("\n", at);
      const [object = "", , size] = output.toString("latin1", at, end).split(" ");
      at = end + 1;
      if (size === undefined) continue;
      yield [object, output.subarray(at, at + Number(size))];
      at += Number(size) + 1;
    }
  }
}

/** What a commit holds at these root-relative paths, submodules included. A path that it lacks is left out. */
export async function committedVersions(
  root: string,
  commit: string,
  paths: readonly string[],
): Promise<Map<string, FileVersion>> {
  const versions = new Map<string, FileVersion>();
  if (paths.length === 0) return versions;
  const entries = treeEntries(await requireGit(root, ["ls-tree", "-r", "-z", "--end-of-options", commit]));

  const wanted = new Set(paths);
  const files = entries.flatMap(({ path, object, mode }) => (mode && wanted.has(path) ? { path, object, mode } : []));
  const blobs = new Map<string, Buffer>();
  const objects = files.map(({ object }) => object);
  for await (const [object, bytes] of readObjects(root, objects)) blobs.set(object, bytes);
  for (const { path, object, mode } of files) {
    const bytes = blobs.get(object);
    if (!bytes) throw new GitError("git-failed", `git cannot read ${path} of ${commit}. Fetch that commit.`);
    versions.set(path, { mode, bytes });
  }

  for (const { path, object } of entries.filter(({ isSubmodule }) => isSubmodule)) {
    const inner = paths.filter((each) => each.startsWith(`${path}/`)).map((each) => each.slice(path.length + 1));
    for (const [name, version] of await committedVersions(join(root, path), object, inner))
      versions.set(`${path}/${name}`, version);
  }
  return versions;
}
