import { clip, Refusal } from "../reason.js";
import type { Document, Line } from "./document.js";
import { wordsOf } from "./word-index.js";

const HINT_LINES = 12;

/** `what` is the subject of the message: "The text to replace", "Hunk 2". */
export function notFound(document: Document, what: string, wanted: readonly string[], within?: Line[]): Refusal {
  const all = document.lines();
  const twin = lookalike(within ?? all, wanted);
  if (twin) {
    const cause = `Line ${twin.index + 1} looks the same, but one of the two has its accents as separate characters, or no-break spaces.`;
    return new Refusal("not-found", `${what} was not found in ${document.path}. ${cause} Copy it from the file.`);
  }
  const hint = nearestLines(within ?? all, wanted).map(({ index, text }) => `${index + 1} | ${clip(text)}`);
  const advice =
    hint.length > 0
      ? `Copy the lines exactly as the file has them. The nearest are:\n${hint.join("\n")}`
      : "Nothing there is like it. Read the file again, and check the path.";
  return new Refusal("not-found", `${what} was not found in ${document.path}. ${advice}`);
}

export function ambiguous(document: Document, what: string, starts: Line[]): Refusal {
  document.lines();
  const numbers = [...new Set(starts.map(({ index }) => index + 1))].sort((a, b) => a - b).slice(0, 8);
  const places = `${numbers.length > 1 ? "lines" : "line"} ${numbers.join(", ")}`;
  return new Refusal(
    "ambiguous",
    `${what} matches more than once in ${document.path} (${places}). Include more of the text around it, so that it matches one place.`,
  );
}

/** A line that holds the first of `wanted` only once both are in the same Unicode form. */
function lookalike(lines: Line[], wanted: readonly string[]): Line | undefined {
  const sought = wanted[0]?.trim() ?? "";
  const formOf = (text: string): string => text.normalize().replaceAll("\u00a0", " ");
  const form = formOf(sought);
  return lines.some(({ text }) => text.includes(sought))
    ? undefined
    : lines.find(({ text }) => formOf(text).includes(form));
}

/** The stretch that shares most words with `wanted`, line for line, shown from near its first difference. */
function nearestLines(lines: Line[], wanted: readonly string[]): Line[] {
  const samples = wanted.slice(0, 40).map((text) => new Set(wordsOf(clip(text))));
  const offsets = new Map<string, number[]>();
  for (const [offset, words] of samples.entries()) {
    for (const word of words) offsets.set(word, [...(offsets.get(word) ?? []), offset]);
  }

  const scores = new Float32Array(lines.length);
  let best = 0;
  for (const [index, { text }] of lines.entries()) {
    const words = new Set(wordsOf(clip(text)));
    for (const word of words) {
      for (const offset of offsets.get(word) ?? []) {
        const start = Math.max(0, index - offset);
        scores[start] = (scores[start] ?? 0) + 1 / Math.max(words.size, samples[offset]?.size ?? 0);
        if ((scores[start] ?? 0) > (scores[best] ?? 0)) best = start;
      }
    }
  }
  if (!scores[best]) return [];
  const stretch = lines.slice(best, best + wanted.length);
  const difference = stretch.findIndex(({ text }, offset) => text.trim() !== wanted[offset]?.trim());
  const skipped = Math.max(0, Math.min(difference - 2, stretch.length - HINT_LINES));
  return stretch.slice(skipped, skipped + HINT_LINES);
}
