import { createHash } from "node:crypto";
import { languageOf } from "@cape-r/syntax";

const STRING = String.raw`"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|\x60(?:\\[^]|[^\\\x60])*\x60?|"(?:\\[^]|[^\\"\n])*"?|'(?:\\[^]|[^\\'\n])*'?`;
const REGEX = String.raw`(?:[(,=:!&|?]|\breturn) ?/(?![/*])(?:\\.|[^\\/\n])*/?`;
const WORD = String.raw`[\p{L}\p{N}_$]+|\+\+|--|\*\*|&&|\|\||<<|>>|=>|[=!<>]=+|\S`;

// The first group is a comment. Line ends count in both, and in Python so does the indentation after them.
const BRACED = new RegExp(String.raw`(//.*|/\*[^]*?(?:\*/|$))|${STRING}|${REGEX}|${WORD}|\n`, "gu");
const PYTHON = new RegExp(String.raw`(#.*)|${STRING}|${WORD}|\n[ \t]*`, "gu");

/** What code says, without its comments, spacing and blank lines. White space inside a string is part of what it says. */
export function essence(path: string, code: string): string {
  const language = languageOf(path) ?? "";
  const pattern = language === "python" ? PYTHON : /script|go|java|rust/.test(language) ? BRACED : undefined;
  if (!pattern) return code.trimEnd();
  const tokens = [...code.trim().matchAll(pattern)].flatMap(([token, comment]) => (comment ? [] : token));
  return tokens.filter((token, i) => !token.startsWith("\n") || !(tokens[i + 1] ?? "\n").startsWith("\n")).join("\0");
}

/** Equal for two versions of a file that differ in nothing that could change a check's result. */
export function fingerprint(path: string, text: string): string {
  return createHash("sha256")
    .update(`${path}\0${essence(path, text)}`)
    .digest("hex")
    .slice(0, 32);
}
