import { pathToFileURL } from "node:url";

// Longer lines are data, not reports. Cutting them also bounds what any pattern here can cost.
const MAX_LINE = 1000;
const MAX_LINES = 200_000;

// biome-ignore lint/suspicious/noControlCharactersInRegex: terminal escapes are what this removes
const ESCAPES = /\x1b(?:\[[0-9;?]{0,40}[A-Za-z]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\([A-Z])/g;

/** What turbo (`web:test: `) and `pnpm -r` (`packages/web test: `) put before each line of a package's output. */
const TASK_PREFIX = /^([@\w./-]{1,100})[: ]test(?::[\w-]+)?:(?: |$)/;

/** What npm and pnpm print before a package's script. */
export const BANNER = /^> (@?[\w./-]+)@\S* \S/;

/** With `go test -json`, each line of the usual output is a field of an event. */
const GO_EVENT = /^\{"(?:Time|ImportPath)":"[^"\n]*","Action":[^\n]*\n?/gm;

/** The lines that one package of a monorepo printed. */
export interface Task {
  /** Its name or its folder. */
  readonly origin?: string;
  readonly lines: string[];
}

/** Output as a reader sees it: no colours or overwritten lines, paths relative to `root`, parallel tasks apart. */
export function cleanLines(output: string, root: string | undefined): string[] {
  return tasksIn(output, root).flatMap((task) => task.lines);
}

/** The same lines, by the package that printed them. */
export function tasksIn(output: string, root: string | undefined): Task[] {
  const plain = output.replace(GO_EVENT, printedBy).replace(ESCAPES, "");
  const lines = bounded((root ? withoutRoot(plain, root) : plain).split("\n")).map((line) => {
    const ended = line.trimEnd();
    return ended.slice(ended.lastIndexOf("\r") + 1).slice(0, MAX_LINE);
  });
  return byPrefix(lines).flatMap(byBanner);
}

function bounded(lines: string[]): string[] {
  if (lines.length <= MAX_LINES) return lines;
  return [...lines.slice(0, MAX_LINES / 2), "[lines left out]", ...lines.slice(-MAX_LINES / 2)];
}

function printedBy(event: string): string {
  try {
    return String((JSON.parse(event) as { Output?: unknown }).Output ?? "");
  } catch {
    return event;
  }
}

function withoutRoot(text: string, root: string): string {
  const folder = root.replace(/[\\/]$/, "");
  if (folder === "") return text;
  // macOS prints the real path of a temporary folder, under /private.
  const spellings = [pathToFileURL(folder).href, `file://${folder}`, `/private${folder}`, folder];
  const escaped = spellings.map((spelling) => spelling.replace(/[^\w/]/g, "\\$&"));
  return text.replace(new RegExp(`(?<![\\w./-])(?:${escaped.join("|")})[\\\\/]`, "g"), "");
}

function byPrefix(lines: string[]): Task[] {
  const tasks = new Map<string, Task>([["", { lines: [] }]]);
  for (const line of lines) {
    const [prefix = "", origin] = TASK_PREFIX.exec(line) ?? [];
    const task = tasks.get(prefix.trimEnd()) ?? { origin, lines: [] };
    tasks.set(prefix.trimEnd(), task);
    task.lines.push(line.slice(prefix.length));
  }
  // A line or two that only look prefixed, such as "smoke test: failed", are not a task.
  const prefixed = [...tasks.values()].some((task) => task.origin && task.lines.length >= 4);
  return prefixed ? [...tasks.values()] : [{ lines }];
}

function byBanner(task: Task): Task[] {
  if (task.origin) return [task];
  const tasks: Task[] = [{ lines: [] }];
  for (const line of task.lines) {
    const origin = BANNER.exec(line)?.[1];
    if (origin) tasks.push({ origin, lines: [] });
    tasks.at(-1)?.lines.push(line);
  }
  return tasks;
}

/** Whether a line stands in for output that was cut, as in "[5000 bytes left out]". */
export function isGap(line: string): boolean {
  return /^\[.*(?:omitted|left out)(?: \.{3})?\]$/.test(line);
}

export interface Block {
  readonly head: RegExpExecArray;
  readonly body: readonly string[];
}

/** Each line that matches `start`, with the lines after it up to the next such line, an `end` or a gap. */
export function blocks(lines: readonly string[], start: RegExp, end: RegExp): Block[] {
  const found: Block[] = [];
  let body: string[] | undefined;
  for (const line of lines) {
    const head = start.exec(line);
    if (head) {
      body = [];
      found.push({ head, body });
    } else if (end.test(line) || isGap(line)) body = undefined;
    else body?.push(line);
  }
  return found;
}

export function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}

export function dedent(lines: readonly string[]): string[] {
  const margin = lines.reduce((least, line) => (line === "" ? least : Math.min(least, indentOf(line))), MAX_LINE);
  return lines.map((line) => line.slice(margin));
}

/** The lines before the first that matches `end`. */
export function until(lines: readonly string[], end: RegExp): readonly string[] {
  const at = lines.findIndex((line) => end.test(line));
  return at < 0 ? lines : lines.slice(0, at);
}

export function oneLine(lines: readonly string[]): string {
  return lines
    .map((line) => line.trim())
    .filter((line) => line !== "")
    .join(" ");
}

export function shorten(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 3).replace(/[\ud800-\udbff]$/, "")}...`;
}
