// Failures in the words of assertion libraries that have no format for them, only customary wordings.
import { type Comparison, contrast } from "./comparison.js";
import { type Fault, placeAt } from "./failure.js";
import { oneLine } from "./lines.js";

const WORDINGS = [
  // JUnit. Where the two print alike, it puts their classes first.
  /expected: ?(?:[\w.$@]+)?<(?<expected>.*)> but was: ?(?:[\w.$@]+)?<(?<actual>.*)>$/s,
  // TestNG
  /expected \[(?<expected>.*)\] but found \[(?<actual>.*)\]$/s,
  // AssertJ, Truth, Hamcrest, RSpec, Minitest and xUnit.net
  /^\s*expected *: *(?:is )?(?<expected>.*)\n\s*(?:but was|but|got|actual) *: *(?:was )?(?<actual>.*)/im,
  // Test::More
  /^\s*got: *(?<actual>.*)\n\s*expected: *(?<expected>.*)/m,
  // PHPUnit
  /Failed asserting that (?<actual>.*) (?:is identical to|matches expected) (?<expected>.*)\.$/m,
];
/** It bounds what the patterns can cost. */
const MOST_CHARS = 2000;
const PLACE = /(?<![\w./-])([\w./-]{1,300}\.[a-z]\w{0,5})(?::|,? line |:line )(\d+)/g;

/** The two values that a message compares, and its other words. */
export function comparisonIn(message: string): (Comparison & { words: string }) | undefined {
  const text = message.slice(0, MOST_CHARS);
  const found = WORDINGS.map((wording) => wording.exec(text)).find(Boolean);
  if (!found?.groups) return undefined;
  const { expected = "", actual = "" } = found.groups;
  const words = oneLine(text.slice(0, found.index).split("\n")).replace(/ ==>$|[:,]$/, "");
  return { expected, actual, words };
}

/** A failure of a runner that is not known: its values if it words them as others do, and the places that it names. */
export function readProse(lines: readonly string[]): Fault {
  const text = lines.join("\n").slice(0, MOST_CHARS);
  const frames = [...text.matchAll(PLACE)].flatMap(([, file, line]) => placeAt(file, line));
  const found = comparisonIn(text);
  if (!found) return { message: oneLine(lines), frames };
  const values = { expected: found.expected || '""', actual: found.actual || '""' };
  return { message: contrast(values), ...values, frames };
}
