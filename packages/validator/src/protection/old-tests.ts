import { isRetired, lacking } from "../proof/names.js";
import { indentOf } from "../reports/lines.js";

// A test is found by its first line, and reaches as far as its indentation does. The first group is its title.
const TEST = [
  /^\s*(?:await |return )?(?:\w+\.)?[xf]?(?:test|it|specify)(?:\.\w+)*(?:\(.*\))?\(\s*(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|`([^`]*)`|\[?$)/,
  /^\s*(?:async )?def (test\w*)\(/,
  /^func ((?:Test|Example|Fuzz)\w*)\(/,
  /^\s*(?:it|test) ["'](.*)["'] do$/,
];
const ANNOTATED = /^\s*(?:pub |public |async )*(?:fn|void|fun) (\w+)\(/;
const SUITE = /^\s*(?:(?:describe|suite|context)\(\s*["'`](.*?)["'`]|class (\w+))/;
const IMPORT =
  /^(?:import\s[^;"'()]*?\bfrom\s*|(?:const|let|var)\s[^;=]*=\s*require\()["'](.*?)["']\)?;?$|^from ([\w.]+) import (?:\([^)]*\)|.*)|^import ([\w.]+)$/gm;
/** What may go with a retired test: it does nothing by itself. */
const INERT = /^\s*(?:\/\/.*|#(?!\[).*|[\])};,]*|pass)$/;

interface Test {
  title: string;
  /** With its suites, as `tests.retire` may name it. */
  name: string;
  code: string;
}

/** A test file's tests, the modules that it imports, and its other lines. */
function anatomyOf(path: string, text: string): { tests: Test[]; imports: string[]; rest: string[] } {
  const imports = [...text.matchAll(IMPORT)].map(([, script, from, whole]) => script ?? from ?? whole ?? "");
  const lines = text
    .replace(IMPORT, "")
    .split("\n")
    .filter((line) => line.trim() !== "");
  const [tests, rest, suites]: [Test[], string[], string[]] = [[], [], []];
  for (let at = 0; at < lines.length; ) {
    const indent = indentOf(lines[at] ?? "");
    const endOf = (start: number): number => {
      let end = start + 1;
      const goesOn = (line = ""): boolean =>
        indentOf(line) > indent || (indentOf(line) === indent && /^\s*(?:[\])}]|end$)/.test(line));
      while (end < lines.length && goesOn(lines[end])) end++;
      return end;
    };
    let head = at;
    while (/^\s*(?:@|#\[)/.test(lines[head] ?? "")) head = endOf(head);
    const line = lines[head] ?? "";
    const isAnnotated = lines.slice(at, head).some((each) => /test/i.test(each));
    const found = [...TEST, ...(isAnnotated ? [ANNOTATED] : [])].map((pattern) => pattern.exec(line)).find(Boolean);
    const end = found ? endOf(head) : head + 1;
    const suite = SUITE.exec(line);
    suites.length = Math.min(suites.length, indent);
    if (suite) suites[indent] = suite[1] ?? suite[2] ?? "";
    const code = lines.slice(at, end).join("\n");
    if (found) {
      const title = (found[1] ?? found[2] ?? found[3] ?? /["'`](.*?)["'`]/.exec(code)?.[1] ?? "").replace(
        /\\(.)/g,
        "$1",
      );
      tests.push({ title, name: [path, ...suites.filter(Boolean), title].join(" > "), code });
    } else rest.push(code);
    at = end;
  }
  return { tests, imports, rest };
}

/** `tests.retire` may name a test as its runner does, with a module or parameters that the source does not spell. */
function retires(retire: readonly string[], { name, title }: Test): boolean {
  return isRetired(name, retire) || (/^\w+$/.test(title) && retire.some((entry) => entry.endsWith(`.${title}`)));
}

/** Whether a file declares a test that the contract retires. */
export function holdsRetired(path: string, text: string, retire: readonly string[]): boolean {
  return retire.length > 0 && anatomyOf(path, text).tests.some((test) => retires(retire, test));
}

/** What a change to a test file does beyond removing retired tests and, if it may, adding to the file. */
export function overreachIn(
  path: string,
  [before, after]: readonly [string, string | undefined],
  { mayExtend, retire }: { mayExtend: boolean; retire: readonly string[] },
): string | undefined {
  const [old, now] = [anatomyOf(path, before), anatomyOf(path, after ?? "")];
  const codeOf = (tests: readonly Test[]): string[] => tests.map(({ name, code }) => `${name}\0${code}`);
  const titleIn = (entry = ""): string => JSON.stringify(entry.split("\0")[0]?.split(" > ").at(-1));
  const kept = old.tests.filter((test) => !retires(retire, test));
  const [changed] = lacking(codeOf(kept), codeOf(now.tests));
  if (changed !== undefined) return `changes or removes the test ${titleIn(changed)}`;
  const isRetiring = kept.length < old.tests.length;
  if (after === undefined) return isRetiring && kept.length === 0 ? undefined : "removes the file";

  const added = lacking(codeOf(now.tests.filter((test) => !retires(retire, test))), codeOf(kept));
  if (added.length > 0 && !mayExtend) return `adds the test ${titleIn(added[0])}`;
  // In Python the later of two definitions replaces the earlier.
  const twin = added.find((entry) => path.endsWith(".py") && kept.some(({ name }) => entry.startsWith(`${name}\0`)));
  if (twin) return `redefines the test ${titleIn(twin)}`;

  const matters = (line: string): boolean => !INERT.test(line) && !(isRetiring && SUITE.test(line));
  const [lost, gained] = [lacking(old.rest, now.rest).filter(matters), lacking(now.rest, old.rest).filter(matters)];
  const [dropped, imported] = [lacking(old.imports, now.imports), lacking(now.imports, old.imports)];
  const [line] = [...lost, ...(mayExtend ? [] : gained)];
  if (line !== undefined) return `changes the line ${JSON.stringify(line.trim().slice(0, 80))}`;
  const [module] = [
    ...(isRetiring && imported.length === 0 ? [] : dropped.filter((one) => !now.imports.includes(one))),
    ...(mayExtend ? [] : imported),
  ];
  return module === undefined ? undefined : `changes the import of ${module}`;
}
