import { type Language, languageOf } from "../language.js";
import { soundSymbolsOf, symbolsOf } from "../outline.js";
import { countUpTo } from "../positions.js";
import type { SourceSymbol, SymbolKind } from "../source.js";
import { type Frame, Layout, lengthOf } from "./layout.js";
import { excerptOf, LONG_SECTION, MOST_WHOLE_CHARS, readInSections, type Section, wholeFile } from "./sections.js";

/** A line of a file that is being edited. Its text never changes: an edit removes lines and adds others. */
export interface LinkedLine<Line> {
  readonly text: string;
  readonly previous: Line | undefined;
  readonly next: Line | undefined;
  readonly removed: boolean;
}

/** A declaration, from a column of its first line to a column of its last. */
export interface PlacedSymbol<Line> {
  name: string;
  kind: SymbolKind;
  first: Line;
  start: number;
  last: Line;
  end: number;
}

/** A section, and the symbols in it and in its frame. Once it is changed, `lines` only says which lines it has had. */
interface Part<Line extends LinkedLine<Line>> extends Section<Line> {
  symbols: PlacedSymbol<Line>[];
  isWidened?: boolean;
}

// Parsing this much costs about as much as starting the parser.
const SHORT_SECTION = 400;
// The next few changes seldom mend a syntax error. Each pause is twice the last, so that cuts in vain cost little.
const FIRST_PAUSE = 8;
// To find that a section is broken takes parsing the rest of the file twice.
const MOST_BROKEN_SECTIONS = 4;

const lastWordOf = (name: string): string => name.slice(name.lastIndexOf(".") + 1);
const lastWordsIn = ({ symbols }: { symbols: { name: string }[] }): Set<string> =>
  new Set(symbols.map(({ name }) => lastWordOf(name)));

/**
 * The symbols of a file that is being edited. A change has only its own section parsed again, and a long file is never
 * parsed all at once, unless it has a syntax error.
 */
export class LiveOutline<Line extends LinkedLine<Line>> {
  readonly #language: Language | undefined;
  #parts: Part<Line>[] = [];
  #isCut = false;
  /** How many more times the file is parsed whole. Most edits have one operation, which gains nothing from sections. */
  #wholeParses = 1;
  #pause = FIRST_PAUSE;
  readonly #changed = new Set<Part<Line>>();
  /** The lines of frames have none. */
  readonly #owners = new Map<Line, Part<Line>>();
  readonly #byLastWord = new Map<string, Part<Line>[]>();

  constructor(
    private readonly path: string,
    private readonly allLines: () => Line[],
    /** Awaited before each parse, with the number of characters. */
    private readonly willParse: (length: number) => Promise<void>,
  ) {
    this.#language = languageOf(path);
  }

  /** Takes note that `added` now stand in place of `removed`, between `above` and `below`. */
  noteChange(above: Line | undefined, removed: readonly Line[], added: readonly Line[], below: Line | undefined): void {
    const beside = removed[0] ?? this.#hostOf(added, above, below);
    if (!this.#isCut || !beside) {
      this.forget();
      return;
    }
    for (const line of removed) this.#changed.add(this.#ownerOf(line));
    const owner = this.#ownerOf(beside);
    this.#changed.add(owner);
    for (const line of added) {
      owner.lines.push(line);
      this.#owners.set(line, owner);
    }
  }

