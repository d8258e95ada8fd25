import type { Mission } from "@cape-r/state-fabric";
import { decodeText, type SourceSymbol, symbolsOf } from "@cape-r/syntax";
import { hashBytes } from "@cape-r/workspace";

/** A file of the mission's revision as the model sees it: decoded, with plain line ends. */
export interface SourceFile {
  path: string;
  /** Undefined for a file that does not exist yet. */
  hash?: string;
  text: string;
  symbols: SourceSymbol[];
}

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
}

/** New code for a target. */
export interface Change {
  target: Target;
  code: string;
}

const MAX_FILE_BYTES = 1 << 20;

export function readText(mission: Mission, path: string): { text: string; hash: string } | undefined {
  const entry = mission.files().get(path);
  const bytes = entry && entry.mode !== "link" && entry.size <= MAX_FILE_BYTES ? mission.read(path)?.bytes : undefined;
  if (!bytes) return undefined;
  const text = textOf(bytes);
  return text === undefined ? undefined : { text, hash: hashBytes(bytes) };
}

export function textOf(bytes: Uint8Array): string | undefined {
  return decodeText(bytes)?.text.replaceAll("\r\n", "\n");
}

export async function readSource(mission: Mission, path: string): Promise<SourceFile | undefined> {
  const file = readText(mission, path);
  return file && { path, ...file, symbols: await symbolsOf(path, file.text) };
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

/** Names a target on the record. */
export function idOf({ file, name }: Target): string {
  return JSON.stringify([file.path, name]);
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

const lineStarts = new WeakMap<SourceFile, number[]>();

/** The line that an offset is on, from 1. */
export function lineAt(file: SourceFile, offset: number): number {
  const starts = lineStarts.get(file) ?? [0, ...[...file.text.matchAll(/\n/g)].map(({ index }) => index + 1)];
  lineStarts.set(file, starts);
  let [low, high] = [0, starts.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if ((starts[middle] ?? 0) <= offset) low = middle;
    else high = middle;
  }
  return low + 1;
}

/** The file's text with other code in the target's place. */
export function withCode(target: Target, code: string): string {
  return target.file.text.slice(0, target.start) + code + target.file.text.slice(target.end);
}
