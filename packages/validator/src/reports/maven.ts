import type { Fault } from "./failure.js";
import type { Runner } from "./runner.js";

const OPENING = /^(?:\[INFO\] )? T E S T S$/;
const TOTALS = /^(?:\[\w+\] )?Tests run: \d+, Failures: \d+, Errors: \d+, Skipped: \d+(?:, Flakes: \d+)?$/;

/** Maven's tests are read from its reports. Only its output shows that it ended before it had written them all. */
export const hasMavenStopped: NonNullable<Runner["stopped"]> = (lines) =>
  lines.findLastIndex((line) => OPENING.test(line)) > lines.findLastIndex((line) => TOTALS.test(line));

/** Surefire has no report of a JVM that died, and says so only after a page of advice. */
export function readDeadFork(lines: readonly string[]): Fault | undefined {
  if (!lines.some((line) => line.includes("The forked VM terminated without properly saying goodbye")))
    return undefined;
  const at = lines.indexOf("[ERROR] Crashed tests:");
  const where = at < 0 ? "" : ` in ${lines[at + 1]?.replace("[ERROR] ", "")}`;
  return { message: `The JVM crashed or exited${where}, before its tests had ended.`, frames: [] };
}
