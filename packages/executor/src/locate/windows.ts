import { type Span, statementsOf } from "@cape-r/syntax";
import { lineAt, lineStartsOf, linesOf } from "../source/files.js";
import { MAX_TARGET_CHARACTERS, type Suspect, type Target } from "./target.js";

/** Set by judgement: about 15 to 40 lines, which is enough to follow and quick to write again. */
const CHARACTERS = { least: 600, most: 1400 };

/** A long target cut into stretches of whole lines, each ending where the code is least indented. */
export function windowsOf({ file, start, end, symbol }: Target): Target[] {
  const { text } = file;
  const lineEnd = (offset: number): number => (text.includes("\n", offset) ? text.indexOf("\n", offset) : text.length);
  const windows: Target[] = [];
  for (let from = text.lastIndexOf("\n", start - 1) + 1; from < end; ) {
    const to = end - from <= CHARACTERS.most ? lineEnd(end) : (cutIn(text, from) ?? lineEnd(from + CHARACTERS.least));
    const name = `${symbol?.name ?? file.path}:${lineAt(file, from)}`;
    // A line too long to cut is minified or data.
    if (to - from <= 2 * CHARACTERS.most) windows.push({ kind: "lines", name, file, start: from, end: to, symbol });
    from = to + 1;
    while (text[from] === "\n") from++;
  }
  return windows;
}

/** The end of the last line before the least indented statement that starts within reach. */
function cutIn(text: string, from: number): number | undefined {
  const reach = text.slice(from + CHARACTERS.least, from + CHARACTERS.most);
  const starts = [...reach.matchAll(/(?<!\n)\n+([ \t]*)(?!else|elif|except|catch|finally)[^\s)\]}]/g)];
  const [best] = starts.sort((a, b) => (a[1]?.length ?? 0) - (b[1]?.length ?? 0) || b.index - a.index);
  return best && from + CHARACTERS.least + best.index;
}

/** Some whole lines, from 1. */
type Lines = { first: number; last: number };

/** Beyond these, a long place's lines are too unlikely to get a turn. */
const MOST_STRETCHES = 4;

/**
 * Stretches of whole statements around the likeliest lines of a long target, which do not overlap. Each weighs what its
 * lines do together, and the heaviest comes first.
 */
export async function stretchesAround(target: Target, odds: ReadonlyMap<number, number>): Promise<Suspect[]> {
  const { file, symbol } = target;
  const starts = lineStartsOf(file);
  const spanOf = ({ first, last }: Lines): Span => ({
    start: starts[first - 1] ?? 0,
    end: (starts[last] ?? file.text.length + 1) - 1,
  });
  const weightOf = ({ first, last }: Lines): number => {
    let sum = 0;
    for (let line = first; line <= last; line++) sum += odds.get(line) ?? 0;
    return sum;
  };
  const taken: Lines[] = [];
  const fits = (lines: Lines, most: number): boolean =>
    spanOf(lines).end - spanOf(lines).start <= most &&
    taken.every(({ first, last }) => last < lines.first || lines.last < first);

  const statements = await statementsIn(target);
  const stretches: Suspect[] = [];
  for (const [line] of [...odds].sort((a, b) => b[1] - a[1])) {
    if (stretches.length === MOST_STRETCHES) break;
    let lines = seedFor(line, statements, fits);
    if (!lines) continue;
    // It grows by a neighbour or to the statement around it, whichever brings most suspicion for its length.
    for (;;) {
      const now: Lines = lines;
      const gain = (next: Lines): number =>
        (weightOf(next) - weightOf(now)) / (next.last - next.first - now.last + now.first);
      const isShort = spanOf(now).end - spanOf(now).start < CHARACTERS.least;
      const [next] = stepsFrom(now, statements)
        .filter((step) => fits(step, CHARACTERS.most) && (isShort || gain(step) > 0))
        .sort((a, b) => gain(b) - gain(a));
      if (!next) break;
      lines = next;
    }
    const name = `${symbol?.name ?? file.path}:${lines.first}`;
    stretches.push({ kind: "lines", name, file, ...spanOf(lines), symbol, weight: weightOf(lines) });
    taken.push(lines);
  }
  return stretches.sort((a, b) => b.weight - a.weight);
}

/** A statement's lines, and the statement that it is directly inside. */
interface Statement extends Lines {
  parent?: Statement;
}

/** The statements of a target that begin a line. In a file that has no parser, each line is one. */
async function statementsIn({ file, start, end }: Target): Promise<Statement[]> {
  const spans = await statementsOf(file.path, file.text);
  if (spans.length === 0) return linesOf(file).map((_, index) => ({ first: index + 1, last: index + 1 }));
  const statements: Statement[] = [];
  for (const span of spans.filter((each) => start <= each.start && each.end <= end)) {
    const [first, last] = [lineAt(file, span.start), lineAt(file, span.end)];
    let parent = statements.at(-1);
    if (parent?.first === first || file.text.slice(lineStartsOf(file)[first - 1], span.start).trim() !== "") continue;
    while (parent && parent.last < first) parent = parent.parent;
    statements.push({ first, last, parent });
  }
  return statements;
}

/** The innermost statement at a line. Of one that is too long, it is the lines there that are in none of its own. */
function seedFor(
  line: number,
  statements: readonly Statement[],
  fits: (lines: Lines, most: number) => boolean,
): Lines | undefined {
  const around = statements.findLast(({ first, last }) => first <= line && line <= last);
  if (around && fits(around, MAX_TARGET_CHARACTERS)) return around;
  const inside = statements.filter(({ parent }) => parent === around);
  const first = (inside.findLast(({ last }) => last < line)?.last ?? (around?.first ?? line) - 1) + 1;
  const last = (inside.find((each) => each.first > line)?.first ?? (around?.last ?? line) + 1) - 1;
  return [
    { first, last },
    { first: line, last: line },
  ].find((lines) => fits(lines, MAX_TARGET_CHARACTERS));
}

/** Some lines with the statement before them, with the one after them, and as the statement that they are in. */
function stepsFrom({ first, last }: Lines, statements: readonly Statement[]): Lines[] {
  const around = statements.findLast(
    (each) => each.first <= first && last <= each.last && each.last - each.first > last - first,
  );
  const inside = statements.filter(({ parent }) => parent === around);
  const [before, after] = [inside.findLast((each) => each.last < first), inside.find((each) => each.first > last)];
  return [before && { first: before.first, last }, after && { first, last: after.last }, around].flatMap(
    (step) => step ?? [],
  );
}
