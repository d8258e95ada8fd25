/** What a reply adds to the prefix that it was meant to continue. */
export interface Continuation {
  text: string;
  /**
   * `continued`: the reply goes on from the prefix. `echoed`: it repeats the prefix first. `restarted`: it starts over
   * in its own words, and `text` is what follows the part that it shares with the prefix. `lost`: it starts over and
   * shares nothing. `pending`: so far it could be an echo.
   */
  kind: "continued" | "echoed" | "restarted" | "lost" | "pending";
}

const FENCE = /^[ \t]*(?:`{3,}|~{3,})([^\n`]*)(?:\n|$)/gm;

/** Reads a reply, whole or so far, against its prefix. */
export function continuationOf(prefix: string, text: string): Continuation {
  if (prefix.trim() === "") return { text, kind: "continued" };
  const end = endOf(prefix, text, 0);
  if (end !== undefined) return { text: joined(prefix, text.slice(end), true), kind: "echoed" };
  if (squeezed(prefix).startsWith(squeezed(text))) return { text: joined(prefix, text, false), kind: "pending" };
  return restartIn(prefix, text) ?? { text: joined(prefix, text, false), kind: "continued" };
}

/** A chat model that starts over may add a sentence or an import, name the language otherwise, or drop a comment. */
function restartIn(prefix: string, text: string): Continuation | undefined {
  const fences = [...prefix.matchAll(FENCE)];
  const open = fences.length % 2 === 1 ? fences.at(-1) : undefined;
  const begun = open ? prefix.slice(open.index + open[0].length) : prefix;
  const [fence] = text.matchAll(FENCE);
  // In a true continuation of a block, the first fence closes it: it has code before it, and names no language.
  const reopens = fence && (fence[1]?.trim() || /^\s*$|:\s*$/.test(text.slice(0, fence.index)));
  const block = reopens ? text.slice(fence.index + fence[0].length) : text;

  const lines = begun.split("\n").filter((line) => line.trim());
  const [first] = lines;
  if (first === undefined) return reopens ? { text: block, kind: "restarted" } : undefined;
  const starts = reopens ? [...block.matchAll(/^/gm)].map(({ index }) => index) : [0];
  let end = starts.map((start) => endOf(first, block, start)).find((each) => each !== undefined);
  if (end === undefined) return reopens && open && block.trim() ? { text: block, kind: "lost" } : undefined;
  for (const line of lines.slice(1)) end = endOf(line, block, end) ?? end;
  return { text: joined(prefix, block.slice(end), true), kind: "restarted" };
}

/** Where `wanted` ends in `text`, if it stands at `from`, white space aside. */
function endOf(wanted: string, text: string, from: number): number | undefined {
  let at = from;
  for (const char of squeezed(wanted).split("")) {
    while (/\s/.test(text.charAt(at))) at++;
    if (text[at++] !== char) return undefined;
  }
  return at;
}

/** Drops from `rest` the white space that the prefix already ends with. Some templates trim a message, and some do not. */
function joined(prefix: string, rest: string, wasRepeated: boolean): string {
  const blank = prefix.slice(prefix.trimEnd().length);
  if (rest.startsWith(blank)) return rest.slice(blank.length);
  if (wasRepeated && blank.startsWith(rest)) return "";
  const breaks = blank.includes("\n") ? /^\s*\n/.exec(rest)?.[0] : undefined;
  if (breaks === undefined) return rest;
  const indent = blank.slice(blank.lastIndexOf("\n") + 1);
  const line = rest.slice(breaks.length);
  // A line that is indented less cannot follow the prefix's own indentation, so it keeps a line of its own.
  return line.startsWith(indent) ? line.slice(indent.length) : indent.startsWith(line) ? "" : `\n${line}`;
}

function squeezed(text: string): string {
  return text.replace(/\s+/g, "");
}
