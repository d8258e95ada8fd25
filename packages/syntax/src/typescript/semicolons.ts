import { ts } from "ts-morph";
import type { Span } from "../source.js";
import { descendants } from "./parse.js";

const { SyntaxKind } = ts;
const TERMINATED = new Set([
  ...[SyntaxKind.VariableStatement, SyntaxKind.ExpressionStatement, SyntaxKind.TypeAliasDeclaration],
  ...[SyntaxKind.ReturnStatement, SyntaxKind.ThrowStatement, SyntaxKind.BreakStatement, SyntaxKind.ContinueStatement],
  ...[SyntaxKind.ImportDeclaration, SyntaxKind.ExportDeclaration, SyntaxKind.ExportAssignment],
]);
/** A line that begins so may go on from the one above. */
const GOES_ON = /^(?:[([`+\-*/<;]|in$|instanceof$|as$|satisfies$)/;

export function optionalSemicolons(file: ts.SourceFile): Span[] {
  const { text } = file;
  const scanner = ts.createScanner(ts.ScriptTarget.Latest, true, undefined, text);
  const spans: Span[] = [];
  for (const node of descendants(file)) {
    // A bare `get` or `static` would join the next member.
    if (!TERMINATED.has(node.kind) && !(ts.isPropertyDeclaration(node) && (node.type ?? node.initializer))) continue;
    const { end } = node;
    scanner.resetTokenState(end);
    const endsLine = scanner.scan() === SyntaxKind.EndOfFileToken || scanner.hasPrecedingLineBreak();
    if (endsLine && !GOES_ON.test(scanner.getTokenText()))
      spans.push({ start: end - Number(text[end - 1] === ";"), end });
  }
  return spans.sort((a, b) => a.start - b.start);
}
