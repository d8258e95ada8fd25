import type { Hunk } from "../edit.js";
import { quote } from "../reason.js";
import { fenceOn, type Source } from "./source.js";
import { hasThinkingTag } from "./thinking.js";

const RANGES = /^@@ ?-(\d{1,9})(?:,(\d{1,9}))? \+\d{1,9}(?:,(\d{1,9}))?/;
// Lines that no hunk runs past. Each would start with a sign if it were part of one.
const BOUNDARY = /^(@@|diff -|Index: |Only in |Binary files |From [0-9a-f]{40}|commit [0-9a-f]{40}|EOF$|<\/\w+>$)/;
const BULLET = /^([-+] (?!\*(\s|\/|$))\S|-{3,}\s*$)/;
const SIGNED = /^([ +-]|\\ |\r?$)/;
const ELLIPSIS = /^(\.{3}|…)\s*$/;
const SENTENCE = /^[*_#]* ?\p{Lu}[^=;{}]*[.!?:][*_]*\s*$/u;

export const hasNames = (source: Source, ahead = 0): boolean =>
  source.peek(ahead)?.startsWith("--- ") === true && source.peek(ahead + 1)?.startsWith("+++ ") === true;

/** Inside a hunk, `---` and `+++` lines are a header only if a hunk follows them or they delete a file. */
function startsFile(source: Source, ahead: number): boolean {
  if (!hasNames(source, ahead)) return false;
  const [name, next, after] = [1, 2, 3].map((step) => source.peek(ahead + step));
  return name === "+++ /dev/null" || (next === "" ? after : next)?.startsWith("@@") === true;
}

/** Reads the hunks of one file. `miscounted` says that one has other lines than its header counts. */
export function readHunks(source: Source, git: boolean): { hunks: Hunk[]; miscounted: boolean } {
  const hunks: Hunk[] = [];
  let miscounted = false;
  for (;;) {
    let blanks = 0;
    while (source.peek(blanks)?.trim() === "") blanks++;
    if (!source.peek(blanks)?.startsWith("@@")) return { hunks, miscounted };
    source.at += blanks;

    const header = source.at + 1;
    const [, start, oldCount = "1", newCount = "1"] = RANGES.exec(source.take() ?? "") ?? [];
    const counts: Counts | undefined = start === undefined ? undefined : [Number(oldCount), Number(newCount)];
    const length = (counts && countedLength(source, counts, git)) ?? looseLength(source, 0);
    const written = Array.from({ length }, () => source.take() ?? "");
    const lines = written.map(signed);
    const [old, fresh] = countsOf(lines);
    const short = counts !== undefined && (old < counts[0] || fresh < counts[1]);
    const fits = old === counts?.[0] && fresh === counts[1];
    miscounted ||= counts !== undefined && !fits;
    // The counts also tell a last line that lost its sign from prose that follows at once.
    const next = short && !endsHunk(source, 0) && source.peek()?.trim() ? length : -1;
    const lost = fits ? -1 : withLostSign(written, counts && [old - counts[0], fresh - counts[1]]);
    const unsure = lost === -1 ? next : lost;
    if (unsure !== -1) {
      const advice = 'Start it with a space if it stays, "-" or "+".';
      throw source.malformed(
        `${quote(source.peek(unsure - length) ?? "")} has no sign. ${advice}`,
        header + 1 + unsure,
      );
    }
    if (lines.length === 0 || (counts && short && isCutOff(source, lines, counts))) {
      throw source.malformed("the hunk is cut short. Send the whole diff.", header);
    }
    // A range of no lines names the line before it.
    const hunk: Hunk = counts ? { lines, line: Math.max(1, Number(start) + Number(counts[0] === 0)) } : { lines };
    const stopsInChange = short && source.peek() === undefined && !lines.at(-1)?.startsWith(" ");
    hunks.push(stopsInChange && fresh - old !== counts[1] - counts[0] ? { ...hunk, counted: counts[0] } : hunk);
  }
}

type Counts = [old: number, fresh: number];

/** Editors strip the space from an empty context line, and models drop it from others. */
const signed = (line: string): string => (/^([ +-]|\\ )/.test(line) ? line : ` ${line}`);

/**
 * A line without a sign is taken for context, which the file then has to match. But a removed line would match too. So
 * the counts, which the lines exceed by `excess`, must not speak against it. Without counts, it must not stand where a
 * removed line would, nor beside context that has its sign.
 */
function withLostSign(written: string[], excess: Counts | undefined): number {
  const isDoubtful = excess ? excess[0] !== excess[1] : written.some((line) => /^ (?: {2}|\t)*\S/.test(line));
  return written.findIndex((line, at) => {
    const [above, below] = [written[at - 1]?.[0], written[at + 1]?.[0]];
    const isAmongRemoved = (above === "-" && below === "-") || (below === "+" && (above === "-" || !excess));
    return !SIGNED.test(line) && (isDoubtful || isAmongRemoved);
  });
}

const countsOf = (lines: string[]): Counts => [
  lines.filter((line) => /^[ -]/.test(line)).length,
  lines.filter((line) => /^[ +]/.test(line)).length,
];

/** The length of the body if the header's counts are right, that is, if they end it where it visibly ends. */
function countedLength(source: Source, [old, fresh]: Counts, git: boolean): number | undefined {
  let length = 0;
  for (; old > 0 || fresh > 0 || source.peek(length)?.startsWith("\\ "); length++) {
    const line = source.peek(length);
    const sign = line === "" || line === "\r" ? " " : line?.[0];
    if (sign === " " || sign === "-") old--;
    if (sign === " " || sign === "+") fresh--;
    if (!sign || !" +-\\".includes(sign) || old < 0 || fresh < 0) return undefined;
  }
  // Counts that are one too high swallow the next file's header, and blank lines that only end the diff.
  if (!git && startsFile(source, length - 2) && /^--- ("?a\/|\/dev\/null)/.test(source.peek(length - 2) ?? "")) {
    return undefined;
  }
  if (looseLength(source, length) > length) return undefined;
  while (source.peek(length - 1) === "" && length > 1) length--;
  return length;
}

/** The length of the body going by its looks: to its last change, and the context straight after that. */
function looseLength(source: Source, from: number): number {
  let end = from;
  while (!endsHunk(source, end)) end++;
  const next = source.peek(end);
  const inFence = source.fenced && fenceOn(next ?? "") !== undefined;
  const enclosed = inFence || next?.startsWith("@@") === true;

  let length = from;
  let gap: "none" | "blank" | "list" | "prose" = "none";
  for (let index = from; index < end; index++) {
    const line = source.peek(index) as string;
    // Once the counts are met, a line of spaces is no sign that the hunk goes on.
    if (from > 0 && /^ +$/.test(line)) continue;
    if (line === "" || line === "\r") gap = gap === "none" ? "blank" : gap;
    else if (!SIGNED.test(line)) {
      // A last line that lost its sign must not pass for the prose after the diff.
      const touches: boolean = gap === "none" && from === 0;
      const isCode: boolean = SENTENCE.test(line) ? touches && inFence : (enclosed || touches) && !ELLIPSIS.test(line);
      [length, gap] = isCode ? [index + 1, "none"] : [length, "prose"];
    }
    // Hardly any list is written with plus signs, and an added line that was taken for one would be lost unseen.
    else if (from === 0 && gap !== "prose" && line.startsWith("+")) [length, gap] = [index + 1, "none"];
    else if (gap !== "none" && !enclosed && BULLET.test(line)) gap = gap === "prose" ? gap : "list";
    else if (gap === "none" || gap === "blank" || /^[+-]/.test(line)) [length, gap] = [index + 1, "none"];
  }
  return length;
}

function endsHunk(source: Source, ahead: number): boolean {
  const line = source.peek(ahead);
  if (line === undefined || fenceOn(line) || BOUNDARY.test(line) || startsFile(source, ahead)) return true;
  // A header that has lost its other line.
  if (/^\+\+\+ (?:b\/|\/dev\/null)/.test(line) && source.peek(ahead + 1)?.startsWith("@@")) return true;
  if (!SIGNED.test(line) && hasThinkingTag(line)) return true;
  // The signature of a mailed patch, with git's version under it.
  return /^-- ?$/.test(line) && /^[^\s+@\\`-]/.test(source.peek(ahead + 1) ?? "");
}

/** Wrong counts are forgiven, but not in a reply that plainly stopped early: half of a change must not apply. */
function isCutOff(source: Source, lines: string[], [old, fresh]: Counts): boolean {
  if (source.peek() !== undefined) return false;
  const [oldSeen, freshSeen] = countsOf(lines);
  const owesLines = fresh - freshSeen > old - oldSeen;
  const stopsInLine = !source.text.endsWith("\n") && (owesLines || lines.at(-1)?.startsWith("+") === true);
  return source.fenced || stopsInLine || (owesLines && !lines.some((line) => line.startsWith("+")));
}
