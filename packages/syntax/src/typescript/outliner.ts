import { ts } from "ts-morph";
import { parsing } from "../interrupt.js";
import type { FoundSymbol, Outliner } from "../outline.js";
import type { Span } from "../source.js";
import { imports } from "./imports.js";
import { names } from "./names.js";
import { descendants, parse } from "./parse.js";
import { optionalSemicolons } from "./semicolons.js";
import { declarations } from "./symbols.js";

function parsed<T>(find: (file: ts.SourceFile) => T[]): (path: string, text: string) => Promise<T[]> {
  return (path, text) =>
    parsing(text, () => {
      const file = parse(path, text);
      return file ? find(file) : [];
    });
}

function strings(file: ts.SourceFile): Span[] {
  const spans: Span[] = [];
  for (const node of descendants(file)) {
    const literal = ts.isStringLiteral(node) || ts.isTemplateLiteralToken(node);
    if (literal) spans.push({ start: node.getStart(file), end: node.end });
  }
  return spans;
}

const symbols = (file: ts.SourceFile): FoundSymbol[] =>
  declarations(file).map(({ identifier: _, ...symbol }) => symbol);

function innermost(file: ts.SourceFile, offset: number): ts.Node {
  const around = (child: ts.Node): ts.Node | undefined =>
    offset < child.end && child.getStart(file) <= offset ? child : undefined;
  let node: ts.Node = file;
  for (let child = node.forEachChild(around); child; child = node.forEachChild(around)) node = child;
  return node;
}

function statements(file: ts.SourceFile): Span[] {
  return [...descendants(file)].flatMap(listIn).map((node) => ({ start: node.getStart(file), end: node.end }));
}

function listIn(node: ts.Node): readonly ts.Node[] {
  if ("statements" in node) return (node as ts.Block).statements;
  if (ts.isCaseBlock(node)) return node.clauses;
  if (ts.isClassLike(node) || ts.isEnumDeclaration(node)) return node.members;
  if (ts.isObjectLiteralExpression(node)) return node.properties;
  return ts.isArrayLiteralExpression(node) ? node.elements : [];
}

export const outliner: Outliner = {
  symbols: parsed(symbols),
  soundSymbols: (path, text, offset) =>
    parsing(text, () => {
      // The public way to these errors takes a whole program, which costs far more than a short parse.
      const file = parse(path, text) as (ts.SourceFile & { parseDiagnostics: unknown[] }) | undefined;
      return file?.parseDiagnostics.length === 0
        ? { found: symbols(file), reach: innermost(file, offset).end }
        : undefined;
    }),
  imports: parsed(imports),
  strings: parsed(strings),
  statements: parsed(statements),
  semicolons: parsed(optionalSemicolons),
  names: (path, text) =>
    parsing(text, () => {
      const file = parse(path, text);
      return file && names(file);
    }),
};
