import type { TestCounts, TestFailure } from "@cape-r/contract-ir";
import { failureOf } from "./failure.js";
import { type Block, blocks } from "./lines.js";
import { readTraceback } from "./python.js";
import type { Runner, TestResult } from "./runner.js";

const RAN = /^Ran (\d+) tests? in [\d.]+s$/;
const HEADING = /^(FAIL|ERROR|UNEXPECTED SUCCESS): (\S+) \(([\w.]+)\)( .*)?$/;
/** With -v, a test's name comes first, and its result after whatever it prints. */
const BEGUN = /(?:^|[^\w ])(\w+) \(([\w.]+)\)(?: \.{3}(?: |$)|$)/;

export const unittest: Runner = {
  name: "unittest",
  counts(lines) {
    const runs: TestCounts[] = [];
    let broken: string[] = [];
    for (const [at, line] of lines.entries()) {
      const heading = HEADING.exec(line);
      if (heading) broken.push(`${heading[3]} ${heading[2]}`);
      const ran = RAN.exec(line);
      const verdict = lines[at + 2] ?? "";
      if (!ran || !/^(?:OK|FAILED|NO TESTS RAN)\b/.test(verdict)) continue;
      runs.push(totalsIn(verdict, Number(ran[1]), broken));
      broken = [];
    }
    return runs;
  },
  failures: (lines) => blocks(lines, HEADING, /^={70}$|^Ran \d|^Std(?:out|err):$/).map(readFailure),
  results(lines) {
    if (!lines.some((line) => RAN.test(line))) return [];
    const statuses = new Map<string, TestResult["status"]>();
    const progress = lines.filter((line) => !HEADING.test(line));
    for (const { head, body } of blocks(progress, BEGUN, /^[=-]{70}$/)) {
      const ending = [head.input, ...body].find((line) =>
        /(?:^|\.{3} )(?:skipped .*|expected failure)$|ok$/.test(line),
      );
      if (ending) statuses.set(fullName(head[1], head[2]), ending.endsWith("ok") ? "passed" : "skipped");
    }
    for (const [, , test, owner] of lines.map((line) => HEADING.exec(line) ?? [])) {
      if (test) statuses.set(fullName(test, owner), "failed");
    }
    const isTest = (name: string): boolean => !/\._FailedTest\.|\.(?:setUp|tearDown)(?:Class|Module)$/.test(name);
    return [...statuses].flatMap(([name, status]) => (isTest(name) ? { name, status } : []));
  },
};

function totalsIn(verdict: string, ran: number, broken: readonly string[]): TestCounts {
  const count = (label: string): number => Number(new RegExp(`(?:\\(|, )${label}=(\\d+)`).exec(verdict)?.[1] ?? 0);
  // The verdict counts each failing subtest, though its test ran once, and a class's set-up, which is no test at all.
  const distinct = [...new Set(broken)];
  const repeats = broken.length - distinct.length;
  const fixtures = distinct.filter((name) => / (?:setUp|tearDown)(?:Class|Module)$/.test(name)).length;
  const failed = Math.max(0, count("failures") + count("errors") + count("unexpected successes") - repeats);
  const skipped = count("skipped") + count("expected failures");
  return { passed: Math.max(0, ran + fixtures - failed - skipped), failed, skipped };
}

/** Before Python 3.11 the part in parentheses stops at the class. */
function fullName(test = "", owner = ""): string {
  return owner.endsWith(`.${test}`) ? owner : `${owner}.${test}`;
}

function readFailure({ head: [, outcome, test = "", owner = "", subtest = ""], body }: Block): TestFailure {
  const name = fullName(test, owner).replace("unittest.loader._FailedTest.", "") + subtest;
  const message = outcome === "UNEXPECTED SUCCESS" ? "passed, but is marked as an expected failure" : "";
  return failureOf(name, readTraceback(body) ?? { message, frames: [] });
}
