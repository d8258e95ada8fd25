// Bun's JUnit report leaves out a file that does not load, so its usual output says more.
import type { TestFailure } from "@cape-r/contract-ir";
import { describeExpectation } from "./expect.js";
import { type Fault, failureOf } from "./failure.js";
import { framesIn } from "./javascript.js";
import { blocks, until } from "./lines.js";
import { type Runner, type TestResult, tally } from "./runner.js";

const OPENING = /^bun test v\d/;
const CLOSING = /^Ran \d+ tests? across \d+ files?\./;
const FILE = /^(\S.*\.[cm]?[jt]sx?):$/;
const RESULT = /^(?:\((pass|fail|skip|todo)\)|([✓✗»✎])) (.*?)(?: \[[\d.]+m?s\])?$/;
/** A long run lists its failures and skipped tests a second time. */
const RECAP = /^\d+ tests? (?:skipped|failed|todo):$/;
const UNHANDLED = "# Unhandled error between tests";

export const bun: Runner = {
  name: "bun test",
  counts: (lines) =>
    runsIn(lines).map((run) => {
      const end = run.findIndex((line) => CLOSING.test(line));
      if (end < 0) return "unknown";
      const totals = run.slice(run.lastIndexOf("", end) + 1, end).join();
      return { passed: tally(totals, "pass"), failed: tally(totals, "fail"), skipped: tally(totals, "skip", "todo") };
    }),
  failures: (lines) => filesIn(lines).flatMap(({ file, body }) => failuresOf(file, body)),
  // A hook that fails is listed as a test without a name.
  results: (lines) =>
    filesIn(lines).flatMap(({ body }) => body.flatMap(resultOf).filter(({ name }) => !name.endsWith("(unnamed)"))),
  stopped: (lines) => runsIn(lines).some((run) => !run.some((line) => CLOSING.test(line))),
};

function runsIn(lines: readonly string[]): (readonly string[])[] {
  const starts = lines.flatMap((line, at) => (OPENING.test(line) ? [at] : []));
  return starts.map((start, index) => lines.slice(start, starts[index + 1]));
}

function filesIn(lines: readonly string[]): { file: string; body: readonly string[] }[] {
  return runsIn(lines)
    .flatMap((run) => blocks(until(until(run, CLOSING), RECAP), FILE, FILE))
    .map(({ head: [, file = ""], body }) => ({ file, body }));
}

function resultOf(line: string): TestResult[] {
  const [, word, mark, name] = RESULT.exec(line) ?? [];
  const status = word === "pass" || mark === "✓" ? "passed" : word === "fail" || mark === "✗" ? "failed" : "skipped";
  return name === undefined ? [] : [{ name, status }];
}

/** An error is printed before the result of its test. */
function failuresOf(file: string, lines: readonly string[]): TestFailure[] {
  const failures: TestFailure[] = [];
  let start = 0;
  for (const [at, line] of lines.entries()) {
    const [result] = resultOf(line);
    if (line === UNHANDLED) failures.push(failureOf(file, readFault(until(lines.slice(at + 2), /^-{20,}$/)), { file }));
    else if (result?.status === "failed") {
      const timeout = /^ {2}\^ (.*)/.exec(lines[at + 1] ?? "")?.[1];
      const fault = timeout ? { message: timeout, frames: [] } : readFault(lines.slice(start, at));
      failures.push(failureOf(result.name, fault, { file }));
    }
    if (result || /^-{20,}$/.test(line)) start = at + 1;
  }
  return failures;
}

function readFault(printed: readonly string[]): Fault {
  const caret = printed.findIndex((line, at) => /^ +\^$/.test(line) && /^ *\d+ \|/.test(printed[at - 1] ?? ""));
  const lines = printed.slice(caret + 1).map((line) => line.replace(/^error: /, ""));
  return describeExpectation(until(lines, /^\s+at /), framesIn(lines));
}
