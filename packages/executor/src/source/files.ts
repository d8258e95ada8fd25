import type { Mission } from "@cape-r/state-fabric";
import { decodeText, type Lexer, lexerFor, type SourceSymbol, symbolsOf } from "@cape-r/syntax";
import { hashBytes } from "@cape-r/workspace";

/** A mission that can be read and not changed. It has no hidden files. */
export type MissionView = Pick<Mission, "root" | "state" | "index" | "files" | "read" | "changes">;

/** A file of the mission's revision as the model sees it: decoded, with plain line ends. */
export interface SourceFile {
  path: string;
  /** Undefined for a file that does not exist yet. */
  hash?: string;
  text: string;
  symbols: SourceSymbol[];
  /** Absent where the language has no parser. */
  lex?: Lexer;
}

/** A larger file is generated, or data. */
export const MAX_FILE_BYTES = 1 << 20;

export function readText(mission: MissionView, path: string): { text: string; hash: string } | undefined {
  const entry = mission.files().get(path);
  const bytes = entry && entry.mode !== "link" && entry.size <= MAX_FILE_BYTES ? mission.read(path)?.bytes : undefined;
  if (!bytes) return undefined;
  const text = textOf(bytes);
  return text === undefined ? undefined : { text, hash: hashBytes(bytes) };
}

export function textOf(bytes: Uint8Array): string | undefined {
  return decodeText(bytes)?.text.replaceAll("\r\n", "\n");
}

/** A new text for a file, with the line ends that most of its lines have. */
export function withLineEnds(mission: MissionView, path: string, text: string): string {
  const bytes = mission.read(path)?.bytes;
  const old = (bytes && decodeText(bytes)?.text) ?? "";
  const [all, long] = [/\n/g, /\r\n/g].map((ending) => old.match(ending)?.length ?? 0) as [number, number];
  return 2 * long > all ? text.replace(/\r?\n/g, "\r\n") : text;
}

export async function readSource(mission: MissionView, path: string): Promise<SourceFile | undefined> {
  const file = readText(mission, path);
  return file && { ...(await sourceOf(path, file.text)), hash: file.hash };
}

export async function sourceOf(path: string, text: string): Promise<SourceFile> {
  return { path, text, symbols: await symbolsOf(path, text), lex: await lexerFor(path) };
}

const lineStarts = new WeakMap<SourceFile, number[]>();
const lines = new WeakMap<SourceFile, string[]>();

export function lineStartsOf(file: SourceFile): readonly number[] {
  const starts = lineStarts.get(file) ?? [0, ...[...file.text.matchAll(/\n/g)].map(({ index }) => index + 1)];
  lineStarts.set(file, starts);
  return starts;
}

export function linesOf(file: SourceFile): readonly string[] {
  const texts = lines.get(file) ?? file.text.split("\n");
  lines.set(file, texts);
  return texts;
}

/** The line that an offset is on, from 1. */
export function lineAt(file: SourceFile, offset: number): number {
  const starts = lineStartsOf(file);
  let [low, high] = [0, starts.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if ((starts[middle] ?? 0) <= offset) low = middle;
    else high = middle;
  }
  return low + 1;
}
