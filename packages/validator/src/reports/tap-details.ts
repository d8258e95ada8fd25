// TAP does not say what goes in a failure's YAML. These are the keys that its producers have settled on.
import { inspect } from "node:util";
import { parseDocument } from "yaml";
import { avaComparison } from "./ava.js";
import { type Comparison, contrast, sidesOf } from "./comparison.js";
import { type Fault, type Place, placeAt } from "./failure.js";
import { framesIn } from "./javascript.js";
import { oneLine } from "./lines.js";
import { readProse } from "./prose.js";
import type { Point } from "./tap-streams.js";

type Fields = Record<string, unknown>;

const STOCK_WORDS = /^should be (?:equal|equivalent(?: strictly)?)$/;
/** Longer details are data, and the parser's time for some of those grows with the square of their length. */
const MOST_LINES = 500;

/** Whether node-tap made a point of an error that was thrown. */
export const isUncaught = ({ details }: Point): boolean => details.some((line) => line.startsWith("tapCaught: "));

/** What a failed point says, in its YAML or else in the comments under it. `title` is an assertion's own name. */
export function standardFault(point: Point, title = ""): Fault {
  if (point.details.length === 0) {
    const fault = readProse(point.after.filter((line) => !/^(?:(?:tests|pass|fail|skip) +\d+$|time=|\{ )/.test(line)));
    return { ...fault, message: fault.message || title };
  }
  const fields = fieldsIn(point.details);
  const values = valuesIn(fields);
  const error = values ? [] : Object.values(fieldsOf(fields.details));
  const message = [fields.message ?? fieldsOf(fields.error).message, ...error].map(textOf).join("\n");
  const said = title || (isUncaught(point) ? point.name : message);
  const words = oneLine([isUncaught(point) && fields.type ? `${textOf(fields.type)}:` : "", ...said.split("\n")]);
  const parts = [values && STOCK_WORDS.test(words) ? "" : words, values ? contrast(values) : ""];
  return { message: parts.filter(Boolean).join(": "), ...values, frames: framesOf(fields) };
}

function fieldsIn(details: readonly string[]): Fields {
  try {
    return fieldsOf(parseDocument(details.slice(0, MOST_LINES).join("\n"), { logLevel: "silent" }).toJS());
  } catch {
    // An alias without its anchor, or too many of them.
    return {};
  }
}

const fieldsOf = (value: unknown): Fields => (typeof value === "object" && value !== null ? (value as Fields) : {});
const textOf = (value: unknown): string => (typeof value === "string" || typeof value === "number" ? `${value}` : "");

function valuesIn(fields: Fields): Comparison | undefined {
  const sides = { ...fieldsOf(fields.data), ...fields };
  const side = (...keys: string[]): string | undefined => {
    const key = keys.find((each) => each in sides);
    return key && inspect(sides[key], { breakLength: Number.POSITIVE_INFINITY, compact: true, depth: 8 });
  };
  const [expected, actual] = [side("expected", "wanted", "expect"), side("actual", "found", "got")];
  if (expected !== undefined && actual !== undefined) return { expected, actual };
  const diff = textOf(fields.diff).trimEnd().split("\n");
  if (diff[0] === "--- expected") return sidesOf(diff.slice(diff[2]?.startsWith("@@") ? 3 : 2), "-", 1);
  return avaComparison(Object.entries(fieldsOf(fields.details)).flatMap((entry) => entry.join("\n").split("\n")));
}

function framesOf({ at, stack }: Fields): Place[] {
  const calls = textOf(stack).split("\n");
  // Below a test's function, node-tap's stack goes on to where the test was declared.
  const end = calls.findIndex((call) => call.startsWith("Test.")) + 1;
  const framesAt = (texts: readonly string[]): Place[] =>
    framesIn(texts.map((text) => text.trim().replace(/^(?:at )?/, "at ")));
  const { fileName, file = fileName, lineNumber, line = lineNumber } = fieldsOf(at);
  const found = [framesAt(calls.slice(0, end || undefined)), framesAt([textOf(at)])];
  return found.find((frames) => frames.length > 0) ?? placeAt(textOf(file), textOf(line));
}
