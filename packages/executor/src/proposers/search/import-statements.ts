import { languageOf, type Token } from "@cape-r/syntax";
import type { SourceFile } from "../../source/files.js";

/** The tokens of each import statement at the top level of a script or a Python file, without comments. */
export function importStatements({ path, text, lex }: SourceFile): Token[][] {
  const tokens = lex?.(text).filter(({ kind }) => kind !== "comment") ?? [];
  const isPython = languageOf(path) === "python";
  const statements: Token[][] = [];
  let open: Token[] | undefined;
  let depth = 0;
  for (const [index, token] of tokens.entries()) {
    const said = text.slice(token.start, token.end);
    const startsLine = token.start === 0 || text[token.start - 1] === "\n";
    // `import(...)` and `import.meta` are expressions.
    const isKeyword = (said === "import" || (isPython && said === "from")) && !/[(.]/.test(text[token.end] ?? "");
    if (!open && startsLine && isKeyword) {
      open = [];
      statements.push(open);
    }
    if (!open) continue;
    open.push(token);
    depth += Number(said === "(" || said === "{") - Number(said === ")" || said === "}");
    const endsLine = text.slice(token.end, tokens[index + 1]?.start).includes("\n") && said !== "\\";
    const isWhole = isPython || said === ";" || open.some(({ kind }) => kind === "string");
    if (depth === 0 && endsLine && isWhole) open = undefined;
  }
  return statements;
}

/** The end of the line after which an import belongs, or 0 if it belongs first. */
export function importsEnd(file: SourceFile): number {
  const last = importStatements(file).at(-1)?.at(-1) ?? preambleEnd(file);
  return last ? `${file.text}\n`.indexOf("\n", last.end) : 0;
}

/** A docstring or "use client" stays at the top, and so do the line comments that open a file. */
function preambleEnd({ text, lex }: SourceFile): Token | undefined {
  const tokens = lex?.(text) ?? [];
  const first = tokens.find(({ kind }) => kind !== "comment");
  if (first?.kind === "string") return first;
  const other = tokens.findIndex(
    ({ kind, start }, index) =>
      kind !== "comment" || text.startsWith("/*", start) || start > (tokens[index - 1]?.end ?? -1) + 1,
  );
  return other < 0 ? tokens.at(-1) : tokens[other - 1];
}
