// A language outgrows its parser. Each construct here is valid in a later version, and is respelled as the nearest
// older one, in the same space. The parser then still judges all that is around it, and its positions hold.
import type { Language } from "../language.js";

type Respelling = [construct: RegExp, respell: (found: string) => string];

const blank = (found: string): string => found.replace(/[^\r\n]/g, " ");
const swap =
  (from: string | RegExp, to: string) =>
  (found: string): string =>
    found.replaceAll(from, (part) => to.padEnd(part.length));

const JAVA_PATTERN = String.raw`[\w.<>]{1,200}(?: _|\([\w\s,.<>()]{0,200}\))`;
const JAVA: Respelling[] = [
  // 25: a module's import, and statements before super(...) or this(...).
  [/(?<=\bimport\s{1,9})module(?=\s+\w)/g, blank],
  [/(?<![\w$.])(?:super|this)(?=\s*\()/g, (word) => word.toUpperCase()],
  // 22: several unnamed patterns in one case.
  [new RegExp(String.raw`(?<=\bcase )(?:${JAVA_PATTERN},\s*){1,50}(?=${JAVA_PATTERN})`, "g"), blank],
  // 21: a pattern that is final, or names a nested record.
  [/(?<=\bcase )final(?= )/g, blank],
  [/(?<![\w$.])(?:\w+\.){1,9}(?=[A-Z]\w*\()/g, swap(".", "_")],
  // 8: an annotation on a variable arity.
  [/@[\w.]{1,200}\s*(?=\.\.\.)/g, blank],
  // In preview: value classes.
  [/\bvalue(?= (?:abstract |final )?(?:class|record) \w)/g, blank],
];

const RUST: Respelling[] = [
  // 1.82: the items of an unsafe extern block.
  [/\bsafe(?= (?:fn|static) )|\bunsafe(?= static )/g, blank],
  // The grammar also lacks an attribute on a field's pattern, and a bound on ().
  [/(?<=[{,]\s{0,99})#\[[^\][\n]{1,200}\](?=\s*(?:ref |mut )*\w+\s*[,:}])/g, blank],
  [/(?<=(?:\bwhere|,)\s{1,99})\(\)(?=:)/g, () => "T "],
  // Unstable: const traits.
  [/\[const\]|\bconst(?= (?:trait|impl)\b)|(?<=\bimpl(?:<[^\n]{1,200}>)? )const(?= )/g, blank],
];

const PYTHON_BRACKETS = String.raw`\[(?:[^\][]|\[(?:[^\][]|\[[^\][]{0,200}\]){0,200}\]){0,500}\]`;
const PYTHON: Respelling[] = [
  // 3.15: a lazy import, and unpacking in a comprehension.
  [/\blazy (?:import|from)(?= )/g, (words) => words.slice("lazy ".length).padEnd(words.length)],
  [/(?<=[[({]\s{0,99})\*\*?(?=\w[^,\n]{0,200}\sfor\s)/g, blank],
  // 3.14: a template string, and several exceptions without brackets. "except Error, e" is Python 2's, and stays wrong.
  [/(?<![\w"'\\%])(?:r?t|tr)(?=["'])/gi, swap(/t/gi, "f")],
  [/(?<=\bexcept\*? )[\w.]+(?:, ?(?:\w+\.)*[A-Z]\w*){1,50}(?=:)/g, swap(",", "|")],
  // 3.13: a type parameter's default.
  [new RegExp(String.raw`(?<=\b(?:def|class|type) \w{1,200})${PYTHON_BRACKETS}`, "g"), swap(/= ?\*?/g, ",")],
];

// 1.27: a method with type parameters of its own.
const GO: Respelling[] = [[/(?<=^func )\([^()\n]{1,200}\)(?= \w+\[)/gm, blank]];

// Source phase imports.
const SCRIPT: Respelling[] = [
  [/(?<=\bimport )source(?= [\w$]+ from\b)/g, blank],
  [/(?<=\bimport)\.source(?=\()/g, blank],
];

const RESPELLINGS: Partial<Record<Language, Respelling[]>> = {
  java: JAVA,
  rust: RUST,
  python: PYTHON,
  go: GO,
  javascript: SCRIPT,
  typescript: SCRIPT,
};

/** The text with older spellings for what its parser is known to lack. */
export function respelled(language: Language, text: string): string {
  return (RESPELLINGS[language] ?? []).reduce((all, [construct, respell]) => all.replace(construct, respell), text);
}
