import { isDirective } from "./directives.js";
import { languageOf } from "./language.js";
import type { Span } from "./source.js";

/** A stretch of source text. A string with expressions inside it is several: its text, and their tokens between. */
export interface Token extends Span {
  /** A `directive` is a comment that a shell, a compiler or another tool obeys. */
  kind: "code" | "comment" | "directive" | "string" | "regex";
}

/** Cuts a text into tokens, in order and with only white space between them. It may be broken, or a fragment. */
export type Lexer = (text: string) => Token[];

/** Loads the parser for a file's language, and gives a lexer that needs no waiting. Undefined for data and prose. */
export async function lexerFor(path: string): Promise<Lexer | undefined> {
  const language = languageOf(path);
  const withDirectives = (tokens: Token[], text: string): Token[] =>
    tokens.map((token) =>
      token.kind === "comment" && isDirective(language, text.slice(token.start, token.end))
        ? { ...token, kind: "directive" }
        : token,
    );
  switch (language) {
    case "typescript":
    case "javascript": {
      const { tokensIn } = await import("./typescript/tokens.js");
      return (text) => withDirectives(covering(text, tokensIn(path, text)), text);
    }
    case "python":
    case "go":
    case "rust":
    case "java": {
      const tokensIn = await (await import("./tree-sitter/tokens.js")).tokenizerFor(language);
      return (text) => withDirectives(covering(text, tokensIn(text)), text);
    }
    default:
      return undefined;
  }
}

/** A parser that recovers from an error may skip text, which counts as code, or read it twice, where the first counts. */
function covering(text: string, found: readonly Token[]): Token[] {
  const tokens: Token[] = [];
  let done = 0;
  const codeUpTo = (end: number): void => {
    for (const { 0: word, index } of text.slice(done, end).matchAll(/\S+/g)) {
      tokens.push({ kind: "code", start: done + index, end: done + index + word.length });
    }
    done = end;
  };
  for (const token of found) {
    if (token.start < done || token.start === token.end) continue;
    codeUpTo(token.start);
    if (token.kind === "code") codeUpTo(token.end);
    else tokens.push(token);
    done = token.end;
  }
  codeUpTo(text.length);
  return tokens;
}
