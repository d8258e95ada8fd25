import { languageOf } from "./language.js";
import { positionsIn } from "./positions.js";
import type { NameUse, SourceImport, SourceNames, SourceSymbol, Span } from "./source.js";

/** What one family of parsers finds in a file, with offsets where the public types have lines. */
export interface Outliner {
  symbols(path: string, text: string): Promise<FoundSymbol[]>;
  /** The same, if the text has no syntax error. `reach` is the end of the innermost node around `offset`. */
  soundSymbols(
    path: string,
    text: string,
    offset: number,
  ): Promise<{ found: FoundSymbol[]; reach: number } | undefined>;
  imports(path: string, text: string): Promise<FoundImport[]>;
  strings(path: string, text: string): Promise<Span[]>;
  statements(path: string, text: string): Promise<Span[]>;
  semicolons?(path: string, text: string): Promise<Span[]>;
  names(path: string, text: string): Promise<FoundNames | undefined>;
}
export type FoundSymbol = Omit<SourceSymbol, "line">;
export type FoundImport = Omit<SourceImport, "line"> & { start: number };
export type FoundUse = Omit<NameUse, "line"> & { start: number };
export type FoundNames = Omit<SourceNames, "uses"> & { uses: FoundUse[] };

async function outlinerFor(path: string): Promise<Outliner | undefined> {
  switch (languageOf(path)) {
    case "typescript":
    case "javascript":
      return (await import("./typescript/outliner.js")).outliner;
    case "python":
    case "go":
    case "rust":
    case "java":
      return (await import("./tree-sitter/outliner.js")).outliner;
    default:
      return undefined;
  }
}

/** The declarations in a file, in source order, each before its members. Empty for a language without symbols. */
export async function symbolsOf(path: string, text: string): Promise<SourceSymbol[]> {
  return inOrder((await (await outlinerFor(path))?.symbols(path, text)) ?? [], text);
}

/** The same, if the text has no syntax error, and `body` never leaves the block that the line above it opens. */
export async function soundSymbolsOf(path: string, text: string, body: Span): Promise<SourceSymbol[] | undefined> {
  const sound = await (await outlinerFor(path))?.soundSymbols(path, text, Math.max(0, body.start - 1));
  const leaves = sound && body.start > 0 && /^[ \t]*[^\s#]/m.test(text.slice(sound.reach, body.end));
  return sound && !leaves ? inOrder(sound.found, text) : undefined;
}

function inOrder(found: FoundSymbol[], text: string): SourceSymbol[] {
  const position = positionsIn(text);
  return found
    .sort((a, b) => a.start - b.start || b.end - a.end)
    .map((symbol) => ({ ...symbol, line: position(symbol.start).line }));
}

/** The modules that a file imports, in source order. Those named only at run time are left out. */
export async function importsOf(path: string, text: string): Promise<SourceImport[]> {
  const found = (await (await outlinerFor(path))?.imports(path, text)) ?? [];
  const position = positionsIn(text);
  return found.sort((a, b) => a.start - b.start).map(({ start, ...rest }) => ({ ...rest, line: position(start).line }));
}

/** The string literals that run over several lines, in source order. Indenting one would change its value. */
export async function multilineStringsOf(path: string, text: string): Promise<Span[]> {
  const found = (await (await outlinerFor(path))?.strings(path, text)) ?? [];
  return found.filter(({ start, end }) => text.slice(start, end).includes("\n")).sort((a, b) => a.start - b.start);
}

/** The statements, cases, members and entries of literals, in source order, each before those inside it. */
export async function statementsOf(path: string, text: string): Promise<Span[]> {
  const found = (await (await outlinerFor(path))?.statements(path, text)) ?? [];
  return found.sort((a, b) => a.start - b.start || b.end - a.end);
}

/**
 * In TypeScript and JavaScript, the ends of lines where a semicolon changes nothing, in source order. A span is the
 * semicolon, or is empty where there is none.
 */
export async function optionalSemicolonsOf(path: string, text: string): Promise<Span[]> {
  return (await (await outlinerFor(path))?.semicolons?.(path, text)) ?? [];
}

/** The names that a file uses at run time, in source order, and those that it imports or exports. */
export async function namesOf(path: string, text: string): Promise<SourceNames> {
  const { uses = [], bindings } = (await (await outlinerFor(path))?.names(path, text)) ?? {};
  const position = positionsIn(text);
  const sorted = uses.sort((a, b) => a.start - b.start);
  return { uses: sorted.map(({ chain, start }) => ({ chain, line: position(start).line })), bindings };
}
