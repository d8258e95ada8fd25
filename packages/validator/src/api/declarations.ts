import type { ts } from "ts-morph";
import { declarationsOf } from "../compiler/host.js";
import { AFTER } from "./program.js";

/**
 * Whether every file that differs between the two versions still has the same declarations. Most edits only change
 * a body, and this settles them without comparing the types of a whole library.
 */
export function declaresTheSame(program: ts.Program, changed: readonly string[]): boolean {
  // Config can change what an import means without changing any source.
  if (changed.some((path) => path.endsWith(".json"))) return false;
  const twins = program.getSourceFiles().filter(({ fileName }) => fileName.includes(AFTER));
  const versions = twins.map((after) => ({ after, before: program.getSourceFile(after.fileName.replace(AFTER, "")) }));
  const paired = new Set(versions.map(({ before }) => before));
  // A changed file that only the old version loads was deleted, or is no longer imported.
  if (changed.map((path) => program.getSourceFile(path)).some((file) => file && !paired.has(file))) return false;
  return versions.every(({ before, after }) => {
    if (before?.text === after.text) return true;
    const declared = before && declarationsOf(program, before);
    return declared !== undefined && declared === declarationsOf(program, after);
  });
}
