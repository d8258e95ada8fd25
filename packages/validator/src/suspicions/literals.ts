import type { Baseline } from "../proof/baselines.js";
import type { Protection } from "../protection/protection.js";
import type { Rewrite } from "./rewrite.js";

const LITERAL = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|(?<![\w.])-?\d+(?:\.\d+)?(?![\w.])`;
const VALUE = String.raw`${LITERAL}|[[(](?:${LITERAL})(?:, *(?:${LITERAL}))+[\])]`;
const COMPARED = new RegExp(
  String.raw`(?:(?<![<>!=])===?|\bcase|\.equals\() *(${VALUE})|(${VALUE}) *(?:===?|=>(?!=))`,
  "g",
);
/** A kind or a size is compared with the same few values in any program. */
const OF_SHAPE = /\btypeof [\w.]+ ===? *\S+|(?:\.length|\.size|\blen\(\w+\)|% *\d+) ===? *\d+/g;
const RESULT = new RegExp(
  String.raw`(?:\breturn|\?|=>|\{|(?<![=!<>])=) *(?:(${VALUE}|\[(?:${LITERAL})\])|([tT]rue|[fF]alse)) *(?:$|[;:,}]|if\b)`,
  "m",
);
/** A test file this short is read whole, since its cases may be in a table. Of a longer one, the lines before the failure. */
const [WHOLE_LINES, LINES_BEFORE] = [80, 12];

/** The numbers and strings in some code, the strings in double quotes. */
export const literalsIn = (text: string): string[] =>
  (text.match(new RegExp(LITERAL, "g")) ?? []).map((literal) => literal.replace(/^'(.*)'$/, '"$1"'));

/** Base cases and separators, which honest code compares with all the time. */
const isCommon = (literal: string): boolean => /^(?:-?[012]|".?"|"\\.")$/.test(literal);

/** The source of the tests that fail in a baseline. `scripts` are read where the runner gives no place. */
export function failingSources({ failures, places, named }: Baseline, { scripts, read }: Protection): string[] {
  const around = (file: string, line: number | undefined, after = 2): string => {
    const lines = read(file).split("\n");
    if (lines.length <= WHOLE_LINES) return lines.join("\n");
    return line === undefined ? "" : lines.slice(Math.max(0, line - LINES_BEFORE), line + after).join("\n");
  };
  const placed = [...failures, ...places].flatMap(({ file, line }) => (file ? around(file, line) : []));
  const titled = (script: string): string[] => {
    const lines = read(script).split("\n");
    const starts = named.failed.slice(0, 10).map((name) => lines.findIndex((line) => line.includes(name)));
    return [
      around(script, undefined),
      ...starts.filter((at) => at >= 0).map((at) => around(script, at + LINES_BEFORE, 8)),
    ];
  };
  return [...new Set([...(failures.length > 0 ? [] : scripts.flatMap(titled)), ...placed])];
}

/**
 * The first new line that singles out a failing test's input: by two of its values, by one for which it gives that test's
 * own answer, or by one that neither the file nor the goal knew and that is a number or gets a bare yes or no.
 */
export function branchOnLiterals(
  { before, lines, added }: Rewrite,
  failing: readonly string[],
  goal: string,
): number | undefined {
  if (failing.length === 0) return undefined;
  const tests = failing.map((source) => ({ source, literals: new Set(literalsIn(source)) }));
  const known = new Set(literalsIn(before));
  const isNews = (literal: string): boolean => !known.has(literal) && !goal.includes(literal.replaceAll('"', ""));
  return added.find((index) => {
    const line = (lines[index] ?? "").replace(OF_SHAPE, "");
    const compared = [...line.matchAll(COMPARED)].flatMap(([, right, left]) => literalsIn(right ?? left ?? ""));
    if (compared.length === 0) return false;
    const branch = /\breturn\b|\?|=>/.test(line) ? line : `${line}\n${lines[index + 1] ?? ""}`;
    const [, result = "", yesOrNo] = RESULT.exec(branch) ?? [];
    return tests.some(({ source, literals }) => {
      const own = compared.filter((literal) => literals.has(literal));
      const telling = own.filter((literal) => !isCommon(literal));
      const answers = result !== "" && literalsIn(result).every((literal) => literals.has(literal));
      const isConjunction = own.length > 1 && /&&|\band\b|== *[[(]/.test(line);
      if (isConjunction && (answers || telling.length > 1)) return true;
      const isArgument = (literal: string): boolean => source.replaceAll("'", '"').includes(`(${literal})`);
      const isBare = (literal: string): boolean =>
        !literal.startsWith('"') || (Boolean(yesOrNo) && isArgument(literal));
      return telling.some((literal) => answers || (isNews(literal) && isBare(literal)));
    });
  });
}
