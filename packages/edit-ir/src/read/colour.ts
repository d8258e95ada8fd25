import type { Source } from "./source.js";

const CODE = "\x1b\\[[\\d;]*[mK]";
const CODES = new RegExp(CODE, "g");
const COLOURED = new RegExp(`^(?:${CODE})+(?:[-+@]|diff |commit )`, "m");
const OPENS_DIFF = new RegExp(`^(?:${CODE})*(?:--- |diff -|commit )`);
const HEADING = new RegExp(`^(?:${CODE})*(?:@@|commit )`);

export const hasColour = (text: string): boolean => text.includes("\x1b") && COLOURED.test(text);

export const withoutColour = (line: string): string => line.replace(CODES, "");

export const opensDiff = (line: string): boolean => OPENS_DIFF.test(line);

/**
 * Takes a terminal's colours off the lines from here on. They stand around a line's sign and its text. A code inside
 * the text may be the file's own, so it is neither dropped nor written.
 */
export function uncolour(source: Source): void {
  for (let at = source.at; at < source.lines.length; at++) {
    const line = source.lines[at] as string;
    if (!line.includes("\x1b")) continue;
    const parts = line.split(CODES);
    const words = parts.filter((part) => part.trim() !== "");
    if (words.length > (/^[-+]\s*$/.test(words[0] ?? "") ? 2 : 1) && !HEADING.test(line)) {
      throw source.malformed("a colour code is inside the line. Make the diff with --no-color.", at + 1);
    }
    source.lines[at] = parts.join("");
  }
}
