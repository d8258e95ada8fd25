import { formatDiff } from "../../src/index.js";

/** What a commit did to one text file. `before` is undefined for a new one. */
export interface Change {
  path: string;
  before: string | undefined;
  after: string;
}

export interface Hunk {
  header: string;
  /** With their signs. */
  rows: string[];
}

/** What a reply asks for: `old` gives way to `fresh`, at `line` if it is there. Without `old`, `fresh` is the whole file. */
export interface Request {
  path: string;
  old: string | undefined;
  fresh: string;
  line?: number;
}

export type Texts = Map<string, string>;

export const fileOf = (text: string): { bytes: Buffer; mode: "file" } => ({ bytes: Buffer.from(text), mode: "file" });

export function hunksOf({ path, before, after }: Change): Hunk[] {
  const diff = formatDiff([{ path, before: before === undefined ? null : fileOf(before), after: fileOf(after) }]);
  const [, ...hunks] = diff.split(/^(?=@@ )/m).map((hunk) => hunk.split("\n").slice(0, -1));
  return hunks.map(([header = "", ...rows]) => ({ header, rows }));
}

export function sidesOf(rows: string[]): { old: string; fresh: string } {
  const without = (sign: string): string =>
    rows.flatMap((row) => (row.startsWith(sign) ? [] : `${row.slice(1)}\n`)).join("");
  return { old: without("+"), fresh: without("-") };
}

/** Whether every format can say a change: it is of whole LF lines, and each hunk's old lines are found once. */
export function isSayable(change: Change): boolean {
  const { path, before, after } = change;
  // A patch's name with a diff below it asks for that diff to be applied.
  if (path.endsWith(".patch")) return false;
  if (before === after || ![before ?? "\n", after].every((text) => text.endsWith("\n") && !/[\r\0\ufeff]/.test(text))) {
    return false;
  }
  let text = before;
  for (const { old, fresh } of hunksOf(change).map(({ rows }) => sidesOf(rows))) {
    if ([before, text].some((each) => each && each.indexOf(old.trim()) !== each.lastIndexOf(old.trim()))) return false;
    text = text?.replace(old, () => fresh);
  }
  return true;
}

/** Carries requests out to the letter, with no code of the readers'. */
export function literally(texts: Texts, requests: Request[]): Texts {
  const [result, shifts] = [new Map(texts), new Map<string, number>()];
  for (const { path, old, fresh, line } of requests) {
    const [text, shift] = [result.get(path) ?? "", shifts.get(path) ?? 0];
    const stated =
      line === undefined
        ? text.length
        : linesOf(text)
            .slice(0, line - 1 + shift)
            .join("").length;
    const whole = `\n${text}`.indexOf(`\n${old}`);
    const at = text.startsWith(old ?? "", stated) ? stated : whole === -1 ? text.indexOf(old ?? "") : whole;
    result.set(path, old === undefined ? fresh : text.slice(0, at) + fresh + text.slice(at + old.length));
    shifts.set(path, shift + linesOf(fresh).length - linesOf(old ?? "").length);
  }
  return result;
}

/** With their endings. */
export const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];
