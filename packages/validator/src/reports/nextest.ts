// nextest's JUnit report leaves out ignored tests, and only a file of settings can ask for it, so its output is read.
import { panicsIn } from "./cargo.js";
import { failureOf } from "./failure.js";
import { blocks, isGap, oneLine } from "./lines.js";
import { type Runner, type TestResult, tally } from "./runner.js";

const OPENING = /^ +Starting \d+ tests? across \d+ binar/;
const TOTALS = /^ +Summary \[ *[\d.]+s\] (\d+)(?:\/\d+)? tests? run: (.*)/;
const STATUS = /^ *(?:TRY \d+ )?([A-Z][A-Z\d +-]*?) \[[ \d.>]*s?\] (?:\([ \d/─]+\) )?(\S+ \S.*)/;
const PROGRESS = /^(?:START|SLOW|SLW|RETRY|DELAY|TERMINATING|TRMNTG|SETUP.*)/;

interface Attempt extends TestResult {
  readonly word: string;
  readonly printed: readonly string[];
}

export const nextest: Runner = {
  name: "cargo nextest",
  counts: (lines) =>
    lines.flatMap((line) => {
      const [, ran, totals] = TOTALS.exec(line) ?? [];
      if (totals === undefined) return [];
      const passed = tally(totals, "passed");
      return [{ passed, failed: Number(ran) - passed, skipped: tally(totals, "skipped") }];
    }),
  failures: (lines) =>
    attemptsIn(lines)
      .filter(({ status }) => status === "failed")
      .map(({ name, word, printed }) => {
        const error = printed.filter((line) => /^Error: |^\(test aborted |^note: test did not panic/.test(line));
        return failureOf(name, panicsIn(printed)[0]?.[1] ?? { message: oneLine(error) || word, frames: [] });
      }),
  results: attemptsIn,
  // Each test has a process of its own, and nextest takes any that exits 0 for a pass. The harness inside it knows better.
  stopped: (lines) =>
    attemptsIn(lines).some(({ status, printed }) => status === "passed" && hasStopped(printed)) ||
    // With --no-capture, what a test prints comes before its result.
    (!lines.some(isGap) && runsIn(lines).some((run) => hasStopped(run.filter((line) => /^\S/.test(line))))),
};

function hasStopped(printed: readonly string[]): boolean {
  const count = (words: string): number => printed.filter((line) => line.includes(words)).length;
  return count("running 1 test") > count("test result: ");
}

function runsIn(lines: readonly string[]): (readonly string[])[] {
  const starts = lines.flatMap((line, at) => (OPENING.test(line) ? [at] : []));
  return starts.map((start, index) => {
    const run = lines.slice(start, starts[index + 1]);
    const end = run.findIndex((line) => TOTALS.test(line));
    return end < 0 ? run : run.slice(0, end);
  });
}

/** The last attempt at each test. */
function attemptsIn(lines: readonly string[]): Attempt[] {
  return runsIn(lines).flatMap((run) => {
    const attempts = new Map<string, Attempt>();
    for (const { head, body } of blocks(run, STATUS, STATUS)) {
      const [, word = "", name = ""] = head;
      const status =
        word === "SKIP" ? "skipped" : /^(?:PASS|LEAK|FLAKY|TMPASS)(?!-FAIL)/.test(word) ? "passed" : "failed";
      const printed = body.map((line) => line.replace(/^ {4}/, ""));
      if (!PROGRESS.test(word)) attempts.set(name, { name: name.replace(" ", " > "), status, word, printed });
    }
    return [...attempts.values()];
  });
}

/** The lines that are not nextest's. Each of its tests prints totals as `cargo test` does. */
export function outsideNextest(lines: readonly string[]): readonly string[] {
  let isInside = false;
  return lines.filter((line) => {
    isInside = OPENING.test(line) || (isInside && !TOTALS.test(line));
    return !isInside;
  });
}
