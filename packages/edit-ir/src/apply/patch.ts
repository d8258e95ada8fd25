import type { Op } from "../edit.js";
import { Refusal } from "../reason.js";
import type { Document, Line } from "./document.js";
import { lacksNewline, type Sides, sidesOf } from "./hunk.js";
import { locate } from "./locate.js";
import { Fit, type Match } from "./match.js";
import { linesWithQuotesOf } from "./quotes.js";

interface Change {
  hunk: number;
  from: number;
  to: number;
  texts: string[];
  endings: string[] | undefined;
}

/** Every hunk is found in the file as it was before the patch, and only then is anything changed. */
export function patch(document: Document, op: Op<"patch">): void {
  // A diff made from bytes has the byte-order mark in its first line. A model's seldom does.
  const showsMark = document.bom && op.hunks.some((hunk) => hunk.lines.some((line) => /^[ -]\ufeff/.test(line)));
  if (showsMark) document.exposeMark();
  const lines = document.lines();
  const changes: Change[] = [];
  let { finalNewline } = document;
  let cursor = 0;

  for (const [index, hunk] of op.hunks.entries()) {
    const sides = sidesOf(hunk);
    const { old, fresh, runs } = sides;
    const what = op.hunks.length > 1 ? `Hunk ${index + 1}` : "The hunk";
    const { at, match } = locate(document, lines, { ...hunk, ...sides, what, cursor: op.forward ? cursor : undefined });
    if (hunk.counted !== undefined && hunk.line === at + 1 && at + hunk.counted <= lines.length) {
      throw new Refusal("malformed", `${what} for ${document.path} stops short of its counts. Send the whole diff.`);
    }
    if (old.texts.length > 0) cursor = at + (runs.at(-1)?.to ?? old.texts.length);

    const verbatim = !op.forward && statesEndings(document, match, sides);
    for (const { from, to, start, end } of runs) {
      const placed = fresh.texts.slice(start, end).map(match.reindent);
      const texts = match.fit >= Fit.straightened ? linesWithQuotesOf(match.lines.slice(from, to), placed) : placed;
      const endings = verbatim ? fresh.endings.slice(start, end) : undefined;
      changes.push({ hunk: index + 1, from: at + from, to: at + to, texts, endings });
    }
    if (lacksNewline(old) !== lacksNewline(fresh)) finalNewline = lacksNewline(old);
  }

  changes.sort((a, b) => a.from - b.from || a.to - b.to);
  for (const [index, change] of changes.entries()) {
    const next = changes[index + 1];
    const repeats = next?.from === change.from && next.texts.join("\n") === change.texts.join("\n");
    if (!next || (next.from >= change.to && !repeats)) continue;
    throw new Refusal(
      "ambiguous",
      `Hunks ${change.hunk} and ${next.hunk} both change line ${next.from + 1} of ${document.path}. Merge them into one hunk.`,
    );
  }
  // From the bottom up, so that the line above each change is still there.
  for (const { from, to, texts, endings } of changes.reverse()) {
    document.splice(lines[from - 1], lines.slice(from, to), texts, endings);
  }
  document.finalNewline = finalNewline;
  document.absorbMark();
}

/** Whether the diff has shown that it knows the file's line endings, so that those of its new lines are meant. */
function statesEndings(document: Document, { lines, fit }: Match, { old, fresh }: Sides): boolean {
  const endingOf = (line: Line): string => (document.hasEnding(line) ? line.ending : "");
  if (fit !== Fit.exact || lines.some((line, index) => endingOf(line) !== old.endings[index])) return false;
  return old.endings.some((ending) => ending !== "") || fresh.endings.includes("\r\n");
}
