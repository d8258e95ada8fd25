import { accessSync, constants, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { errno, explainWriteFailure, tolerating, WorkspaceError } from "./errors.js";
import { realRoot, statOf } from "./paths.js";

export const DATA = ".cape-r";

/**
 * The absolute path of `.cape-r/`, or of a folder in it, made if need be. It ignores itself. A link in its place, which
 * a cloned repository could bring, is refused.
 */
export function dataFolder(root: string, name?: string): string {
  const top = join(realRoot(root), DATA);
  const folder = join(top, name ?? "");
  try {
    makeFolder(top);
    const rules = join(top, ".gitignore");
    const stats = statOf(rules);
    if (!stats?.isFile() || stats.size === 0) {
      rmSync(rules, { force: true, recursive: true });
      tolerating(["EEXIST"], () => writeFileSync(rules, "*\n", { flag: "wx" }));
    }
    if (name) makeFolder(folder);
  } catch (error) {
    throw explainDataFailure(error, root);
  }
  return folder;
}

/** Why this user cannot write all of `.cape-r/`, with what to do about it. `undefined` if they can, or there is none. */
export function whyUnwritable(root: string): WorkspaceError | undefined {
  const top = join(realRoot(root), DATA);
  if (!statOf(top)?.isDirectory()) return undefined;
  let path = top;
  try {
    accessSync(top, constants.R_OK | constants.W_OK | constants.X_OK);
    // The ignore file is only ever replaced.
    for (const name of readdirSync(top).filter((each) => each !== ".gitignore")) {
      path = join(top, name);
      tolerating(["ENOENT", "ELOOP"], () => accessSync(path, constants.W_OK));
    }
    return undefined;
  } catch (error) {
    const refuse = (message: string): WorkspaceError => new WorkspaceError("read-only", message, DATA);
    if (errno(error) === "EROFS") return refuse(`${top} is on a read-only disk. Work in a copy that can be written.`);
    const [owner, user] = [statOf(path)?.uid, process.getuid?.()];
    if (user === undefined || owner === user) return refuse(`${path} is read-only. Make it writable and try again.`);
    const cause = `${path} belongs to ${owner === 0 ? "root" : `user ${owner}`}, as after a run under sudo or in a container.`;
    return refuse(`${cause} In ${realRoot(root)}, run \`sudo chown -R ${user} ${DATA}\`, and try again.`);
  }
}

/** Words a failure to write in `.cape-r/`. */
export function explainDataFailure(error: unknown, root: string): unknown {
  const explained = explainWriteFailure(error, DATA);
  return (errno(explained) === "read-only" && whyUnwritable(root)) || explained;
}

function makeFolder(folder: string): void {
  // It holds copies of files that their owner may have kept from other users.
  if (!statOf(folder)) tolerating(["EEXIST"], () => mkdirSync(folder, { mode: 0o700 }));
  if (statOf(folder)?.isDirectory()) return;
  throw new WorkspaceError("bad-data-folder", `${folder} is a link or a file where a folder should be. Remove it.`);
}
