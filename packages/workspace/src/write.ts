import { accessSync, constants, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pacer } from "./candidate/pace.js";
import { DATA, dataFolder } from "./data-folder.js";
import { explainWriteFailure, WorkspaceError } from "./errors.js";
import { closeJournal, discardJournal, isPlainPath, type Plan, publishPlan, type Step, stagedFile } from "./journal.js";
import { withLock } from "./lock.js";
import { foldersAbove, isResolved, realRoot, statOf } from "./paths.js";
import { place, tidy, treeHolds } from "./placing.js";
import { recoverLocked, settle, WRITE_LOCK } from "./recover.js";
import { stage } from "./staging.js";
import { type FileChange, type FileIdentity, type FileVersion, hashBytes, sameVersion } from "./versions.js";

/** How a write is stopped, traced and tidied up. */
export interface WriteOptions {
  /** Stops the wait for the lock, and the filling of the journal. Once the tree has begun to change, it is too late. */
  signal?: AbortSignal | undefined;
  /** A unique name, by which `redeemTicket` can tell even after a crash whether this write reached the tree. */
  ticket?: string | undefined;
  /** Root-relative folders that stay even if the write empties them. */
  keepFolders?: readonly string[] | undefined;
}

/**
 * Writes all of the changes or none. It throws a `WorkspaceError` with the code `stale` if any file is no longer its
 * `before`, and `read-only` or `disk-full` if one cannot be written.
 */
export async function writeChanges(
  root: string,
  changes: readonly FileChange[],
  options: WriteOptions = {},
): Promise<void> {
  const base = realRoot(root);
  checkPaths(changes);
  const real = changes.filter(({ before, after }) => !sameVersion(before, after));
  if (real.length === 0 && options.ticket === undefined) return;
  const ordered = [...real.filter((change) => !change.after), ...real.filter((change) => change.after)];
  await withLock(base, WRITE_LOCK, () => write(base, ordered, options), options.signal);
}

// Synchronous from the first rename to the last, so that no other code in this process sees half a write.
async function write(root: string, changes: readonly FileChange[], options: WriteOptions): Promise<void> {
  const { ticket, keepFolders = [] } = options;
  const pace = pacer(options.signal);
  recoverLocked(root);
  const steps = changes.map(({ path, before, after }) => ({ path, before: identify(before), after: identify(after) }));
  const deleted = new Set(steps.filter((step) => !step.after).map((step) => step.path));
  const above = new Set(steps.filter((step) => step.after).flatMap((step) => foldersAbove(step.path)));
  let plan: Plan | undefined;
  let at = DATA;
  try {
    for (const step of steps) {
      at = step.path;
      checkTarget(root, step, deleted);
    }
    // Once the files are in place it is too late to find that there is no room for this.
    if (ticket !== undefined) dataFolder(root, "tickets");
    dataFolder(root, "journal");
    for (const [n, change] of keepingPermissions(root, changes).entries()) {
      at = change.path;
      stage(root, n, change);
      await pace();
    }
    const folders = [...above].filter((folder) => !statOf(join(root, folder))?.isDirectory());
    const draft = { steps, folders, keepFolders, ticket };
    publishPlan(root, draft);
    plan = draft;
    for (const [n, step] of steps.entries()) {
      at = step.path;
      // Staging takes time, and editors do not take the lock.
      if (!isResolved(root, at) || !treeHolds(root, at, step.before)) throw stale(at);
      if (step.after) place(stagedFile(root, n, "new"), join(root, at));
      else for (const file of [join(root, at), stagedFile(root, n, "new")]) rmSync(file);
    }
  } catch (error) {
    if (plan) settle(root, plan, false);
    else discardJournal(root);
    throw explainWriteFailure(error, at);
  }
  tidy(root, plan, true);
  closeJournal(root, plan, true);
}

function checkPaths(changes: readonly FileChange[]): void {
  const seen = new Set<string>();
  const files = new Set(changes.filter((change) => change.after).map((change) => change.path));
  for (const { path, after } of changes) {
    const refuse = (why: string): WorkspaceError =>
      new WorkspaceError("bad-path", `Cannot write ${path}: ${why}`, path);
    if (!isPlainPath(path)) throw refuse("it is not a file of the project. Use a path that resolvePath gave.");
    if (seen.has(path)) throw refuse("it is changed twice. Merge the changes with combineChanges.");
    const clash = after && foldersAbove(path).find((folder) => files.has(folder));
    if (clash) throw refuse(`the same write makes ${clash} a file. Rename one of them.`);
    seen.add(path);
  }
}

function checkTarget(root: string, { path, before }: Step, deleted: ReadonlySet<string>): void {
  // Beneath a file or link that this write deletes, there is nothing yet to check.
  if (!before && foldersAbove(path).some((folder) => deleted.has(folder))) return;
  if (!isResolved(root, path)) {
    const message = `Cannot write ${path}: it passes through a link or cannot be reached. Use a path that resolvePath gave.`;
    throw new WorkspaceError("bad-path", message, path);
  }
  if (!treeHolds(root, path, before)) throw stale(path);
  const blocker = foldersAbove(path).find((folder) => statOf(join(root, folder))?.isDirectory() === false);
  const stats = statOf(join(root, path));
  if (blocker || (stats?.isDirectory() && !isEmptiedBy(root, path, deleted))) {
    const obstacle = blocker ? `${blocker} is a file` : "it is a folder";
    throw new WorkspaceError(
      "stale",
      `Cannot create ${path}: ${obstacle}. No file was changed. Choose another path.`,
      path,
    );
  }
  if (!stats?.isFile()) return;
  // A rename would replace a read-only file without complaint, and the superuser may write to any.
  if ((stats.mode & 0o222) === 0) {
    throw new WorkspaceError(
      "read-only",
      `${path} is read-only. No file was changed. Make it writable and try again.`,
      path,
    );
  }
  accessSync(join(root, path), constants.W_OK);
}

function isEmptiedBy(root: string, folder: string, deleted: ReadonlySet<string>): boolean {
  return readdirSync(join(root, folder), { withFileTypes: true }).every((entry) => {
    const path = `${folder}/${entry.name}`;
    return entry.isDirectory() ? isEmptiedBy(root, path, deleted) : deleted.has(path);
  });
}

/** A move arrives as a deletion and a creation with the same bytes, and the file should keep its permissions. */
function keepingPermissions(root: string, changes: readonly FileChange[]): readonly FileChange[] {
  const sources = new Map<string, number | undefined>();
  for (const { path, before, after } of changes) {
    if (before && !after && before.mode !== "link")
      sources.set(hashBytes(before.bytes), statOf(join(root, path))?.mode);
  }
  if (sources.size === 0) return changes;
  return changes.map(({ path, before, after }) => {
    const permissions = after && !before ? (after.permissions ?? sources.get(hashBytes(after.bytes))) : undefined;
    return { path, before, after: after && permissions !== undefined ? { ...after, permissions } : after };
  });
}

function identify(version: FileVersion | null): FileIdentity | null {
  return version && { hash: hashBytes(version.bytes), mode: version.mode };
}

function stale(path: string): WorkspaceError {
  const message = `${path} has changed since it was read, so no file was written. Read it again and redo the change.`;
  return new WorkspaceError("stale", message, path);
}
