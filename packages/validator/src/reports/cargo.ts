import { type Fault, failureOf, placeAt } from "./failure.js";
import { blocks, isGap, oneLine, until } from "./lines.js";
import { type Runner, type TestResult, tally } from "./runner.js";

const TOTALS = /^test result: (?:ok|FAILED)\. \d+ passed; /;
/** A doc test is named with its line, which any edit above it moves. */
const RESULT = /^test (.+?)(?: \(line \d+\))?(?: - (?:should panic|compile|compile fail))? \.{3} (ok$|FAILED$|ignored)/;
const PANIC = /^thread '([^']+)'(?: \(\d+\))? panicked at (.+):(\d+):\d+:$/;

export const cargoTest: Runner = {
  name: "cargo test",
  counts(lines) {
    const runs = lines.filter((line) => TOTALS.test(line));
    // Each test binary has its own totals, and a gap may hide some.
    if (runs.length > 0 && lines.some(isGap)) return ["unknown"];
    return runs.map((line) => ({
      passed: tally(line, "passed"),
      failed: tally(line, "failed"),
      skipped: tally(line, "ignored"),
    }));
  },
  failures(lines) {
    const ends = lines.flatMap((line, at) => (TOTALS.test(line) ? [at] : []));
    return ends.flatMap((end, index) => {
      const run = lines.slice(ends[index - 1] ?? 0, end);
      // With --nocapture a panic is not under its test's heading, but its thread has the test's name.
      const faults = new Map(panicsIn(run));
      for (const { head, body } of blocks(run, /^---- (.+) stdout ----$/, /^failures:$/)) {
        const lastWords = { message: oneLine(body.filter(Boolean).slice(-2)), frames: [] };
        faults.set(head[1] ?? "", panicsIn(body)[0]?.[1] ?? lastWords);
      }
      const listed = blocks(run, /^failures:$/, /^(?! {4}\S)/).at(-1)?.body ?? [];
      return listed.map((line) => failureOf(line.trim(), faults.get(line.trim()) ?? { message: "", frames: [] }));
    });
  },
  results: (lines) =>
    lines.flatMap((line): TestResult[] => {
      const [, name, word] = RESULT.exec(line) ?? [];
      return name ? [{ name, status: word === "ok" ? "passed" : word === "FAILED" ? "failed" : "skipped" }] : [];
    }),
};

export function panicsIn(lines: readonly string[]): [thread: string, fault: Fault][] {
  return blocks(lines, PANIC, /^---- |^failures:$/).map(({ head: [, thread = "", file, line], body }) => {
    const text = until(body, /^$|^note: |^stack backtrace:|(?:---|\.{3}) FAILED$|^FAILED$|^ ?\d+\/\d+$/);
    const side = (label: RegExp): string | undefined => text.find((each) => label.test(each))?.replace(label, "");
    const [left, right] = [side(/^ {2}left: /), side(/^ right: /)];
    // As in Python, the right side is the expected one only by custom, so the message keeps Rust's words.
    const values = text[0]?.includes("left == right") ? { expected: right, actual: left } : {};
    return [thread, { message: oneLine(text), ...values, frames: placeAt(file, line) }];
  });
}
