// The signal of the failure itself: where it was raised, and what it says is not there.
import type { Evidence, TestFailure } from "@cape-r/contract-ir";
import { currentEvidence } from "@cape-r/state-fabric";
import { withCauses } from "@cape-r/validator";
import { lineAt, type MissionView } from "../source/files.js";
import type { Target } from "./target.js";

export type Missing = NonNullable<Evidence["missing"]>[number];

/** What the failing criteria say. */
export interface Trace {
  commands: string[];
  failures: TestFailure[];
  /** The lines at which errors were raised or reported. */
  places: { file: string; line: number }[];
  missing: Missing[];
  /** The leading failures' titles and messages, to match words against. Nothing may rely on their form. */
  words: string;
}

export function traceOf(mission: MissionView, writable: (path: string) => boolean): Trace {
  const failing = currentEvidence(mission.state)
    .filter(({ outcome }) => outcome !== "passed")
    .map((evidence) => withCauses(evidence, mission.root));
  const placesIn = ({ places = [] }: Evidence): Trace["places"] =>
    places.filter(({ file }) => mission.files().has(file));
  // A plain script lists no failures, but its crash has places. One that may not be edited is taken for the test.
  const crashIn = (evidence: Evidence): TestFailure => ({
    name: "",
    message: evidence.summary,
    ...placesIn(evidence).findLast(({ file }) => !writable(file)),
    thrownAt: placesIn(evidence).findLast(({ file }) => writable(file)),
  });
  return {
    commands: failing.flatMap(({ command }) => command ?? []),
    failures: failing.flatMap((evidence) => evidence.failures ?? crashIn(evidence)),
    places: failing.flatMap(
      (evidence) => evidence.failures?.flatMap(({ thrownAt }) => thrownAt ?? []) ?? placesIn(evidence),
    ),
    missing: failing.flatMap(({ missing = [] }) => missing),
    words: failing.map(({ summary }) => summary).join("\n"),
  };
}

/** What is missing, of some kinds. */
export function lacking({ missing }: Trace, ...kinds: Missing["kind"][]): Missing[] {
  return missing.filter(({ kind }) => kinds.includes(kind));
}

/** The names that a declaration could supply. */
export function missingNames(trace: Trace): string[] {
  return [...new Set(lacking(trace, "import", "export", "member", "variable").flatMap(({ name }) => name ?? []))];
}

/** Whether an error was raised or reported in a target, or on some of its lines. */
export function threwIn({ file, start, end }: Target, { places }: Trace, lines?: readonly number[]): boolean {
  const holds = (line: number): boolean =>
    lines?.includes(line) ?? (line >= lineAt(file, start) && line <= lineAt(file, end));
  return places.some((at) => at.file === file.path && holds(at.line));
}

/** Whether a failure says that a function cannot take its arguments. */
export function refuses({ name }: Target, trace: Trace): boolean {
  return lacking(trace, "parameter").some(({ owner }) => owner?.replaceAll(".<locals>", "") === name);
}