  forget(): void {
    [this.#parts, this.#isCut] = [[], false];
    for (const known of [this.#changed, this.#owners, this.#byLastWord]) known.clear();
  }

  /**
   * The symbols with this name, in full or as their last part, in source order. `context` gives lines that hold all of
   * the symbol, and in which it parses as it does in the file.
   */
  async named(name: string): Promise<(PlacedSymbol<Line> & { context(): Line[] })[]> {
    await this.#update();
    const listing = new Set(this.#byLastWord.get(lastWordOf(name)));
    const parts = listing.size > 1 ? this.#parts.filter((part) => listing.has(part)) : [...listing];
    const isNamed = (symbol: PlacedSymbol<Line>): boolean => symbol.name === name || symbol.name.endsWith(`.${name}`);
    let found = merged(parts, isNamed);
    // Overloads are one symbol, and a cut may have come between them.
    const mayBeOverload = ({ name, from }: Merged<Line>, at: number): boolean => {
      const other = found[at - 1];
      return other?.name === name && this.#parts[this.#parts.indexOf(other.to) + 1] === from;
    };
    if (this.#language?.endsWith("script") && found.some(mayBeOverload))
      found = merged([await this.#tolerant(wholeFile(this.allLines()))], isNamed);
    return found.map(({ from, to, ...symbol }) => ({ ...symbol, context: () => linesAcross(from, to) }));
  }

  /** The full names of the symbols, each once, in source order. */
  async names(): Promise<string[]> {
    await this.#update();
    return [...new Set(this.#parts.flatMap(({ symbols }) => symbols.map(({ name }) => name)))];
  }

  async #update(): Promise<void> {
    if (this.#parts.length > 0 && (await this.#mend())) return;
    this.forget();
    const lines = this.allLines();
    const isDue = this.#wholeParses-- <= 0;
    const sound = isDue || lengthOf(lines) > MOST_WHOLE_CHARS ? await this.#cut(wholeFile(lines)) : undefined;
    const whole = sound ? undefined : await this.#tolerant(wholeFile(lines));
    const parts = whole && isDue ? await this.#cutAroundErrors(whole) : sound;
    this.#isCut = parts !== undefined;
    this.#replace([], parts ?? [whole as Part<Line>]);
  }

  /**
   * Cuts a file that has syntax errors, if its parser gets over each within one section. That shows in the sections
   * having the very symbols that the whole has. A change to a broken section has the file parsed whole again.
   */
  async #cutAroundErrors(whole: Part<Line>): Promise<Part<Line>[] | undefined> {
    [this.#wholeParses, this.#pause] = [this.#pause, 2 * this.#pause];
    let room = MOST_BROKEN_SECTIONS;
    const parts = await this.#cut(whole, async (section) => (room-- > 0 ? this.#tolerant(section) : undefined));
    return parts && haveSameSymbols(parts, [whole]) ? parts : undefined;
  }

  /** Parses each changed section again. One that no longer stands alone joins its neighbours, and then its frame. */
  async #mend(): Promise<boolean> {
    for (const part of this.#changed) {
      const { frame } = part;
      const lines = this.#linesOf(part);
      const at = this.#parts.indexOf(part);
      const [before, after] = [this.#parts[at - 1], this.#parts[at + 1]];
      const layout = new Layout(this.#language as Language, frame);
      const standsAlone =
        lines.length > 0 &&
        (!isWithin(before?.frame, frame) || layout.startsStatement(lines)) &&
        (!isWithin(after?.frame, frame) || layout.endsStatement(lines));
      const parts = standsAlone ? await this.#cut({ frame, lines }) : undefined;
      const neighbours = [before, part, after].filter((each): each is Part<Line> => each?.frame === frame);
      if (parts) this.#replace([part], parts);
      else if (!part.isWidened && neighbours.length > 1) this.#join(neighbours, frame).isWidened = true;
      else if (frame.outer) this.#dissolve(frame);
      else return false;
    }
    return true;
  }

  async #cut(
    whole: Section<Line>,
    salvage?: (section: Section<Line>) => Promise<Part<Line> | undefined>,
  ): Promise<Part<Line>[] | undefined> {
    if (!this.#language || whole.lines.length === 0) return undefined;
    const size = lengthOf(whole.lines) > MOST_WHOLE_CHARS ? LONG_SECTION : SHORT_SECTION;
    const read = async (section: Section<Line>): Promise<Part<Line> | undefined> => {
      const { text, body } = excerptOf(section);
      await this.willParse(text.length);
      const symbols = await soundSymbolsOf(this.path, text, body);
      return symbols && partOf(section, symbols);
    };
    return readInSections(this.#language, whole, size, read, salvage);
  }

  /** A section with the symbols that can be made out in it, whatever errors it has. */
  async #tolerant(section: Section<Line>): Promise<Part<Line>> {
    const { text } = excerptOf(section);
    await this.willParse(text.length);
    return partOf(section, await symbolsOf(this.path, text));
  }

  /** The neighbour whose section new lines most likely belong to. */
  #hostOf(added: readonly Line[], ...neighbours: (Line | undefined)[]): Line | undefined {
    const text = added.find((line) => line.text.trim() !== "")?.text ?? "";
    const fits = (line: Line | undefined): boolean => {
      const indent = line && this.#owners.get(line)?.frame.indent;
      return indent !== undefined && text.startsWith(indent);
    };
    return neighbours.find(fits) ?? neighbours.find(Boolean);
  }

  #ownerOf(line: Line): Part<Line> {
    for (;;) {
      const owner = this.#owners.get(line);
      if (owner) return owner;
      const framed = this.#parts.find(({ frame }) => frame.above.includes(line) || frame.below.includes(line));
      this.#dissolve((framed as Part<Line>).frame);
    }
  }

  /** Makes one section of a whole statement that had been cut inside. */
  #dissolve(frame: Frame<Line>): void {
    const inside = this.#parts.filter((part) => isWithin(part.frame, frame));
    this.#join(inside, frame.outer as Frame<Line>);
  }

  #join(parts: Part<Line>[], frame: Frame<Line>): Part<Line> {
    const lines = parts.flatMap(({ frame: { above, below }, lines }) => [
      ...above.slice(frame.above.length),
      ...lines,
      ...below.slice(0, below.length - frame.below.length),
    ]);
    const joined = { frame, lines, symbols: [] };
    this.#replace(parts, [joined]);
    this.#changed.add(joined);
    return joined;
  }

  #replace(old: Part<Line>[], fresh: Part<Line>[]): void {
    const at = old[0] ? this.#parts.indexOf(old[0]) : 0;
    this.#parts = this.#parts.slice(0, at).concat(fresh, this.#parts.slice(at + old.length));
    for (const part of old) {
      this.#changed.delete(part);
      for (const line of part.lines) this.#owners.delete(line);
      for (const word of lastWordsIn(part)) {
        const listing = this.#byLastWord.get(word) ?? [];
        listing.splice(listing.indexOf(part), 1);
      }
    }
    for (const part of fresh) {
      if (this.#isCut) for (const line of part.lines) this.#owners.set(line, part);
      for (const word of lastWordsIn(part))
        if (!this.#byLastWord.get(word)?.push(part)) this.#byLastWord.set(word, [part]);
    }
  }

  /** The lines that a changed section has now, in order. */
  #linesOf(part: Part<Line>): Line[] {
    const isOwn = (line: Line | undefined): line is Line => line !== undefined && this.#owners.get(line) === part;
    let line = part.lines.find(({ removed }) => !removed);
    while (isOwn(line?.previous)) line = line?.previous;
    const lines: Line[] = [];
    for (; isOwn(line); line = line.next) lines.push(line);
    return lines;
  }
}

function isWithin<Line extends LinkedLine<Line>>(inner: Frame<Line> | undefined, frame: Frame<Line>): boolean {
  return inner !== undefined && (inner === frame || isWithin(inner.outer, frame));
}

function partOf<Line extends LinkedLine<Line>>({ frame, lines }: Section<Line>, found: SourceSymbol[]): Part<Line> {
  const all = [...frame.above, ...lines, ...frame.below];
  const starts = [0];
  for (const { text } of all.slice(0, -1)) starts.push((starts.at(-1) as number) + text.length + 1);
  const symbols = found.map(({ name, kind, line, start, end }) => {
    const [top, bottom] = [line - 1, countUpTo(starts, end) - 1];
    const [first, last] = [all[top], all[bottom]] as [Line, Line];
    const endColumn = Math.min(end - (starts[bottom] as number), last.text.length);
    return { name, kind, first, start: start - (starts[top] as number), last, end: endColumn };
  });
  return { frame, lines, symbols };
}

/** A symbol, with the first and the last section that have it. */
type Merged<Line extends LinkedLine<Line>> = PlacedSymbol<Line> & { from: Part<Line>; to: Part<Line> };

/** A symbol that starts in a frame is in each of its sections, and only the last knows where a Python block ends. */
function merged<Line extends LinkedLine<Line>>(
  parts: Part<Line>[],
  isWanted: (symbol: PlacedSymbol<Line>) => boolean,
): Merged<Line>[] {
  const found: Merged<Line>[] = [];
  const byLine = new Map<Line, Map<string, Merged<Line>>>();
  for (const part of parts) {
    for (const symbol of part.symbols.filter(isWanted)) {
      const onLine = byLine.get(symbol.first) ?? new Map<string, Merged<Line>>();
      const key = `${symbol.start} ${symbol.name}`;
      const known = onLine.get(key);
      if (known && known.to !== part) {
        Object.assign(known, symbol, { to: part });
        continue;
      }
      const fresh = { ...symbol, from: part, to: part };
      byLine.set(symbol.first, onLine.set(key, fresh));
      found.push(fresh);
    }
  }
  return found;
}

function haveSameSymbols<Line extends LinkedLine<Line>>(parts: Part<Line>[], others: Part<Line>[]): boolean {
  const [ours, theirs] = [merged(parts, () => true), merged(others, () => true)];
  const fields = ["name", "kind", "first", "start", "last", "end"] as const;
  return (
    ours.length === theirs.length && ours.every((one, at) => fields.every((key) => one[key] === theirs[at]?.[key]))
  );
}

function linesAcross<Line extends LinkedLine<Line>>(from: Part<Line>, to: Part<Line>): Line[] {
  const [lines, stop] = [[...from.frame.above], to.lines.at(-1)?.next];
  for (let line = from.lines[0]; line && line !== stop; line = line.next) lines.push(line);
  return lines.concat(to.frame.below);
}
