import { languageOf, optionalSemicolonsOf } from "@cape-r/syntax";
import { codeOf, isNew, type Target } from "../../locate/target.js";
import type { SourceFile } from "../../source/files.js";
import { inContext } from "./edit.js";
import { indentOf } from "./statements.js";

interface Line {
  text: string;
  /** Its code alone, with quotes for whatever is in a literal. */
  shape: string;
  /** What it begins in the middle of, if anything: a literal, or a comment or a line that ends in a backslash. */
  within?: "literal" | "other";
}

/** The lines that share a margin: how many brackets are open there, the margin as written, and what it becomes. */
interface Level {
  depth: number;
  written: string;
  indent: string;
  /** Formatters hang the brackets of a conditional's branch from its `?` or `:`. */
  hangs?: boolean;
}

const OPENS_BLOCK = /[{:]$/;
/** A tab's width. A wider step is an alignment, or is meant to stand out. */
const WIDEST_STEP = 4;

/** By what each block of a file is indented. */
export function stepsIn(file: SourceFile): string[] {
  const lines = linesIn(file, 0, file.text).filter(({ shape }) => shape);
  return lines.flatMap(({ text, shape }, at) => {
    const [outer, inner] = [indentOf(text), indentOf(lines[at + 1]?.text ?? "")];
    return (OPENS_BLOCK.test(shape) && inner.startsWith(outer) && inner.slice(outer.length)) || [];
  });
}

/**
 * Code with each block indented by `step`. Brackets tell the blocks where there are any, so it may mix several habits.
 * What is aligned stays aligned, and nothing in a string moves.
 */
export async function reindented(target: Target, code: string, step: string): Promise<string> {
  const { file, start } = inContext(target, code);
  if (start > 0 && file.text[start - 1] !== "\n") return code;
  const lines = linesIn(file, start, code);
  // Such lines leave a block that began above them, and nothing here shows where its margin lies.
  if (lines.some(({ text, shape, within }) => shape && !within && widthOf(indentOf(text)) < widthOf(indentOf(code))))
    return code;
  const old = codeOf(target);
  const ends = new Set((await optionalSemicolonsOf(file.path, file.text)).map(({ end }) => end - start));
  const base = { depth: 0, written: indentOf(code), indent: indentOf(isNew(target) ? code : old) };
  const margins = new Margins(base, step, languageOf(file.path) === "python");

  const result: string[] = [];
  let [level, offset] = [base, 0];
  for (const [at, { text, shape, within }] of lines.entries()) {
    const isOld = `\n${old}\n`.includes(`\n${lines[at - 1]?.text}\n${text}\n`);
    if (at > 0 && !within && text.trim()) level = margins.levelOf(indentOf(text), shape, isOld);
    const stays = within === "literal" || !text.trim() || !text.startsWith(level.written);
    result.push(stays ? text : level.indent + text.slice(level.written.length));
    // A comment may follow a statement's end, so it is looked for anywhere in the line.
    margins.pass(
      shape,
      [...ends].some((end) => offset < end && end <= offset + text.length),
    );
    offset += text.length + 1;
  }
  return result.join("\n");
}

/** Follows code down its lines, and says where each belongs. */
class Margins {
  private levels: Level[];
  private depth = 0;
  /** The last line of code, and whether it ended a statement. */
  private above = { shape: "", ends: false };
  /** The step that the code is written with, once it has shown one. */
  private theirs = 0;

  constructor(
    private readonly base: Level,
    private readonly step: string,
    private readonly isPython: boolean,
  ) {
    this.levels = [base];
  }

  levelOf(written: string, shape: string, isOld: boolean): Level {
    const { depth, above, isPython } = this;
    const closes = /^[)\]}]/.test(shape);
    const levels = this.levelsTo(depth - Number(closes));
    const top = (): Level => levels.at(-1) ?? this.base;
    const offset = (): number => widthOf(written) - widthOf(top().written);
    const opens = !closes && (top().depth < depth || (isPython && depth === 0 && above.shape.endsWith(":")));
    // Between the same brackets, only the margins tell where a long statement, a case or Python's block ends.
    while (!closes && levels.at(-2)?.depth === top().depth && offset() < Number(opens)) levels.pop();

    const isDeeper = opens || (!closes && offset() > 0 && !(above.ends && /^\w/.test(shape)));
    const hung = top().hangs && (opens || closes) && " ".repeat(Math.max(0, offset()));
    // Go, and some projects, keep a case level with its switch.
    const steps = isDeeper && !(offset() === 0 && /^(?:case|default)\b/.test(shape));
    // The project's own lines are right, however odd, while the block that they stand in has not moved.
    const stays = isOld && top().indent === top().written;
    const indent = stays ? written : top().indent + (hung || (steps ? this.stepFor(offset(), opens) : ""));
    if (isDeeper) levels.push({ depth, written, indent, hangs: /^[?:] /.test(shape) });
    // A comment may stand at any margin, so it says nothing of the lines below.
    if (shape) this.levels = levels;
    return { depth, written, indent };
  }

  pass(shape: string, ends: boolean): void {
    for (const [bracket] of shape.matchAll(/[()[\]{}]/g)) {
      this.depth += "([{".includes(bracket) ? 1 : -1;
      this.levels = this.levelsTo(this.depth);
    }
    if (shape) this.above = { shape, ends: !this.isPython && (ends || /[;}]$/.test(shape)) };
  }

  private levelsTo(depth: number): Level[] {
    return this.levels.filter((level) => level === this.base || level.depth <= depth);
  }

  private stepFor(offset: number, opens: boolean): string {
    const isBlock = opens && OPENS_BLOCK.test(this.above.shape);
    const isAligned = opens && !isBlock && !/(?:[([]|=>)$/.test(this.above.shape);
    if (isBlock || (!isAligned && !this.theirs && offset <= WIDEST_STEP)) this.theirs = offset;
    return !isAligned && offset === this.theirs ? this.step : " ".repeat(Math.max(0, offset));
  }
}

/** The lines of some code that lies at `offset` in a file. */
function linesIn({ text, lex }: SourceFile, offset: number, code: string): Line[] {
  const marks = code.split("");
  for (const { kind, start, end } of lex?.(text) ?? []) {
    if (kind !== "code" && end > offset)
      marks.fill(kind === "string" || kind === "regex" ? '"' : " ", Math.max(0, start - offset), end - offset);
  }
  let at = 0;
  return code.split("\n").map((line) => {
    const [last, lineEnd = "\n"] = [marks[at - 2], marks[at - 1]];
    const shape = marks
      .slice(at, at + line.length)
      .join("")
      .trim();
    at += line.length + 1;
    return {
      text: line,
      shape,
      within: lineEnd === '"' ? "literal" : lineEnd === " " || last === "\\" ? "other" : undefined,
    };
  });
}

function widthOf(margin: string): number {
  return margin.replaceAll("\t", " ".repeat(WIDEST_STEP)).length;
}
