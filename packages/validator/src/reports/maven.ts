import type { Runner } from "./runner.js";

const OPENING = /^(?:\[INFO\] )? T E S T S$/;
const TOTALS = /^(?:\[\w+\] )?Tests run: \d+, Failures: \d+, Errors: \d+, Skipped: \d+(?:, Flakes: \d+)?$/;

/** Maven's tests are read from its reports. Only its output shows that it ended before it had written them all. */
export const hasMavenStopped: NonNullable<Runner["stopped"]> = (lines) =>
  lines.findLastIndex((line) => OPENING.test(line)) > lines.findLastIndex((line) => TOTALS.test(line));
