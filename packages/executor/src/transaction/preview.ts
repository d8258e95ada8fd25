import { applyEdit, editPaths, readEdit, searchedBy } from "@cape-r/edit-ir";
import type { EditInput } from "@cape-r/validator";
import type { FileChange } from "@cape-r/workspace";
import { MAX_FILE_BYTES, type MissionView, textOf } from "../source/files.js";

/** A file's text before and after an edit. Undefined where there is no such file, or it is not text. */
export interface Rewrite {
  path: string;
  before?: string;
  after?: string;
}

export function rewritesOf(changes: readonly FileChange[]): Rewrite[] {
  return changes.map(({ path, before, after }) => ({
    path,
    before: before ? textOf(before.bytes) : undefined,
    after: after ? textOf(after.bytes) : undefined,
  }));
}

/** What an edit would do to the mission's revision, where that is cheap to tell and is all in the files' text. */
export async function preview(
  mission: MissionView,
  input: EditInput,
): Promise<{ paths: string[]; changes?: FileChange[]; rewrites?: Rewrite[] }> {
  const read = readEdit(input);
  if (!read.ok) return { paths: [] };
  const paths = editPaths(read.edit);
  const isLarge = paths.some((path) => (mission.files().get(path)?.size ?? 0) > MAX_FILE_BYTES);
  if (isLarge || searchedBy(read.edit)) return { paths };

  const files = paths.flatMap((path) => {
    const version = mission.read(path);
    return version ? [[path, version] as const] : [];
  });
  const applied = await applyEdit(read.edit, new Map(files));
  if (!applied.ok) return { paths };
  const { changes } = applied;
  const rewrites = rewritesOf(changes);
  const isMore = changes.some(({ before, after }) => before && after && before.mode !== after.mode);
  const isText = rewrites.every(({ before, after }) => before !== after);
  return isText && !isMore ? { paths, changes, rewrites } : { paths };
}
