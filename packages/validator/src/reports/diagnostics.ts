import type { TestFailure } from "@cape-r/contract-ir";
import { isGap } from "./lines.js";

const TSC = /^(\S.*?)(?:\((\d+),\d+\):|:(\d+):\d+ -) error (TS\d+: .*)/;
/** gcc, clang, go, javac, mypy, ruff and most other compilers and linters. */
const LOCATED = /^(?:\.\/)?([^\s:]+\.\w+):(\d+)(?::\d+)?: (?!warning|note)(?:error: )?(.+)/;
/** javac as Maven passes it on, and Kotlin's compiler. */
const JVM = /^(?:\[ERROR\]|e:) (\S+\.(?:java|kt)):(?:\[(\d+),\d+\]|(\d+):\d+) (.+)/;

/** Compilers' and linters' errors, as failures of no test. */
export function diagnosticsIn(lines: readonly string[]): TestFailure[] {
  const found = lines.flatMap((line, at) => {
    const known = TSC.exec(line) ?? JVM.exec(line);
    if (known) return diagnostic(known[1], known[2] ?? known[3], known[4]);
    const located = LOCATED.exec(line);
    return located ? diagnostic(located[1], located[2], located[3]) : rustError(line, lines, at);
  });
  return [...new Map(found.map((each) => [JSON.stringify(each), each])).values()];
}

function rustError(line: string, lines: readonly string[], at: number): TestFailure | [] {
  const message = /^error(?:\[\w+\])?: (.*)/.exec(line)?.[1];
  const place = message && /^ *--> (.+):(\d+):\d+$/.exec(lines[at + 1] ?? "");
  if (!place) return [];
  const labels = lines.slice(at + 2, at + 8).map((each) => /\^ (\w.*)/.exec(each)?.[1]);
  return diagnostic(place[1], place[2], [message, labels.find(Boolean)].filter(Boolean).join(": "));
}

function diagnostic(file = "", line = "", message = ""): TestFailure {
  return { name: "", file, ...(/^[1-9]\d{0,8}$/.test(line) && { line: Number(line) }), message };
}

const CHATTER =
  /^> |^\s+at \S|^npm (?:error|ERR!|warn|notice)(?:$| +(?:A complete log|Log files|Lifecycle|To see|npm run|code|path|command|workspace|location)\b)|^[^\p{L}\p{N}]*$|ELIFECYCLE/u;
const ALARM = /error|fail|fatal|exception|panic|expected|assert|not ok|not found|no such|cannot|denied/i;
const DURATION = / ?(?:\b(?:in|after|took) )?[([]?(?<![\w.])\d+(?:\.\d+)? ?(?:ms|s|secs?|seconds)\b[)\]]?/g;
const TIME_OF_DAY = /\[?(?:\b\d{4}-\d\d-\d\d[T ]|\b)\d\d:\d\d:\d\d(?:[.,]\d+)?Z?\]? ?/g;

/** From output of no known shape: the first lines that sound like a failure, or else the last lines. */
export function tellingLines(lines: readonly string[], count: number): string[] {
  const said = lines.filter((line) => !CHATTER.test(line) && !isGap(line));
  const alarming = said.filter((line) => ALARM.test(line));
  const untimed = (line: string): string => line.replace(DURATION, "").replace(TIME_OF_DAY, "").trim();
  const distinct = [...new Set((alarming.length > 0 ? alarming : said).map(untimed))];
  return alarming.length > 0 ? distinct.slice(0, count) : distinct.slice(-count);
}
