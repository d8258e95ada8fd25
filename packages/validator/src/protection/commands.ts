import { posix } from "node:path";
import { nameOf } from "./files.js";
import { moduleOf } from "./mentions.js";

/** What the criteria's commands lead to, through package scripts, shell scripts and makefiles. */
export interface Reach {
  /** The last part of every word, which takes in each program's name. */
  tools: Set<string>;
  /** The paths that are run as scripts or loaded as config, as they are spelled from the root. */
  scripts: Set<string>;
  /** Those of `scripts` whose output is compared with what is expected. They are on trial, and judge nothing. */
  observed: Set<string>;
  /** Folders given to a runner that takes every script in them for a test. */
  suites: Set<string>;
  /** The modules that a flag has a test runner load first. */
  preloaded: Set<string>;
  /** The paths that a program's output is compared with. */
  expected: Set<string>;
}

const INTERPRETER = /^(?:(?:ba|z|da|k)?sh|source|\.|node|tsx|ts-node|bun|deno|python[\d.]*|ruby|perl|php)$/;
const LAUNCHER =
  /^(?:env|exec|time|nice|timeout|xvfb-run|npx|bunx|cross-env|c8|nyc|uv|poetry|pipenv|run|if|then|do|else|!|\d+s?)$/;
const PACKAGE_MANAGER = /^(?:npm|pnpm|yarn|bun|npm-run-all|run-s|run-p|turbo|--run)$/;
const LOADING_FLAG =
  /^(?:-c|-r|--(?:config|require|import|loader|experimental-loader|preload|env-file|rcfile|test-reporter))$/;
