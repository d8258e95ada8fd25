import { languageOf } from "@cape-r/syntax";

const TEXT = {
  python:
    /#.*|\b(?:[fF][rR]?|[rR][fF])(?=["'])(?<filled>"[^"\n]*"|'[^'\n]*')|("""|''')[\s\S]*?\2|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g,
  other: /\/\/.*|\/\*[\s\S]*?\*\/|(?<filled>`(?:\\.|[^`\\])*`)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g,
};
const EXPRESSION = { python: /(?<=\{)[^{}]*(?=\})/g, other: /(?<=\$\{)[^{}]*(?=\})/g };

/** Code with blanks for its comments and strings, except the expressions inside those. Every offset stays as it was. */
export function bareOf(path: string, code: string): string {
  const kind = languageOf(path) === "python" ? "python" : "other";
  return code.replace(TEXT[kind], (text, filled?: string) => {
    let bare = "";
    for (const { 0: expression, index } of filled ? text.matchAll(EXPRESSION[kind]) : [])
      bare = bare.padEnd(index) + expression;
    return bare.padEnd(text.length);
  });
}
