import { type Document, type Line, linesFrom } from "./document.js";
import { findReindent, indentOf, isBlank, type Reindent } from "./indentation.js";
import { isStraightened } from "./quotes.js";

/** What a match had to forgive: white space, and then straight quotes for curly ones. Nothing else ever is. */
export const Fit = { exact: 0, trailingSpace: 1, reindented: 2, straightened: 3 } as const;

export interface Match {
  lines: Line[];
  fit: number;
  /** Gives a new line the indentation that the match needed. */
  reindent: Reindent;
}

/** Whole lines to find, and the lines that will go in their place. */
export interface Search {
  wanted: readonly string[];
  added: readonly string[];
}

// Enough to tell the model where the matches are.
const MAX_MATCHES = 8;

/** The closest matches among those that begin at one of `starts` and that `accepts` lets through. */
export function bestMatches(
  document: Document,
  starts: Iterable<Line>,
  search: Search,
  accepts: (lines: Line[]) => boolean = () => true,
): Match[] {
  const trimmed = search.wanted.map((text) => text.trim());
  let best: Match[] = [];
  for (const start of starts) {
    if (!hasSameWords(document, start, trimmed)) continue;
    const lines = linesFrom(start, trimmed.length);
    document.budget.spend(40 * (lines.length + search.added.length));
    const match = accepts(lines) ? fitOf(lines, search) : undefined;
    if (!match || match.fit > (best[0]?.fit ?? Infinity)) continue;
    if (match.fit !== best[0]?.fit) best = [];
    if (best.length < MAX_MATCHES) best.push(match);
    else if (match.fit === Fit.exact) break;
  }
  return best;
}

const isSame = (actual: string, wanted: string): boolean => actual === wanted || isStraightened(wanted, actual);

function hasSameWords(document: Document, start: Line, trimmed: string[]): boolean {
  let [line, count]: [Line | undefined, number] = [start, 0];
  for (; line && count < trimmed.length && isSame(line.text.trim(), trimmed[count] as string); line = line.next)
    count++;
  document.budget.spend(2 * count + 1);
  return count === trimmed.length;
}

function fitOf(lines: Line[], search: Search): Match | undefined {
  const match = spacingOf(lines, search);
  if (!match || match.fit === Fit.exact) return match;
  const isStraight = lines.some(({ text }, index) => text.trim() !== search.wanted[index]?.trim());
  return isStraight ? { ...match, fit: match.fit + Fit.straightened } : match;
}

function spacingOf(lines: Line[], { wanted, added }: Search): Match | undefined {
  const asWritten: Reindent = (text) => text;
  if (lines.every(({ text }, index) => text === wanted[index])) return { lines, fit: Fit.exact, reindent: asWritten };
  // A form feed may be left out, as other white space may. One that is written is meant, and must be there.
  if (lines.some(({ text }, index) => wanted[index]?.includes("\f") && !text.includes("\f"))) return undefined;

  const indents = (texts: readonly string[]): string[] => texts.filter((text) => !isBlank(text)).map(indentOf);
  const [written, actual] = [indents(wanted), indents(lines.map(({ text }) => text))];
  if (written.every((indent, index) => indent === actual[index])) {
    return { lines, fit: Fit.trailingSpace, reindent: asWritten };
  }
  // New lines that already have the file's depth would be shifted past it, unless they were meant to be.
  if (written[0] !== actual[0] && indents(added)[0] === actual[0]) return undefined;
  const reindent = findReindent(written, actual, indents(added));
  return reindent && { lines, fit: Fit.reindented, reindent: (text) => (isBlank(text) ? text : reindent(text)) };
}
