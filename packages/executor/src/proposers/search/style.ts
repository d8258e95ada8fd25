// A small model writes in its own style, whatever it is shown. Its new lines are put into the project's.
import { languageOf, optionalSemicolonsOf, type Span } from "@cape-r/syntax";
import { type Change, codeOf, type Target } from "../../locate/target.js";
import type { SourceFile } from "../../source/files.js";
import { inContext } from "./edit.js";
import { reindented, stepsIn } from "./indentation.js";

/** Where the commonest spelling has a smaller share, there is no habit to keep. */
const HABITUAL = 0.75;
/** How many other files are asked, where a file has no example of its own. */
const MOST_NEIGHBOURS = 5;

/** How a file spells each instance of these. */
type Examples = Record<"quote" | "semicolon" | "step", string[]>;

const examples = new WeakMap<SourceFile, Promise<Examples>>();

/** A change with the quotes, semicolons and indentation of its file, or else of other files in its language. */
export async function inStyle(change: Change, files: readonly SourceFile[]): Promise<Change> {
  const { target } = change;
  const { path, lex } = target.file;
  if (!lex) return change;
  const kin = files.filter((other) => other.path !== path && languageOf(other.path) === languageOf(path));
  const models = [target.file, ...kin.slice(0, MOST_NEIGHBOURS)];

  let code = change.code.replaceAll("\r\n", "\n");
  const quote = await habitOf("quote", models);
  if (quote && code.includes(quote === "'" ? '"' : "'")) {
    const { file, start } = inContext(target, code);
    code = respelt(target, code, start, plainStrings(file), (text) => quote + text.slice(1, -1) + quote);
  }
  const semicolon = await habitOf("semicolon", models);
  if (semicolon !== undefined) {
    const { file, start } = inContext(target, code);
    code = respelt(target, code, start, await optionalSemicolonsOf(path, file.text), () => semicolon);
  }
  const step = await habitOf("step", models);
  if (step) code = await reindented(target, code, step);
  // An edit that changes only the style is about the style.
  return code === codeOf(target) ? change : { target, code };
}

/** The habit of the first file that has any examples, if they show one. */
async function habitOf(kind: keyof Examples, files: readonly SourceFile[]): Promise<string | undefined> {
  for (const file of files) {
    const known = examples.get(file) ?? examplesIn(file);
    examples.set(file, known);
    const all = (await known)[kind];
    if (all.length > 0)
      return [...new Set(all)].find((one) => all.filter((each) => each === one).length >= HABITUAL * all.length);
  }
  return undefined;
}

async function examplesIn(file: SourceFile): Promise<Examples> {
  const { path, text } = file;
  return {
    quote: plainStrings(file).map(({ start }) => text.charAt(start)),
    semicolon: (await optionalSemicolonsOf(path, text)).map(({ start, end }) => text.slice(start, end)),
    step: stepsIn(file),
  };
}

/** Replaces those spans of a file that are on the new lines of some code, which lies at `offset` in it. */
function respelt(target: Target, code: string, offset: number, spans: Span[], spell: (text: string) => string): string {
  const old = new Set(
    codeOf(target)
      .split("\n")
      .map((line) => line.trim()),
  );
  const lineAround = (at: number): string => code.slice(code.lastIndexOf("\n", at - 1) + 1).split("\n", 1)[0] ?? "";
  return spans
    .map(({ start, end }) => ({ start: start - offset, end: end - offset }))
    .filter(({ start, end }) => start >= 0 && end > 0 && end <= code.length && !old.has(lineAround(start).trim()))
    .reduceRight(
      (text, { start, end }) => text.slice(0, start) + spell(text.slice(start, end)) + text.slice(end),
      code,
    );
}

/** The strings, from quote to quote, that would mean the same between the other kind. */
function plainStrings({ path, text, lex }: SourceFile): Span[] {
  const isPython = languageOf(path) === "python";
  if (!isPython && !/script$/.test(languageOf(path) ?? "")) return [];
  const strings = lex?.(text).filter(({ kind }) => kind === "string") ?? [];
  const ends = new Set(strings.map(({ end }) => end));
  const plain = /([a-z]*)(["'])[^"'\n]*\2/iy;
  return strings.flatMap(({ start }) => {
    plain.lastIndex = start;
    const [, prefix = ""] = plain.exec(text) ?? [];
    const end = plain.lastIndex;
    // JSX has habits of its own, and what is inside an f-string may not share its quotes.
    const isBound = isPython
      ? /\b(?:r?f|fr)["']/i.test(text.slice(text.lastIndexOf("\n", start) + 1, start))
      : /[=>}]/.test(text.charAt(start - 1));
    return ends.has(end) && !isBound ? { start: start + prefix.length, end } : [];
  });
}
