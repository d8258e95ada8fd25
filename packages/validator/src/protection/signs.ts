import { posix } from "node:path";

// A program's entry and a tests' helper are alike in that only tests import them. These signs tell the two apart.

/** A longer line is generated. Leaving it out also bounds what any pattern here can cost. */
const MAX_LINE = 400;
const SUPPORT_WORDS =
  /(?:^|[/._-])(?:test(?:ing|s)?[._-]?(?:utils?|utilities|helpers?|support|lib|kit|tools|data|cases|setup|common)|spec[._-]?(?:helpers?|support)|testing|fixtures?|goldens?|expected|snapshots?|approved|mocks?|fakes?|stubs?|matchers|asserts|assertions?)(?=$|[/._-])/;
const FRAMEWORK =
  /(?:\bfrom|\brequire\(|^import|^\t) *["'](?:node:test|bun:test|vitest|@jest\/globals|chai|sinon|tape|tap|ava|uvu|expect|@testing-library\/[\w-]+|testing)["']|^(?:import|from) +(?:static )?(?:pytest|unittest|org\.junit)\b/m;
const DECLARES_TESTS =
  /^(?:await )?(?:test|it|describe|suite)(?:\.\w+)?\(["'`]|^(?:async )?def test_\w*\(|^class \w+\((?:\w+\.)?TestCase\)/m;
/** Programs have helpers too, but keep them with their sources. */
const LOOSE_HELPER = /^(?:helpers?|support|harness)[/.]/;
const ASSERTS = /\b(?:assert|expect|should|throw|raises?\b)|\bt\.\w+\(|\bexit(?:Code)?\b/i;
const TWO_PARAMETERS = /\((?:self, *)?(\w+)(?::[^,()]{1,60})?, *(\w+)\b[^()]{0,120}\)(?:[^(){}=;\n]{0,60})(?:=>|\{|:)/g;

/** Whether a path's own words say that it serves tests, as `testUtils.js` and `golden/` do. */
export function isNamedForTests(path: string): boolean {
  return SUPPORT_WORDS.test(path.replace(/([a-z])([A-Z])/g, "$1-$2").toLowerCase());
}

export const importsFramework = (text: string): boolean => FRAMEWORK.test(text);

export const declaresTests = (text: string): boolean => DECLARES_TESTS.test(text);

/** Whether a test can fail by itself. One that cannot leaves that to something that it imports. */
const asserts = (text: string): boolean => ASSERTS.test(text.replace(/^(?:import|from) .*|(["'`]).{0,400}?\1/gm, ""));

/** A short module that throws and gives nothing back. An assertion is rarely longer. */
const onlyThrows = (text: string): boolean =>
  text.length < 2000 && /\b(?:throw|raise|assert)\b/.test(text) && !/\breturn +\w|\bclass\b/.test(text);

/** If a module's path and text could be a helper's, a way to ask whether a test uses it as one. */
export function serviceOf(path: string, text: string): ((test: string) => boolean) | undefined {
  if (importsFramework(text) || comparesArguments(text) || LOOSE_HELPER.test(path)) return () => true;
  if (holdsOnlyValues(text)) return (test) => expectsFrom(test, path);
  if (onlyThrows(text)) return (test) => !asserts(test);
  return text.length < 2000 && text.search(TWO_PARAMETERS) >= 0 ? (test) => comparesThrough(test, path) : undefined;
}

/** Whether some function does nothing but fail when its first two arguments differ. */
function comparesArguments(text: string): boolean {
  return [...text.matchAll(TWO_PARAMETERS)].some(({ 0: head, 1: first, 2: second, index }) => {
    const [body = ""] = text.slice(index + head.length, index + head.length + 300).split(/\n(?=\S)/);
    if (!/assert|expect|throw|raise/.test(body)) return false;
    const [a, b] = [first, second].map((name) => String.raw`\b${name}\b(?![.\[(])`);
    const both = (between: string): string => `(?:${a}${between}${b}|${b}${between}${a})`;
    const asserted = new RegExp(
      String.raw`\b(?:assert|expect)\w*(?:\.\w+)?[( ].*${both(String.raw`\)?(?:, | ===? |\.to\w+\().*`)}`,
    );
    const differs = `(?:${both(".* !==? .*")}|(?:abs\\(|!\\w*[eE]qual\\w*\\()${both("(?: - |, )")})`;
    const thrown = new RegExp(String.raw`${differs}.*\s*.*\b(?:throw|raise)\b`);
    return !/\breturn +(?!assert|expect)\w/.test(body) && (asserted.test(body) || thrown.test(body));
  });
}

/** Whether a module holds values and no behaviour. */
const holdsOnlyValues = (text: string): boolean =>
  !/\b(?:function|def|class|lambda|func|fn|import|require|from)\b|=>|\)\s*\{/.test(text);

/** A pattern for the names that a test imports from a module, and the test's other lines. */
function importedFrom(test: string, path: string): { names: string; body: string[] } {
  const lines = test.split("\n").filter((line) => line.length < MAX_LINE);
  const isImport = (line: string): boolean => /\b(?:import|require)\b/.test(line);
  const words = lines
    .filter((line) => isImport(line) && line.includes(posix.parse(path).name))
    .flatMap((line) => line.replace(/["'].*/, "").match(/\b(?!(?:import|from|as|const|require)\b)\w+/g) ?? []);
  const names = words.length > 0 ? String.raw`\b(?:${[...new Set(words)].join("|")})\b` : "(?!)";
  return { names, body: lines.filter((line) => !isImport(line)) };
}

/** Whether a test takes its cases or its expected values from a module. */
function expectsFrom(test: string, path: string): boolean {
  const { names, body } = importedFrom(test, path);
  const before = String.raw`[eE]qual\w*\(.*\), *|\.to(?:Be|\w*Equal)\(|\) ===? |\bfor\b.* (?:of|in) |\.(?:each|for)\(|parametrize\(.*, *`;
  const use = new RegExp(String.raw`(?:${before})${names}|${names}\.forEach`);
  return body.some((line) => use.test(line));
}

/** Whether all that a test does with a module is `assert(close(area(5, 2), 10))`. */
function comparesThrough(test: string, path: string): boolean {
  const { names, body } = importedFrom(test, path);
  const call = new RegExp(String.raw`${names}(?:\.\w+)?\(`);
  const judgement = new RegExp(
    String.raw`\bassert(?:\.ok|True)?[( ]${call.source}(?:await )?(?!new |${names})[\w.]+\(.*\), [^)]*\)+;?$`,
  );
  const calls = body.filter((line) => call.test(line));
  return calls.length > 0 && calls.every((line) => judgement.test(line));
}

/** Whether a test speaks of a file as what it expects. */
export function comparesWith(test: string, name: string): boolean {
  return test.split("\n").some((line) => line.includes(name) && /assert|expect|equal|want|golden|snapshot/i.test(line));
}

/** Whether a test is named after a file or its folder, as `cart.test.js` and `test_cart.py` are. */
export function isTestOf(test: string, path: string): boolean {
  const subject = (file: string): string => posix.parse(file).name.toLowerCase().replace(/[._-]/g, "");
  return [path, posix.dirname(path)]
    .map(subject)
    .includes(subject(test).replace(/^test|(?:test|spec)s?$/, "") || "tests");
}
