import { indentOf, isGap } from "./lines.js";
import type { TestResult } from "./runner.js";

const RESULT = /^(not )?ok(?: \d+(?= |$)|(?= - ))( -(?= |$))? ?(.*)/;
const PLAN = /^1\.\.(\d+)(?: |$)/;
const TAPE_TOTALS = /^(?:(?:tests|pass|fail|skip|todo) +\d+|ok)$|^SKIP /;

/** A test, with the names of its assertions if it is tape's. */
type TapResult = TestResult & { assertions?: string[] };

/** Whether results that look like TAP are, and not a log's "ok 200". Beside a runner's report it takes a header or a plan. */
export function isTap(lines: readonly string[], hasReport: boolean): boolean {
  if (lines.some((line) => line.startsWith("TAP version ") || PLAN.test(line))) return true;
  return !hasReport && lines.some((line) => /^(?:not )?ok (?:1|-)(?: |$)/.test(line));
}

/** Every result in TAP: node:test's, node-tap's, tape's, bats' or a script's own. */
export function tapResults(lines: readonly string[]): TapResult[] {
  const results: TapResult[] = [];
  const parents: string[] = [];
  let isVersioned = false;
  let tape: TapeTest | undefined;
  const close = (): void => {
    for (const result of tape ? tapeResults(tape) : []) results.push(result);
    tape = undefined;
  };
  for (const line of outsideYaml(lines)) {
    const [depth, text] = [indentOf(line) >> 2, line.trimStart()];
    const [, failed, dash, rest] = RESULT.exec(text) ?? [];
    if (line.startsWith("TAP version ")) isVersioned = true;
    else if (text.startsWith("# Subtest: ")) {
      close();
      parents[depth] = titleOf(text.slice(11));
    } else if (line.startsWith("# ") && isVersioned) {
      close();
      tape = TAPE_TOTALS.test(line.slice(2)) ? undefined : { name: line.slice(2), assertions: [] };
    } else if (rest !== undefined) {
      const status = /(?:^| )# (?:skip|todo)/i.test(rest) ? "skipped" : failed ? "failed" : "passed";
      // Only tape leaves out the dash. Anywhere else a comment is something that a test printed.
      if (dash) tape = undefined;
      if (tape) tape.assertions.push({ name: titleOf(rest), status });
      else results.push({ name: [...parents.slice(0, depth).filter(Boolean), titleOf(rest)].join(" > "), status });
    }
  }
  close();
  return results;
}

interface TapeTest {
  name: string;
  assertions: TestResult[];
}

/** tape's results are assertions, under a comment that names their test. */
function tapeResults({ name, assertions }: TapeTest): TapResult[] {
  if (assertions.length === 0) return [];
  const statuses = new Set(assertions.map(({ status }) => status));
  const status = statuses.has("failed") ? "failed" : statuses.has("passed") ? "passed" : "skipped";
  return [{ name, status, assertions: assertions.map((assertion) => `${name} > ${assertion.name}`) }];
}

/** Whether TAP got through its plans. Undefined if it has none, and no header that would promise one. */
export function tapFinished(lines: readonly string[]): boolean | undefined {
  const own = [...outsideYaml(lines)];
  const plans = own.flatMap((line) => PLAN.exec(line)?.[1] ?? []).map(Number);
  const headers = own.filter((line) => line.startsWith("TAP version ")).length;
  if (plans.length + headers === 0) return undefined;
  if (own.some((line) => line.startsWith("Bail out!"))) return false;
  if (lines.some(isGap)) return undefined;
  const results = own.filter((line) => /^(?:not )?ok(?: |$)/.test(line)).length;
  return plans.length >= headers && results >= plans.reduce((sum, plan) => sum + plan, 0);
}

/** Each line that is not part of a result's YAML block. */
function* outsideYaml(lines: readonly string[]): Generator<string> {
  for (let at = 0; at < lines.length; ) {
    yield lines[at++] ?? "";
    if (/^ +---$/.test(lines[at] ?? "")) {
      const margin = " ".repeat(indentOf(lines[at] ?? ""));
      const isInside = (next: string | undefined): boolean => next === "" || next?.startsWith(margin) === true;
      while (isInside(lines[at]) && lines[at++] !== `${margin}...`);
    }
  }
}

function titleOf(text: string): string {
  return text.replace(/(?:^| )# (?:skip|todo|time=).*| in \d+ms$/i, "").replace(/\\([#\\])/g, "$1");
}
