// A syntax tree takes about a hundred times the memory of its text, and an edit changes little of it. So a file is cut
// between statements into sections that parse alone. A cut stands only if the text before it parses without an error,
// which shows that it is in no string, comment or bracket.
import type { Language } from "../language.js";
import type { Span } from "../source.js";
import { type Frame, Layout, lengthOf, MOST_FRAME_CHARS, type SourceLine } from "./layout.js";

/** Consecutive lines that are whole statements or members. */
export interface Section<Line extends SourceLine> {
  frame: Frame<Line>;
  lines: Line[];
}

/** A text up to this length is parsed whole, and a longer one in sections of `LONG_SECTION`. */
export const MOST_WHOLE_CHARS = 1_000_000;
/** A tree of this much text is freed while it is young. With 20,000, an edit of a 10 MB file took 200 MB more. */
export const LONG_SECTION = 4000;

export function wholeFile<Line extends SourceLine>(lines: Line[]): Section<Line> {
  return { frame: { above: [], below: [], indent: "", hasCommas: false }, lines };
}

/** A section in its frame, as text, and where in that its own lines are. */
export function excerptOf({ frame, lines }: Section<SourceLine>): { text: string; body: Span } {
  const text = [...frame.above, ...lines, ...frame.below].map((line) => `${line.text}\n`).join("");
  return { text, body: { start: lengthOf(frame.above), end: text.length - lengthOf(frame.below) } };
}

/**
 * Cuts a section into ones of about `size` characters, and gives what `read` makes of each. `read` gives `undefined`
 * for one that does not parse, which is then tried with what follows it. If that fails too, it goes to
 * `salvage`, and without an answer from that the whole fails.
 */
export async function readInSections<Line extends SourceLine, T>(
  language: Language,
  { frame, lines }: Section<Line>,
  size: number,
  read: Reader<Line, T>,
  salvage?: Reader<Line, T>,
): Promise<T[] | undefined> {
  const layout = new Layout(language, frame);
  const groups = grouped(layout.statements(lines), size);
  /** What the groups from `at` on give, with how many of them it took. */
  const readFrom = async (at: number): Promise<[T[], number] | undefined> => {
    const group = groups[at] as Group<Line>;
    const body = group.isLong ? layout.open(group.lines) : undefined;
    const inner = body && (await readInSections(language, body, size, read, salvage));
    if (inner) return [inner, 1];
    if (body && group.length > MOST_WHOLE_CHARS) return undefined;
    for (let count = 1; ; count *= 2) {
      const joined = groups.slice(at, at + count).flatMap((each) => each.lines);
      if (count > 1 && lengthOf(joined) > 2 * MOST_WHOLE_CHARS) break;
      const result = await read({ frame, lines: joined });
      if (result !== undefined) return [[result], count];
      if (at + count >= groups.length) break;
    }
    const salvaged = await salvage?.({ frame, lines: group.lines });
    return salvaged === undefined ? undefined : [[salvaged], 1];
  };
  const results: T[][] = [];
  for (let at = 0; at < groups.length; ) {
    const found = await readFrom(at);
    if (!found) return undefined;
    results.push(found[0]);
    at += found[1];
  }
  return results.flat() as T[];
}

type Reader<Line extends SourceLine, T> = (section: Section<Line>) => Promise<T | undefined>;

interface Group<Line> {
  lines: Line[];
  length: number;
  /** Whether it is one statement, and long enough to be cut inside. */
  isLong: boolean;
}

function grouped<Line extends SourceLine>(statements: Iterable<Line[]>, size: number): Group<Line>[] {
  const groups: Group<Line>[] = [];
  for (const lines of statements) {
    const length = lengthOf(lines);
    const [last, isLong] = [groups.at(-1), length > Math.max(size, MOST_FRAME_CHARS)];
    if (!last || isLong || last.length >= size) {
      groups.push({ lines, length, isLong });
    } else {
      for (const line of lines) last.lines.push(line);
      last.length += length;
    }
  }
  return groups;
}
