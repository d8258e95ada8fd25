import { stripVTControlCharacters } from "node:util";
import type { Contract, Evidence, RunCriterion, TestCounts } from "@cape-r/contract-ir";
import type { CandidateRun, Candidates } from "@cape-r/workspace";
import { countDiagnostics, readNamedTests, readTestReport, summariseFailure, withCauses } from "../reports/index.js";
import { bareFileNotes } from "./bare-files.js";
import { missingGrants } from "./grants.js";
import type { Run } from "./prover.js";
import { redact } from "./redact.js";

const HEAD_CHARS = 4000;
const TAIL_CHARS = 12_000;
export const MOST_FAILURES = 50;
/** A passing test's line that `namingTests` asked for. There may be thousands, and they would crowd out the failures. */
const NAMED_PASS = /^(?:PASSED \S+::| +✓ ).*\n|^\w+ \([\w.]+\) \.{3} ok\n/gm;
const ANY_GRANT = "If this passes outside CAPE-R, it may need a grant: sandbox.network, sandbox.env or sandbox.read.";

export interface FinishedRun {
  root: string;
  contract: Contract;
  candidates: Candidates;
  criterion: RunCriterion;
  revision: string;
  run: CandidateRun;
  /** The criterion's command, with any flag that has its runner name the tests that pass. */
  command: string;
}

/** What one run of a command showed, taken alone. */
export function evidenceOf({ root, contract, candidates, criterion, command, revision, run }: FinishedRun): Run {
  const { exitCode, durationMs, isolation } = run;
  const whole = redact(stripVTControlCharacters(run.output), root, run.hidden);
  const isNaming = command !== criterion.run;
  const output = clip(isNaming ? whole.replace(NAMED_PASS, "") : whole);
  const report = readTestReport(whole, root);
  const tests = report?.tests ?? "unknown";
  const outcome = exitCode === undefined ? "timeout" : exitCode === 0 ? "passed" : "failed";
  const given = { ...candidates, key: "sandbox", network: contract.sandbox.network } as const;
  const hints = outcome === "passed" || run.exceeded ? [] : missingGrants(given, criterion.run, run, output);
  const diagnostics = outcome === "failed" && !report ? countDiagnostics(whole, root) : 0;

  const notes = [...hints, ...(report?.runner === "node:test" ? bareFileNotes(whole, root) : [])];
  if (isNaming) notes.push(`So that it names each test, it was run as: ${command}`);
  if (tests === "unknown") notes.push("Test counts are unknown: no known test runner printed its totals.");
  if (run.omittedBytes > 0) notes.push(`${run.omittedBytes} bytes from the middle of the output were not read.`);
  if (outcome !== "passed" && hints.length === 0 && !report?.failures.length && diagnostics === 0 && !run.exceeded) {
    notes.push(ANY_GRANT);
  }
  const summary = {
    passed: () => (tests === "unknown" ? "Exited 0." : describeCounts(tests)),
    failed: () =>
      summariseFailure(whole, root) ||
      `Exited ${exitCode} and printed nothing. ${hints.length === 0 ? ANY_GRANT : ""}`.trim(),
    timeout: () => `Stopped after ${criterion.timeoutSeconds} s. ${summariseFailure(whole, root)}`.trim(),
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
  return { evidence: withCauses(evidence, root, whole), named: readNamedTests(whole, root) };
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
