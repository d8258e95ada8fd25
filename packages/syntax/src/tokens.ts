import { languageOf } from "./language.js";
import type { Span } from "./source.js";

/** A stretch of source text. A string with expressions inside it is several: its text, and their tokens between. */
export interface Token extends Span {
  kind: "code" | "comment" | "string" | "regex";
}

/** Cuts a text into tokens, in order and with only white space between them. It may be broken, or a fragment. */
export type Lexer = (text: string) => Token[];

/** Loads the parser for a file's language, and gives a lexer that needs no waiting. Undefined for data and prose. */
export async function lexerFor(path: string): Promise<Lexer | undefined> {
  const language = languageOf(path);
  switch (language) {
    case "typescript":
    case "javascript": {
      const { tokensIn } = await import("./typescript/tokens.js");
      return (text) => covering(text, tokensIn(path, text));
    }
    case "python":
    case "go":
    case "rust":
    case "java": {
      const tokensIn = await (await import("./tree-sitter/tokens.js")).tokenizerFor(language);
      return (text) => covering(text, tokensIn(text));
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
