import { applyEdit, type Edit } from "@cape-r/edit-ir";
import { type FileChange, type FileVersion, foldersAbove } from "@cape-r/workspace";
import { filesUnder, statIn } from "../tree.js";
import type { Reason } from "../verdict.js";

/** The fourth check: the patch applies, and each new file has a free place in the tree. */
export async function checkPatch(
  root: string,
  edit: Edit,
  files: ReadonlyMap<string, FileVersion>,
  over: readonly FileChange[],
  signal: AbortSignal | undefined,
): Promise<{ changes: FileChange[]; reasons: Reason[] }> {
  const applied = await applyEdit(edit, files, { signal });
  if (!applied.ok) return { changes: [], reasons: applied.reasons.map((reason) => ofFolder(root, reason)) };
  return checkPlaces(root, applied.changes, over);
}

/** The changes, if each new file has a free place in the tree. */
export function checkPlaces(
  root: string,
  changes: FileChange[],
  over: readonly FileChange[],
): { changes: FileChange[]; reasons: Reason[] } {
  const laid = new Map([...over, ...changes].map(({ path, after }) => [path, after !== null]));
  const folders = new Set([...laid].flatMap(([path, exists]) => (exists ? foldersAbove(path) : [])));
  const isFile = (path: string): boolean => laid.get(path) ?? statIn(root, path)?.isDirectory() === false;
  const isTaken = (path: string): boolean => {
    const stats = statIn(root, path);
    if (folders.has(path) || !stats?.isDirectory())
      return folders.has(path) || (!!stats && !stats.isFile() && !stats.isSymbolicLink());
    // A folder gives way only if this work deletes all that is in it.
    let emptied = false;
    for (const file of filesUnder(root, path)) {
      if (isFile(file)) return true;
      emptied = true;
    }
    return !emptied;
  };
  const reasons = changes.flatMap(({ path, before }): Reason[] => {
    if (before) return [];
    const file = foldersAbove(path).find(isFile);
    const clash = file
      ? `${file} is a file, so it cannot hold ${path}`
      : isTaken(path) && `${path} is a folder or a special file`;
    return clash ? [{ code: "exists", message: `${clash}. Choose another path.`, path }] : [];
  });
  return { changes: reasons.length > 0 ? [] : changes, reasons };
}

/** `applyEdit` is given only files, so to it a folder does not exist. */
function ofFolder(root: string, reason: Reason): Reason {
  const { code, path } = reason;
  if (code !== "not-found" || path === undefined || !statIn(root, path)?.isDirectory()) return reason;
  return {
    code,
    path,
    message: `${path} is a folder. Name each file in it that the edit should change, move or delete.`,
  };
}
