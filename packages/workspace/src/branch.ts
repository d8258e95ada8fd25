import { commitOf, requireGit } from "./commits.js";
import { GitError } from "./errors.js";
import { readGit, records } from "./git.js";
import { realRoot } from "./paths.js";
import { snapshot } from "./snapshot.js";
import { uncommittedWork } from "./uncommitted.js";

/** How a tree differs from the commit at which its branch left another. */
export interface BranchWork {
  commit: string;
  /** The files that differ, and that git tracks or that commit has. */
  paths: string[];
  untracked: string[];
}

/** What has changed, committed or not, since the branch that is checked out at `root` left `base`. */
export async function branchWork(
  root: string,
  base: string,
  { signal }: { signal?: AbortSignal | undefined } = {},
): Promise<BranchWork> {
  const top = realRoot(root);
  const commit = await forkPoint(top, base);
  const revision = await snapshot(top, { signal });
  const everything = [...revision.files.keys()].map((path) => ({ path, committed: null }));
  const differing = (await uncommittedWork(top, revision, { commit }))?.files ?? everything;
  const tracked = new Set(records(await requireGit(top, ["ls-files", "-z", "--recurse-submodules"])));
  const work: BranchWork = { commit, paths: [], untracked: [] };
  for (const { path, committed } of differing) work[committed || tracked.has(path) ? "paths" : "untracked"].push(path);
  return work;
}

async function forkPoint(root: string, base: string): Promise<string> {
  const named = await commitOf(root, base);
  const commit = named && (await readGit(root, ["merge-base", named, "HEAD"]))?.toString().trim();
  if (commit) return commit;
  const why = named ? "shares no history with HEAD" : `is not a commit of a git repository at ${root}`;
  const next = "Check the name. In CI, fetch the whole history, as `fetch-depth: 0` does.";
  throw new GitError("no-base", `${JSON.stringify(base)} ${why}. ${next}`);
}
