import type { TestFailure } from "@cape-r/contract-ir";
import { type Comparison, visible } from "./comparison.js";
import { type Fault, failureOf, type Place, placeAt } from "./failure.js";
import { blocks, isGap, oneLine, until } from "./lines.js";
import type { Runner, TestResult } from "./runner.js";

const RESULT = /^ *--- (PASS|FAIL|SKIP): (\S+) \([\d.]+s\)$/;
const PACKAGE = /^(?:ok {2}|FAIL|\? {3})\t(\S+)/;
const SPEAKER = /^(?: *--- \w+:|=== (?:RUN|CONT|NAME)) +(\S+)/;

export const goTest: Runner = {
  name: "go test",
  counts(lines) {
    if (!lines.some((line) => PACKAGE.test(line))) return [];
    // Go prints no totals. Without -v it does not name the tests that pass, and a gap may hide some.
    if (!lines.some((line) => line.startsWith("=== RUN ")) || lines.some(isGap)) return ["unknown"];
    const results = lines.map((line) => RESULT.exec(line)?.[1]);
    const count = (result: string): number => results.filter((each) => each === result).length;
    return [{ passed: count("PASS"), failed: count("FAIL"), skipped: count("SKIP") }];
  },
  failures(lines) {
    const ends = lines.flatMap((line, at) => (PACKAGE.test(line) ? [at + 1] : []));
    return [0, ...ends].flatMap((start, index) => {
      const run = lines.slice(start, ends[index]);
      const origin = PACKAGE.exec(run.at(-1) ?? "")?.[1];
      return packageFailures(run).map((failure) => ({ ...failure, origin }));
    });
  },
  results: (lines) =>
    lines.flatMap((line): TestResult[] => {
      const [, word, name] = RESULT.exec(line) ?? [];
      return name ? [{ name, status: word === "PASS" ? "passed" : word === "FAIL" ? "failed" : "skipped" }] : [];
    }),
};

function packageFailures(lines: readonly string[]): TestFailure[] {
  const said = new Map<string, string[]>();
  for (const { head, body } of blocks(lines, SPEAKER, /^(?:FAIL|PASS|exit status \d+)$|^FAIL\t|^=== /)) {
    const log = said.get(head[1] ?? "") ?? [];
    said.set(head[1] ?? "", log);
    for (const line of body) log.push(line);
  }
  const failed = new Set(lines.flatMap((line) => (line.includes("--- FAIL") ? (RESULT.exec(line)?.[2] ?? []) : [])));
  const parents = new Set([...failed].map((name) => name.slice(0, Math.max(0, name.lastIndexOf("/")))));
  return [...failed].flatMap((name) => {
    const fault = readFault(said.get(name) ?? []);
    return parents.has(name) && fault.message === "" ? [] : [failureOf(name, fault)];
  });
}

function readFault(lines: readonly string[]): Fault {
  const panic = lines.find((line) => line.startsWith("panic: "));
  if (panic) return { message: panic.replace(/ \[recovered.*/, ""), frames: goroutineFrames(lines) };
  const entries = blocks(lines, /^ +(\S+\.go):(\d+):(.*)/, /^\S/).map(({ head: [, file, line, first = ""], body }) => {
    // testify repeats the place and the name, and aligns the rest with tabs.
    const rest = body.filter((each) => !/^\s+(?:Error Trace|Test):/.test(each));
    return { message: oneLine([first, ...rest].flatMap((each) => each.split("\t"))), frames: placeAt(file, line) };
  });
  // A test's log does not mark which entry failed it. Notes tend to come first, and a fatal entry comes last.
  const entry = entries.find(({ message }) => /\b(?:want|expected)\b/i.test(message)) ?? entries.at(-1);
  return entry ? { ...entry, ...gotAndWant(entry.message) } : { message: "", frames: [] };
}

function goroutineFrames(lines: readonly string[]): Place[] {
  const stack = until(lines.slice(lines.findIndex((line) => line.startsWith("goroutine ")) + 1), /^$/);
  return stack.flatMap((line, at) => {
    const frame = /^\t(.*\.go):(\d+)/.exec(line);
    const internal = /^(?:created by |testing\.|runtime\.|panic\()/.test(stack[at - 1] ?? "");
    return internal ? [] : placeAt(frame?.[1], frame?.[2]);
  });
}

/** Go has no assertions, only customary wordings. */
function gotAndWant(message: string): Comparison | undefined {
  const text = message.slice(0, 300);
  const wantLast = /(?:\bgot:?| =) +(|\S.*?)[,;]? (?:want|expected):?(?: +(.+)|$)/i.exec(text);
  if (wantLast) return visible({ expected: wantLast[2] ?? "", actual: wantLast[1] ?? "" });
  const wantFirst = /\b(?:want|expected):? +(|\S.*?)[,;]? (?:but got|got|actual) *:?(?: +(.+?))?(?: Diff:|$)/i.exec(
    text,
  );
  return wantFirst ? visible({ expected: wantFirst[1] ?? "", actual: wantFirst[2] ?? "" }) : undefined;
}
