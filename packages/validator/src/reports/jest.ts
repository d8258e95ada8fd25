import { describeExpectation } from "./expect.js";
import { type Fault, failureOf, placeAt } from "./failure.js";
import { framesIn } from "./javascript.js";
import { blocks, dedent, until } from "./lines.js";
import { type Runner, type TestResult, tally } from "./runner.js";
import { treeResults } from "./tree.js";

/** The file may follow the name of a jest project. */
const FILE = /^ ?FAIL +(?:[^\s/]+ +)?(\S.*\.[cm]?[jt]sx?)(?: \([^()]*\))?$/;
const END = /^ ?PASS |^Test Suites: |^Summary of all failing tests/;

export const jest: Runner = {
  name: "jest",
  counts: (lines) =>
    lines
      .filter((line, at) => /^Tests: .*\d total$/.test(line) && lines[at - 1]?.startsWith("Test Suites: "))
      .map((line) => ({
        passed: tally(line, "passed"),
        failed: tally(line, "failed"),
        skipped: tally(line, "skipped", "todo"),
      })),
  failures: (lines) =>
    blocks(lines, FILE, END).flatMap(({ head: [, file = ""], body }) =>
      blocks(body, /^ {2}● (?!Console$)(.+)/, /^\S|^ {2}● /).map(({ head: [, title = ""], body }) => {
        const name = title === "Test suite failed to run" ? file : title.replaceAll(" › ", " > ");
        return failureOf(name, readFault(dedent(body)), { file });
      }),
    ),
  results: (lines) =>
    blocks(lines, /^ ?(?:PASS|FAIL) +\S.*\.[cm]?[jt]sx?(?: \(.*\))?$/, /^$|^\S/).flatMap(({ body }) =>
      treeResults(body, readResult),
    ),
};

function readResult(text: string): TestResult | undefined {
  const [, mark, name] = /^([✓✕]|○ skipped|✎ todo) (.*?)(?: \([\d.]+ m?s\))?$/.exec(text) ?? [];
  return name === undefined
    ? undefined
    : { name, status: mark === "✓" ? "passed" : mark === "✕" ? "failed" : "skipped" };
}

function readFault(lines: readonly string[]): Fault {
  // Jest puts a page of advice before a syntax error.
  const text = until(lines.slice(lines.indexOf("Details:") + 1), /^>? +\d+ \||^\s+at /);
  const frames = framesIn(lines);
  const headline = text.find((line) => line !== "") ?? "";
  const syntax = /^SyntaxError: ([^:]+): (.*) \((\d+):\d+\)$/.exec(headline);
  if (syntax) return { message: `SyntaxError: ${syntax[2]}`, frames: [...placeAt(syntax[1], syntax[3]), ...frames] };
  return describeExpectation(text, frames);
}
