import type { Evidence } from "@cape-r/contract-ir";
import type { Reason, ValidatorEvent, Verdict } from "@cape-r/validator";
import { note, paint, paintDiff, plain, plainName } from "./terminal.js";

const indent = (text: string): string => plain(text).replace(/^(?=.)/gm, "  ");

/** One line for a piece of evidence: outcome, criterion, counts, time and isolation. */
export function showEvidence({ criterion, command, outcome, tests, durationMs, isolation }: Evidence): string {
  const counts =
    typeof tests === "object"
      ? Object.entries(tests).flatMap(([kind, count]) => (count > 0 || kind === "passed" ? `${count} ${kind}` : []))
      : tests && "test counts unknown";
  const facts = [counts ?? [], `${(durationMs / 1000).toFixed(1)} s`, isolation === "none" ? [] : isolation].flat();
  const mark = paint(outcome === "passed" ? "green" : "red", outcome.padEnd(7));
  const [line, ...more] = plain(command ?? "").split("\n");
  const what = line ? `: ${line}${more.length > 0 ? " ..." : ""}` : "";
  return `${mark} ${plain(criterion)}${what} ${paint("dim", `(${facts.join(", ")})`)}`;
}

/** A reason's code and path, and its message below them. */
export function showReason({ code, message, path }: Reason): string {
  return `${paint("red", code)}${path === undefined ? "" : ` ${plainName(path)}`}\n${indent(message)}`;
}

/** A verdict for a person: the diff if it is accepted, the evidence, the reasons, and `closing` as the last line. */
export function showVerdict({ ok, diff, evidence, reasons }: Verdict, closing: string): string {
  const sections = [
    ok ? paintDiff(diff).replace(/\n$/, "") : "",
    evidence.map(showEvidence).join("\n"),
    ...reasons.map(showReason),
    paint("bold", closing),
  ];
  return sections.filter((section) => section !== "").join("\n\n");
}

/** Writes warnings to standard error. */
export function noteWarnings(warnings: readonly string[]): void {
  for (const warning of warnings) note(`${paint("yellow", "warning:", process.stderr)} ${plain(warning)}`);
}

/** Writes the validator's progress to standard error. */
export function noteProgress(event: ValidatorEvent): void {
  if (event.type === "unconfined") noteWarnings([event.message]);
  if (event.type !== "check-started") return;
  const on = event.on === "baseline" ? " without the edit" : "";
  note(paint("dim", `Running ${plain(event.criterion)}${on}...`, process.stderr));
}
