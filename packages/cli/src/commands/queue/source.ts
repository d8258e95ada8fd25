import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { UsageError } from "../../errors.js";
import { note } from "../../terminal.js";

export interface SourceFlags {
  repo: string;
  remote: string;
  commit: string;
}

/** Where a worker is to fetch from, and the commit's full hash. Given those two, it needs no clone. */
export async function sourceOf(flags: SourceFlags): Promise<{ repo: string; commit: string }> {
  const { repo: folder, remote, commit: ref } = flags;
  const { readGit, repositoryPrefix } = await import("@cape-r/workspace");
  const git = async (...args: string[]): Promise<string | undefined> =>
    (await readGit(folder, args))?.toString().trim();
  const refuse = (message: string): never => {
    throw new UsageError("usage", message);
  };
  const place = resolve(folder);
  const isHash = /^(?:[\da-f]{40}|[\da-f]{64})$/i.test(ref);
  const url = await git("config", "--get", `remote.${remote}.url`);

  if ((url !== undefined || !isHash) && (await repositoryPrefix(folder)))
    refuse(`A job runs at the top of its repository, and ${place} is below it. Give --repo the top.`);
  const commit = isHash ? ref : await git("rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`);
  if (commit === undefined) return refuse(`Git finds no commit "${ref}" in ${place}. Check --repo and --commit.`);
  if (url === undefined && !/[:/]/.test(remote) && !existsSync(remote))
    refuse(`${place} has no remote "${remote}". Give --remote a URL or a path that the workers can fetch from.`);
  if (ref === "HEAD" && (await git("status", "--porcelain", "--untracked-files=no")))
    note("The job starts from the last commit. Your uncommitted changes are not part of it.");
  return { repo: url === undefined ? absolute(remote) : absolute(url, folder), commit };
}

/** A URL stays as it is, and a folder is named in full. */
export function absolute(where: string, from = "."): string {
  if (where.startsWith("file:///")) return fileURLToPath(where);
  return /^[^/]*:/.test(where) ? where : resolve(from, where);
}
