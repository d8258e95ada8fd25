import { languageOf } from "@cape-r/syntax";
import { codeOf, type Target } from "../../locate/target.js";
import { masked } from "../../source/code.js";

/** The parts of a declaration that a fix seldom touches. Any may be empty. */
export interface Outline {
  /** Up to and including its name. */
  opening: string;
  /** A function's lines before its body. */
  signature: string;
  /** The signature, with its docstring if it has one. */
  head: string;
  /** The last line, if it only closes what the declaration opened. */
  closer: string;
}

const DOCSTRING = /^[ \t]*[ru]?("""|''')[\s\S]*?\1[ \t]*\n/;

export function outlineOf(target: Target): Outline {
  const { symbol, file } = target;
  if (target.kind !== "declaration" || !symbol)
    return { opening: target.opening ?? "", signature: "", head: "", closer: "" };
  const code = codeOf(target);
  const lines = code.split("\n");
  const isPython = languageOf(file.path) === "python";
  const last = lines.at(-1) ?? "";
  const signature = /class|interface|enum|type|namespace/.test(symbol.kind)
    ? ""
    : signatureOf(lines, masked(file, code).split("\n"), isPython);
  const name = (symbol.name.split(".").at(-1) ?? "").replace(/[^\p{L}\p{N}_]/gu, ".");
  return {
    // A tokenizer joins a final underscore to the parenthesis, so a model that is left between them writes a blank.
    opening: new RegExp(`^[\\s\\S]*?(?<![\\w@])${name}(?!\\w)(?:(?<=_)\\()?`, "u").exec(code)?.[0] ?? "",
    signature,
    head: signature && signature + (DOCSTRING.exec(code.slice(signature.length))?.[0] ?? ""),
    closer: !isPython && lines.length > 1 && /^[ \t]*[})\]]+[;,]?$/.test(last) ? last : "",
  };
}

/** The lines up to the first that opens a body, if nothing but decorators and parameters comes before it. */
function signatureOf(lines: readonly string[], maskedLines: readonly string[], isPython: boolean): string {
  let depth = 0;
  let decorating = false;
  for (const [index, text] of maskedLines.slice(0, -1).entries()) {
    const line = text.trim();
    if (depth === 0) decorating = /^(?:@|#\[)/.test(line);
    depth += line.split("(").length - line.split(")").length;
    const opensBody = isPython ? depth === 0 && line.endsWith(":") : /(?:^|\)[^(]*|=>\s*)\{$/.test(line);
    if (opensBody && !decorating) return `${lines.slice(0, index + 1).join("\n")}\n`;
    if (depth === 0 && !decorating && lines[index + 1]?.trim() !== "{") break;
  }
  return "";
}
