import type { TestFailure } from "@cape-r/contract-ir";
import { failureOf, placeAt } from "./failure.js";
import { readCrash, readError } from "./javascript.js";
import { blocks, indentOf, isGap } from "./lines.js";
import type { TestResult } from "./runner.js";

const FAILED = /^✖ (.*?)(?: \([\d.]+ms\))?$/;

interface Listed {
  /** With the names of its suites. */
  readonly name: string;
  /** What was printed since the result before it. */
  readonly printed: readonly string[];
}

/** The failing tests in node:test's spec format: the errors come from its last section, the suites from its tree. */
export function specFailures(lines: readonly string[]): TestFailure[] {
  const tree = failedInTree(lines);
  return blocks(lines, /^test at (.*):(\d+):\d+$/, /^(?!✖ )\S/).flatMap(({ head, body: [heading = "", ...error] }) => {
    const title = FAILED.exec(heading)?.[1];
    if (title === undefined || / # (?:TODO|SKIP)\b/.test(heading)) return [];
    // The duration tells apart tests that share a title.
    const listed = tree.get(heading);
    tree.delete(heading);
    const crash = error[0] === "  'test failed'" ? readCrash(listed?.printed ?? []) : undefined;
    return [failureOf(listed?.name ?? title, crash ?? readError(error), placeAt(head[1], head[2])[0])];
  });
}

/** Every test and suite in the spec format's tree. */
export function specResults(lines: readonly string[]): TestResult[] {
  const parents: string[] = [];
  return lines.flatMap((line, at): TestResult[] => {
    const [depth, text] = [indentOf(line) >> 1, line.trimStart()];
    if (text.startsWith("▶ ")) parents[depth] = text.slice(2);
    const [, mark, title, directive] = /^([✔✖﹣⚠]) (.*) \([\d.]+ms\)( # .*)?$/.exec(text) ?? [];
    if (title === undefined || lines[at - 1]?.startsWith("test at ")) return [];
    const status = directive ? "skipped" : mark === "✔" ? "passed" : mark === "✖" ? "failed" : "skipped";
    return [{ name: [...parents.slice(0, depth).filter(Boolean), title].join(" > "), status }];
  });
}

function failedInTree(lines: readonly string[]): Map<string, Listed> {
  const failed = new Map<string, Listed>();
  let parents: string[] = [];
  let printed: string[] = [];
  for (const line of lines) {
    const depth = indentOf(line) >> 1;
    const text = line.trimStart();
    const title = FAILED.exec(text)?.[1];
    if (isGap(line)) parents = [];
    if (text.startsWith("▶ ")) parents[depth] = text.slice(2);
    if (title !== undefined && !failed.has(text)) {
      failed.set(text, { name: [...parents.slice(0, depth).filter(Boolean), title].join(" > "), printed });
    }
    if (/^[✔✖] /.test(text)) printed = [];
    else printed.push(line);
  }
  return failed;
}
