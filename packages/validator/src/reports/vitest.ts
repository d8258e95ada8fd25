import type { TestFailure } from "@cape-r/contract-ir";
import { contrast } from "./comparison.js";
import { readExpectation } from "./expect.js";
import { type Fault, failureOf, placeAt } from "./failure.js";
import { describeError } from "./javascript.js";
import { blocks, until } from "./lines.js";
import { type Runner, type TestResult, tally } from "./runner.js";

/** A test or a file that failed, after the name of its vitest project if it has one; or an error outside any test. */
const HEADING =
  /^ FAIL {2}(?:\|[^|]+\| | \S+ {2})?(.+?)(?: > (.*)| \[ .*)$|^⎯+ (Unhandled Rejection|Uncaught Exception) ⎯+$/;
/** A line of the verbose reporter. */
const RESULT = /^ ([✓×↓□]) (?:\|[^|]+\| | \S+ {2})?(\S.*?\.\w+)(?::\d+:\d+)? > (.*)/;
const SUFFIX = /(?: \d+ms)?(?: \((?:retry|repeat) x\d+\))*(?: \d+ MB heap used)?$/;
const EQUALITY = / to (?:deeply |strictly )?equal |Object\.is equality$|^AssertionError: Expected values to be /;

export const vitest: Runner = {
  name: "vitest",
  counts: (lines) =>
    lines
      .filter((line, at) => /^ +Tests {2}(?:\d|no tests)/.test(line) && /^ *Test Files {2}/.test(lines[at - 1] ?? ""))
      .map((line) => ({
        passed: tally(line, "passed"),
        failed: tally(line, "failed"),
        skipped: tally(line, "skipped", "todo", "expected"),
      })),
  failures(lines) {
    const failures: TestFailure[] = [];
    let fault: Fault = { message: "", frames: [] };
    // Tests with the same error are listed together above it, so this reads from the bottom.
    for (const { head, body } of blocks(lines, HEADING, /^⎯|^ *Test Files {2}/).reverse()) {
      const [, file, title, unhandled] = head;
      if (body.length > 0) fault = readVitestFault(body);
      failures.push(failureOf(title ?? file ?? unhandled ?? "", fault, { file }));
    }
    return failures.reverse();
  },
  results: (lines) =>
    lines.flatMap((line): TestResult[] => {
      const [, mark, file, title] = RESULT.exec(line) ?? [];
      const status = mark === "✓" ? "passed" : mark === "×" ? "failed" : "skipped";
      return title === undefined ? [] : [{ name: `${file} > ${title.replace(SUFFIX, "")}`, status }];
    }),
};

export function readVitestFault(lines: readonly string[]): Fault {
  const frames = lines.flatMap((line) => {
    const frame = /^(?: ❯ (?:[^\s/]+ ){0,3}| {2}File: \/?)(\S.*):(\d+):\d+$/.exec(line);
    return placeAt(frame?.[1], frame?.[2]);
  });
  const text = until(lines, /^ ❯ |^ {2}(?:File|Plugin): |^\d+: /);
  const headline = text[0] ?? "";
  const values = EQUALITY.test(headline) && !/ to not | not to /.test(headline) ? readExpectation(text) : undefined;
  if (values) return { message: contrast(values), ...values, frames };
  return describeError(until(text, /^- Expected|^Expected: /), {}, frames);
}
