import { Composer, type CST, type Document, isMap, isNode, isScalar, isSeq, Lexer, LineCounter, Parser } from "yaml";
import { ContractError, type ContractErrorCode, type Problem } from "./errors.js";
import { firstMistake, MAX_ALIASES, type Parsed } from "./pitfalls.js";

const MAX_NESTING = 32;
const MAX_TOKENS = 50_000;

/** A contract's text as plain data, with the way back from a value to its line. */
export interface Written {
  readonly value: unknown;
  lineOf(path: Problem["path"]): number;
}

/** Reads YAML, and so JSON, or throws at the first thing that is not. */
export function readDocument(text: string, source: string | undefined): Written {
  const fail = (code: ContractErrorCode, message: string, line?: number): never => {
    throw new ContractError(code, [{ message, path: [], ...(line === undefined ? {} : { line }) }], source);
  };
  const parse = (spelling: string): Parsed =>
    parseYaml(spelling, (message, line) => fail("contract-too-large", message, line));

  const parsed = parseLeniently(text, parse);
  const { document, lines } = parsed;
  const mistake = firstMistake(parsed);
  if (mistake) fail("invalid-contract", mistake.message, lines.linePos(mistake.offset).line);
  try {
    const value: unknown = document.toJS({ maxAliasCount: MAX_ALIASES });
    return { value, lineOf: (path) => lines.linePos(offsetOf(document, path)).line };
  } catch (error) {
    return error instanceof ReferenceError
      ? fail("contract-too-large", `Its aliases expand more than ${MAX_ALIASES} times. Write the values out.`)
      : fail("invalid-contract", `Not valid YAML: ${(error as Error).message}.`);
  }
}

/**
 * Also takes what people and models write though YAML does not allow it: tabs, comments in JSON, a Markdown fence, and
 * the no-break spaces of text copied from a page. Lines keep their numbers.
 */
function parseLeniently(text: string, parse: (text: string) => Parsed): Parsed {
  const plain = unfenced(text).replace(/^[ \t\u00a0-]+(?:\w+:\u00a0)?|^\w+:\u00a0/gm, (start) =>
    start.replaceAll("\u00a0", " "),
  );
  const strict = parse(withoutJsonComments(plain) ?? plain);
  if (strict.document.errors.length === 0 || !/^ *\t/m.test(plain)) return strict;
  const attempts: Parsed[] = [];
  for (const width of [2, 4, 8]) {
    const attempt = parse(plain.replace(/^[ \t]+/gm, (indent) => indent.replaceAll("\t", " ".repeat(width))));
    if (attempt.document.errors.length === 0) return attempt;
    attempts.push(attempt);
  }
  return attempts[0] ?? strict;
}

function unfenced(text: string): string {
  const trimmed = text.trimEnd();
  if (!/^\s*```/.test(trimmed) || !trimmed.endsWith("\n```")) return text;
  return trimmed.slice(0, -3).replace(/```.*/, "");
}

function withoutJsonComments(text: string): string | undefined {
  if (!/^\s*[{/]/.test(text)) return undefined;
  // An unclosed string or comment runs to the end, so that no part of the text is scanned twice.
  const tokens = /"(?:[^"\\]+|\\.)*"?|\/\/[^\n]*|\/\*.*?(?:\*\/|$)/gs;
  const stripped = text.replace(tokens, (token) => (token.startsWith('"') ? token : token.replace(/[^\n]/g, " ")));
  try {
    // In YAML, `src/**` would look like the start of a comment.
    JSON.parse(stripped.replace(/,(?=\s*[\]}])/g, ""));
    return stripped;
  } catch {
    return undefined;
  }
}

/** Feeds the parser by hand, to stop at the limits before the composer does its much slower work. */
function parseYaml(text: string, tooLarge: (message: string, line: number) => never): Parsed {
  const lines = new LineCounter();
  lines.addNewLine(0);
  const parser = new Parser(lines.addNewLine);
  function* tokens(): Generator<CST.Token> {
    let count = 0;
    for (const lexeme of new Lexer().lex(text)) {
      for (const token of parser.next(lexeme)) {
        yield token;
        if (token.type === "error") return;
      }
      const line = lines.lineStarts.length;
      if (parser.stack.length > MAX_NESTING)
        tooLarge(`Nested over ${MAX_NESTING} deep. A contract needs 3 levels.`, line);
      if (++count > MAX_TOKENS) tooLarge(`Over ${MAX_TOKENS} YAML tokens. Use globs in place of long lists.`, line);
    }
    yield* parser.end();
  }
  // The library's own search for duplicate keys is quadratic, and does not name the key.
  const composer = new Composer({ uniqueKeys: false, merge: true, logLevel: "error" });
  const documents = [...composer.compose(tokens(), true, text.length)];
  const [first, second] = documents.filter(({ contents }) => !isScalar(contents) || contents.source !== "");
  return { text, document: first ?? (documents[0] as Document.Parsed), lines, second: second?.range[0] };
}

/** Where the deepest part of `path` that exists is written. */
function offsetOf(document: Document.Parsed, path: Problem["path"]): number {
  let node: unknown = document.contents;
  let offset = document.contents?.range[0] ?? 0;
  for (const step of path) {
    let start: unknown;
    if (isSeq(node) && typeof step === "number") {
      node = start = node.items[step];
    } else if (isMap(node) && typeof step === "string") {
      const pair = node.items.find(({ key }) => isScalar(key) && String(key.value) === step);
      [start, node] = [pair?.key, pair?.value];
    }
    if (isNode(start)) offset = start.range?.[0] ?? offset;
  }
  return offset;
}
