import { type Comparison, contrast, sidesOf, valueFrom } from "./comparison.js";
import type { Fault, Place } from "./failure.js";
import { describeError } from "./javascript.js";
import { until } from "./lines.js";

/** An error under jest or bun, which is a failed `expect` or any other. */
export function describeExpectation(text: readonly string[], frames: readonly Place[]): Fault {
  const headline = text.find((line) => line !== "") ?? "";
  const matcher = /^(?:\w*Error: )?expect\(\w+\)\.([\w.]+)\(/.exec(headline)?.[1];
  const values = readExpectation(text);
  if (!matcher || !values) return describeError(text, {}, frames);
  const equality = /^(?:resolves\.)?to(?:Be|Equal|StrictEqual)$/.test(matcher);
  return { message: equality ? contrast(values) : `${matcher}: ${contrast(values)}`, ...values, frames };
}

/** The two values of a failed `expect`, in any of the layouts that jest, vitest and bun share. */
export function readExpectation(lines: readonly string[]): Comparison | undefined {
  const labelled = (label: string): string | undefined =>
    lines
      .find((line) => line.startsWith(label))
      ?.slice(label.length)
      .trim();
  const [expected, actual] = [labelled("Expected: "), labelled("Received: ")];
  if (expected !== undefined && actual !== undefined) return { expected, actual };

  const first = lines.findIndex((line) => line.startsWith("- Expected"));
  const second = lines.findIndex((line) => line.startsWith("+ Received"));
  if (first < 0 || second < first) return undefined;
  // Bun puts the diff between the headline and its legend.
  const diffs = [lines.slice(second + 1), lines.slice(lines.findIndex((line) => line !== "") + 1, first)];
  if (second === first + 1) return diffs.map((diff) => sidesOf(diff, "-", 2)).find(Boolean);
  const valueAfter = (at: number): string => valueFrom(until(lines.slice(at + 1), /^$/));
  return { expected: valueAfter(first), actual: valueAfter(second) };
}
