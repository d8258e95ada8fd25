import type { ParseError } from "jsonc-parser";
import { positionsIn } from "../positions.js";
import type { SyntaxProblem } from "../source.js";
import { tooTangled } from "../timeout.js";

// The YAML parser takes seconds over a megabyte, and a longer file is nearly always generated.
const MAX_YAML_LENGTH = 500_000;

export const NO_COMMENTS = "Comments are not allowed in this file.";

export async function jsonErrors(text: string, comments: boolean): Promise<SyntaxProblem[]> {
  try {
    JSON.parse(text);
    return [];
  } catch {
    // JSON.parse is the fastest judge of a sound file, but names only one error and not always its place.
  }
  const { parseTree, printParseErrorCode } = await import("jsonc-parser");
  const errors: ParseError[] = [];
  try {
    parseTree(text, errors, { disallowComments: !comments, allowTrailingComma: comments, allowEmptyContent: comments });
  } catch (error) {
    if (error instanceof RangeError) return [tooTangled()];
    throw error;
  }
  const position = positionsIn(text);
  return errors.map(({ error, offset }) => {
    const name = printParseErrorCode(error);
    const words = name.replace(/\B[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
    const message = name === "InvalidCommentToken" ? NO_COMMENTS : `${words}.`;
    return { message, ...position(offset) };
  });
}

/** Gives `undefined` for a Helm or Jinja template, which only becomes YAML once it is rendered. */
export async function yamlErrors(text: string): Promise<SyntaxProblem[] | undefined> {
  if (text.length > MAX_YAML_LENGTH || /(?<!\$)\{\{-? *[.$a-z]|\{%|<%/.test(text)) return undefined;
  const { parseAllDocuments } = await import("yaml");
  const position = positionsIn(text);
  // The library's search for repeated keys is quadratic, and most readers of YAML accept them.
  return parseAllDocuments(text, { prettyErrors: false, uniqueKeys: false, logLevel: "silent" })
    .flatMap((document) => document.errors)
    .map(({ message, pos }) => ({ message, ...position(pos[0]) }));
}

export async function tomlErrors(text: string): Promise<SyntaxProblem[]> {
  const { parse, TomlError } = await import("smol-toml");
  try {
    parse(text, { integersAsBigInt: "asNeeded" });
    return [];
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    return [{ message: error.message.split("\n", 1).join(""), line: error.line, column: error.column }];
  }
}
