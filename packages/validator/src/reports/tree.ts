import { indentOf } from "./lines.js";
import type { TestResult } from "./runner.js";

/** The results in a tree that is drawn with two spaces a level, where any other line names a suite. */
export function treeResults(lines: readonly string[], read: (text: string) => TestResult | undefined): TestResult[] {
  const results: TestResult[] = [];
  const suites: string[] = [];
  let isLogged = false;
  for (const line of lines) {
    const [indent, text] = [indentOf(line), line.trim()];
    // What tests log is mixed in. An object's fields and a stack's frames are indented like suites.
    if (indent === 0 && text !== "") isLogged = /[[{(]$/.test(text);
    if (indent === 0 || indent % 2 === 1) continue;
    const depth = indent / 2 - 1;
    const result = read(text);
    if (result) results.push({ ...result, name: [...suites.slice(0, depth).filter(Boolean), result.name].join(" > ") });
    else if (!isLogged && !/^at .*:\d+\)?$/.test(text)) suites[depth] = text;
  }
  return results;
}
