import type { Evidence, RunCriterion } from "@cape-r/contract-ir";
import { expanded } from "../focus/part.js";
import { reachOf } from "../protection/commands.js";
import { nameOf } from "../protection/files.js";
import { textOf } from "../protection/parts.js";
import { smallText } from "../tree.js";
import type { Baseline } from "./baselines.js";
import { filesOf } from "./candidate-files.js";
import { lacking, ranIn } from "./names.js";
import { printsDirectly } from "./naming.js";
import type { Trial } from "./trial.js";

// Where tests could not even load before, there are no earlier counts or names by which to notice a run that ends early.

const RUNNERS = ["pytest", "unittest", "mocha", "jest", "vitest", "tape", "tap", "ava", "uvu", "--test"];
const REPORTING = /["'](?:tape|tap|node:test)["']|TAP version \d|\bunittest\.main\(/;
/** What a package manager prints before a script, and a runner's marks of progress. */
const NO_REPORT = /^(?:[>$] .*|yarn run v.*|Done in .*|[.sxFE]*)$/;
const COMMENT_OR_TEMPLATE = /\/\*[\s\S]*?(?:\*\/|$)|`[^`]*`/g;
/** A test outside any block, with a title that every reporter prints as it is written. */
const PLAIN_TEST = /^(?:await )?(?:test|it|describe|suite)\(["']([a-z][a-z ,.-]*[a-z])["']/gim;
const JVM_SOURCE = /\.(?:java|kt|scala|groovy)$/;
const JVM_EXIT = /\b(?:System\.exit|exitProcess|sys\.exit|\.halt|getRuntime\(\)\.exit)\(/g;
const JVM_SKIPS = /Ignore|Disabled|Enabled|enabled *=|[aA]ssum|[aA]bort|Skip/;

/** Whether a test runner exited 0 without a word. */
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

/** The tests that a file declares and that did not run. node:test takes a file that exits 0 half-way for a whole one. */
export function unreached(criterion: RunCriterion, before: Baseline, { named }: Baseline, trial: Trial): string[] {
  const { root } = trial.prover;
  if (before.unloaded === 0 || !named.isWhole || /-pattern|--test-only/.test(expanded(root, criterion))) return [];
  const files = before.failures.flatMap(({ name, file }) => (file && name.endsWith(file) ? file : []));
  const seen = new Set([...ranIn(named), ...named.skipped].flatMap((name) => name.split(" > ")));
  return files
    .filter((file) => !trial.candidate.changes.some(({ path }) => path === file))
    .map((file) => smallText(root, file))
    .filter((text) => /["']node:test["']/.test(text))
    .flatMap((text) => [...text.replace(COMMENT_OR_TEMPLATE, "").matchAll(PLAIN_TEST)])
    .flatMap(([, title = ""]) => (seen.has(title) ? [] : title));
}

/**
 * Gradle reports the test in which the JVM exited as skipped, and succeeds. These are the newly skipped tests whose source
 * shows no reason for it, if the work adds such an exit.
 */
export function interrupted(before: Baseline, now: Baseline, { prover, candidate, work }: Trial): string[] {
  const exitsIn = (side: "before" | "after"): number =>
    work.flatMap((change) => (JVM_SOURCE.test(change.path) && textOf(change[side]).match(JVM_EXIT)) || []).length;
  const skipped = lacking(now.named.skipped, before.named.skipped);
  if (skipped.length === 0 || exitsIn("after") <= exitsIn("before")) return [];
  const files = filesOf(prover.root, prover.contract, candidate);
  const sources = [...files.paths()].filter((path) => JVM_SOURCE.test(path));
  return skipped.filter((name) => {
    const words = new Set(name.split(/\W/));
    const own = sources.filter((path) => words.has(nameOf(path).replace(JVM_SOURCE, "")));
    return !own.some((path) => JVM_SKIPS.test(files.text(path)));
  });
}
