import { clip, quote } from "../reason.js";
import type { Source } from "./source.js";
import { hasThinkingTag } from "./thinking.js";

/** A JSON value in a reply, with the text between it and its neighbours on its lines. */
export interface Placed {
  value: unknown;
  lead: string;
  tail: string;
  /** A key that it has twice, of which `value` has only the last. */
  repeated: string | undefined;
}

const OPENING = /(\[\s*)?\{\s*["']/y;
const EDIT_KEY =
  /["'](ops|op|edits|str_replace|old_?(str|string|text)|new_?(str|string|text)|file_?(path|text)|arguments)["']|["']path["'][^{}]{0,500}["']content["']|^[ \t]*(?:<{5}|@@ |\*\*\* )/im;

/** Finds the JSON values in prose, wherever on a line they start. */
export class JsonReader {
  /** Where each line starts in the text, which stays true when a block is dedented. */
  readonly #starts = [0];

  constructor(private readonly source: Source) {}

  /** The next line, up to the first value that starts on it. */
  lead(): string {
    const line = this.source.peek() ?? "";
    if (!/[{[]/.test(line)) return line;
    const from = this.#offset();
    const opening = this.#openingFrom(from);
    return opening === undefined ? line : line.slice(0, opening - from);
  }

  /** The values that start on the next line. It leaves the source just after the last. */
  read(): Placed[] {
    const { source } = this;
    const { text } = source;
    const values: Placed[] = [];
    let from = this.#offset();
    for (let at = this.#openingFrom(from); at !== undefined; ) {
      const { end, closed, repeated } = extent(text, at);
      const [lead, json] = [text.slice(from, at), text.slice(at, end)];
      const next = this.#openingFrom(end);
      const endsHere = next === undefined || hasThinkingTag(text.slice(end, next));
      try {
        const value: unknown = JSON.parse(json);
        values.push({ value, lead, tail: text.slice(end, next ?? this.#lineEnd(end)), repeated });
      } catch (error) {
        const isSpoken = closed && /[^`]`$/.test(lead.slice(-2)) && text[end] === "`";
        if ((EDIT_KEY.test(json) && !isSpoken) || (!closed && end === text.length && lead.trim() === "")) {
          const cause = closed || end < text.length ? clip((error as Error).message) : "it is cut short";
          throw source.malformed(
            `the JSON is not valid (${cause}). Send all of it, with line breaks in strings as \\n.`,
          );
        }
      }
      while (source.at + 1 < source.lines.length && this.#startOf(source.at + 1) <= end) source.at++;
      [from, at] = [end, endsHere ? undefined : next];
    }
    source.lines[source.at] = text.slice(from, this.#lineEnd(from));
    return values;
  }

  /** Where the next line is in the text. It may have lost some of its start, and never its end. */
  #offset(): number {
    const { source } = this;
    return this.#lineEnd(this.#startOf(source.at)) - (source.lines[source.at]?.length ?? 0);
  }

  #lineEnd(from: number): number {
    const end = this.source.text.indexOf("\n", from);
    return end === -1 ? this.source.text.length : end;
  }

  #openingFrom(from: number): number | undefined {
    const { text } = this.source;
    for (let at = from; at < text.length && text[at] !== "\n"; at++) {
      OPENING.lastIndex = at;
      if ((text[at] === "{" || text[at] === "[") && OPENING.test(text)) return at;
    }
    return undefined;
  }

  #startOf(line: number): number {
    while (this.#starts.length <= line) this.#starts.push(this.source.text.indexOf("\n", this.#starts.at(-1)) + 1);
    return this.#starts[line] as number;
  }
}

const COLON = /\s*:/y;

/** Where the brackets that open at `start` close, or else where the text stops looking like JSON. */
function extent(text: string, start: number): { end: number; closed: boolean; repeated: string | undefined } {
  const keys: (Set<string> | undefined)[] = [];
  let [depth, stringStart] = [0, -1];
  let repeated: string | undefined;
  for (let at = start; at < text.length; at++) {
    const character = text[at] as string;
    if (stringStart !== -1) {
      if (character === "\n") return { end: at, closed: false, repeated };
      if (character === "\\") at++;
      if (character !== '"') continue;
      COLON.lastIndex = at + 1;
      if (COLON.test(text)) {
        const [key, seen] = [text.slice(stringStart + 1, at), keys[depth] ?? new Set<string>()];
        if (seen.has(key)) repeated ??= key;
        keys[depth] = seen.add(key);
      }
      stringStart = -1;
    } else if (character === '"') stringStart = at;
    else if (character === "{" || character === "[") keys[++depth] = undefined;
    else if ((character === "}" || character === "]") && --depth === 0) return { end: at + 1, closed: true, repeated };
    else if (character === "\n" && /[^\s"{}[\],/']/.test(text[at + 1] ?? ""))
      return { end: at, closed: false, repeated };
  }
  return { end: text.length, closed: false, repeated };
}

/** What may stand around a call on its lines: a wrapper's tags, the tool's name, or a sentence that is over. */
const CLEAR_LEAD = /^[\s,`]*$|[:.!>\]]\s*$|^\s*[\w.]+[ (]?$/;
const CLEAR_TAIL = /^[\s,;)`.]*(?:$|<[/|]|\[\/)/;
/** How a sentence brings in an example, an earlier attempt, or what some program takes or gives. */
const SHOWS_EXAMPLE = new RegExp(
  [
    String.raw`\b(?:for (?:example|instance)|e\.g\.|an example|such as|looks? like|format is)\W[^.]*$|^\W*example\W*$`,
    String.raw`\b(?:(?:not|n't|never) (?:send|use|apply)|(?:earlier|previous|last|original|rejected) (?:call|edit|attempt))\b[^.]*$`,
    String.raw`\b(?:accepts?|returns?|takes|receives?|sends|posts?|gets|logs|was)(?: (?:this|the following)(?: \w+)?)?\W*$`,
  ].join("|"),
  "i",
);
const JSON_FENCE = /^(?:json\w*|xml|tool\w*|te?xt|plaintext|)$/;

/** Whether a value is shown as part of a sentence, an example or a program, and so is not what the reply asks for. */
export function isQuoted({ lead, tail }: Placed, above: string, language = ""): "inline" | "apart" | undefined {
  const [before, after] = [lead.slice(-200), tail.slice(0, 200)];
  if (!CLEAR_LEAD.test(before) || /^\s*>/.test(before) || !CLEAR_TAIL.test(after)) return "inline";
  const introduction = /\p{L} /u.test(before)
    ? before
    : above.slice(-200).trim().endsWith(":")
      ? above.slice(-200)
      : "";
  return SHOWS_EXAMPLE.test(introduction) || !JSON_FENCE.test(language) ? "apart" : undefined;
}

export const repeatedKey = (key: string): string =>
  `the JSON has the key ${quote(key)} twice, and one would be lost. Send one call for each change.`;
