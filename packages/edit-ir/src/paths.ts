import { isReadByRename } from "@cape-r/syntax";
import type { Edit, Op } from "./edit.js";

/** How an operation uses a path. */
export interface PathUse {
  /** False only for the source of a copy. */
  writes: boolean;
  /** Whether a link at this path stands for its target. Creating, deleting or moving acts on the link itself. */
  followsLink: boolean;
}

const ON_THE_ENTRY = new Set<Op["op"]>(["create", "delete", "move", "copy"]);

/** The same edit with each path replaced, as when a caller resolves links or makes paths relative to its root. */
export function mapPaths(edit: Edit, map: (path: string, use: PathUse) => string): Edit {
  const ops = edit.ops.map((op) => {
    const path = map(op.path, { writes: op.op !== "copy", followsLink: !ON_THE_ENTRY.has(op.op) });
    if (op.op !== "move" && op.op !== "copy") return { ...op, path };
    return { ...op, path, to: map(op.to, { writes: true, followsLink: false }) };
  });
  return { ...edit, ops };
}

/** Every path that an edit names, once each. `applyEdit` needs those of them that exist. */
export function editPaths(edit: Edit): string[] {
  return [...new Set(edit.ops.flatMap(pathsOf))];
}

export const pathsOf = (op: Op): string[] => (op.op === "move" || op.op === "copy" ? [op.path, op.to] : [op.path]);

/** For an edit that renames a symbol, a test for the other files that `applyEdit` needs and may change. */
export function searchedBy(edit: Edit): ((path: string) => boolean) | undefined {
  return edit.ops.some(({ op }) => op === "rename") ? isReadByRename : undefined;
}
