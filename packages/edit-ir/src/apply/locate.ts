import type { Hunk } from "../edit.js";
import { quote, Refusal } from "../reason.js";
import { fitsUnder } from "./depth.js";
import type { Document, Line } from "./document.js";
import { lacksNewline, type Sides } from "./hunk.js";
import { indentOf, isBlank } from "./indentation.js";
import { bestMatches, Fit, type Match } from "./match.js";
import { ambiguous, notFound } from "./misses.js";

export interface Sought extends Hunk, Sides {
  what: string;
  /** For a search that only moves forward, the first line that the hunk may start on. */
  cursor: number | undefined;
}

/** Where a hunk goes among `lines`, the numbered lines of the document. */
export function locate(document: Document, lines: Line[], hunk: Sought): { at: number; match: Match } {
  const { old, fresh, what, cursor = 0 } = hunk;
  const anchors = findAnchors(document, hunk);
  if (old.texts.length === 0) {
    return {
      at: anchors.length > 0 && !hunk.atEnd ? under(document, anchors, hunk) : placeInsertion(document, lines, hunk),
      match: { lines: [], fit: Fit.exact, reindent: (text) => text },
    };
  }

  const atEnd = hunk.atEnd || lacksNewline(old) || lacksNewline(fresh);
  const find = (starts: Iterable<Line>, from = cursor): Match[] =>
    bestMatches(document, starts, { wanted: old.texts, added: fresh.texts }, (found) => {
      return (found[0] as Line).index >= from && !(atEnd && found.at(-1)?.next);
    });
  const anywhere = (from?: number): Match[] => find(document.words.starts(old.texts), from);

  const [stated] = hunk.line === undefined ? [] : find(lines.slice(hunk.line - 1, hunk.line));
  let matches = stated ? [stated] : [];
  if (anchors.length > 0) matches = find(new Set(anchors.flatMap((anchor) => blockOf(document, anchor))));
  if (matches.length === 0) matches = anywhere(Math.max(cursor, anchors[0]?.index ?? 0));
  else if (stated && stated.fit >= Fit.reindented) {
    // Code at another depth is other code, if the very lines are found elsewhere.
    const others = anywhere();
    if ((others[0] as Match).fit < stated.fit) matches = others;
  }

  const starts = matches.map((match) => match.lines[0] as Line);
  if (starts.length > 1) throw ambiguous(document, what, starts);
  if (matches[0] && lostItsSigns(hunk, matches[0])) {
    const advice = 'Start each line with a space, "-" or "+", and then all of its own indentation.';
    throw new Refusal("malformed", `${what} has lines without a sign, in ${document.path}. ${advice}`);
  }
  if (matches[0] && starts[0]) return { at: starts[0].index, match: matches[0] };
  if (cursor > 0 && anywhere(0).length > 0) {
    const advice = "Put the hunks in the order of the file.";
    throw new Refusal("not-found", `${what} matches in ${document.path} only above the hunk before it. ${advice}`);
  }
  throw notFound(document, atEnd ? `${what}, which must reach the end of the file,` : what, old.texts);
}

/** An indented line without its sign reads as context that is one space short, and new lines would gain that space. */
function lostItsSigns({ lines }: Sought, match: Match): boolean {
  return match.reindent("x") === " x" && !lines.some((line) => line.startsWith("-") && !isBlank(line.slice(1)));
}

/** New lines with only an anchor to place them go straight under it. */
function under(document: Document, anchors: Line[], { what, fresh }: Sought): number {
  const [anchor, other] = anchors as [Line, ...Line[]];
  if (other) throw ambiguous(document, `${what}'s line after @@`, anchors);
  if (fitsUnder(anchor, fresh.texts)) return anchor.index + 1;
  throw new Refusal(
    "ambiguous",
    `${what} would come between ${quote(anchor.text.trim())} and the rest of it, in ${document.path}. Include a few unchanged lines around the new ones.`,
  );
}

/** A hunk of only new lines has nothing to match, so it must say where it goes. */
function placeInsertion({ path }: Document, lines: Line[], { line, atEnd, what }: Sought): number {
  if (atEnd || lines.length === 0) return lines.length;
  const advice = "Include a few unchanged lines around the new ones.";
  if (line === undefined) throw new Refusal("ambiguous", `${what} could go anywhere in ${path}. ${advice}`);
  if (line - 1 <= lines.length) return line - 1;
  throw new Refusal("not-found", `${what} goes after line ${line - 1}, but ${path} has ${lines.length}. ${advice}`);
}

/** The lines that the innermost anchor may name, in order. Each anchor is sought under the one before it. */
function findAnchors(document: Document, { anchors = [], cursor = 0 }: Sought): Line[] {
  let found: Line[] = [];
  for (const anchor of anchors) {
    const wanted = anchor.trim();
    const among = (lines: Line[]): Line[] => {
      document.budget.spend(lines.length);
      const equal = lines.filter(({ text }) => text.trim() === wanted);
      return equal.length > 0 ? equal : lines.filter(({ text }) => hasPhrase(text, wanted));
    };
    const below = found[0]?.index ?? -1;
    const nested = among(found.flatMap((outer) => blockOf(document, outer).slice(1)));
    const all =
      nested.length > 0 ? nested : among(document.words.starts([wanted])).filter(({ index }) => index > below);
    if (all.length === 0) throw notFound(document, `The line ${quote(wanted)} after @@`, [wanted]);
    found = [...new Set(all)].sort((a, b) => a.index - b.index);
  }
  // Two hunks in one function both name it, so an anchor that the search has passed still counts if no other does.
  const ahead = found.filter(({ index }) => index >= cursor - 1);
  return ahead.length > 0 ? ahead : found.slice(-1);
}

/** Whether `def total` is in `def total(self):`, but not in `def totals(self):`. */
function hasPhrase(text: string, phrase: string): boolean {
  const at = text.indexOf(phrase);
  const splitsWord = (offset: number): boolean => offset > 0 && /^\w\w$/.test(text.slice(offset - 1, offset + 1));
  return at !== -1 && !splitsWord(at) && !splitsWord(at + phrase.length);
}

/** An anchor and the lines it governs: its indented body, or for `## Title` and `[table]`, up to the next such line. */
function blockOf(document: Document, anchor: Line): Line[] {
  const depth = indentOf(anchor.text).length;
  const marker = /^[#[]/.exec(anchor.text)?.[0];
  const isInside = ({ text }: Line): boolean =>
    marker ? !text.startsWith(marker) : isBlank(text) || indentOf(text).length > depth || /^\s*[){]/.test(text);
  const block = [anchor];
  let line = anchor.next;
  for (; line && isInside(line); line = line.next) block.push(line);
  // Under a line that opens nothing, only the very next line is singled out.
  if (line && block.length === 1) block.push(line);
  document.budget.spend(8 * block.length);
  return block;
}
