import type { Evidence } from "@cape-r/contract-ir";
import { currentEvidence, type MissionState } from "@cape-r/state-fabric";
import type { Clues } from "../locate/clues.js";
import { fenced } from "./fence.js";

/** The failing tests' source, and what each failing criterion says. */
export function evidenceSection(state: MissionState, { tests, specification }: Clues): string {
  const sources = [...new Set((specification ?? tests).map(({ path, code }) => fenced(path, code)))];
  const heading = specification ? "Tests:" : `Failing ${sources.length === 1 ? "test" : "tests"}:`;
  return [...(sources.length > 0 ? [heading, ...sources] : []), ...failuresIn(currentEvidence(state))].join("\n");
}

export function failuresIn(evidence: readonly Evidence[]): string[] {
  return evidence
    .filter(({ outcome }) => outcome !== "passed")
    .map(({ command, criterion, summary }) => `\`${command ?? criterion}\` fails:\n${summary}`);
}
