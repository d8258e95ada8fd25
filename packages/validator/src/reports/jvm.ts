// Exceptions as the JVM prints them, whichever runner passes them on.
import { type Comparison, contrast, visible } from "./comparison.js";
import type { Fault, Place } from "./failure.js";
import { oneLine, until } from "./lines.js";
import { comparisonIn } from "./prose.js";

/** A frame names its class, perhaps after a class loader or a module, and its file without any folder. */
const FRAME = /^\s+at (?:[^\s(]*\/)?((?:[\w$]+\.)*)[\w$]+\.[^.(]+\(([\w$-]+\.(?:java|kt|scala|groovy)):(\d{1,9})\)/;
const ASSERTION = /^[\w.$]*\.(?:Assertion\w*|ComparisonFailure\w*)(?::\s*|$)/;

export const isJvmTrace = (lines: readonly string[]): boolean => lines.some((line) => FRAME.test(line));

/** Reads a stack trace. `find` gives the project's file for a path such as `shop/Cart.java`, if there is one. */
export function readJvmTrace(lines: readonly string[], find: (path: string) => string | undefined): Fault {
  const own = until(lines, /^Caused by: /);
  const cause = lines.findLastIndex((line) => line.startsWith("Caused by: "));
  const framesOf = (trace: readonly string[]): Place[] =>
    trace.flatMap((line) => {
      const [, folder, name = "", number] = FRAME.exec(line) ?? [];
      // Only Java must keep a class in the folder of its package.
      const paths = folder === undefined ? [] : [folder.replaceAll(".", "/") + name];
      const file = [...paths, ...(/\.(?:kt|scala|groovy)$/.test(name) ? [name] : [])].map(find).find(Boolean);
      return file && Number(number) > 0 ? [{ file, line: Number(number) }] : [];
    });
  const frames = [...(cause < 0 ? [] : framesOf(lines.slice(cause))), ...framesOf(own)];

  const text = until(own, /^\s+at /)
    .join("\n")
    .trim();
  const said = text.replace(ASSERTION, "") || text;
  const found = comparisonIn(said);
  if (!found) return { message: oneLine([...said.split("\n"), lines[cause] ?? ""]), frames };
  const values = visible(text.includes("ComparisonFailure") ? withoutMarks(found) : found);
  return { message: found.words ? `${found.words}: ${contrast(values)}` : contrast(values), ...values, frames };
}

/** JUnit 4 puts brackets round the part in which two strings differ. What comes before and after is the same in both. */
function withoutMarks({ expected, actual }: Comparison): Comparison {
  let [before, after] = [0, 0];
  while (before < expected.length && expected[before] === actual[before]) before++;
  while (after < expected.length && expected.at(-1 - after) === actual.at(-1 - after)) after++;
  const open = expected.lastIndexOf("[", before - 1);
  const close = expected.length - expected.indexOf("]", expected.length - after);
  if (open < 0 || close > after) return { expected, actual };
  const bare = (value: string): string =>
    value.slice(0, open) + value.slice(open + 1, -close) + value.slice(value.length - close + 1);
  return { expected: bare(expected), actual: bare(actual) };
}
