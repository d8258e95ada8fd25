import { type DecodedText, encodeText, LiveOutline } from "@cape-r/syntax";
import type { Budget } from "../limits.js";
import { quote, Refusal } from "../reason.js";
import { countOf } from "../stretch.js";
import { WordIndex } from "./word-index.js";

export interface Line {
  text: string;
  /** Empty where the file has not said: in a file that never had a line ending. */
  ending: string;
  previous: Line | undefined;
  next: Line | undefined;
  /** Its place, from 0, as of the last call of `lines()`. */
  index: number;
  removed: boolean;
}

// Parsing a character costs about as much as comparing this many lines.
const PARSE_COST = 8;

/**
 * A text file being edited. Each line keeps its own ending, so what an edit does not touch cannot change. The lines
 * are linked, so that one operation costs its own size and not the file's.
 */
export class Document {
  first: Line | undefined;
  last: Line | undefined;
  bom: boolean;
  finalNewline: boolean;
  readonly words: WordIndex;
  readonly outline: LiveOutline<Line>;
  readonly #encoding: DecodedText["encoding"];
  #ending = "\n";
  readonly #separator: string;
  /** The last line found by its number, while nothing above it has changed. */
  #bookmark: { line: Line; number: number } | undefined;

  constructor(
    readonly path: string,
    { text, encoding, bom }: DecodedText,
    readonly budget: Budget,
  ) {
    this.bom = bom;
    this.#encoding = encoding;
    this.words = new WordIndex(this);
    const willParse = (length: number): Promise<void> => {
      budget.spend(length * PARSE_COST);
      return budget.pace();
    };
    this.outline = new LiveOutline(path, () => this.lines(), willParse);
    const separator = text.includes("\r") && !text.includes("\n") ? "\r" : "\n";
    this.#separator = separator;
    budget.hold(countOf(separator, text));
    let start = 0;
    for (let end = text.indexOf(separator); end !== -1; end = text.indexOf(separator, start)) {
      if (end > start && text[end - 1] === "\r") this.#link(this.last, text.slice(start, end - 1), "\r\n");
      else this.#link(this.last, text.slice(start, end), separator);
      start = end + 1;
    }
    const rest = text.slice(start);
    if (rest) this.#link(this.last, rest, this.last?.ending ?? "");
    this.finalNewline = !rest;
    budget.spend(text.length / 8);
  }

  lines(): Line[] {
    const lines: Line[] = [];
    for (let line = this.first; line; line = line.next) line.index = lines.push(line) - 1;
    this.budget.spend(lines.length);
    return lines;
  }

