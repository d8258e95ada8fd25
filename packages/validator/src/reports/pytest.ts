import type { TestCounts, TestFailure } from "@cape-r/contract-ir";
import { type Fault, failureOf, placeAt } from "./failure.js";
import { blocks, dedent, isGap, oneLine, until } from "./lines.js";
import { operands, readTraceback } from "./python.js";
import { type Runner, type TestResult, tally } from "./runner.js";

const TOTALS =
  /^(?:=+ )?(?:no tests ran|\d+ (?:passed|failed|skipped|deselected|xfailed|xpassed|errors?|warnings?)(?:, \d+ [a-z ]+)*) in [\d.]+(?:s| seconds)(?: \([\d:]+\))?(?: =+)?$/;
const SECTION = /^_+ (?!_ )(?:ERROR (?:collecting|at \w+ of) )?(.+) _+$/;
const LISTED =
  /^(?:FAILED|ERROR|SUBFAILED([[(].{0,200}?[\])])) (\S+?\.(?:py|txt|rst|md))(?:::([^[ ]+(?:\[.*?\])?))?(?: - (.*))?$/;

/** A test in the short summary, and one in the progress of `-v`. */
const SUMMED_UP = /^(PASSED|XPASS|FAILED|ERROR) ([^:]+\.\w+::[^[ ]+(?:\[.*?\](?= - |$))?)(?: - .*)?$/;
const VERBOSE = /^(\S+?\.\w+::[^[ ]+(?:\[.*\])?)(?: <- \S+)? (PASSED|XPASS|FAILED|ERROR)\b/;

export const pytest: Runner = {
  name: "pytest",
  counts(lines) {
    const ends = lines.flatMap((line, index) => (TOTALS.test(line) ? index + 1 : []));
    const runs = ends.map((end, index) => totalsIn(lines.slice(ends[index - 1], end)));
    return runs.length > 0 ? runs : fromProgress(lines);
  },
  failures(lines) {
    const detailed = new Map<string, Fault[]>();
    for (const { head, body } of blocks(lines, SECTION, /^=+ .* =+$|^-+ Captured /)) {
      const fault = readPytestFault(body);
      const title = head[1] ?? "";
      if (!detailed.has(title)) detailed.set(title, []);
      if (fault) detailed.get(title)?.push(fault);
    }
    const listed = lines.flatMap((line): TestFailure[] => {
      const [, subtest, file, test, reason = ""] = LISTED.exec(line) ?? [];
      if (file === undefined) return [];
      const title = test?.replace(/^[^[]*/, (path) => path.replaceAll("::", ".")) ?? file;
      const fault = detailed.get(subtest ? `${title} ${subtest}` : title)?.shift() ?? {
        ...describe([reason]),
        frames: [],
      };
      return [failureOf(test ? `${file}::${test}` : file, fault, { file })];
    });
    if (listed.length > 0) return listed;
    return [...detailed].flatMap(([title, faults]) => faults.map((fault) => failureOf(title, fault)));
  },
  results(lines) {
    // A test is listed again for its teardown, and a failure there outweighs its pass.
    const statuses = new Map<string, TestResult["status"]>();
    for (const line of lines) {
      const [summed, verbose] = [SUMMED_UP.exec(line), VERBOSE.exec(line)];
      const [name, word] = summed ? [summed[2], summed[1]] : [verbose?.[1], verbose?.[2]];
      if (name && statuses.get(name) !== "failed") statuses.set(name, word?.includes("PASS") ? "passed" : "failed");
    }
    return [...statuses].map(([name, status]) => ({ name, status }));
  },
};

/** The counts of a run, which its last line sums up. */
function totalsIn(run: readonly string[]): TestCounts {
  const line = run.at(-1) ?? "";
  const [passed, failed] = [tally(line, "passed", "xpassed"), tally(line, "failed", "error", "errors")];
  const skipped = tally(line, "skipped", "xfailed");
  // A failing subtest or teardown is counted beside its test, which ran once.
  const extras = run.filter((each) => /^SUBFAILED[[(]|^_+ ERROR at teardown of /.test(each)).length;
  if (extras === 0 || extras > failed) return { passed, failed, skipped };
  const named = new Set(run.flatMap((each) => LISTED.exec(each)?.slice(2, 4).join("::") ?? []));
  const broken = Math.max(1, named.size, failed - extras);
  return { passed: Math.max(0, passed + failed - extras - broken), failed: broken, skipped };
}

/** With -qq there are no totals, only a letter for each test. */
function fromProgress(lines: readonly string[]): (TestCounts | "unknown")[] {
  const rows = lines.filter((line) => /^[.FEsxXu]+ +\[[ \d]{3}%\]$/.test(line));
  if (!rows.at(-1)?.endsWith("[100%]")) return [];
  if (lines.some(isGap)) return ["unknown"];
  const count = (letters: RegExp): number => rows.join().match(letters)?.length ?? 0;
  return [{ passed: count(/[.X]/g), failed: count(/[FE]/g), skipped: count(/[sx]/g) }];
}

export function readPytestFault(section: readonly string[]): Fault | undefined {
  const chained = section.findLastIndex((line) =>
    /^(?:During handling of the above|The above exception was)/.test(line),
  );
  const lines = section.slice(chained + 1);
  const raised = dedent(lines.filter((line) => /^E(?: |$)/.test(line)).map((line) => line.slice(1)));
  if (raised.length === 0) return readTraceback(lines);
  const frames = lines.flatMap((line) => {
    const frame = /^([^\s>].*\.py):(\d+):(?: |$)/.exec(line);
    return placeAt(frame?.[1], frame?.[2]);
  });
  frames.reverse();
  const syntax = readTraceback(raised);
  return syntax ? { ...syntax, frames: [...syntax.frames, ...frames] } : { ...describe(raised), frames };
}

/** The error and what its values came from, without the diffs that repeat them. */
function describe([first = "", ...rest]: readonly string[]): Omit<Fault, "frames"> {
  const headline = first.replace(/^AssertionError: /, "");
  const assertion = [headline, ...rest].find((line) => line.startsWith("assert "));
  const values = assertion ? operands(assertion.slice(7), " == ") : operands(headline, " != ");
  const sources = rest.filter((line) => /^ \+ {2}(?:where|and) /.test(line)).map((line) => line.slice(4));
  // pytest shortens long operands, and then only its explanation shows the difference.
  const shortened = assertion?.includes("...");
  const difference = shortened ? rest.filter((line) => / != |^ {2,}[-+] \S|more items?\b/.test(line)) : [];
  const said = assertion ? [...new Set([headline, assertion])] : [headline, ...until(rest, /^$|^[-+?] /)];
  return { message: oneLine([...said, ...difference.slice(0, 2), ...sources.slice(0, 2)]), ...values };
}
