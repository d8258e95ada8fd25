import { posix } from "node:path";
import { currentEvidence, type MissionState } from "@cape-r/state-fabric";
import { lineOf } from "../../context/action-line.js";
import type { ModelRequest } from "../../model.js";
import { sinceProgress } from "../../transaction/repair.js";
import type { Clues } from "../../locate/clues.js";
import { lineAt, type SourceFile, type Target } from "../../locate/target.js";

/** All that a prompt is made from. It is rebuilt from the record, so losing a cache loses only time. */
export interface Briefing {
  state: MissionState;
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
export function promptFor({ state, clues, shown }: Briefing, step: string, target?: Target): ModelRequest["prompt"] {
  const own = target && !isShown(target, shown) ? factsSection([target]) : "";
  const sections = [
    contractSection(state),
    factsSection(shown),
    evidenceSection(state, clues),
    ...findings(state),
    own,
  ];
  return [
    { role: "system", content: SYSTEM },
    { role: "user", content: [...sections.filter(Boolean).map((section) => `${section}\n\n`), step] },
  ];
}

export function isShown({ file, start, end }: Target, shown: readonly Target[]): boolean {
  const isWhole = file.text.length <= WHOLE_FILE_CHARACTERS;
  return shown.some((each) => each.file.path === file.path && (isWhole || (each.start <= start && end <= each.end)));
}

/** A fence that the code itself cannot close. */
export function fenceFor(code: string): string {
  return "`".repeat((code.match(/`{3,}/g) ?? []).reduce((longest, run) => Math.max(longest, run.length + 1), 3));
}

export function openFence(path: string, code: string): string {
  const extension = posix.extname(path).slice(1).replace(/\W/g, "");
  const names: Record<string, string> = { py: "python", rs: "rust", mjs: "js", cjs: "js", mts: "ts", cts: "ts" };
  return `${fenceFor(code)}${Object.hasOwn(names, extension) ? names[extension] : extension}\n`;
}

export function fenced(path: string, code: string): string {
  return `${openFence(path, code)}${code.trimEnd()}\n${fenceFor(code)}`;
}

function contractSection({ contract, questions }: MissionState): string {
  const answers = questions.flatMap(({ question, answer }) => (answer === undefined ? [] : `${question} ${answer}`));
  return [`Goal: ${contract.goal}`, ...[...contract.constraints, ...answers].map((line) => `- ${line}`)].join("\n");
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

function evidenceSection(state: MissionState, { tests, specification }: Clues): string {
  const failing = currentEvidence(state).filter(({ outcome }) => outcome !== "passed");
  const sources = [...new Set((specification ?? tests).map(({ path, code }) => fenced(path, code)))];
  const heading = specification ? "Tests:" : `Failing ${sources.length === 1 ? "test" : "tests"}:`;
  return [
    ...(sources.length > 0 ? [heading, ...sources] : []),
    ...failing.map(({ command, criterion, summary }) => `\`${command ?? criterion}\` fails:\n${summary}`),
  ].join("\n");
}

/** What the model has noted and looked up. Each is a section of its own, since more may follow. */
function findings({ notes, tasks, transactions }: MissionState): string[] {
  const open = tasks.filter(({ status }) => status === "open");
  const looks = sinceProgress(transactions).flatMap(({ action, result, reasons }) => {
    const outcome = result ?? reasons?.[0]?.message;
    return action.kind === "EDIT" || outcome === undefined ? [] : `${lineOf(action)}\n${fenced("", outcome)}`;
  });
  return [...looks, ...notes.map((note) => `Note: ${note}`), ...open.map(({ title }) => `To do: ${title}`)];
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
