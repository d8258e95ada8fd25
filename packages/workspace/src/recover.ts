import { mkdtempSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { dataFolder, explainDataFailure } from "./data-folder.js";
import { errno, WorkspaceError } from "./errors.js";
import { closeJournal, discardJournal, journalFolder, type Plan, readPlan, type Step, stagedFile } from "./journal.js";
import { withLock } from "./lock.js";
import { isResolved, realRoot, statOf } from "./paths.js";
import { duplicate, holds, landingFile, place, tidy, treeHolds } from "./placing.js";

/** What was done about a write that had been cut short. */
export interface Recovery {
  outcome: "rolled-back" | "completed";
  /** Every file of that write. */
  paths: string[];
  /** Those that someone changed in the meantime. They were left alone. */
  kept: string[];
  /** The root-relative folder with the versions that the kept files had before the write. */
  savedIn?: string;
}

export const WRITE_LOCK = "write";

/** After a crash, leaves all files of the interrupted write old or all new. With nothing to do, it writes nothing. */
export async function recover(
  root: string,
  options: { signal?: AbortSignal | undefined } = {},
): Promise<Recovery | undefined> {
  const base = realRoot(root);
  try {
    if (!statOf(journalFolder(base))) return undefined;
  } catch (error) {
    throw explainDataFailure(error, base);
  }
  return withLock(base, WRITE_LOCK, () => recoverLocked(base), options.signal);
}

export function recoverLocked(root: string): Recovery | undefined {
  const plan = readPlan(root);
  if (plan) return settle(root, plan, shouldComplete(root, plan));
  discardJournal(root);
  return undefined;
}

/**
 * Going back is the rule. The write is completed instead when nothing of it is left to do, or when the user has built
 * on a file that was already new, since going back would leave that file new among old ones.
 */
function shouldComplete(root: string, plan: Plan): boolean {
  let builtOn = false;
  let remaining = false;
  for (const [n, { path, before, after }] of plan.steps.entries()) {
    if (treeHolds(root, path, after)) continue;
    const waiting = statOf(stagedFile(root, n, "new")) !== undefined;
    // Untouched and waiting, or changed and no longer waiting: any other state rules out going on.
    if (treeHolds(root, path, before) !== waiting) return false;
    if (waiting) remaining = true;
    else builtOn = true;
  }
  return builtOn || !remaining;
}

/** Takes every file of a plan to one side. Each step looks before it acts, so this can itself be cut short and rerun. */
export function settle(root: string, plan: Plan, forward: boolean): Recovery {
  const steps = [...plan.steps.entries()];
  const kept: [number, Step][] = [];
  try {
    for (const [n, step] of forward ? steps : steps.reverse()) if (!move(root, n, step, forward)) kept.push([n, step]);
    const savedIn = saveOriginals(root, kept);
    tidy(root, plan, forward);
    closeJournal(root, plan, forward);
    const paths = plan.steps.map((step) => step.path);
    const outcome = forward ? "completed" : "rolled-back";
    return { outcome, paths, kept: kept.map(([, step]) => step.path), ...(savedIn && { savedIn }) };
  } catch (error) {
    if (error instanceof WorkspaceError) throw error;
    throw new WorkspaceError(
      "write-failed",
      `An interrupted write could not be put right: ${(error as Error).message}. ` +
        `Nothing is lost, since ${journalFolder(root)} has the files. Remove the cause and run the command again.`,
    );
  }
}

/** Moves one file to one side, unless it is no longer as the write left it. */
function move(root: string, n: number, { path, before, after }: Step, forward: boolean): boolean {
  const [from, to] = forward ? [before, after] : [after, before];
  if (!isResolved(root, path)) return to === null;
  const file = join(root, path);
  if (statOf(landingFile(file))) rmSync(landingFile(file));
  if (holds(file, to)) return true;
  if (!holds(file, from)) return false;
  const staged = stagedFile(root, n, forward ? "new" : "old");
  if (to === null) {
    rmSync(file);
    return true;
  }
  if (!holds(staged, to)) return false;
  try {
    place(staged, file);
    return true;
  } catch (error) {
    // The user has put a folder where the file was, or a file where its folder was.
    if (["ENOTEMPTY", "EEXIST", "ENOTDIR"].includes(errno(error))) return false;
    throw error;
  }
}

function saveOriginals(root: string, kept: readonly [number, Step][]): string | undefined {
  const originals = kept.filter(([n, { before }]) => before && holds(stagedFile(root, n, "old"), before));
  if (originals.length === 0) return undefined;
  const folder = mkdtempSync(join(dataFolder(root, "saved"), "write-"));
  for (const [n, { path }] of originals) {
    duplicate(stagedFile(root, n, "old"), join(folder, `${n}-${path.slice(path.lastIndexOf("/") + 1).slice(-60)}`));
  }
  return relative(root, folder);
}
