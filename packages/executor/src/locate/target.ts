import type { SourceSymbol } from "@cape-r/syntax";
import type { SourceFile } from "../source/files.js";

/** A stretch of a file that the model is asked to write anew. */
export interface Target {
  /** `lines` are part of something too long to write whole. An `addition` is a declaration that is not there yet. */
  kind: "declaration" | "lines" | "file" | "addition";
  name: string;
  file: SourceFile;
  /** Offsets in the file's text. */
  start: number;
  end: number;
  /** The declaration that it is, or that it is part of. */
  symbol?: SourceSymbol;
  /** For an addition that the model writes, how its code must begin. */
  opening?: string;
  /** What must change with it and needs no model, such as the line that exports a new file. */
  alongside?: Change[];
}

/** A place that may need the edit. Only the ratios of weights mean anything. */
export interface Suspect extends Target {
  weight: number;
}

/** A longer target takes a small model minutes to write, and it seldom comes out whole. */
export const MAX_TARGET_CHARACTERS = 3000;

/** New code for a target. */
export interface Change {
  target: Target;
  code: string;
}

export function wholeFile(file: SourceFile): Target {
  return { kind: "file", name: file.path, file, start: 0, end: file.text.trimEnd().length };
}

/** A declaration, with the indentation of its first line. */
export function declaration(file: SourceFile, symbol: SourceSymbol): Target {
  const lineStart = file.text.lastIndexOf("\n", symbol.start - 1) + 1;
  const start = file.text.slice(lineStart, symbol.start).trim() === "" ? lineStart : symbol.start;
  return { kind: "declaration", name: symbol.name, file, start, end: symbol.end, symbol };
}

/** A class gives way to its members, since the less there is to write, the better it is written. */
export function declarationsOf(file: SourceFile): Target[] {
  const parents = new Set(file.symbols.map(({ name }) => name.slice(0, Math.max(0, name.lastIndexOf(".")))));
  return file.symbols
    .filter(({ name, kind }) => isFunction(kind) || !parents.has(name))
    .map((symbol) => declaration(file, symbol));
}

export function isFunction(kind: SourceSymbol["kind"]): boolean {
  return kind === "function" || kind === "method";
}

/** Names a target on the record. A setter or an overload shares its name, and is told apart by how many come before it. */
export function idOf({ kind, file, name, symbol }: Target): string {
  const namesakes = kind === "declaration" ? file.symbols.filter((each) => each.name === name) : [];
  const ordinal = namesakes.findIndex(({ start }) => start === symbol?.start);
  return JSON.stringify([file.path, name, ...(ordinal > 0 ? [ordinal] : [])]);
}

export function codeOf({ file, start, end }: Target): string {
  return file.text.slice(start, end);
}

export function isNew({ kind, file }: Target): boolean {
  return kind === "addition" || file.hash === undefined;
}

export function overlap(a: Target, b: Target): boolean {
  return a.file.path === b.file.path && a.start <= b.end && b.start <= a.end;
}

/** The file's text with other code in the target's place. */
export function withCode(target: Target, code: string): string {
  return target.file.text.slice(0, target.start) + code + target.file.text.slice(target.end);
}
