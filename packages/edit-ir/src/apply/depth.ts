import { quote, Refusal } from "../reason.js";
import type { Line } from "./document.js";
import { indentOf, isBlank } from "./indentation.js";

const OPENS = /(?:[:{([]|=>|\b(?:do|then)|^\s*<\w[^/]*>)\s*$/;
const CLOSES = /^\s*(?:[)\]}]|<\/|(?:else|elif|except|finally|end|fi|done|case)\b)/;

function nextWithText(line: Line): Line | undefined {
  let next = line.next;
  while (next && isBlank(next.text)) next = next.next;
  return next;
}

/**
 * The new text for an `old` that leaves out `lead`, some of its line's indentation. The first new line gets that
 * indentation by standing after it. The others were written either as the file has them, or as short as `old` is.
 */
export function atDepth(line: Line, lead: string, old: string, text: string): string {
  // A second old line has matched as it was written, which shows how the new ones are.
  if (old.trimEnd().includes("\n") || isBlank(old)) return text;
  const [head = "", ...rest] = text.split("\n");
  const unclear = (): Refusal =>
    new Refusal(
      "ambiguous",
      `${quote(old.trim())} is indented further in the file than in the edit, so the depth of the new lines is unclear. Give the old and the new lines with all of their indentation.`,
    );
  if (!isBlank(head) && indentOf(head) === lead + indentOf(old) && head.trim() !== old.trim()) throw unclear();
  const second = rest.find((other) => !isBlank(other));
  if (second === undefined || isBlank(head)) return text;

  const step = OPENS.test(head) ? 1 : CLOSES.test(second) ? -1 : 0;
  const fitsAt = (depth: number): boolean => Math.sign(indentOf(second).length - depth) === step;
  const [own, full] = [indentOf(head).length, lead.length + indentOf(head).length];
  if (fitsAt(full) || (step === 0 && indentOf(second).length > full)) return text;
  const isShort = fitsAt(own);
  const isParagraph = isBlank(rest[0] as string);
  if (indentOf(old) !== "") {
    if (!isShort || isParagraph) throw unclear();
    return [head, ...rest.map((other) => (isBlank(other) ? other : lead + other))].join("\n");
  }
  // New lines may well end the block, after a blank line and if nothing of it comes after them.
  const endsBlock = isParagraph && indentOf(nextWithText(line)?.text ?? "").length < full;
  if (isShort && !endsBlock) throw unclear();
  return text;
}

/** Whether lines can go straight under `anchor` without parting it from what it opens. */
export function fitsUnder(anchor: Line, texts: readonly string[]): boolean {
  const depth = indentOf(anchor.text).length;
  const below = nextWithText(anchor)?.text ?? "";
  if (/^\s*\{/.test(below) && !/[;,{[]\s*$/.test(anchor.text)) return false;
  if (/^\s*@/.test(anchor.text) && !/[;{]\s*$/.test(anchor.text)) return texts.every((text) => /^\s*@/.test(text));
  if (indentOf(below).length <= depth) return true;
  return !/[(,]\s*$/.test(anchor.text) && texts.every((text) => isBlank(text) || indentOf(text).length > depth);
}
