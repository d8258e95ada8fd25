// uvu has one reporter, which does not name the tests that pass.
import { type Comparison, contrast, sidesOf, visible } from "./comparison.js";
import { type Fault, failureOf } from "./failure.js";
import { framesIn } from "./javascript.js";
import { blocks, oneLine, until } from "./lines.js";
import type { Runner } from "./runner.js";

const TOTALS = /^ {2}Total: +(\d+)\n {2}Passed: +(\d+)\n {2}Skipped: +(\d+)\n {2}Duration: /gm;
const HEADING = /^ {3}FAIL {2}(?:(.*?) {2})?"(.*)"$/;
const DIFF = /^ {8}(?:L\d+ )?(?:\+\+|--|··|Actual:$|Expected:$)/;

export const uvu: Runner = {
  name: "uvu",
  counts: (lines) =>
    [...lines.join("\n").matchAll(TOTALS)].map(([, total, passed, skipped]) => ({
      passed: Number(passed),
      failed: Number(total) - Number(passed),
      skipped: Number(skipped),
    })),
  failures: (lines) =>
    blocks(lines, HEADING, /^ {2}Total: |\(\d+ \/ \d+\)$/).map(({ head: [, suite, title = ""], body }) =>
      failureOf(suite ? `${suite} > ${title}` : title, readFault(body)),
    ),
  results: () => [],
};

function readFault(lines: readonly string[]): Fault {
  const [text, frames] = [until(lines, /^ {4}at /), framesIn(lines)];
  const words = oneLine(until(text, DIFF)).replace(/ *\([\w.]+\)$/, "");
  const values = valuesIn(text.filter((line) => DIFF.test(line)).map((line) => line.slice(8).replace(/^L\d+ /, "")));
  if (!values) return { message: words, frames };
  const isStock = /^Expected values to be /.test(words);
  return { message: isStock ? contrast(values) : `${words}: ${contrast(values)}`, ...values, frames };
}

function valuesIn(diff: readonly string[]): Comparison | undefined {
  const plain = (text: string): string => text.replaceAll("·", " ").replaceAll("→", "\t");
  const side = (label: string): string | undefined => {
    const line = diff.find((each) => each.endsWith(`  (${label})`));
    const [, value, type] = /^(.*?)(?: +\[(\w+)\])?$/.exec(line?.slice(2, -label.length - 2).trimEnd() ?? "") ?? [];
    return line && (type === "string" ? JSON.stringify(plain(value ?? "")) : plain(value ?? ""));
  };
  const [expected, actual] = [side("Expected"), side("Actual")];
  if (expected !== undefined && actual !== undefined) return visible({ expected, actual });
  return sidesOf(diff.filter((line) => !/^(?:Actual|Expected):$/.test(line)).map(plain), "+", 2);
}
