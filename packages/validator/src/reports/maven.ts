import type { Fault } from "./failure.js";
import type { Runner } from "./runner.js";

const OPENING = /^(?:\[INFO\] )? T E S T S$/;
/** In Maven's own JVM, Surefire 3 prints no opening. It warns of that, and names each class as it starts. */
const UNFORKED = /^\[WARNING\] (?:useSystemClassLoader setting has no effect|The parameter forkCount should likely)/;
const CLASS_START = /^\[INFO\] Running \S/;
const BUILD_END = /^\[INFO\] BUILD (?:SUCCESS|FAILURE)$/;
const TOTALS = /^(?:\[\w+\] )?Tests run: \d+, Failures: \d+, Errors: \d+, Skipped: \d+(?:, Flakes: \d+)?$/;

/** Maven's tests are read from its reports. Only its output shows that it ended before it had written them all. */
export const hasMavenStopped: NonNullable<Runner["stopped"]> = (lines) => {
  const last = (pattern: RegExp): number => lines.findLastIndex((line) => pattern.test(line));
  const totals = last(TOTALS);
  return last(OPENING) > totals || (last(UNFORKED) >= 0 && last(CLASS_START) > Math.max(totals, last(BUILD_END)));
};

/** Surefire has no report of a JVM that died, and says so only after a page of advice. */
export function readDeadFork(lines: readonly string[]): Fault | undefined {
  if (!lines.some((line) => line.includes("The forked VM terminated without properly saying goodbye")))
    return undefined;
  const at = lines.indexOf("[ERROR] Crashed tests:");
  const where = at < 0 ? "" : ` in ${lines[at + 1]?.replace("[ERROR] ", "")}`;
  return { message: `The JVM crashed or exited${where}, before its tests had ended.`, frames: [] };
}
