import type { TestFailure } from "@cape-r/contract-ir";
import { type ReportFile, readJunit, type Surroundings } from "./junit.js";
import { tasksIn } from "./lines.js";
import { type Listing, listingIn, type NamedTests, namedTests } from "./named-tests.js";
import type { Paths } from "./paths.js";
import { reportsIn, type TestReport, together } from "./report.js";
import { countsOf, type Failure } from "./runner.js";

/** Evidence holds fewer. Placing a failure may read files, so a flood of them is left as it is. */
const MOST_PLACED = 200;

export interface Sources extends Omit<Surroundings, "find"> {
  /** The reports that the run wrote. They add to its output, where a build tool shows nothing that is read. */
  readonly files?: readonly ReportFile[];
  /** Whether the output tells of the same tests as the files, so that only those count. */
  readonly onlyFiles?: boolean;
  readonly paths?: Paths;
}

/** All that a run says. */
export interface Reading {
  /** Its output, as a reader sees it. */
  readonly lines: readonly string[];
  /** Absent unless some known runner reported. */
  readonly report?: TestReport;
  readonly named: NamedTests;
  /** Each report file that could not be read, and why. */
  readonly unreadable: readonly string[];
  place(failure: Failure): TestFailure;
}

interface Part {
  readonly reports: readonly TestReport[];
  readonly listing: Listing;
}

/** Reads a check's output and the reports that it wrote. Paths are made relative to the root. */
export function readRun(output: string, sources: Sources = {}): Reading {
  const { root, files = [], onlyFiles, paths } = sources;
  const printed = readText(output, root);
  const unreadable: string[] = [];
  const written = files.flatMap((file) => {
    try {
      return [readFile(file, sources)];
    } catch (error) {
      unreadable.push(`${file.path}: ${(error as Error).message.split("\n")[0]}`);
      return [];
    }
  });
  const parts = onlyFiles ? written : [printed, ...written];
  const found = together(parts.flatMap(({ reports }) => reports));
  // A run that died before it wrote its report may still have said why.
  const said = together(printed.reports);
  const whole = found ?? (said && { ...said, tests: "unknown" as const });

  const unplaced = ({ origin, ...failure }: Failure): TestFailure => failure;
  const place = (failure: Failure, index = 0): TestFailure =>
    paths && index < MOST_PLACED ? paths.place(failure) : unplaced(failure);
  // Jest prints each failure twice in a large run.
  const failures = new Map(whole?.failures.map(place).map((failure) => [JSON.stringify(failure), failure]));
  const report = whole && { ...whole, failures: [...failures.values()] };
  const listings = parts.map(({ listing }) => listing);
  const isStopped = printed.listing.isStopped || unreadable.length > 0;
  return { lines: printed.lines, report, named: namedTests(listings, found, isStopped), unreadable, place };
}

function readText(text: string, root: string | undefined): Part & { lines: string[] } {
  const tasks = tasksIn(text, root);
  const lines = tasks.flatMap((task) => task.lines);
  const reports = reportsIn(lines, tasks);
  return { lines, reports, listing: listingIn(lines, reports) };
}

function readFile(file: ReportFile, { root, redact = (text) => text, paths }: Sources): Part {
  if (/\.tap$/i.test(file.path)) {
    const part = readText(redact(file.text).trimStart(), root);
    if (part.reports.length === 0) throw new Error("It has neither a TAP header nor a plan");
    return part;
  }
  const { results, failures } = readJunit(file, { root, redact, find: paths?.find });
  return { reports: [{ runner: "JUnit XML", tests: countsOf(results), failures }], listing: { results } };
}
