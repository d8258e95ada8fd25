import { posix } from "node:path";
import type { Action } from "@cape-r/contract-ir";
import { lineAt, MAX_FILE_BYTES, type MissionView, readSource, type SourceFile } from "../source/files.js";
import { filesUnder, fromRoot, listing } from "../source/paths.js";
import { found, type Outcome, refused } from "./outcome.js";

const MOST_SUGGESTED = 3;

/**
 * A page of a file or of one of its declarations, or what a folder holds. A long file gives its outline unless a line is
 * named. A hidden file is no part of the revision, so it is refused just as one that does not exist.
 */
export async function read(mission: MissionView, action: Action & { kind: "READ" }, room: number): Promise<Outcome> {
  const { symbol, line } = action;
  const path = fromRoot(mission, action.path);
  const file = await readSource(mission, path);
  if (!file) {
    const inside = mission.files().has(path) ? [] : filesUnder(mission, path);
    return inside.length > 0 ? found(listing(inside, room)) : refused("not-found", whyNot(mission, path));
  }

  const lines = file.text.split(/(?<=\n)/);
  if (symbol) {
    const named = file.symbols.filter(({ name }) => `.${name}`.endsWith(`.${symbol}`));
    if (named.length === 0) return refused("not-found", `${path} has no ${symbol}.`);
    // Overloads, a getter and its setter, or methods of several classes can all have the name.
    const pages = named.map(({ start, end }) =>
      page(lines, lineAt(file, start), lineAt(file, end), room / named.length),
    );
    return found(pages.map((text) => text.trimEnd()).join("\n\n"));
  }
  if (line === undefined && file.text.length > room && file.symbols.length > 0) return found(outline(file, room));
  if (line !== undefined && line > lines.length) return refused("not-found", `${path} has ${lines.length} lines.`);
  return found(page(lines, line ?? 1, lines.length, room));
}

function outline({ symbols }: SourceFile, room: number): string {
  return `It declares ${symbols.map(({ name }) => name).join(", ")}`.slice(0, room);
}

/** As many of the lines from `first` to `last` as fit, and how to get the rest. */
function page(lines: readonly string[], first: number, last: number, room: number): string {
  let [text, next] = [lines[first - 1] ?? "", first + 1];
  if (text.length > room)
    text = `${text.slice(0, room)}\n[Line ${first} is cut here. It has ${text.length} characters.]\n`;
  for (; next <= last && text.length + (lines[next - 1]?.length ?? 0) <= room; next++) text += lines[next - 1];
  if (next > last) return text;
  return `${text}[Lines ${first} to ${next - 1} of ${lines.length}. There is more: READ from line ${next}.]`;
}

function whyNot(mission: MissionView, path: string): string {
  const entry = mission.files().get(path);
  if (entry && entry.size > MAX_FILE_BYTES) return `${path} is over ${MAX_FILE_BYTES >> 20} MB. SEARCH it instead.`;
  const name = posix.parse(path).name;
  const alike = entry ? [] : [...mission.files().keys()].filter((other) => posix.parse(other).name === name);
  const advice = alike.length > 0 ? ` Did you mean ${alike.slice(0, MOST_SUGGESTED).join(" or ")}?` : "";
  return `There is no text file ${path} to read.${advice}`;
}
