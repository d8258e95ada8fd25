import type { TestFailure } from "@cape-r/contract-ir";
import { panicsIn } from "./cargo.js";
import { diagnosticsIn, tellingLines } from "./diagnostics.js";
import { failureOf, steady } from "./failure.js";
import { readCrash } from "./javascript.js";
import { shorten } from "./lines.js";
import { readDeadFork } from "./maven.js";
import { readTraceback } from "./python.js";
import type { Reading } from "./reading.js";

const SHOWN = 3;
const MAX_LINE = 400;

/**
 * A failed check's output as at most four lines for a small model: where, which test, expected and actual. It has no
 * timings or runner's frames, and paths are relative to the root, so the same failure gives the same text. Empty when
 * the check printed nothing.
 */
export function summariseFailure(reading: Reading): string {
  const { problems, more } = leadingProblems(reading);
  const lines = [...problems.map(describe), ...(more > 0 ? [`and ${more} more`] : [])];
  return lines.map((line) => shorten(steady(line), MAX_LINE)).join("\n");
}

/** The failures that a summary shows, and how many it leaves out. One that is no test's has no name. */
export function leadingProblems(reading: Reading): { problems: TestFailure[]; more: number } {
  const all = problemsIn(reading);
  const shown = all.length > 0 ? all.slice(0, SHOWN) : tellingLines(reading.lines, SHOWN + 1).map(unplaced);
  return {
    problems: shown.map((problem) => ({ ...problem, message: shorten(steady(problem.message), MAX_LINE) })),
    more: Math.max(0, all.length - SHOWN),
  };
}

/** How many errors a compiler's or linter's output lists. */
export function countDiagnostics({ lines }: Reading): number {
  return diagnosticsIn(lines).length;
}

function problemsIn({ lines, report, place }: Reading): TestFailure[] {
  if (report?.failures.length) return inSteadyOrder(report.failures);
  const crash = readDeadFork(lines) ?? readCrash(lines) ?? readTraceback(lines) ?? panicsIn(lines)[0]?.[1];
  if (crash) return [place(failureOf("", crash))];
  const diagnostics = diagnosticsIn(lines).map((each, index) => (index < SHOWN ? place(each) : each));
  if (diagnostics.length > 0 || !report || report.tests === "unknown") return diagnostics;
  const { passed, failed } = report.tests;
  return passed + failed === 0 ? [unplaced("No tests ran.")] : [];
}

function unplaced(message: string): TestFailure {
  return { name: "", message };
}

/** Runners that work in parallel report files in the order they finish. */
function inSteadyOrder(failures: readonly TestFailure[]): TestFailure[] {
  const compare = (a = "", b = ""): number => (a < b ? -1 : Number(a > b));
  return failures.toSorted(
    (a, b) => compare(a.file, b.file) || (a.line ?? 0) - (b.line ?? 0) || compare(a.name, b.name),
  );
}

function describe({ name, file, line, thrownAt, message }: TestFailure): string {
  const place = [file, line].filter(Boolean).join(":");
  // The name of a pytest test, or of a file that did not load, starts with the file.
  const title = shorten(file && name.startsWith(file) ? name.slice(file.length).replace(/^::|^ > /, "") : name, 100);
  const subject = [place, title].filter(Boolean).join(" ");
  return `${subject ? `${subject}: ` : ""}${message}${thrownAt ? ` at ${thrownAt.file}:${thrownAt.line}` : ""}`;
}
