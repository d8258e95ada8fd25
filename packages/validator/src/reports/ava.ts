// AVA's TAP places each failed assertion inside AVA itself, so its usual output says more.
import type { TestFailure } from "@cape-r/contract-ir";
import { type Comparison, contrast, sidesOf } from "./comparison.js";
import { type Fault, failureOf, type Place, placeAt } from "./failure.js";
import { describeError, framesIn } from "./javascript.js";
import { BANNER, blocks, dedent, isGap, oneLine, until } from "./lines.js";
import { type Runner, type TestResult, tally } from "./runner.js";

const RULE = "  ─";
const TOTAL =
  /^ {2}\d+ (?:tests? (?:passed|failed|skipped|todo|remained)|hooks? failed|known failure|unhandled|uncaught)/;
const RESULT = /^ {2}(?:✔ (\[expected fail\] )?|- \[(skip|todo)\] )(.*?)(?: \((?:\d+[mh] )*[\d.]+m?s\))?$/;
const FAILED = /^ {2}[✘✖] (?:\[\w[\w ]*\]:? )?(.*)/;
const CRASH =
  /^ {2}(?:(?:Uncaught exception|Unhandled rejection) in|✘ (Exiting due to process\.exit\(\)) when running) (.+)/;
const HOOK = /^(?:before|after)(?:Each)?(?:\.always)? hook\b/;

interface Run {
  readonly lines: readonly string[];
  readonly totals: string;
}

export const ava: Runner = {
  name: "AVA",
  counts: (lines) =>
    runsIn(lines).map((run) => {
      const total = (words: string): number => Number(new RegExp(`(\\d+) tests? ${words}`).exec(run.totals)?.[1] ?? 0);
      // Beside failures, AVA does not say how many passed.
      const isSaid = /tests? passed/.test(run.totals);
      if (!isSaid && run.lines.some(isGap)) return "unknown";
      const passed = isSaid ? total("passed") : resultsOf(run).filter(({ status }) => status === "passed").length;
      return {
        passed,
        failed: total("failed"),
        skipped: total("skipped") + total("todo") + tally(run.totals, "known"),
      };
    }),
  failures: (lines) => runsIn(lines).flatMap((run) => [...crashesOf(run), ...failuresOf(run)]),
  results: (lines) => runsIn(lines).flatMap(resultsOf),
};

function runsIn(lines: readonly string[]): Run[] {
  const runs: Run[] = [];
  let start = 0;
  for (const [at, line] of lines.entries()) {
    if (BANNER.test(line) || /^ {2}\d+ passing \(|^ℹ duration_ms /.test(line)) start = at;
    if (line !== RULE) continue;
    // Where no test got to its end, there is nothing after the rule.
    const next = lines[at + 2] ?? "";
    if (!TOTAL.test(next) && !(FAILED.test(lines[at - 1] ?? "") && !next.startsWith("  "))) continue;
    runs.push({ lines: lines.slice(start, at), totals: until(lines.slice(at + 2, at + 12), /^(?! {2}\d)/).join() });
    start = at + 1;
  }
  return runs;
}

/** Titles begin with their files only where there are several, so a new file would rename every test. */
const withoutFile = (title: string): string => title.split(" › ").at(-1) ?? "";

function resultsOf(run: Run): TestResult[] {
  const others = until(run.lines, /^ {2}─$/).flatMap((line): TestResult[] => {
    const [, isKnown, isSkipped, title] = RESULT.exec(line) ?? [];
    return title === undefined
      ? []
      : [{ name: withoutFile(title), status: isKnown || isSkipped ? "skipped" : "passed" }];
  });
  const failed = failuresOf(run).filter(({ name }) => !HOOK.test(name));
  return [...others, ...failed.map(({ name }): TestResult => ({ name, status: "failed" }))];
}

function crashesOf({ lines }: Run): TestFailure[] {
  return blocks(lines, CRASH, /^ {2}(?:[✔✘✖─]|- \[)/).map(({ head: [, exit, file = ""], body }) => {
    const fault = readFault(dedent(body));
    return failureOf(file, exit ? { ...fault, message: exit } : fault, { file });
  });
}

/** A failure's first line runs its title and its message together, so the titles come from the list at the end. */
function failuresOf({ lines }: Run): TestFailure[] {
  const rule = lines.lastIndexOf(RULE);
  const said = lines.slice(0, Math.max(0, rule)).flatMap((line) => FAILED.exec(line)?.[1] ?? []);
  const entries: string[][] = [];
  for (const [at, line] of lines.entries()) {
    if (rule < 0 || at <= rule) continue;
    const isApart = at === rule + 2 || (/^ {2}\S/.test(line) && lines.slice(at - 3, at).join("") === "");
    if (isApart && said.some((text) => text.startsWith(line.slice(2)))) entries.push([]);
    entries.at(-1)?.push(line.slice(2));
  }
  return entries.map(([title = "", ...body]) => failureOf(withoutFile(title), readFault(body)));
}

function readFault(lines: readonly string[]): Fault {
  const placeIn = (line: string): Place[] => {
    const [, file, number] = /^(\S+\.[cm]?[jt]sx?):(\d+)$/.exec(line) ?? [];
    return placeAt(file, number);
  };
  const calls = framesIn(lines.map((line) => line.replace(/^› /, "at ")));
  const frames = calls.length > 0 ? calls : lines.flatMap(placeIn).reverse();
  const text = lines.filter((line) => !/^ +\d+:(?: |$)|^› |^ *ℹ /.test(line) && placeIn(line).length === 0);
  const values = avaComparison(text);
  if (values) {
    const words = oneLine(until(text, /^Difference\b/));
    return { message: words ? `${words}: ${contrast(values)}` : contrast(values), ...values, frames };
  }
  const thrown = text.findLastIndex((line) => /^\w*Error(?: \[\w+\])?:/.test(line));
  return describeError(until(text.slice(Math.max(0, thrown)), /^\s+at /), {}, frames);
}

/** The two sides of AVA's diff, in its usual output or its TAP. */
export function avaComparison(lines: readonly string[]): Comparison | undefined {
  const at = lines.findIndex((line) => /^Difference(?: \(- actual, \+ expected\))?:$/.test(line));
  const diff = lines.slice(at + 1).map((line) => line.replace(/␊$/, ""));
  const values = at < 0 ? undefined : sidesOf(diff, "+", 2);
  // A string of several lines is in backticks, and has just been quoted again.
  const once = (value: string): string => value.replace(/^"`(.*)`"$/, '"$1"');
  return values && { expected: once(values.expected), actual: once(values.actual) };
}
