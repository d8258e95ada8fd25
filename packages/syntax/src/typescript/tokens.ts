import { ts } from "ts-morph";
import type { Token } from "../tokens.js";
import { descendants, parse } from "./parse.js";

const { SyntaxKind } = ts;
const KINDS: Partial<Record<ts.SyntaxKind, Token["kind"]>> = {
  [SyntaxKind.SingleLineCommentTrivia]: "comment",
  [SyntaxKind.MultiLineCommentTrivia]: "comment",
  [SyntaxKind.ShebangTrivia]: "comment",
  [SyntaxKind.StringLiteral]: "string",
  [SyntaxKind.NoSubstitutionTemplateLiteral]: "string",
  [SyntaxKind.TemplateHead]: "string",
  [SyntaxKind.TemplateMiddle]: "string",
  [SyntaxKind.TemplateTail]: "string",
  [SyntaxKind.JsxText]: "string",
  [SyntaxKind.RegularExpressionLiteral]: "regex",
};

/** Only the parser can tell a regular expression from a division, or where a template goes on. The scanner does the rest. */
export function tokensIn(path: string, text: string): Token[] {
  const file = parse(path, text);
  if (!file) return [];
  const literals: Token[] = [];
  for (const node of descendants(file)) {
    const kind = KINDS[node.kind];
    if (kind) literals.push({ kind, start: ts.isJsxText(node) ? node.pos : node.getStart(file), end: node.end });
  }

  const tokens: Token[] = [];
  const scanner = ts.createScanner(ts.ScriptTarget.Latest, false);
  const scanUpTo = (end: number): void => {
    const from = tokens.at(-1)?.end ?? 0;
    scanner.setText(text, from, end - from);
    while (scanner.scan() !== SyntaxKind.EndOfFileToken) {
      // The scanner leaves it to the parser to join `>` with what follows.
      const kind = KINDS[scanner.reScanGreaterToken()] ?? "code";
      tokens.push({ kind, start: scanner.getTokenStart(), end: Math.min(end, scanner.getTokenEnd()) });
    }
  };
  for (const literal of literals.sort((a, b) => a.start - b.start)) {
    scanUpTo(literal.start);
    tokens.push(literal);
  }
  scanUpTo(text.length);
  return tokens;
}
