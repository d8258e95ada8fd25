import { failureOf } from "./failure.js";
import { describeError, framesIn } from "./javascript.js";
import { blocks, until } from "./lines.js";
import { type Runner, type TestResult, tally } from "./runner.js";
import { treeResults } from "./tree.js";

const TOTALS = /^ {2}\d+ passing \(\d+\w+\)$/;

export const mocha: Runner = {
  name: "mocha",
  counts: (lines) =>
    blocks(lines, TOTALS, TOTALS).map(({ head, body }) => {
      const totals = [head[0], ...until(body, /^(?! {2}\d+ (?:pending|failing)$)/)].join();
      const [passing, failing] = [tally(totals, "passing"), tally(totals, "failing")];
      // A failing `after` hook is counted beside the test that it follows.
      const hooks = mocha.failures(body).filter(({ name }) => /"after (?:all|each)" hook/.test(name)).length;
      const failed = Math.min(failing, Math.max(1, passing + failing - hooks));
      return { passed: Math.max(0, passing + failing - hooks - failed), failed, skipped: tally(totals, "pending") };
    }),
  failures: (lines) =>
    blocks(lines, /^ {2}(\d+) failing$/, TOTALS).flatMap(({ head, body }) =>
      blocks(body, /^ {2}\d+\) (.*)/, TOTALS)
        // The next run's tree numbers its failures in the same way.
        .slice(0, Number(head[1]))
        .map(({ head: [, first = ""], body }) => {
          const entry = [first, ...body];
          const titled = entry.findIndex((line) => line.endsWith(":")) + 1;
          const name = entry.slice(0, titled).map((line) => line.trim());
          const error = entry.slice(titled);
          const text = until(error, /^ +at \S/);
          const stack = until(error.slice(text.length), /^$/);
          return failureOf(name.join(" > ").slice(0, -1) || first, describeError(text, {}, framesIn(stack)));
        }),
    ),
  results(lines) {
    const ends = lines.flatMap((line, at) => (TOTALS.test(line) ? [at] : []));
    return ends.flatMap((end, index) => {
      const run = lines.slice(ends[index - 1] ?? 0, end);
      // The run before may have listed its failures here. A tree starts after two empty lines.
      const start = index === 0 ? 0 : run.slice(0, -2).findLastIndex((line, at) => line === "" && run[at + 1] === "");
      const results = treeResults(run.slice(Math.max(0, start)), readResult);
      return results.filter(({ name }) => !/"(?:before|after) (?:all|each)" hook|Uncaught error outside/.test(name));
    });
  },
};

function readResult(text: string): TestResult | undefined {
  const [, mark, name] = /^([✔✓-]|\d+\)) (.*?)(?: \([\d.]+ms\))?$/.exec(text) ?? [];
  if (mark === undefined || name === undefined) return undefined;
  return { name, status: mark === "-" ? "skipped" : mark.endsWith(")") ? "failed" : "passed" };
}
