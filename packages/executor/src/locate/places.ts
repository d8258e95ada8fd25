// Divides a file's lines among the places that could be edited.
import { languageOf, type SourceSymbol } from "@cape-r/syntax";
import { lineAt, type SourceFile } from "../source/files.js";
import { codeOf, declaration, isFunction, type Target, wholeFile } from "./target.js";

/** A declaration, or what a file has outside any. */
export interface Place {
  target: Target;
  /** Its lines of code, less those of the declarations inside it. */
  lines: number[];
  /** A `value` is a table or a constant. A `shell` only holds other places, as a class does, or names one. */
  role: "function" | "value" | "shell" | "loose";
}

const BLOCK_COMMENT = /^[ \t]*\/\*[\s\S]*?(?:\*\/|$(?![\s\S]))/gm;
const DOCSTRING = /:\n\s*r?("""|''')[\s\S]*?\1/g;
const NO_CODE = /^\s*(?:\/\/|#(?![\w[]))|^[\s{}()[\];,]*$/;
/** An import, or an entry among the exports, as in `module.exports = { total: total }`. */
const ALIAS = /^.*= require\(|^([\w$]+): *\1$/;
const PATTERN = /[=(]\s*\/[^/*]|\bre\.compile\(|\bRegExp\(/;
/** Its name and two entries. With the values of one line, a lookup that is too simple to be wrong displaces its reader. */
const LEAST_TABLE_LINES = 3;

export function placesIn(file: SourceFile): Place[] {
  const prose = languageOf(file.path) === "python" ? DOCSTRING : BLOCK_COMMENT;
  const texts = file.text.replace(prose, (text) => text.replace(/[^\n]/g, "")).split("\n");
  const loose: Place = { target: wholeFile(file), lines: [], role: "loose" };
  const places: Place[] = [];
  const owners = texts.map(() => loose);
  const hasMethods = new Set(file.symbols.flatMap(({ name, kind }) => (isFunction(kind) ? ownerOf(name) : [])));
  const declared = new Map(file.symbols.map((symbol) => [symbol.name, symbol]));
  const isShell = ({ name, kind }: SourceSymbol): boolean =>
    kind === "namespace" || (kind === "class" && hasMethods.has(name));

  for (const symbol of file.symbols) {
    const owner = declared.get(ownerOf(symbol.name));
    // An entry is changed or added in sight of its siblings, so it belongs to its table.
    if (symbol.kind === "property" && owner && !isShell(owner)) continue;
    const isAlias = ALIAS.test(file.text.slice(symbol.start, symbol.end));
    const role = isFunction(symbol.kind) ? "function" : isShell(symbol) || isAlias ? "shell" : "value";
    const place: Place = { target: declaration(file, symbol), lines: [], role };
    places.push(place);
    owners.fill(place, symbol.line - 1, lineAt(file, symbol.end));
  }
  for (const [index, text] of texts.entries()) if (!NO_CODE.test(text)) owners[index]?.lines.push(index + 1);
  return [...places, loose];
}

/** Whether a place is a table or a regular expression. Either holds rules that the lines which read it only apply. */
export function holdsRules({ target, role, lines }: Place): boolean {
  return role === "value" && (lines.length >= LEAST_TABLE_LINES || PATTERN.test(codeOf(target)));
}

export function ownerOf(name: string): string {
  return name.slice(0, Math.max(0, name.lastIndexOf(".")));
}

export function lastPartOf(name: string): string {
  return name.slice(name.lastIndexOf(".") + 1);
}

export function isConstructor(name: string): boolean {
  return /\.(?:constructor|__init__)$/.test(name);
}
