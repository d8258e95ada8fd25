import type { Action } from "@cape-r/contract-ir";
import type { Edit, Op } from "@cape-r/edit-ir";
import type { Transaction } from "@cape-r/state-fabric";
import type { Step } from "../../proposer.js";
import { fromRoot } from "../../source/paths.js";
import { isStale } from "../../transaction/repair.js";

/** What a READ's transaction keeps. */
interface VersionRead {
  path: string;
  hash: string;
}

export function versionRead({ mission }: Step, action: Action): VersionRead | undefined {
  if (action.kind !== "READ") return undefined;
  const path = fromRoot(mission, action.path);
  const hash = mission.files().get(path)?.hash;
  return hash === undefined ? undefined : { path, hash };
}

/**
 * The edit, expecting each file as the model last read it, or else as it was when the model was asked. So it never
 * lands on a change of the user's that the model has not seen. A hash that the model wrote itself is a guess, and goes.
 */
export function withVersions({ mission }: Step, edit: unknown, shown: readonly Transaction[]): Edit {
  const { ops, ...rest } = edit as Edit;
  const touched = new Set<string>();
  const versioned = ops.map((op): Op => {
    const path = fromRoot(mission, op.path);
    const isFirst = !touched.has(path);
    touched.add(path);
    if (op.op === "move" || op.op === "copy") touched.add(fromRoot(mission, op.to));
    if (op.op === "create") return op;

    const { expectedHash: _, ...plain } = op;
    const entry = mission.files().get(path);
    if (!isFirst || !entry || entry.mode === "link") return plain;
    const readAt = shown.findLastIndex(({ ok, data }) => ok && (data as VersionRead | undefined)?.path === path);
    const isOwn = mission.state.changes.some((change) => change.path === path);
    // Once the model has been told of the change, an operation that quotes what it replaces is its own check.
    const wasTold = shown.slice(readAt).some((each) => isStale(each) && each.reasons?.[0]?.path === path);
    const read = isOwn || (wasTold && quotes(op)) ? undefined : (shown[readAt]?.data as VersionRead | undefined);
    return { ...plain, expectedHash: read?.hash ?? entry.hash };
  });
  return { ...rest, ops: versioned };
}

function quotes(op: Op): boolean {
  return op.op === "patch" || (op.op === "replace" && op.old !== undefined);
}
