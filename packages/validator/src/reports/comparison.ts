import { oneLine } from "./lines.js";

const SHOWN = 80;
const CONTEXT = 24;

export interface Comparison {
  readonly expected: string;
  readonly actual: string;
}

/** "expected 7, got 2". Long values are shown from just before their first difference. */
export function contrast({ expected, actual }: Comparison): string {
  if (expected.length <= SHOWN && actual.length <= SHOWN) return `expected ${expected}, got ${actual}`;
  let same = 0;
  while (same < expected.length && expected[same] === actual[same]) same++;
  const space = expected.indexOf(" ", same - CONTEXT);
  const from = same <= CONTEXT ? 0 : space >= 0 && space < same ? space + 1 : same - CONTEXT;
  const to = same + CONTEXT * 1.5;
  const window = (value: string): string =>
    `${from > 0 ? "..." : ""}${value.slice(from, to)}${to < value.length ? "..." : ""}`;
  return `expected ${window(expected)}, got ${window(actual)}`;
}

/** The two sides of a diff, whose lines each start with a sign or a space in a margin `width` wide. */
export function sidesOf(diff: readonly string[], expectedSign: "+" | "-", width: number): Comparison | undefined {
  const lines = diff.filter((line) => !/^(?: *\^?|\\ No newline.*)$/.test(line));
  if (!lines.some((line) => /^[+-]/.test(line))) return undefined;
  const content = (line: string): string => (/^(?:@@|\.{3})/.test(line) ? "..." : line.slice(width));
  const without = (sign: string): string => valueFrom(lines.filter((line) => !line.startsWith(sign)).map(content));
  return visible({ expected: without(expectedSign === "+" ? "-" : "+"), actual: without(expectedSign) });
}

/** Where a runner prints strings bare, an empty one would not be seen, nor would a line break or a space at an end. */
export function visible({ expected, actual }: Comparison): Comparison {
  if (![expected, actual].some((value) => /^$|^\s|\s$|\n/.test(value))) return { expected, actual };
  const quoted = (value: string): string => (/^".*"$/.test(value) ? value : JSON.stringify(value));
  return { expected: quoted(expected), actual: quoted(actual) };
}

/** A value that was printed over several lines, on one. */
export function valueFrom(lines: readonly string[]): string {
  const structured = lines.some((line) => /^\.{3}$|[[{]$|['"] \+$/.test(line));
  if (lines.length > 1 && !structured) return JSON.stringify(lines.join("\n"));
  const tidy = lines.map((line, index) => {
    const text = line.trim().replace(/\b(?:Object|Array) ([[{][\]}]?,?)$/, "$1");
    const next = lines[index + 1]?.trim();
    // Runners differ on commas: after every entry, after all but the last, or after none.
    if (next === undefined || /^[\]}]/.test(next)) return lines.length > 1 ? text.replace(/,$/, "") : text;
    return /[[{,+]$|^\.{3}$/.test(text) ? text : `${text},`;
  });
  // A diff may stop short of the closing bracket.
  const unfinished = /^\S.*[[{]$|^[[{]$/.test(lines[0] ?? "") && /^\s/.test(lines.at(-1) ?? "");
  return oneLine(unfinished ? [...tidy, "..."] : tidy);
}
