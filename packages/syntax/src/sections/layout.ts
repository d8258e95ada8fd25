// Where a file's layout suggests that it can be cut. These are guesses, which the parser then confirms or not.
import type { Language } from "../language.js";

/** A line of source, without its ending. */
export interface SourceLine {
  readonly text: string;
}

/** A list of statements or members, and the lines without which they would not parse as they do in the file. */
export interface Frame<Line extends SourceLine> {
  /** The lines that open the list and those around it, such as `class Cart {`, and the lines that close them. */
  above: readonly Line[];
  below: readonly Line[];
  indent: string;
  hasCommas: boolean;
  outer?: Frame<Line>;
}

// A frame is parsed again with each of its sections. A statement that is no longer than one is not worth opening.
export const MOST_FRAME_CHARS = 2000;

const STARTS = /^(?!(?:else|elif|except|catch|finally|in|instanceof|as|satisfies)\b)[A-Za-z_$@#"']/;
const MODIFIER =
  /\b(?:abstract|accessor|async|declare|default|export|[lgs]et|override|private|protected|public|readonly|static)$/;

export const lengthOf = (lines: readonly SourceLine[]): number =>
  lines.reduce((sum, { text }) => sum + text.length + 1, 0);

const depthOf = (text: string): number => text.length - text.trimStart().length;

/** Reads the layout of the lines in one frame. */
export class Layout<Line extends SourceLine> {
  constructor(
    private readonly language: Language,
    private readonly frame: Frame<Line>,
  ) {}

  /** The lines in runs, each of which is a statement with the comments above it. */
  *statements(lines: readonly Line[]): Generator<Line[]> {
    let [start, lastCode] = [0, -1];
    for (const [at, line] of lines.entries()) {
      if (!this.#isCode(line)) continue;
      if (lastCode >= 0 && this.#starts(line) && this.#ends(lines[lastCode] as Line)) {
        yield lines.slice(start, lastCode + 1);
        start = lastCode + 1;
      }
      lastCode = at;
    }
    yield lines.slice(start);
  }

  startsStatement(lines: readonly Line[]): boolean {
    const first = lines.find((line) => this.#isCode(line));
    return first !== undefined && this.#starts(first);
  }

  endsStatement(lines: readonly Line[]): boolean {
    const last = lines.findLast((line) => this.#isCode(line));
    return last !== undefined && this.#ends(last);
  }

  /** The body of a statement, such as a class's members, and its frame. */
  open(statement: readonly Line[]): { frame: Frame<Line>; lines: Line[] } | undefined {
    const { frame: outer, language } = this;
    const isLevel = ({ text }: Line): boolean => depthOf(text) === outer.indent.length;
    const openers: Line[] = [];
    let room = MOST_FRAME_CHARS - lengthOf(outer.above);
    for (const line of statement) {
      if (!this.#isCode(line)) continue;
      room -= line.text.length;
      if (room < 0) break;
      if (/[{([:]$/.test(this.#codeOf(line))) openers.push(line);
    }
    const start = statement.indexOf((openers.findLast(isLevel) ?? openers[0]) as Line) + 1;
    const last = statement.findLastIndex((line) => this.#isCode(line));
    const closer = statement[last];
    const end = closer && isLevel(closer) && /^\s*[)\]}]/.test(closer.text) ? last : statement.length;
    const lines = statement.slice(start, end);
    const first = lines.find((line) => !this.#isComment(line) && line.text.trim() !== "");
    if (start === 0 || !first || depthOf(first.text) <= outer.indent.length) return undefined;

    const above = [...outer.above, ...statement.slice(0, start)];
    const below = [...statement.slice(end), ...outer.below];
    const frame = { above, below, indent: first.text.slice(0, depthOf(first.text)), hasCommas: false, outer };
    const [member = []] = new Layout(language, frame).statements(lines);
    const ending = member.findLast((line) => this.#isCode(line));
    return { frame: { ...frame, hasCommas: ending !== undefined && this.#codeOf(ending).endsWith(",") }, lines };
  }

  #isComment({ text }: Line): boolean {
    return (this.language === "python" ? /^\s*#/ : /^\s*(?:\/[/*]|\*(?:[\s/]|$))/).test(text);
  }

  /** In Python, a comment that is indented further belongs to the statement above it. */
  #isCode(line: Line): boolean {
    if (!/\S/.test(line.text)) return false;
    return !this.#isComment(line) || (this.language === "python" && depthOf(line.text) > this.frame.indent.length);
  }

  #codeOf({ text }: Line): string {
    const comment = text.indexOf(this.language === "python" ? " #" : " //", depthOf(text));
    return (comment === -1 ? text : text.slice(0, comment)).trim();
  }

  #starts({ text }: Line): boolean {
    const { indent, hasCommas } = this.frame;
    if (depthOf(text) !== indent.length || !text.startsWith(indent)) return false;
    return hasCommas || STARTS.test(text.slice(indent.length));
  }

  #ends(line: Line): boolean {
    const code = this.#codeOf(line);
    if (this.frame.hasCommas) return code.endsWith(",");
    if (/[;,}]$/.test(code)) return true;
    const needsNoSemicolon = this.language !== "rust" && this.language !== "java";
    return needsNoSemicolon && !code.startsWith("@") && !MODIFIER.test(code.slice(-12));
  }
}
