import { lineTypes, Parser, type Result } from "tap-parser";
import { dedent, indentOf, isGap } from "./lines.js";
import type { TestResult } from "./runner.js";

/** A line such as `not ok 3 - adds prices`, with what belongs to it. */
export interface Point extends TestResult {
  readonly isTimed: boolean;
  /** The block under a failure, as it was printed. */
  readonly details: readonly string[];
  /** The comments between the point before and this one, and those between this one and the next. */
  readonly before: readonly string[];
  readonly after: readonly string[];
  /** Absent unless it closes a subtest. */
  readonly children?: readonly Point[];
}

/** The TAP of one run. */
export interface Stream {
  readonly points: readonly Point[];
  /** Everything in and after it, TAP or not, less the blocks of details. */
  readonly lines: readonly string[];
  /** The comments after its last point. */
  readonly closing: readonly string[];
  readonly dialect: "node:test" | "tape" | "other";
  /** Whether a header or a plan shows that it is TAP, and not a log's "ok 200". */
  readonly isDeclared: boolean;
  /** Whether it got through its plan. Undefined if it promises none, or a part of it was left out. */
  readonly finished: boolean | undefined;
}

/** Unlike the parser's own pattern, this does not take Go's line for a package that passes. */
const POINT = /^(?:not )?ok(?: \d+(?= |$)|(?= - )|$| (?=\S))/;
const read = new WeakMap<readonly string[], Stream[]>();

/** The TAP streams in a check's output. */
export function streamsIn(lines: readonly string[]): Stream[] {
  const streams = read.get(lines) ?? (lines.some(isTap) ? runsIn(lines).map(parse) : []);
  read.set(lines, streams);
  return streams;
}

const isHeader = (line: string): boolean => lineTypes.version.test(`${line}\n`);
const isPlan = (line: string): boolean => line.startsWith("1..") && lineTypes.plan.test(`${line}\n`);
const isTap = (line: string): boolean => isHeader(line) || isPlan(line) || POINT.test(line);

interface Run {
  readonly lines: string[];
  /** By the index of the point's line. */
  readonly details: Map<number, string[]>;
  isVersioned: boolean;
  isCut: boolean;
}

/** A parser reads one stream, and an output may hold many. Details are set apart, since some only resemble YAML. */
function runsIn(lines: readonly string[]): Run[] {
  const runs: Run[] = [];
  let [hasPlan, hasPoints, isClosed] = [false, false, false];
  const begin = (isVersioned: boolean, isCut = false): Run => {
    [hasPlan, hasPoints, isClosed] = [false, false, false];
    runs.push({ lines: [], details: new Map(), isVersioned, isCut });
    return runs.at(-1) as Run;
  };
  let run = begin(false);
  for (let at = 0; at < lines.length; ) {
    const line = lines[at++] ?? "";
    if (isGap(line)) {
      run.isCut = true;
      run = begin(run.isVersioned, true);
    } else if (isHeader(line)) run = begin(true);
    else if (isPlan(line) ? hasPlan : isClosed && POINT.test(line)) run = begin(false);
    if (isPlan(line)) [hasPlan, isClosed] = [true, hasPoints || line.startsWith("1..0")];
    hasPoints ||= POINT.test(line);
    run.lines.push(line);
    if (!/^ +---$/.test(lines[at] ?? "")) continue;
    const [start, margin] = [at, " ".repeat(indentOf(lines[at] ?? ""))];
    const isInside = (next: string | undefined): boolean => next === "" || next?.startsWith(margin) === true;
    while (isInside(lines[at]) && lines[at++] !== `${margin}...`);
    const block = lines.slice(start + 1, at).filter((each) => each !== `${margin}...`);
    run.details.set(run.lines.length - 1, dedent(block));
  }
  return runs;
}

function parse({ lines, details, isVersioned, isCut }: Run): Stream {
  const parser = new Parser();
  const level = listen(parser, details);
  for (const [at, line] of lines.entries()) {
    if (line.startsWith("ok ") && !POINT.test(line)) continue;
    // The parser takes these for line breaks, and then stops reading.
    parser.write(`${line.replace(/[\u2028\u2029]/g, " ")}\n`);
    if (!details.has(at) || !line.trimStart().startsWith("not ok")) continue;
    const margin = " ".repeat(indentOf(line) + 2);
    parser.write(`${margin}---\n${margin}at: ${at}\n${margin}...\n`);
  }
  const planned = parser.planEnd;
  parser.end();

  const isDeclared = isVersioned || planned >= 0;
  const isNode = [...details.values()].some((block) => block[0]?.startsWith("duration_ms: "));
  // Only tape leaves out the dash. Anywhere else a comment is something that a test printed.
  const isTape = isVersioned && !/^(?:not )?ok(?: \d+)? -(?: |$)/.test(lines.find((line) => POINT.test(line)) ?? "");
  const isThrough = planned >= 0 && parser.count >= planned;
  return {
    points: level.points(),
    lines,
    closing: level.comments(),
    dialect:
      isNode || lines.some((line) => line.startsWith("# duration_ms ")) ? "node:test" : isTape ? "tape" : "other",
    isDeclared,
    finished: !isDeclared ? undefined : parser.bailedOut ? false : isCut ? undefined : isThrough,
  };
}

interface Level {
  points(): Point[];
  comments(): string[];
}

function listen(parser: Parser, details: Run["details"]): Level {
  const points: Point[] = [];
  let comments: string[] = [];
  let open: { name: string; level: Level } | undefined;
  parser.on("child", (child: Parser) => {
    open = { name: child.name, level: listen(child, details) };
  });
  parser.on("comment", (line: string) => {
    if (!/^\s*# (?:Subtest\b|test count\()/.test(line))
      comments.push(line.replace(/^\s*# ?|\n$/g, "").replace(/\\([#\\])/g, "$1"));
  });
  parser.on("assert", ({ name, ok, skip, todo, time, diag }: Result) => {
    const [before, after] = [comments, [] as string[]];
    points.push({
      name: name.replace(/ in \d+ms$/, ""),
      status: skip || todo ? "skipped" : ok ? "passed" : "failed",
      isTimed: time !== null,
      details: details.get(diag?.at) ?? [],
      before,
      after,
      children: open?.level.points(),
    });
    [comments, open] = [after, undefined];
  });
  // A run may end inside a subtest. What it has shown by then still counts.
  const unclosed = (): Point[] => {
    const [name = "", children = []] = [open?.name, open?.level.points()];
    const point = { name, status: "failed", isTimed: false, details: [], before: [], after: [], children } as const;
    return children.length > 0 ? [point] : [];
  };
  return { points: () => [...points, ...unclosed()], comments: () => comments };
}
