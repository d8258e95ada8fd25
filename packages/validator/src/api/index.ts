import { interruptible } from "@cape-r/syntax";
import type { FileChange } from "@cape-r/workspace";
import { SCRIPT, treesOf } from "../compiler/trees.js";

export interface ApiRequest {
  readonly root: string;
  /** The root-relative path of a TypeScript or JavaScript module. */
  readonly entry: string;
  readonly changes: readonly FileChange[];
  /** Changes that turn the tree into the version to compare with. By default that is the tree as it is. */
  readonly base?: readonly FileChange[];
  /** Files that the compiler must not read. */
  readonly hidden?: (path: string) => boolean;
}

/**
 * The ways in which `changes`, laid over the tree in memory, stop existing callers of the entry's exports from
 * compiling: one line each, saying what to restore. An entry that cannot be judged gives a line too, never a pass.
 */
export async function apiBreaks(request: ApiRequest): Promise<string[]> {
  const { root, entry, changes, base = [], hidden = () => false } = request;
  if (!SCRIPT.test(entry)) {
    return [`keepsApi reads TypeScript and JavaScript, and ${entry} is neither. Use a run criterion for it.`];
  }
  const trees = treesOf(root, base, changes, hidden);
  const file = trees.before.realpath(`${trees.root}/${entry}`);
  const [existed, exists] = [trees.before.fileExists(file), trees.after.fileExists(file)];
  if (!existed) return exists ? [] : [`${entry} does not exist, or is hidden. Correct keepsApi in the contract.`];
  if (!exists) return [`${entry} is gone. Restore it, if only to re-export from the new place.`];
  const { exportBreaks } = await import("./exports.js");
  return interruptible(() => exportBreaks(trees, file, entry));
}
