import { languageOf, type PlacedSymbol, type Span } from "@cape-r/syntax";
import { clip, quote, Refusal } from "../reason.js";
import { indentDeclaration } from "./declaration.js";
import { withDecorators } from "./decorators.js";
import type { Document, Line } from "./document.js";
import { indentOf, isBlank } from "./indentation.js";
import { spliceText } from "./rewrite.js";

/** A symbol, with offsets into `text`, the plain text of `lines`. Those are as much of the document as it needs to parse. */
export interface Located extends Span {
  name: string;
  text: string;
  lines: Line[];
  /** What stands before it on its first line, and after it on its last. */
  lead: string;
  tail: string;
  /** Its own lines, and its span in them, widened over the white space around it. */
  scope: Span & { lines: Line[] };
}

export async function findSymbol(document: Document, name: string, line?: number): Promise<Located> {
  const symbol = await theSymbol(document, name, line);
  return locatedIn(document, symbol.context(), symbol);
}

/** The same, with offsets into the whole document. */
export async function findSymbolInWhole(document: Document, name: string, line?: number): Promise<Located> {
  return locatedIn(document, document.lines(), await theSymbol(document, name, line));
}

type Found = Awaited<ReturnType<Document["outline"]["named"]>>[number];

async function theSymbol(document: Document, name: string, line: number | undefined): Promise<Found> {
  const dotted = name.replaceAll("::", ".");
  let named = await document.outline.named(dotted);
  if (line !== undefined) {
    document.lines();
    named = named.filter(({ first, last }) => first.index < line && line <= last.index + 1);
  }
  const inFull = named.filter((symbol) => symbol.name === dotted);
  const found = inFull.length > 0 ? inFull : named;
  const [symbol] = found;
  if (!symbol) {
    throw noSuchSymbol(
      document.path,
      `${quote(name)}${line ? ` at line ${line}` : ""}`,
      await document.outline.names(),
    );
  }
  if (found.length === 1) return symbol;
  document.lines();
  const places = found.slice(0, 8).map((other) => `${clip(other.name)} at line ${other.first.index + 1}`);
  throw new Refusal(
    "ambiguous",
    `${quote(name)} names several symbols in ${document.path}: ${places.join(", ")}. Give the full name, or add "symbolLine" with the line of the one you mean.`,
  );
}

function locatedIn(document: Document, lines: Line[], symbol: PlacedSymbol<Line>): Located {
  const { name, first, last } = symbol;
  const [top, bottom] = [lines.indexOf(first), lines.indexOf(last)];
  const offsetOf = (index: number): number =>
    lines.slice(0, index).reduce((sum, line) => sum + line.text.length + 1, 0);
  const [start, end] = [offsetOf(top) + symbol.start, offsetOf(bottom) + symbol.end];
  const [lead, tail] = [first.text.slice(0, symbol.start), last.text.slice(symbol.end)];
  const scope = {
    lines: lines.slice(top, bottom + 1),
    start: isBlank(lead) ? 0 : lead.length,
    end: /^[\s,]*$/.test(tail) ? Infinity : lead.length + end - start,
  };
  return { name, start, end, text: document.plain(lines), lines, lead, tail, scope };
}

function noSuchSymbol(path: string, wanted: string, known: string[]): Refusal {
  const depth = (name: string): number => name.split(".").length;
  const names = known.toSorted((a, b) => depth(a) - depth(b)).map((name) => clip(name, 60));
  const advice =
    names.length === 0
      ? 'No symbols were found in it: give the text to replace in "old" instead.'
      : `Name one of its own: ${names.slice(0, 30).join(", ")}${names.length > 30 ? ", …" : "."}`;
  return new Refusal("not-found", `${path} has no symbol ${wanted}. ${advice}`);
}

export async function replaceSymbol(document: Document, symbol: Located, code: string): Promise<void> {
  const { lead, tail, start, end } = symbol;
  let text = await withDecorators(document.path, symbol, await indentDeclaration(document.path, symbol, code));
  // The comma after a member belongs to its list, and is there already.
  if (tail.startsWith(",") && text.endsWith(",")) text = text.slice(0, -1);
  const emptiesLines = text === "" && isBlank(lead) && /^,?\s*$/.test(tail);
  const span = emptiesLines ? { start: start - lead.length, end: end + tail.length + 1 } : { start, end };
  const { finalNewline } = document;
  spliceText(document, symbol.lines, [{ ...span, text }]);
  document.finalNewline = finalNewline;
}

const COMMENT = /^\s*(\/\/|\/\*|#(?![!\w[]))/;

/** Puts a declaration beside a symbol, at its depth: after its last line, or above the comments that describe it. */
export async function insertBeside(
  document: Document,
  symbol: Located,
  side: "before" | "after",
  code: string,
): Promise<void> {
  const { lead, tail, scope } = symbol;
  const text = await indentDeclaration(document.path, symbol, code);
  if (text === "") return;
  if (side === "before" ? !isBlank(lead) : !/^[\s,;]*($|\/\/|\/\*|#)/.test(tail)) {
    const at = side === "before" ? symbol.start : symbol.end + Number(tail.startsWith(","));
    spliceText(document, symbol.lines, [{ start: at, end: at, text: side === "before" ? `${text} ` : ` ${text}` }]);
    return;
  }

  const added = (indentOf(lead) + text).split("\n");
  const blanks = added.length === 1 && scope.lines.length === 1 ? 0 : isTopLevelPython(document, lead) ? 2 : 1;
  const gap = Array<string>(blanks).fill("");
  if (side === "after") {
    document.splice(scope.lines.at(-1), [], [...gap, ...added]);
    return;
  }
  document.splice(aboveComments(scope.lines[0] as Line), [], [...added, ...gap]);
}

const isTopLevelPython = ({ path }: Document, lead: string): boolean => lead === "" && languageOf(path) === "python";

function aboveComments(first: Line): Line | undefined {
  let above = first.previous;
  for (let line = above, inBlock = false; line; line = line.previous) {
    if (line.text.includes("/*")) inBlock = false;
    else if (line.text.trimEnd().endsWith("*/")) inBlock = true;
    if (inBlock) continue;
    if (!COMMENT.test(line.text)) break;
    above = line.previous;
  }
  return above;
}
