// Errors as V8, node:assert and chai print them, whichever runner passes them on.
import { type Comparison, contrast, sidesOf, valueFrom } from "./comparison.js";
import { type Fault, type Place, placeAt } from "./failure.js";
import { dedent, indentOf, oneLine, until } from "./lines.js";

const FRAME = /^\s+at (?:\S.*[(:]|<anonymous>)/;
const HEADLINE = /^(?:Uncaught )?(?:[A-Z]\w*)?(?:Error|Exception)(?: \[\w+\])?(?::|$)/;
const EQUALITY = /^'?(?:==|strictEqual|deepEqual|deepStrictEqual)'?$/;
/** Messages that say no more than the two values do. */
const STOCK_WORDS = /^Expected values to be |^expected .* to (?:deeply )?equal |^\S+ == \S+$|^'.*' == '/;
const MOCHA_DIFF = /^\s*\+ expected - actual/;

/** What an assertion error carries besides its message. */
export type Fields = Partial<Comparison> & { readonly operator?: string };

/** The project's frames among lines such as `at total (src/cart.js:3:37)`. */
export function framesIn(lines: readonly string[]): Place[] {
  // tape starts a subtest from its parent's `end()`, so the frames beyond its own start are another test's.
  return until(lines, /^\s*at Test\.run \(.*[\\/]tape[\\/]/).flatMap((line) => {
    const frame = /^\s*at (?:async )?(.*):(\d+):\d+(\)?)(?: \{)?$/.exec(line);
    if (!frame) return [];
    const [, text = "", number, closed] = frame;
    return placeAt(closed ? text.slice(text.indexOf(" (") + 2) : text, number);
  });
}

/** Reads a printed error: its message, its stack, and the properties that Node lists after that. */
export function readError(printed: readonly string[]): Fault {
  const lines = dedent(printed);
  const field = (name: string): string | undefined => propertyIn(lines, name);
  const fields = { expected: field("expected"), actual: field("actual"), operator: field("operator") };
  return describeError(until(lines, FRAME), fields, framesIn(lines));
}

function propertyIn(lines: readonly string[], name: string): string | undefined {
  const at = lines.findLastIndex((line) => line.startsWith(`  ${name}: `));
  if (at < 0) return undefined;
  const value = [lines[at]?.slice(name.length + 4) ?? ""];
  for (let next = at + 1; indentOf(lines[next] ?? "") > 2 || /^ {2}[\]}]/.test(lines[next] ?? ""); next++) {
    value.push(lines[next] ?? "");
  }
  return valueFrom(value).replace(/,$/, "");
}

/** An error in a line: what was expected and what came when it compares two values, and its own words otherwise. */
export function describeError(text: readonly string[], fields: Fields, frames: readonly Place[]): Fault {
  const [first = "", ...rest] = text.slice(text.findIndex((line) => line !== ""));
  const headline = first
    .trim()
    .replace(/^(\w+) \[\w+\]/, "$1")
    .replace(/^AssertionError: /, "")
    .replace(/^'([^']*)'$/, "$1");
  const falsy = headline.startsWith("The expression evaluated to a falsy");
  const values = falsy ? undefined : compared(headline, rest, fields);
  if (!values) return { message: oneLine([headline, ...until(until(rest, MOCHA_DIFF), /^Require stack:/)]), frames };
  const message = STOCK_WORDS.test(headline) ? contrast(values) : `${headline}: ${contrast(values)}`;
  return { message, ...values, frames };
}

function compared(headline: string, rest: readonly string[], fields: Fields): Comparison | undefined {
  const after = (heading: RegExp): readonly string[] => {
    const at = rest.findIndex((line) => heading.test(line));
    return at < 0 ? [] : until(rest.slice(at + 1), MOCHA_DIFF);
  };
  const nodeDiff = sidesOf(after(/^\+ actual - expected/), "-", 2);
  if (nodeDiff && !rest.some((line) => /\.{3}(?: Lines skipped| Skipped lines)$/.test(line))) return nodeDiff;

  // TAP leaves out a value that is undefined.
  const { expected = "undefined", actual = "undefined", operator = "" } = fields;
  if (EQUALITY.test(operator) && expected !== actual) return { expected, actual };

  const inline = rest.map((line) => line.split(" !== ")).find((sides) => sides.length === 2);
  if (inline && STOCK_WORDS.test(headline)) return { expected: inline[1] ?? "", actual: inline[0] ?? "" };

  // Mocha also prints a diff for assertions such as "above", where "expected 5" would mislead.
  if (headline.startsWith("expected ") && !STOCK_WORDS.test(headline)) return undefined;
  return sidesOf(dedent(after(MOCHA_DIFF)), "+", 1) ?? nodeDiff;
}

/** The error that ended a Node process, wherever it is in the output. */
export function readCrash(lines: readonly string[]): Fault | undefined {
  const at = lines.findLastIndex((line) => HEADLINE.test(line));
  const printed = at < 0 ? [] : until(lines.slice(at), /^Node\.js v/);
  if (!printed.some((line) => FRAME.test(line))) return undefined;
  const fault = readError(printed);
  // The place of a syntax error is not in its stack, but above it, with the line and a caret.
  const places = lines.slice(Math.max(0, at - 5), at).flatMap((line) => {
    const place = /^(?: Exception during run: )?(\S.*):(\d+)$/.exec(line);
    return placeAt(place?.[1], place?.[2]);
  });
  return { ...fault, frames: [...places.slice(0, 1), ...fault.frames] };
}
