// The signal of coverage: which lines the failing tests run, and the passing ones do not.
import type { Evidence, TestFailure } from "@cape-r/contract-ir";
import type { TestCoverage } from "@cape-r/validator";
import type { Step } from "../proposer.js";

/** How suspicious each line is that the failing tests run or read, from 0 to 1. By path, then by line. */
export type Spectrum = Map<string, Map<number, number>>;

/** What a traced run shows, by path and then by line. */
export interface Traced {
  /** The lines that failing tests run, by Ochiai's measure: 1 for a line that all of them run, and no other test. */
  heat: Spectrum;
  /** For each line, the share of the failing tests that run it while the passing test most like them does not. */
  contrast: Spectrum;
  /** The lines that run as the code loads. */
  loaded: Map<string, Set<number>>;
  /** How many of the passing tests run each line. */
  passing: Map<string, Map<number, number>>;
}

/** Tracing is several times slower than the run itself, so of a longer suite only the failing tests are traced. */
const LONGEST_SUITE_MS = 15_000;
/** Each is compared with every passing test, and later failures mostly repeat the first. */
const MOST_CONTRASTED = 8;

export async function traceFailure(
  { mission, validator, signal }: Step,
  failed: Evidence,
): Promise<Traced | undefined> {
  const { criterion, failures = [], durationMs, outcome, diagnostics } = failed;
  if (outcome === "timeout" || diagnostics) return undefined;
  const only = durationMs > LONGEST_SUITE_MS ? failures : undefined;
  const tests = await validator.coverageByTest(criterion, { only, over: mission.changes(), signal });
  return tests && tracedFrom(tests, failures, validator.writable);
}

function tracedFrom(
  tests: readonly TestCoverage[],
  failures: readonly TestFailure[],
  isSource: (path: string) => boolean,
): Traced {
  const named = tests.filter(({ name }) => name !== "");
  const outside = tests.filter(({ name }) => name === "");
  const known = new Set(failures.flatMap((failure) => testsOf(failure, named)));
  const others = named.filter((test) => !known.has(test));
  // Where no test can be blamed, as when a file fails to load, the whole run counts as one that fails.
  const [failing, passing] = known.size > 0 ? [countIn([...known]), countIn(others)] : [countIn(tests), undefined];

  const heat: Spectrum = new Map();
  for (const [path, counts] of failing) {
    const ochiai = (line: number, count: number): number =>
      passing ? count / Math.sqrt(known.size * (count + (passing.get(path)?.get(line) ?? 0))) : 1;
    heat.set(path, new Map([...counts].map(([line, count]) => [line, ochiai(line, count)])));
  }
  return {
    heat,
    contrast: contrastOf([...known].slice(0, MOST_CONTRASTED), others, [...heat.keys()].filter(isSource)),
    loaded: new Map([...countIn(outside)].map(([path, counts]) => [path, new Set(counts.keys())])),
    passing: passing ?? new Map(),
  };
}

function contrastOf(failing: readonly TestCoverage[], passing: readonly TestCoverage[], paths: string[]): Spectrum {
  const linesOf = ({ lines }: TestCoverage, path: string): number[] => lines.get(path) ?? [];
  const contrast: Spectrum = new Map(paths.map((path) => [path, new Map()]));
  for (const test of failing) {
    const own = paths.map((path) => ({ path, lines: new Set(linesOf(test, path)) }));
    // Jaccard's measure: the lines that both run, among those that either does.
    const likeness = passing.map((other) => {
      let [both, either] = [0, 0];
      for (const { path, lines } of own) {
        const shared = linesOf(other, path).filter((line) => lines.has(line)).length;
        both += shared;
        either += lines.size + linesOf(other, path).length - shared;
      }
      return both / (either || 1);
    });
    const nearest = passing[likeness.indexOf(likeness.reduce((a, b) => Math.max(a, b), 0))];
    if (!nearest) break;
    for (const { path, lines } of own) {
      for (const line of linesOf(nearest, path)) lines.delete(line);
      const shares = contrast.get(path);
      for (const line of lines) shares?.set(line, (shares.get(line) ?? 0) + 1 / failing.length);
    }
  }
  return contrast;
}

/** A report and a runner may join a test's titles differently, and a report may add a subtest or an assertion. */
function testsOf({ name, file = "", line = 0 }: TestFailure, tests: readonly TestCoverage[]): TestCoverage[] {
  const plain = (title: string): string => `${title.replaceAll(" > ", " ").trim()} `;
  const wanted = plain(name);
  const fitting = tests.filter((test) => wanted.startsWith(plain(test.name)));
  const longest = fitting.reduce((most, test) => Math.max(most, test.name.length), 0);
  const namesakes = fitting.filter((test) => test.name.length === longest);
  const atFailure = ({ lines }: TestCoverage): boolean => lines.get(file)?.includes(line) === true;
  if (namesakes.length === 0) return tests.filter(atFailure);
  return namesakes.some(atFailure) ? namesakes.filter(atFailure) : namesakes;
}

/** How many of some tests run each line. */
function countIn(tests: readonly TestCoverage[]): Map<string, Map<number, number>> {
  const files = new Map<string, Map<number, number>>();
  for (const [path, lines] of tests.flatMap((test) => [...test.lines])) {
    const counts = files.get(path) ?? new Map<number, number>();
    for (const line of lines) counts.set(line, (counts.get(line) ?? 0) + 1);
    files.set(path, counts);
  }
  return files;
}
