import type { Op } from "../edit.js";
import { isDocument, isProse, isSource } from "../file-kinds.js";
import { quote } from "../reason.js";
import { filesNamed } from "./names.js";
import type { Source } from "./source.js";

// Aider's markers, and Cline's, which are made of - and +.
const SEARCH = /^(<{5,9}|-{3,9}) ?SEARCH>?$/;
const REPLACE = /^(?:>{5,9}|\+{3,9}) ?REPLACE>?$/;
const DIVIDER = /^={5,9}$/;
/** Roo Code says where the old text starts. The text itself decides here. */
const LINE_HINT = /^(?::(?:start|end)_line: ?\d+\s*\n)+-{7}\n/;

/** Reads SEARCH/REPLACE blocks. It remembers the last file name, which a block may leave out. */
export class BlockReader {
  #path: string | undefined;

  constructor(private readonly source: Source) {}

  /** `prose` is all that stands between the edit before and this line. */
  read(prose: readonly string[]): Op[] | undefined {
    const { source } = this;
    const opening = (source.peek() ?? "").trim();
    if (/^<{1,4} ?SEARCH$/.test(opening) || REPLACE.test(opening))
      throw source.malformed('the block has no "<<<<<<< SEARCH" line. Start it with one.');
    const width = SEARCH.exec(opening)?.[1]?.length;
    if (width === undefined) return undefined;

    const start = source.at + 1;
    const body = this.#takeBody();
    const isEmpty = /^={3,9}$/.test(body.find((line) => line.trim() !== "")?.trim() ?? "");
    const [path, ...rivals] = filesNamed(prose, this.#path, isEmpty);
    if (path === undefined || rivals.length > 0) {
      const problem = path ? `could be for ${[path, ...rivals.slice(0, 3)].map(quote).join(" or ")}` : "names no file";
      throw source.malformed(`the block ${problem}. Put the path alone on the line above it, as "File: path".`, start);
    }
    this.#path = path;

    const sides = divide(body, width, path);
    if (typeof sides === "string") throw source.malformed(sides, start);
    const [old = "", text = ""] = sides.map((lines) => lines.map((line) => `${line}\n`).join(""));
    if (old.trim() === "") return [{ op: "append", path, new: text }];
    return [{ op: "replace", path, old: old.replace(LINE_HINT, ""), new: text, wholeLines: true }];
  }

  #takeBody(): string[] {
    const { source } = this;
    const start = source.at + 1;
    source.begin();
    source.dedentThrough(REPLACE);
    source.take();
    const body: string[] = [];
    for (let line = source.take(); !REPLACE.test(line?.trim() ?? ""); line = source.take()) {
      if (line === undefined || SEARCH.test(line.trim())) {
        throw source.malformed('the block has no end. Close it with ">>>>>>> REPLACE".', start);
      }
      body.push(line);
    }
    return body;
  }
}

/** The old lines and the new, or what is wrong with the block. */
function divide(body: string[], width: number, path: string): [string[], string[]] | string {
  const widthAt = (at: number): number | undefined => body[at]?.trimEnd().length;
  const isDivider = (line: string): boolean => DIVIDER.test(line) || line === "=".repeat(width);
  const dividers = [...body.keys()].filter((at) => isDivider(body[at]?.trimEnd() ?? ""));
  const [first, second] = dividers;
  if (first === undefined) return 'the block has no "=======" line. Put one between the old text and the new.';
  if (second === undefined) return [body.slice(0, first), body.slice(first + 1)];

  // In prose such a line may underline a heading, and in any file it may be part of a merge conflict.
  const underlines = (at: number): boolean =>
    isDocument(path)
      ? !/^\s*$|[.!?,;]\s*$/.test(body[at - 1] ?? "")
      : !isSource(path) && widthAt(at - 1) === widthAt(at);
  const isContent = body.some((line) => /^[<>]{7}/.test(line)) || dividers.some(underlines);
  if (dividers.length === 2 && !isContent) {
    if (body.slice(second + 1).every((line) => line.trim() === "")) {
      return [body.slice(0, first), body.slice(first + 1, second)];
    }
    if (second === first + 1 && !isProse(path)) return [body.slice(0, first), body.slice(second + 1)];
  }
  // An underline is told from the divider only by having another width.
  const [divider, other] = dividers.filter((at) => widthAt(at) === width);
  if (divider !== undefined && other === undefined) return [body.slice(0, divider), body.slice(divider + 1)];
  return 'several lines of "=" could divide the block. Leave those of the text out of it, or send a unified diff.';
}
