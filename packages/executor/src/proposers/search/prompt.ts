import type { Decision } from "@cape-r/depth-router";
import type { MissionState, Transaction } from "@cape-r/state-fabric";
import { lineOf } from "../../context/action-line.js";
import { evidenceSection } from "../../context/evidence.js";
import { fenced } from "../../context/fence.js";
import { goalSection } from "../../context/goal.js";
import { notesIn } from "../../context/notes.js";
import type { Clues } from "../../locate/clues.js";
import type { Target } from "../../locate/target.js";
import type { ModelRequest } from "../../model.js";
import type { Step } from "../../proposer.js";
import { lineAt, type SourceFile } from "../../source/files.js";
import type { Refusal } from "./refusals.js";

/** All that a prompt is made from. It is rebuilt from the record, so losing a cache loses only time. */
export interface Briefing {
  state: MissionState;
  history: readonly Transaction[];
  refusals: readonly Refusal[];
  clues: Clues;
  shown: readonly Target[];
}

const SYSTEM = "You are an expert programmer.";
/** Below this, leaving parts of a file out saves less than it confuses. */
const WHOLE_FILE_CHARACTERS = 1200;
/** What comes before an addition shows the file's habits. */
const LINES_BEFORE_ADDITION = 15;
const COMMENT = /^\s*(?:\/\/|\/\*|\*|#)/;

/**
 * The sections come in a fixed order, from what never changes to what always does, so that a cache can reuse them.
 * A target that the facts leave out is shown in its own step, and so is read only if its turn comes.
 */
export function promptFor(
  { state, history, refusals, clues, shown }: Briefing,
  step: string,
  target?: Target,
): ModelRequest["prompt"] {
  const own = target && !isShown(target, shown) ? factsSection([target]) : "";
  const sections = [
    goalSection(state),
    factsSection(shown),
    evidenceSection(state, clues),
    ...findings(history),
    ...new Set(refusals.map(({ target, reason }) => `${lineOf({ kind: "EDIT", target })}\n${fenced("", reason)}`)),
    ...notesIn(state),
    own,
  ];
  return [
    { role: "system", content: SYSTEM },
    { role: "user", content: [...sections.filter(Boolean).map((section) => `${section}\n\n`), step] },
  ];
}

/** Routes a step of the search, which is about one target. */
export function routeFor(
  step: Step,
  phase: "choose" | "write",
  prompt: ModelRequest["prompt"],
  target?: Target,
): Promise<Decision> {
  return step.route({
    phase,
    promptCharacters: prompt.flatMap(({ content }) => content).join("").length,
    target: target && { path: target.file.path, characters: target.end - target.start },
  });
}

export function isShown({ file, start, end }: Target, shown: readonly Target[]): boolean {
  const isWhole = file.text.length <= WHOLE_FILE_CHARACTERS;
  return shown.some((each) => each.file.path === file.path && (isWhole || (each.start <= start && end <= each.end)));
}

function factsSection(shown: readonly Target[]): string {
  const files = [...new Set(shown.map(({ file }) => file))].filter(({ text }) => text !== "");
  const show = (file: SourceFile): string =>
    excerpt(
      file,
      shown.filter((target) => target.file === file),
    );
  return files.map((file) => `${file.path}:\n${fenced(file.path, show(file))}`).join("\n\n");
}

/** What the model has looked up. Each is a section of its own, since more may follow. */
function findings(history: readonly Transaction[]): string[] {
  return history.flatMap(({ action, result, reasons }) => {
    const outcome = result ?? reasons?.[0]?.message;
    return action.kind === "EDIT" || outcome === undefined ? [] : `${lineOf(action)}\n${fenced("", outcome)}`;
  });
}

/** The targets with the comments above them and the first lines of what encloses them. */
function excerpt(file: SourceFile, targets: readonly Target[]): string {
  if (file.text.length <= WHOLE_FILE_CHARACTERS) return file.text;
  const lines = file.text.split("\n");
  const indexAt = (offset: number): number => lineAt(file, offset) - 1;
  const kept = new Set<number>();
  for (const { kind, start, end } of targets) {
    let first = Math.max(0, indexAt(start) - (kind === "addition" ? LINES_BEFORE_ADDITION : 0));
    while (COMMENT.test(lines[first - 1] ?? "")) first--;
    for (let line = indexAt(end); line >= first; line--) kept.add(line);
    for (const outer of file.symbols) if (outer.start < start && outer.end >= end) kept.add(indexAt(outer.start));
  }
  const sorted = [...kept].sort((a, b) => a - b);
  return sorted.map((line, i) => `${i > 0 && !kept.has(line - 1) ? "\n" : ""}${lines[line]}`).join("\n");
}
