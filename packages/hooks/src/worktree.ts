import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";

/** The top of the git checkout that holds a folder. */
export function checkoutOf(folder: string): string | undefined {
  if (existsSync(join(folder, ".git"))) return folder;
  return dirname(folder) === folder ? undefined : checkoutOf(dirname(folder));
}

/**
 * What stands for `home` in the linked worktree that holds `cwd`, if that is another checkout of the same repository.
 * It reads git's files, since a hook runs before each edit and a process would take as long as all the rest.
 */
export function worktreeAt(cwd: string, home: string): string | undefined {
  const own = checkoutOf(home);
  if (!own || !existsSync(cwd)) return undefined;
  // A submodule is a checkout too, so the search goes on above it.
  for (let top = checkoutOf(realpathSync(cwd)); top && top !== own; top = checkoutAbove(top)) {
    const shared = sharedFolderOf(top);
    if (shared && shared === (sharedFolderOf(own) ?? gitFolderOf(own))) return join(top, relative(own, home));
  }
  return undefined;
}

function checkoutAbove(top: string): string | undefined {
  return dirname(top) === top ? undefined : checkoutOf(dirname(top));
}

function gitFolderOf(top: string): string | undefined {
  const entry = join(top, ".git");
  const named = statSync(entry).isFile() ? /^gitdir: (.*)/.exec(readFileSync(entry, "utf8"))?.[1] : entry;
  return named && existsSync(resolve(top, named)) ? realpathSync(resolve(top, named)) : undefined;
}

/** The repository's own git folder, which only a linked worktree has to name. */
function sharedFolderOf(top: string): string | undefined {
  const folder = gitFolderOf(top);
  if (!folder || !existsSync(join(folder, "commondir"))) return undefined;
  return realpathSync(resolve(folder, readFileSync(join(folder, "commondir"), "utf8").trim()));
}