/** After one of these, the interpreter's argument is the thing being checked, or is not a file. */
const NO_SCRIPT_FLAG = /^(?:--check|-n|-e|-p|--eval|--print|--test)$/;
const TEST_RUNNER = /^(?:--test|pytest|unittest|mocha|jest|vitest|ava|tap|tape|bats)$/;
const COMPARER = /^(?:[ef]?grep|diff|cmp)$/;
const READER = /^(?:[ef]?grep|diff|cmp|test|\[+|cat|head|tail|wc|sort|jq|ls|echo|set|cd|exit|true|false|fi)$/;
const MAX_SOURCES = 200;

/** Follows commands through the tree. `read` gives the text of a root-relative path, if it is a small text file. */
export function reachOf(commands: readonly string[], read: (path: string) => string | undefined): Reach {
  const reach: Reach = {
    tools: new Set(),
    scripts: new Set(),
    observed: new Set(),
    suites: new Set(),
    preloaded: new Set(),
    expected: new Set(),
  };
  const sources = new Map<string, { text: string; folder: string }>();
  const follow = (text: unknown, folder: string): void => {
    if (typeof text === "string" && sources.size < MAX_SOURCES) sources.set(`${folder}\0${text}`, { text, folder });
  };
  const script = (word: string, folder: string, isObserved = false): void => {
    const path = posix.isAbsolute(word) ? word : posix.join(folder, word);
    if (!isObserved) reach.observed.delete(path);
    if (reach.scripts.has(path)) return;
    reach.scripts.add(path);
    if (isObserved) reach.observed.add(path);
    const text = read(path);
    if (text !== undefined && (/\.(?:ba|z)?sh$/.test(path) || /^#!.{0,80}sh\b/.test(text))) follow(text, folder);
  };

  for (const command of commands) follow(command, ".");
  for (const source of sources.values()) {
    let { folder } = source;
    const steps = simpleCommands(source.text);
    for (const [index, { words, isPiped }] of steps.entries()) {
      const isObserved = isPiped && COMPARER.test(steps[index + 1]?.words[0] ?? "");
      for (const word of words) reach.tools.add(nameOf(word));
      const start = words.findIndex((word) => !LAUNCHER.test(word) && !/^\w+=|^-/.test(word));
      const [program = "", ...args] = start < 0 ? [] : words.slice(start);
      const name = nameOf(program);
      if (name === "cd" && args[0] && !args[0].includes("$")) folder = posix.join(folder, args[0]);
      if (/^(?:diff|cmp)$/.test(name)) {
        for (const path of comparedWith(args, source.text)) reach.expected.add(posix.join(folder, path));
      }
      if (program.includes("/")) script(program, folder, isObserved);
      if (/^g?make$/.test(name)) follow(recipesOf(read(posix.join(folder, "Makefile"))), folder);
      if (words.some((word) => PACKAGE_MANAGER.test(nameOf(word)))) {
        for (const text of packageScripts(read(posix.join(folder, "package.json")), args)) follow(text, folder);
      }
      const runner = words.findIndex((word) => TEST_RUNNER.test(nameOf(word)));
      for (const word of runner < 0 ? [] : testsNamedBy(words.slice(runner))) {
        script(word, folder);
        if (/mocha$|^--test$/.test(words[runner] ?? ""))
          reach.suites.add(posix.join(folder, word.replace(/\/\*[*/]*\.\w+$/, "")));
      }
      for (const word of runner < 0 ? [] : flaggedIn(name, args))
        reach.preloaded.add(moduleOf(posix.join(folder, word)));
      if (/sh$/.test(name) && /^-\w*c$/.test(args[0] ?? "")) follow(args[1], folder);
      else for (const word of loadedBy(name, args)) script(word, folder, isObserved);
    }
  }
  return reach;
}

/** Whether shell text runs no code, and only looks at files. Those are then its subject, and it has no tests to report. */
export function onlyReadsFiles(text: string): boolean {
  const programOf = (words: readonly string[]): string | undefined => words.find((word) => !LAUNCHER.test(word));
  return !/\$\(|`/.test(text) && simpleCommands(text).every(({ words }) => READER.test(programOf(words) ?? "true"));
}

/** Of two operands, the one that is expected: the other is a pipe, or a file that the command has just written. */
function comparedWith(args: readonly string[], text: string): string[] {
  const operands = args.filter((arg) => !/^-.|^\d?>/.test(arg));
  const isOutput = (word: string): boolean =>
    ["-", "<", "/dev/stdin"].includes(word) || [`> ${word}`, `>${word}`].some((write) => text.includes(write));
  return operands.some(isOutput) ? operands.filter((word) => !isOutput(word)) : [];
}

/** The arguments of a test runner that may be paths of tests. Doctests are in the very files that need mending. */
function testsNamedBy(words: readonly string[]): string[] {
  if (words.some((word) => word.includes("doctest") || word === "related")) return [];
  const isPositional = (word: string, index: number): boolean =>
    index > 0 && !word.startsWith("-") && !/cov|ignore|exclude/.test(words[index - 1] ?? "");
  return words.filter(isPositional).map((word) => word.split("::")[0] as string);
}

const withValuesApart = (args: readonly string[]): string[] =>
  args.flatMap((arg) => (arg.startsWith("--") ? arg.split("=") : arg));

/** Whether a program loads the file after this flag. To most programs `-c` and `-r` mean something else. */
function isLoadingFlag(program: string, flag = ""): boolean {
  const applies = flag === "-c" ? /test|jest|lint/.test(program) : flag !== "-r" || /node|mocha|tsx/.test(program);
  return applies && LOADING_FLAG.test(flag);
}

/** The files that one command's flags have it load. */
function flaggedIn(program: string, args: readonly string[]): string[] {
  return withValuesApart(args).filter((_, index, words) => isLoadingFlag(program, words[index - 1]));
}

/** The files that one command runs or loads as config. */
function loadedBy(program: string, args: readonly string[]): string[] {
  const words = withValuesApart(args);
  const isInterpreter = INTERPRETER.test(program);
  const isFlagged = (index: number): boolean => isLoadingFlag(program, words[index - 1]);
  const loaded = flaggedIn(program, args);
  if (!isInterpreter || words.some((word) => NO_SCRIPT_FLAG.test(word) && !/sh$/.test(program))) return loaded;
  const at = words.findIndex((word, index) => !word.startsWith("-") && word !== "run" && !isFlagged(index));
  const [flag, word] = [words[at - 1], words[at]];
  if (word === undefined || flag === "-c" || flag === "-n") return loaded;
  if (flag !== "-m") return [...loaded, word];
  const module = word.replaceAll(".", "/");
  return [...loaded, `${module}.py`, `${module}/__main__.py`, ...loadedBy(word, words.slice(at + 1))];
}

/** Splits shell text into the words of its simple commands. It reads quotes and separators, and expands nothing. */
function simpleCommands(text: string): { words: string[]; isPiped: boolean }[] {
  const commands: { words: string[]; isPiped: boolean }[] = [];
  let words: string[] = [];
  const tokens = text.replaceAll("\\\n", " ").match(/(?:[^\s;&|()`'"]|'[^']*'?|"[^"]*"?)+|\|\||[;&|()`\n]/g) ?? [];
  for (const token of [...tokens, "\n"]) {
    if (/^[;&|()`\n]+$/.test(token)) {
      commands.push({ words, isPiped: token === "|" });
      words = [];
    } else words.push(token.replace(/['"]/g, ""));
  }
  return commands.filter(({ words: [first] }) => first !== undefined && !first.startsWith("#"));
}

function packageScripts(manifest: string | undefined, args: readonly string[]): unknown[] {
  try {
    const { scripts } = JSON.parse(manifest ?? "");
    return args
      .map((arg) => (arg === "t" ? "test" : arg))
      .flatMap((name) => ["pre", "", "post"].map((hook) => scripts[hook + name]));
  } catch {
    return [];
  }
}

function recipesOf(makefile = ""): string {
  return (makefile.match(/^\t.*/gm) ?? []).map((line) => line.replace(/^\t[@+-]*/, "")).join("\n");
}
