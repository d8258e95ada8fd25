// Many models cannot write a curly quote, and put a straight one where the file has it.
import { alignLines } from "@cape-r/syntax";
import { Refusal } from "../reason.js";

/** The same text, of the same length, with straight quotes. */
export const straighten = (text: string): string => text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"');

/** Whether `written` is `actual` with some of its curly quotes made straight. */
export function isStraightened(written: string, actual: string): boolean {
  if (written.length !== actual.length || !/[‘’“”]/.test(actual)) return false;
  const straight = straighten(actual);
  for (let at = 0; at < written.length; at++)
    if (written[at] !== actual[at] && written[at] !== straight[at]) return false;
  return true;
}

const tokensOf = (text: string): string[] => text.match(/\w+|\W/g) ?? [];

/** Gives new text the curly quotes of `actual`, the text that it replaces, wherever it keeps them. */
export function withQuotesOf(actual: string, text: string): string {
  const [old, fresh] = [tokensOf(actual), tokensOf(text)];
  const origins = alignLines(old.map(straighten), fresh.map(straighten));
  const kept = new Set(origins);
  const lost = new Set(old.filter((token, at) => !kept.has(at) && token !== straighten(token)).map(straighten));
  if (fresh.some((token, at) => origins[at] === -1 && lost.has(token))) {
    const advice = "Copy its quotes as the file has them, in the old text and in the new.";
    throw new Refusal(
      "not-found",
      `The text that changes has curly quotes where the edit has straight ones. ${advice}`,
    );
  }
  return fresh.map((token, at) => (/["']/.test(token) ? (old[origins[at] ?? -1] ?? token) : token)).join("");
}

/** The same for whole lines. */
export const linesWithQuotesOf = (actual: readonly { text: string }[], texts: string[]): string[] =>
  texts.length === 0 ? texts : withQuotesOf(actual.map(({ text }) => text).join("\n"), texts.join("\n")).split("\n");
