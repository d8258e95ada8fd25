import { type Edit, LIMITS, type Op } from "@cape-r/edit-ir";
import { type FileChange, type FileVersion, hashBytes, sameVersion } from "@cape-r/workspace";
import { checkPlaces } from "./checks/patch.js";
import type { Reason } from "./verdict.js";

// An edit that comes as whole versions of files has no patch to apply, but meets every other check.

/** Whether an edit is a list of `FileChange`. No format that `readEdit` knows holds bytes. */
export function isChanges(input: unknown): input is readonly FileChange[] {
  const isVersion = (version: FileVersion | null | undefined): boolean =>
    version === null || (version?.bytes instanceof Uint8Array && ["file", "executable", "link"].includes(version.mode));
  const isChange = (change: Partial<FileChange> | undefined): boolean =>
    typeof change?.path === "string" && isVersion(change.before) && isVersion(change.after);
  return Array.isArray(input) && input.length > 0 && input.every(isChange);
}

/** An edit that names the same paths in the same order. Like a change, a deletion acts on a link and not its target. */
export function outlineOf(changes: readonly FileChange[]): { ok: true; edit: Edit } | { ok: false; reasons: Reason[] } {
  const bytes = changes.reduce((sum, { after }) => sum + (after?.bytes.length ?? 0), 0);
  if (changes.length <= LIMITS.files && bytes <= LIMITS.fileBytes)
    return { ok: true, edit: { ops: changes.map(({ path }) => ({ op: "delete", path })) } };
  const message = `The changes are over ${LIMITS.files} files or ${LIMITS.fileBytes >> 20} MB. Split them up.`;
  return { ok: false, reasons: [{ code: "too-large", message }] };
}

/** The changes that do something, under the real paths of their outline, if each starts from the version in `files`. */
export function checkChanges(
  root: string,
  given: readonly FileChange[],
  outline: Edit,
  files: ReadonlyMap<string, FileVersion>,
  over: readonly FileChange[],
): { changes: FileChange[]; reasons: Reason[] } {
  const changes = new Map<string, FileChange>();
  const reasons: Reason[] = [];
  for (const [index, { path }] of outline.ops.entries()) {
    const { before: expected, after } = given[index] as FileChange;
    const before = files.get(path) ?? null;
    if (changes.has(path))
      reasons.push({ code: "malformed", message: `${path} has two changes. Combine them into one.`, path });
    else if (!sameVersion(expected, before))
      reasons.push({ code: "stale", message: `${path} is not the version expected. Read it again.`, path });
    changes.set(path, { path, before, after });
  }
  const real = [...changes.values()].filter(({ before, after }) => !sameVersion(before, after));
  return reasons.length > 0 ? { changes: [], reasons } : checkPlaces(root, real, over);
}

/** A new file with the bytes of a deleted one was moved, and so brings its old syntax errors along. */
export function movesAmong(changes: readonly FileChange[]): Edit {
  const deleted = new Map(
    changes.flatMap(({ path, before, after }) => (before && !after ? [[hashBytes(before.bytes), path]] : [])),
  );
  const ops = changes.flatMap(({ path: to, before, after }): Op[] => {
    const path = after && !before ? deleted.get(hashBytes(after.bytes)) : undefined;
    return path === undefined ? [] : [{ op: "move", path, to }];
  });
  return { ops };
}
