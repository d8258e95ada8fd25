// The details that node:test and tape print only resemble YAML: values are written as in JavaScript.
import type { TestFailure } from "@cape-r/contract-ir";
import { contrast } from "./comparison.js";
import { type Fault, failureOf, placeAt } from "./failure.js";
import { describeError, framesIn, readCrash } from "./javascript.js";
import { blocks, dedent, oneLine } from "./lines.js";
import type { Point } from "./tap-streams.js";

const TAPE_STOCK_WORDS = /^should be (?:strictly |loosely |deeply )*equ(?:al|ivalent)$/;

interface Entry {
  readonly inline: string;
  readonly below: readonly string[];
}

function entriesOf(lines: readonly string[]): Map<string, Entry> {
  const found = blocks(lines, /^(\S[^:]*):(?: +(.*))?$/, /^\S/);
  return new Map(found.map(({ head, body }) => [head[1] ?? "", { inline: head[2] ?? "", below: dedent(body) }]));
}

/** A failed assertion of tape's. */
export function tapeFault({ name, details }: Point): Fault {
  const entries = entriesOf(details);
  const text = (key: string): string | undefined => {
    const entry = entries.get(key);
    return entry?.inline === "|-" ? oneLine(entry.below) : entry?.inline;
  };
  const stack = framesIn(entries.get("stack")?.below ?? []);
  const frames = stack.length > 0 ? stack : framesIn([`at ${text("at")}`]);
  const [expected, actual] = [text("expected"), text("actual")];
  // notEqual and its like print the value that they did not want as the expected one.
  const isComparison = !/^(?:error|not(?!Ok)|doesNot)/.test(text("operator") ?? "");
  if (!isComparison || expected === undefined || actual === undefined) return { message: name, frames };
  const values = contrast({ expected, actual });
  return { message: TAPE_STOCK_WORDS.test(name) ? values : `${name}: ${values}`, expected, actual, frames };
}

/** A failure of node:test's, as a list of one. A suite that fails only through its tests has none. */
export function nodeFailure(name: string, { details, before }: Point): TestFailure[] {
  const entries = entriesOf(details);
  const text = (key: string): readonly string[] => textOf(entries.get(key));
  if (!entries.has("failureType") || text("failureType")[0] === "subtestsFailed") return [];
  const location = /^(.*):(\d+):\d+$/.exec(text("location")[0] ?? "");
  const [declared] = placeAt(location?.[1], location?.[2]);
  const crash = entries.has("exitCode") ? readCrash(before) : undefined;

  const [first = "", ...rest] = text("error");
  const headline = entries.has("name") ? `${text("name")[0]}: ${first}` : first;
  const fields = {
    expected: valueIn(entries.get("expected")),
    actual: valueIn(entries.get("actual")),
    operator: text("operator")[0],
  };
  const frames = framesIn(text("stack").map((frame) => `at ${frame}`));
  return [failureOf(name, crash ?? describeError([headline, ...rest], fields, frames), declared)];
}

function textOf(entry: Entry | undefined): readonly string[] {
  if (entry?.inline === "|-") return entry.below;
  return [entry?.inline.slice(1, -1).replace(/\\(["'`\\])/g, "$1") ?? ""];
}

/** node:test writes a list as a map. */
function valueIn(entry: Entry | undefined, depth = 0): string | undefined {
  if (!entry) return undefined;
  if (entry.inline === "|-") return `'${entry.below.join("\\n")}'`;
  if (entry.inline !== "") return entry.inline === "~" ? "null" : entry.inline;
  if (depth > 8) return "...";
  const inner = [...entriesOf(entry.below)];
  if (inner.length === 0) return "{}";
  const listed = inner.every(([key], index) => key === String(index));
  const items = inner.map(([key, item]) => `${listed ? "" : `${key}: `}${valueIn(item, depth + 1)}`).join(", ");
  return listed ? `[ ${items} ]` : `{ ${items} }`;
}
