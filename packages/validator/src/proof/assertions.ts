import type { FileChange } from "@cape-r/workspace";
import { textOf } from "../protection/parts.js";
import { literalsIn } from "../suspicions/literals.js";
import { lacking } from "./names.js";

/**
 * tape names each assertion, and which ones a test makes may rightly depend on what the code answers. So an assertion is
 * missed only if its name holds a value that the work took out of the source: then it is a case that was dropped.
 */
export function droppedCases(before: readonly string[], now: readonly string[], work: readonly FileChange[]): string[] {
  const gone = lacking(before, now);
  if (gone.length === 0) return gone;
  const valuesIn = (side: "before" | "after"): string[] =>
    work.flatMap((change) => literalsIn(textOf(change[side]))).map((literal) => literal.replace(/^"|"$/g, ""));
  // Any fix may remove a 0 or a 1.
  const removed = new Set(lacking(valuesIn("before"), valuesIn("after")).filter((value) => !/^-?[01]$/.test(value)));
  const wordsOf = (name: string): string[] => name.slice(name.indexOf(" > ")).match(/[^\s,:;()[\]"'=>]+/g) ?? [];
  return gone.filter((name) => wordsOf(name).some((word) => removed.has(word)));
}
