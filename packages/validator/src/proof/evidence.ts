import { stripVTControlCharacters } from "node:util";
import type { Contract, Evidence, RunCriterion, TestCounts } from "@cape-r/contract-ir";
import type { CandidateRun, PreparedCandidates } from "@cape-r/workspace";
import { expanded } from "../focus/part.js";
import { countDiagnostics, type Reading, readRun, summariseFailure, withCausesIn } from "../reports/index.js";
import { type Files, Paths } from "../reports/paths.js";
import { bareFileNotes } from "./bare-files.js";
import { missingGrants } from "./grants.js";
import type { Invocation } from "./invocation.js";
import type { Run } from "./prover.js";
import { redactor } from "./redact.js";
import { reportFilesIn } from "./report-files.js";

const HEAD_CHARS = 4000;
const TAIL_CHARS = 12_000;
export const MOST_FAILURES = 50;
/** A passing test's lines that the invocation asked for. There may be thousands, and they would crowd out the failures. */
const NAMED_PASS =
  /^(?:PASSED \S+::| +✓ ).*\n|^\w+ \([\w.]+\) \.{3} ok\n|^ +PASS \[.*\n(?: {2}std.*\n| {4}(?! *[A-Z][A-Z\d ]+ \[).*\n|\n)*/gm;
const ANY_GRANT = "If this passes outside CAPE-R, it may need a grant: sandbox.network, sandbox.env or sandbox.read.";

export interface FinishedRun {
  root: string;
  contract: Contract;
  candidates: PreparedCandidates;
  criterion: RunCriterion;
  revision: string;
  run: CandidateRun;
  invocation: Invocation;
  files: Files;
}

/** What one run of a command showed, taken alone. */
export function evidenceOf(finished: FinishedRun): Run {
  const { root, contract, candidates, criterion, invocation, revision, run } = finished;
  const { exitCode, durationMs, isolation } = run;
  const redact = redactor(root, run.hidden);
  const whole = redact(stripVTControlCharacters(run.output));
  const output = clip(invocation.notes.length > 0 ? whole.replace(NAMED_PASS, "") : whole);
  const files = reportFilesIn(run.sideOutput);
  const paths = new Paths(finished.files, folderOf(expanded(root, criterion)));
  const reading = readRun(whole, { root, files, onlyFiles: criterion.report !== undefined, paths, redact });
  const { report } = reading;
  const tests = report?.tests ?? "unknown";
  const unread = exitCode === undefined ? undefined : unreadReport(finished, files.length, reading);
  const lacksReport = exitCode === 0 && criterion.report !== undefined && unread !== undefined;
  const outcome = exitCode === undefined ? "timeout" : exitCode === 0 && !lacksReport ? "passed" : "failed";
  const given = { ...candidates, key: "sandbox", network: contract.sandbox.network } as const;
  const hints = outcome === "passed" || run.exceeded ? [] : missingGrants(given, criterion.run, run, output);
  const diagnostics = outcome === "failed" && !report ? countDiagnostics(reading) : 0;

  const notes = [...hints, ...(report?.runner === "node:test" ? bareFileNotes(whole, root) : [])];
  notes.push(...invocation.notes, ...(unread ? [redact(unread)] : []));
  if (tests === "unknown") notes.push("Test counts are unknown: no known test runner printed its totals.");
  if (run.omittedBytes > 0) notes.push(`${run.omittedBytes} bytes from the middle of the output were not read.`);
  if (outcome !== "passed" && hints.length === 0 && !report?.failures.length && diagnostics === 0 && !run.exceeded) {
    notes.push(ANY_GRANT);
  }
  const summary = {
    passed: () => (tests === "unknown" ? "Exited 0." : describeCounts(tests)),
    failed: () =>
      (lacksReport ? `Exited 0. ${redact(unread)}` : describeFailure(reading)) ||
      `Exited ${exitCode} and printed nothing. ${hints.length === 0 ? ANY_GRANT : ""}`.trim(),
    timeout: () => `Stopped after ${criterion.timeoutSeconds} s. ${summariseFailure(reading)}`.trim(),
  }[outcome]();
  const evidence: Evidence = {
    criterion: criterion.id,
    command: criterion.run,
    revision,
    outcome,
    ...(exitCode === undefined ? {} : { exitCode }),
    output,
    summary: [summary, ...hints].join("\n"),
    durationMs,
    isolation,
    tests,
    ...(report?.failures.length ? { failures: report.failures.slice(0, MOST_FAILURES) } : {}),
    ...(hints.length > 0 ? { lacks: hints } : {}),
    ...(diagnostics > 0 ? { diagnostics } : {}),
    notes,
  };
  return { evidence: withCausesIn(evidence, whole, () => reading), named: reading.named };
}

/** The one folder that a command changes to. */
function folderOf(command: string): string | undefined {
  const folders = [...command.matchAll(/(?:^|[\s;&(])cd +["']?([\w@./-]+)/g)].map(([, folder]) => folder);
  return folders.length === 1 ? folders[0]?.replace(/^\.\/|\/$/g, "") : undefined;
}

/** Why a run's report files were not read, or not all of them. */
function unreadReport(
  { criterion, invocation, run }: FinishedRun,
  found: number,
  { unreadable }: Reading,
): string | undefined {
  if (invocation.collects && run.sideOutput === undefined)
    return "Its test reports are over 32 MiB, and were not read.";
  if (unreadable[0]) return `A test report could not be read. ${unreadable[0]}`;
  if (criterion.report === undefined || found > 0) return undefined;
  return `It wrote no report at ${criterion.report}. Either the run ended early, or the criterion's report is wrong.`;
}

function describeFailure(reading: Reading): string {
  const { runner, tests = "unknown" } = reading.report ?? {};
  // The totals that tape and node-tap print are of assertions, so those of tests are nowhere else to be seen.
  const counts = runner === "TAP" && tests !== "unknown" && tests.failed > 0 ? `\n${describeCounts(tests)}` : "";
  return summariseFailure(reading) + counts;
}

function describeCounts({ passed, failed, skipped }: TestCounts): string {
  return `${passed} passed, ${failed} failed, ${skipped} skipped.`;
}

/** The start and the end of a long text. */
export function clip(text: string): string {
  const left = text.length - HEAD_CHARS - TAIL_CHARS;
  return left <= 0
    ? text
    : `${text.slice(0, HEAD_CHARS)}\n[... the middle is left out ...]\n${text.slice(-TAIL_CHARS)}`;
}
