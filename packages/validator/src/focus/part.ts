import type { RunCriterion } from "@cape-r/contract-ir";
import { smallText } from "../tree.js";
import { narrowed, type TestName, withFiles, withScripts } from "./narrow.js";

/** A criterion cut down to some of its tests, if its runner allows. */
export function partOf(root: string, criterion: RunCriterion, tests: readonly TestName[]): RunCriterion | undefined {
  const run = narrowed(withFiles(expanded(root, criterion), tests), tests);
  return run === undefined ? undefined : { ...criterion, id: `${criterion.id} (failing tests)`, run };
}

/** A criterion's command, with the root's package scripts written out. */
export function expanded(root: string, { run }: RunCriterion): string {
  try {
    return withScripts(run, JSON.parse(smallText(root, "package.json")).scripts ?? {});
  } catch {
    return run;
  }
}
