import { languageOf, type Token } from "@cape-r/syntax";
import type { SourceFile } from "./files.js";

/** What it takes to read code in a file's language. */
export type Dialect = Pick<SourceFile, "path" | "lex">;

/** Code with blanks for its comments and literal text. Every offset and line stays as it was. */
export function masked(dialect: Dialect, code: string): string {
  return blanked(dialect, code, (kind) => kind !== "code");
}

/** The same with its literal text kept. */
export function uncommented(dialect: Dialect, code: string): string {
  return blanked(dialect, code, (kind) => kind === "comment" || kind === "directive");
}

function blanked({ lex }: Dialect, code: string, isBlank: (kind: Token["kind"]) => boolean): string {
  let [result, copied] = ["", 0];
  for (const { kind, start, end } of lex?.(code) ?? []) {
    if (!isBlank(kind)) continue;
    result += code.slice(copied, start) + code.slice(start, end).replace(/[^\n]/g, " ");
    copied = end;
  }
  return result + code.slice(copied);
}

/** Equal for two spellings of code that differ only in spacing, blank lines and comments that no tool obeys. */
export function normalised({ path, lex }: Dialect, code: string): string {
  if (!lex) return code.trimEnd();
  const isPython = languageOf(path) === "python";
  return lex(code)
    .filter(({ kind }) => kind !== "comment")
    .map(({ start, end }, index, tokens) => {
      // A line end can end a statement, and in Python so can the indentation after it.
      const gap = code.slice(tokens[index - 1]?.end ?? start, start);
      const lineEnd = gap.includes("\n") ? (isPython ? gap.slice(gap.lastIndexOf("\n")) : "\n") : "";
      return lineEnd + code.slice(start, end);
    })
    .join("\0");
}
