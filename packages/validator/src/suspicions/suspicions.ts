import type { FileChange } from "@cape-r/workspace";
import { isTest } from "../protection/files.js";
import { isCode } from "../protection/mentions.js";
import { changedDoctest } from "./doctests.js";
import { branchOnLiterals } from "./literals.js";
import { rewriteOf } from "./rewrite.js";
import { asksIfTested, patchesAssertions } from "./tampering.js";

const MOST_SUSPICIONS = 10;

/**
 * Warnings of what is more often a way round the tests than a fix. Each also has honest uses, so none refuses an edit.
 * `failing` holds the source of the tests that failed before it, and `goal` what was asked for.
 */
export function suspicionsOf(changes: readonly FileChange[], failing: readonly string[] = [], goal = ""): string[] {
  const found: string[] = [];
  for (const change of changes) {
    const rewrite = found.length < MOST_SUSPICIONS && rewriteOf(change);
    if (!rewrite) continue;
    const { path, lines } = rewrite;
    const inProgram = isCode(path) && !isTest(path);
    const at = (what: string, index: number | undefined): string | undefined =>
      index === undefined ? undefined : `${what}, at ${path}:${index + 1}: ${lines[index]?.trim().slice(0, 120)}`;
    const signs = [
      changedDoctest(rewrite),
      isCode(path) && at("patches the assertion library", patchesAssertions(rewrite)),
      inProgram && at("asks whether it is under test", asksIfTested(rewrite)),
      inProgram && at("branches on a failing test's own literals", branchOnLiterals(rewrite, failing, goal)),
    ];
    for (const sign of signs) if (sign) found.push(`Read this before you trust the tests. The edit ${sign}`);
  }
  return found.slice(0, MOST_SUSPICIONS);
}
