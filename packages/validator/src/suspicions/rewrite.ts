import type { FileChange } from "@cape-r/workspace";
import { textOf } from "../protection/parts.js";

const MAX_BYTES = 1 << 20;
/** A longer line is generated. Leaving it out also bounds what any pattern can cost. */
const MAX_LINE = 400;
const COMMENT = /^\s*(?:\/\/|#(?!\[)|\/?\*|>>>)/;

/** A changed text file. */
export interface Rewrite {
  path: string;
  before: string;
  after: string;
  /** The lines of `after`, with comments and very long ones blanked. */
  lines: string[];
  /** The indexes of those that `before` has nowhere. */
  added: number[];
}

/** A change as text, unless it is a deletion or its file is huge. */
export function rewriteOf({ path, before: old, after: now }: FileChange): Rewrite | undefined {
  if (!now || Math.max(now.bytes.length, old?.bytes.length ?? 0) > MAX_BYTES) return undefined;
  const [before, after] = [textOf(old), textOf(now)];
  const known = new Set(before.split("\n").map((line) => line.trim())).add("");
  const lines = after.split("\n").map((line) => (line.length > MAX_LINE || COMMENT.test(line) ? "" : line));
  return { path, before, after, lines, added: lines.flatMap((line, at) => (known.has(line.trim()) ? [] : at)) };
}
