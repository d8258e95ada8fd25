import type { TestFailure } from "@cape-r/contract-ir";

/** A failing test, as far as it takes to run it again. */
export type TestName = Pick<TestFailure, "name" | "file">;

const MAX_SCRIPT_NESTING = 4;
const PACKAGE_SCRIPT = /\b(?:npm|pnpm|yarn)(?: -s| --silent)?(?: run(?: -s)?)? ([\w:.-]+)(?= *(?:$|&&|\|\||[;)]))/g;

/** Text as one word of a shell command. */
export function quoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

const titles = ({ name }: TestName): string[] => name.split(" > ");
const anyOf = (names: readonly string[]): string =>
  [...new Set(names)].map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")).join("|");
/** A Python test's function, without its module, class and parameters. */
const functionOf = ({ name }: TestName): string => /(\w+)(?:\[.*| [([].*)?$/.exec(name.replace(/\[.*/s, ""))?.[1] ?? "";

/** Where each runner takes a filter, and how it is spelled. */
const FILTERS: readonly [after: RegExp, filter: (tests: readonly TestName[]) => string][] = [
  // A subtest runs only if its parents match too.
  [
    /\b(?:node|tsx)(?=[^&|;]* --test\b)/g,
    (tests) => `--test-name-pattern=${quoted(`^(?:${anyOf(tests.flatMap(titles))})$`)}`,
  ],
  [/(?<![\w.-])(?:vitest(?: run)?|jest(?:\.js)?)(?=$|[\s)])/g, (tests) => `--testNamePattern=${quoted(leaves(tests))}`],
  [/(?<![\w.-])_?mocha(?:\.js)?(?=$|[\s)])/g, (tests) => `--grep=${quoted(leaves(tests))}`],
  [/(?<![\w.-])pytest(?=$|[\s)])/g, (tests) => `-rpXfE -k ${quoted([...new Set(tests.map(functionOf))].join(" or "))}`],
  [/-m unittest(?: discover)?/g, (tests) => tests.map((test) => `-k ${quoted(`*.${functionOf(test)}`)}`).join(" ")],
  [/\bgo test\b/g, (tests) => `-run ${quoted(`^(?:${anyOf(tests.map(({ name }) => name.split("/")[0] ?? ""))})$`)}`],
  [/\bcargo test(?: --?\w[\w=-]*)*$/g, (tests) => `-- --exact ${tests.map(({ name }) => quoted(name)).join(" ")}`],
];

function leaves(tests: readonly TestName[]): string {
  return `(?:${anyOf(tests.flatMap((test) => titles(test).slice(-1)))})$`;
}

/** A command with the package scripts that it runs written out, so that the runner itself can be seen. */
export function withScripts(command: string, scripts: Readonly<Record<string, unknown>>): string {
  const script = (name: string): string[] => (typeof scripts[name] === "string" ? [scripts[name]] : []);
  const expand = (text: string, nesting: number): string =>
    nesting > MAX_SCRIPT_NESTING || /\bcd /.test(text)
      ? text
      : text.replace(PACKAGE_SCRIPT, (call, name: string) => {
          const parts = [...script(`pre${name}`), ...script(name)].map((part) => `(${expand(part, nesting + 1)})`);
          return script(name).length > 0 ? `(${parts.join(" && ")})` : call;
        });
  const expanded = expand(command, 0);
  return expanded === command ? command : `export PATH="$PWD/node_modules/.bin:$PATH"; ${expanded}`;
}

/** A command that runs only some of the tests that another does. There is none for a file that did not load. */
export function narrowed(command: string, tests: readonly TestName[]): string | undefined {
  const isWholeFile = ({ name, file }: TestName): boolean => !name || (file !== undefined && name.endsWith(file));
  const [after, filter] = FILTERS.find(([runner]) => command.search(runner) >= 0) ?? [];
  if (!after || !filter || tests.length === 0 || tests.some(isWholeFile)) return undefined;
  return command.replace(after, (runner) => `${runner} ${filter(tests)}`);
}

/** node:test starts a process for every file, whatever its filter, so where it finds the files itself it is given them. */
export function withFiles(command: string, tests: readonly TestName[]): string {
  const files = [...new Set(tests.map(({ file }) => file))];
  if (!files.every((file): file is string => /\btests?\b/.test(file ?? ""))) return command;
  const named = files.map((file) => quoted(`./${file}`)).join(" ");
  return /\bcd /.test(command) ? command : command.replace(/ --test(?= *(?:$|&&|\)))/, (flag) => `${flag} ${named}`);
}