  /** The line with this number, from 1. It is sought from the last one found, so a series in order is cheap. */
  lineAt(wanted: number): Line | undefined {
    let { line, number }: { line: Line | undefined; number: number } = this.#bookmark ?? {
      line: this.first,
      number: 1,
    };
    const from = number;
    for (; line && number < wanted; number++) line = line.next;
    for (; line && number > wanted; number--) line = line.previous;
    this.budget.spend(2 * Math.abs(number - from));
    this.#bookmark = line && { line, number };
    return line;
  }

  /** The text of some lines with LF endings, the form in which all matching is done. */
  plain(lines: readonly Line[]): string {
    const text = lines.map((line) => line.text + (this.hasEnding(line) ? "\n" : "")).join("");
    this.budget.spend(lines.length + text.length / 8);
    return text;
  }

  hasEnding(line: Line): boolean {
    return line.next !== undefined || this.finalNewline;
  }

  /** Turns text from an edit into the plain form. Its endings count only in a file that has none of its own. */
  admit(text: string): string {
    if (text.includes("\r\n")) this.#ending = "\r\n";
    return (this.bom ? text.replace(/^\ufeff/, "") : text).replaceAll("\r\n", "\n").replaceAll(this.#separator, "\n");
  }

  /** Puts `texts` in place of the lines `removed`, which follow `above`. Each ends as the line it replaces or follows. */
  splice(above: Line | undefined, removed: readonly Line[], texts: readonly string[], endings?: string[]): void {
    this.#checkWritable(removed, texts);
    this.budget.hold(texts.length - removed.length);
    if (above !== this.#bookmark?.line) this.#bookmark = undefined;
    const inherited = (removed.at(-1) ?? above ?? this.first)?.ending ?? "";
    for (const line of removed) {
      line.removed = true;
      this.#join(line.previous, line.next);
    }
    const added: Line[] = [];
    for (const [index, text] of texts.entries()) {
      const line = this.#link(added.at(-1) ?? above, text, endings?.[index] ?? removed[index]?.ending ?? inherited);
      this.words.add(line);
      added.push(line);
    }
    this.outline.noteChange(above, removed, added, added.at(-1)?.next);
  }

  /** Makes the byte-order mark the first character of the text, until `absorbMark`. */
  exposeMark(): void {
    this.finalNewline &&= this.first !== undefined;
    const first = this.first ?? this.#link(undefined, "", "");
    first.text = `\ufeff${first.text}`;
    this.bom = false;
    this.outline.forget();
  }

  absorbMark(): void {
    if (!this.first?.text.startsWith("\ufeff")) return;
    this.first.text = this.first.text.slice(1);
    this.bom = true;
    this.outline.forget();
  }

  bytes(): Uint8Array {
    let text = "";
    // In batches, since a string for each of millions of lines would outweigh the file.
    for (let batch = linesFrom(this.first, 4096); batch.length > 0; batch = linesFrom(batch.at(-1)?.next, 4096)) {
      text += batch.map((line) => line.text + (this.hasEnding(line) ? line.ending || this.#ending : "")).join("");
      this.budget.spend(batch.length);
    }
    const bytes = encodeText({ text, encoding: this.#encoding, bom: this.bom });
    if (!bytes) throw unwritable(this.path);
    this.budget.spend(bytes.length / 8);
    return bytes;
  }

  #link(above: Line | undefined, text: string, ending: string): Line {
    const line: Line = { text, ending, previous: undefined, next: undefined, index: -1, removed: false };
    this.#join(line, above ? above.next : this.first);
    this.#join(above, line);
    return line;
  }

  #join(above: Line | undefined, below: Line | undefined): void {
    if (above) above.next = below;
    else this.first = below;
    if (below) below.previous = above;
    else this.last = above;
  }

  #checkWritable(removed: readonly Line[], texts: readonly string[]): void {
    if (texts.some((text) => text.includes("\0"))) throw unwritable(this.path);
    if (this.#encoding !== "8-bit") return;
    // The file's code page is unknown. A byte that was in these lines can stay; no other can be chosen safely.
    const foreign = (text: string): string[] => text.match(/[\x80-\u{10ffff}]/gu) ?? [];
    const known = new Set(removed.flatMap((line) => foreign(line.text)));
    const stranger = texts.flatMap(foreign).find((character) => !known.has(character));
    if (stranger === undefined) return;
    throw new Refusal(
      "encoding",
      `${this.path} is not UTF-8, so ${quote(stranger)} cannot be written in it. Use ASCII only, with an escape sequence if the language has one.`,
    );
  }
}

export function unwritable(path: string): Refusal {
  return new Refusal(
    "encoding",
    `The new text of ${path} has a NUL or half of a surrogate pair, which a text file cannot hold. Write it as an escape sequence.`,
    path,
  );
}

/** The lines of plain text. A final newline ends the last line and starts no other. */
export function splitLines(text: string): string[] {
  const lines = text.split("\n");
  if (lines.at(-1) === "") lines.pop();
  return lines;
}

/** Up to `count` lines, starting at `first`. */
export function linesFrom(first: Line | undefined, count: number): Line[] {
  const lines: Line[] = [];
  for (let line = first; line && lines.length < count; line = line.next) lines.push(line);
  return lines;
}
