import { decodeText } from "@cape-r/syntax";
import { type Edit, type Op, parseEdit } from "../edit.js";
import type { FileChange, FileVersion } from "../files.js";
import { Budget } from "../limits.js";
import { pathsOf } from "../paths.js";
import { type Reason, Refusal, type Refused, reasonOf } from "../reason.js";
import { isFromGit } from "./debris.js";
import { checkNotElided } from "./elided.js";
import { isRelocation, perform, type Relocation, relocate } from "./operations.js";
import { checkNotDoubled } from "./resent.js";
import { Tree } from "./tree.js";

/** What an edit changes, sorted by path, or why none of it applies. */
export type Applied = { ok: true; changes: FileChange[] } | Refused;

const MAX_REASONS = 10;

/**
 * Applies an edit to files held in memory, and touches nothing else. `files` holds those of `editPaths(edit)` that
 * exist, and for a rename those that `searchedBy(edit)` accepts. A refusal gives the first fault in each file. An
 * abort throws an AbortError.
 */
export async function applyEdit(
  edit: Edit,
  files: ReadonlyMap<string, FileVersion>,
  options: { signal?: AbortSignal | undefined } = {},
): Promise<Applied> {
  try {
    const tree = new Tree(files, new Budget(options.signal));
    const { ops } = parseEdit(edit);
    const reasons = await performAll(tree, ops);
    if (reasons.length > 0) return { ok: false, reasons };

    const pathsWhere = (test: (op: Op) => boolean): Set<string> => new Set(ops.filter(test).map(({ path }) => path));
    const [appended, addedTo] = [pathsWhere(({ op }) => op === "append"), pathsWhere(addsToFile)];
    const changes = tree.changes().map(({ origin, ...change }) => {
      const { path, after } = change;
      if (!origin || !after || origin === after.bytes) return change;
      const [old, fresh] = [decodeText(origin)?.text ?? "", decodeText(after.bytes)?.text ?? ""];
      checkNotElided(path, old, fresh);
      if (addedTo.has(path)) checkNotDoubled(path, old, fresh, appended.has(path));
      return change;
    });
    checkFolders(tree, changes);
    return { ok: true, changes };
  } catch (error) {
    return { ok: false, reasons: [reasonOf(error)] };
  }
}

/** Whether an operation writes a model's lines in a file that has its own. */
function addsToFile(op: Op): boolean {
  if (op.op === "replace") return !op.all;
  return op.op === "append" || op.op === "insert" || (op.op === "patch" && !isFromGit(op));
}

async function performAll(tree: Tree, ops: Op[]): Promise<Reason[]> {
  const reasons: Reason[] = [];
  const failed = new Set<string>();
  for (const step of stepsOf(ops)) {
    await tree.budget.pace();
    const paths = step.flatMap(pathsOf);
    try {
      // After one failure in a file, its later operations would only fail for that reason.
      if (!paths.some((path) => failed.has(path))) {
        for (const op of step) if ("expectedHash" in op && op.expectedHash) tree.checkHash(op.path, op.expectedHash);
        if (step.length > 1) relocate(tree, step as Relocation[]);
        else await perform(tree, step[0]);
        continue;
      }
    } catch (error) {
      const reason = reasonOf(error, step[0].path);
      if (reasons.push(reason) === MAX_REASONS || reason.code === "too-large") break;
    }
    for (const path of paths) failed.add(path);
  }
  return reasons;
}

/** Each operation is a step of its own, except that a simultaneous one joins the step before. */
function stepsOf(ops: Op[]): [Op, ...Op[]][] {
  const steps: [Op, ...Op[]][] = [];
  for (const op of ops) {
    const last = steps.at(-1);
    if (last && isRelocation(last[0]) && isRelocation(op) && op.simultaneous) last.push(op);
    else steps.push([op]);
  }
  return steps;
}

/** No path may end up both a file and a folder. */
function checkFolders(tree: Tree, changes: FileChange[]): void {
  for (const { path, after } of changes) {
    for (let end = path.indexOf("/"); after && end !== -1; end = path.indexOf("/", end + 1)) {
      const folder = path.slice(0, end);
      if (!tree.has(folder)) continue;
      throw new Refusal("exists", `${folder} is a file, so it cannot hold ${path}. Choose another path.`, path);
    }
  }
}
