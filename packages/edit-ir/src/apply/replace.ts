import { alignLines, type Span } from "@cape-r/syntax";
import type { Op } from "../edit.js";
import type { Budget } from "../limits.js";
import { atDepth } from "./depth.js";
import { type Document, type Line, linesFrom, splitLines } from "./document.js";
import { indentOf, isBlank } from "./indentation.js";
import { bestMatches, Fit } from "./match.js";
import { ambiguous, notFound } from "./misses.js";
import { isStraightened, linesWithQuotesOf, straighten, withQuotesOf } from "./quotes.js";
import { checkNoOverrun, checkNotExcerpt } from "./resent.js";
import { overwrite, rewrite, type Splice, spliceText } from "./rewrite.js";
import { findSymbol, replaceSymbol } from "./symbol.js";

/** Consecutive lines, and the part of their plain text in which `old` is sought. */
interface Scope extends Span {
  lines: Line[];
}

/** Where `old` occurs: the line and the column it starts at, and its offset in the plain text of `lines`. */
interface Occurrence {
  line: Line;
  column: number;
  lines: Line[];
  start: number;
}

export async function replace(document: Document, op: Op<"replace">): Promise<void> {
  const text = document.admit(op.new);
  const symbol = op.symbol === undefined ? undefined : await findSymbol(document, op.symbol, op.symbolLine);
  if (op.whole) checkNotExcerpt(document.path, splitLines(document.plain(document.lines())), splitLines(text));
  if (op.old === undefined) {
    return symbol ? replaceSymbol(document, symbol, text) : rewrite(document, document.lines(), text);
  }

  const old = document.admit(op.old);
  const what = `The text to replace${symbol ? ` in ${symbol.name}` : ""}`;
  const scope = symbol?.scope ?? (op.all ? { lines: document.lines(), start: 0, end: Infinity } : undefined);
  if (old === "") throw notFound(document, what, []);
  if (!op.wholeLines) {
    const found = scope ? occurrencesIn(document, scope, old, op.all) : occurrences(document, old);
    const starts = found.map(({ line }) => line);
    if (found.length > 1 && !op.all) throw ambiguous(document, what, starts);
    if (op.all) document.budget.produce(found.length * text.length);
    const splices = found.map((occurrence) => spliceAt(occurrence, old, text));
    if (found[0]) return spliceText(document, found[0].lines, splices);
    if (isBlank(old)) throw notFound(document, what, []);
  }

  const wanted = splitLines(old);
  const added = old.endsWith("\n") || op.wholeLines ? splitLines(text) : text.split("\n");
  const beyond = scope?.lines.at(-1)?.next;
  const starts = scope?.lines ?? document.words.starts(wanted);
  const [match, ...others] = bestMatches(document, starts, { wanted, added }, (lines) =>
    lines.every((line) => line !== beyond),
  );
  if (!match && !op.wholeLines && !op.all && replaceStraightened(document, scope, old, text)) return;
  if (!match) throw notFound(document, what, wanted, scope?.lines);
  const firsts = [match, ...others].map(({ lines }) => lines[0] as Line);
  if (others.length > 0) throw ambiguous(document, what, firsts);
  const texts = added.map(match.reindent);
  if (op.wholeLines) checkNoOverrun(match.lines, texts);
  const quoted = match.fit >= Fit.straightened ? linesWithQuotesOf(match.lines, texts) : texts;
  overwrite(document, match.lines, quoted, alignLines(wanted, added));
}

function spliceAt({ line, column, start }: Occurrence, old: string, text: string): Splice {
  const end = start + old.length;
  if (column === 0 || column > indentOf(line.text).length || old.startsWith("\n")) return { start, end, text };
  // The indentation that `old` left out goes with its line, or the next one would inherit it.
  if (text === "" && old.endsWith("\n")) return { start: start - column, end, text };
  return { start, end, text: atDepth(line, line.text.slice(0, column), old, text) };
}

/** Replaces a part of a line or lines that has curly quotes where `old` has straight ones, if there is just one. */
function replaceStraightened(document: Document, scope: Scope | undefined, old: string, text: string): boolean {
  if (!/["']/.test(old)) return false;
  const within = scope ?? { lines: document.lines(), start: 0, end: Infinity };
  const plain = document.plain(within.lines);
  const actualAt = ({ start }: Occurrence): string => plain.slice(start, start + old.length);
  const found = occurrencesIn(document, within, straighten(old), false, straighten(plain));
  const [only, other] = found.filter((occurrence) => isStraightened(old, actualAt(occurrence)));
  if (only && other) throw ambiguous(document, "The text to replace", [only.line, other.line]);
  if (only) spliceText(document, within.lines, [spliceAt(only, old, withQuotesOf(actualAt(only), text))]);
  return only !== undefined;
}

/** Searches the whole file line by line. It stops once the answer is clearly "several". */
function occurrences(document: Document, old: string): Occurrence[] {
  const parts = old.split("\n");
  const head = parts[0] as string;
  const found: Occurrence[] = [];
  for (const line of document.words.starts(parts, true)) {
    document.budget.spend(1 + line.text.length / 32);
    if (parts.length === 1) {
      for (const start of offsetsOf(old, line.text, false, document.budget))
        found.push({ line, column: start, lines: [line], start });
    } else if (line.text.endsWith(head) && continues(document, line, parts)) {
      const start = line.text.length - head.length;
      found.push({ line, column: start, lines: linesFrom(line, parts.length), start });
    }
    if (found.length >= 8) break;
  }
  return found;
}

/** Whether the lines after `first` are the rest of `parts`, the last of which may stop in mid-line. */
function continues(document: Document, first: Line, parts: string[]): boolean {
  let line: Line | undefined = first;
  for (let index = 1; index < parts.length; index++) {
    document.budget.spend(2);
    if (!line || !document.hasEnding(line)) return false;
    line = line.next;
    const [text, part] = [line?.text ?? "", parts[index] as string];
    if (index < parts.length - 1 ? text !== part : !text.startsWith(part)) return false;
  }
  return true;
}

function occurrencesIn(
  document: Document,
  { lines, start, end }: Scope,
  old: string,
  all = false,
  plain = document.plain(lines),
): Occurrence[] {
  let [index, lineEnd] = [-1, 0];
  return offsetsOf(old, plain.slice(start, end), all, document.budget).map((offset) => {
    while (lineEnd <= start + offset) lineEnd += (lines[++index] as Line).text.length + 1;
    const line = lines[index] as Line;
    return { line, column: start + offset - (lineEnd - line.text.length - 1), lines, start: start + offset };
  });
}

// Over this length, indexOf can take the product of the two lengths, unseen by the budget.
const PROBE_LENGTH = 200;

/** With `all`, every separate occurrence. Without, the first few, overlapping ones too, since those are ambiguous. */
function offsetsOf(part: string, text: string, all: boolean, budget: Budget): number[] {
  const probe = part.slice(0, PROBE_LENGTH);
  const offsets: number[] = [];
  for (let at = text.indexOf(probe); at !== -1 && (all || offsets.length < 8); ) {
    budget.spend(200 + part.length / 8);
    // Comparing whole strings is many times faster than startsWith, which goes a character at a time.
    const found = text.slice(at, at + part.length) === part;
    if (found) offsets.push(at);
    at = text.indexOf(probe, at + (found && all ? part.length : 1));
  }
  return offsets;
}
