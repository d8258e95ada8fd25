import type { TestFailure } from "@cape-r/contract-ir";
import { failureOf } from "./failure.js";
import { readCrash } from "./javascript.js";
import { countsOf, type Runner, type TestResult } from "./runner.js";
import { isUncaught, standardFault } from "./tap-details.js";
import { nodeFailure, tapeFault } from "./tap-dialects.js";
import { type Point, type Stream, streamsIn } from "./tap-streams.js";

const TAPE_TOTALS = /^(?:(?:tests|pass|fail|skip|todo) +\d+|ok)$/;

/** A test, or a suite, which is named and not counted. */
export interface TapTest extends TestResult {
  readonly isSuite?: boolean;
  /** Whether it is only an error between tests. That is neither named nor counted, since it is gone once it is mended. */
  readonly isError?: boolean;
  /** The names of its assertions, where those are the points: under tape and node-tap. */
  readonly assertions?: readonly string[];
  readonly failures: readonly TestFailure[];
}

/** Any TAP that has a header or a plan. node:test's is counted by its own totals. */
export const tap: Runner = {
  name: "TAP",
  counts: (lines) =>
    othersIn(lines).map((stream) => {
      const tests = testsOf(stream);
      // An error that no test catches ends tape, and is the failure of the test that was running.
      const hasCrashed = stream.dialect === "tape" && stream.finished === false && tests.at(-1)?.status === "failed";
      return stream.finished || hasCrashed ? countsOf(namedIn(stream).filter(({ isSuite }) => !isSuite)) : "unknown";
    }),
  failures: (lines) => othersIn(lines).flatMap(failuresOf),
  results: (lines) => declaredIn(lines).flatMap(namedIn),
  stopped: (lines) => streamsIn(lines).some(({ finished }) => finished === false),
};

const declaredIn = (lines: readonly string[]): Stream[] => streamsIn(lines).filter(({ isDeclared }) => isDeclared);
const othersIn = (lines: readonly string[]): Stream[] =>
  declaredIn(lines).filter(({ dialect }) => dialect !== "node:test");

export const failuresOf = (stream: Stream): TestFailure[] => testsOf(stream).flatMap(({ failures }) => failures);

export const namedIn = (stream: Stream): TapTest[] => testsOf(stream).filter(({ isError }) => !isError);

const known = new WeakMap<Stream, TapTest[]>();

function testsOf(stream: Stream): TapTest[] {
  const tests = known.get(stream) ?? (stream.dialect === "tape" ? tapeTests(stream) : nestedTests(stream));
  known.set(stream, tests);
  return tests;
}

/** Which assertions a test makes may depend on what the code answers, so it is the test that counts, and only once. */
function testOf(name: string, points: readonly Point[], failure: (point: Point) => TestFailure): TapTest[] {
  const made = points.filter(({ status }) => status !== "skipped");
  const failures = made.filter(({ status }) => status === "failed").map(failure);
  const assertions = made.map((point) => joined(name, point.name));
  const test: TapTest = { name, status: failures.length > 0 ? "failed" : "passed", assertions, failures };
  const skipped = points.filter(({ status }) => status === "skipped").map((point) => skip(joined(name, point.name)));
  return made.length > 0 ? [test, ...skipped] : skipped;
}

const joined = (parent: string, name: string): string => (parent ? `${parent} > ${name}` : name);
const skip = (name: string): TapTest => ({ name, status: "skipped", failures: [] });

/** tape's points are assertions, under a comment that names their test. */
function tapeTests({ points, closing, lines, finished }: Stream): TapTest[] {
  const groups: { name: string; points: Point[] }[] = [];
  const start = (comments: readonly string[]): void => {
    for (const name of comments) if (!TAPE_TOTALS.test(name)) groups.push({ name, points: [] });
  };
  for (const point of points) {
    start(point.before);
    // Other runners print such points with no comment, one for each test.
    if (!groups.at(-1)?.name) groups.push({ name: "", points: [] });
    groups.at(-1)?.points.push(point);
  }
  start(closing);

  const crash = finished === false ? readCrash(lines) : undefined;
  return groups.flatMap((group): TapTest[] => {
    const [first] = group.points;
    if (group.name.startsWith("SKIP ") && !first) return [skip(group.name.slice(5))];
    if (!group.name && first) return [leaf(first.name, first)];
    const tests = testOf(group.name, group.points, (point) => failureOf(group.name, tapeFault(point)));
    if (!crash || group !== groups.at(-1)) return tests;
    const failures = [...tests.flatMap((test) => test.failures), failureOf(group.name, crash)];
    return [{ name: group.name, status: "failed", failures }];
  });
}

function leaf(name: string, point: Point): TapTest {
  const { status } = point;
  if (status !== "failed") return { name, status, failures: [] };
  const fault = standardFault(point);
  // AVA gives only the place where an error was thrown, which need not be in the test.
  const thrownAt = point.details.includes("details:") ? fault.frames[0] : undefined;
  const failure = thrownAt ? { ...failureOf(name, { ...fault, frames: [] }), thrownAt } : failureOf(name, fault);
  return { name, status, failures: [failure] };
}

function nestedTests(stream: Stream): TapTest[] {
  const visit = (point: Point, parent: string, isTimed: boolean): TapTest[] => {
    const { status, children = [] } = point;
    const name = joined(parent, point.name);
    const under = (points: readonly Point[]): TapTest[] => points.flatMap((child) => visit(child, name, isTimed));
    if (stream.dialect === "node:test")
      return [...under(children), { name, status, failures: status === "failed" ? nodeFailure(name, point) : [] }];
    if (isUncaught(point)) return [{ ...leaf(name, point), isError: true }];
    if (children.length === 0) return [fileOrLeaf(name, point, stream)];

    // node-tap times a test, and not its assertions.
    const isAssertion = (child: Point): boolean => isTimed && !child.isTimed && !child.children;
    const [assertions, subtests] = [children.filter(isAssertion), children.filter((child) => !isAssertion(child))];
    const own = testOf(name, assertions, (child) => failureOf(name, standardFault(child, child.name)));
    const isTest = assertions.some((child) => child.status !== "skipped" && !(subtests[0] && isUncaught(child)));
    if (isTest) return [...own, ...under(subtests)];
    const failures = own.flatMap((test) => test.failures);
    const skipped = own.filter((test) => test.status === "skipped");
    return [...under(subtests), ...skipped, { name, status, isSuite: true, failures }];
  };
  return stream.points.flatMap((point) => visit(point, "", point.isTimed));
}

/** node-tap reports a file that did not load by its exit code. The error is printed apart. */
function fileOrLeaf(name: string, point: Point, { lines }: Stream): TapTest {
  if (!point.details.some((line) => line.startsWith("exitCode: "))) return leaf(name, point);
  const end = lines.findIndex((line) => line.startsWith("not ok ") && line.includes(` - ${point.name} #`));
  const start = lines.findLastIndex((line, at) => at < end && /^(?:not )?ok /.test(line));
  const fault = readCrash(lines.slice(start + 1, end)) ?? { message: "the file exited with an error", frames: [] };
  return { name, status: "failed", failures: [failureOf(name, fault, { file: point.name })] };
}
