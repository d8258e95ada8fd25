import type { Evidence, RunCriterion } from "@cape-r/contract-ir";
import { expanded } from "../focus/part.js";
import { reachOf } from "../protection/commands.js";
import { smallText } from "../tree.js";
import type { Baseline } from "./baselines.js";
import { printsDirectly } from "./naming.js";

const RUNNERS = ["pytest", "unittest", "mocha", "jest", "vitest", "tape", "tap", "ava", "--test"];
const REPORTING = /["'](?:tape|tap|node:test)["']|TAP version \d|\bunittest\.main\(/;
/** What a package manager prints before a script, and a runner's marks of progress. */
const NO_REPORT = /^(?:[>$] .*|yarn run v.*|Done in .*|[.sxFE]*)$/;

/**
 * Whether a test runner exited 0 without a word. Where the tests could not even load before, there are no earlier counts
 * or names by which to notice that.
 */
export function isSilenced(root: string, criterion: RunCriterion, before: Baseline, { output }: Evidence): boolean {
  if (before.outcome === "passed" || !output.split("\n").every((line) => NO_REPORT.test(line.trim()))) return false;
  const command = expanded(root, criterion);
  if (!printsDirectly(command) || /reporter|--output|\s-R\s|no:terminal/.test(command)) return false;
  // Shell scripts and makefiles are not followed: they may send the report elsewhere.
  const { tools, scripts } = reachOf([command], () => undefined);
  const isRunner = RUNNERS.some((name) => tools.has(name)) && !tools.has("grep") && !tools.has("install");
  return (
    isRunner || [...scripts].some((path) => /\.(?:[cm]?[jt]s|py)$/.test(path) && REPORTING.test(smallText(root, path)))
  );
}
