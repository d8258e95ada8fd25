// Models mistake a part of a file for all of it, in both directions: they send the whole file where lines are to be
// added, and a few lines where the whole file is due.
import { alignLines } from "@cape-r/syntax";
import { isRecords } from "../file-kinds.js";
import { quote, Refusal } from "../reason.js";
import { runsOf } from "../runs.js";
import type { Line } from "./document.js";
import { indentOf, isBlank } from "./indentation.js";

/** Brackets, rules and `end` are found all over a file, so they say nothing of which part a text is. */
const isTelling = (line: string): boolean =>
  /[\p{L}\d]/u.test(line) && !/^\s*(?:end|fi|done|esac|else:?)\s*$/.test(line);

const DECLARATION = /^(?:[a-z]+ ){0,3}(?:def|class|function|func|fn|interface|struct|enum) [\w$]+/;
const ASSIGNMENT = /^(?:[a-z]+ ){0,2}[\w$.]+ ?=(?!=)/;

/** How often each thing at the top level occurs. A declaration is the same one whatever follows its name. */
function topLevelOf(lines: readonly string[], hasSections: boolean): Map<string, number> {
  const counts = new Map<string, number>();
  for (const line of lines) {
    if (/^(?:[\s@]|#\[|\[\[)/.test(line) || !isTelling(line) || (hasSections && !line.startsWith("["))) continue;
    const key = DECLARATION.exec(line)?.[0] ?? ASSIGNMENT.exec(line)?.[0] ?? line.trimEnd();
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return counts;
}

/** Refuses a change after which most of a file is there twice. `appends` says that lines were only put at its end. */
export function checkNotDoubled(path: string, before: string, after: string, appends: boolean): void {
  if (after.length <= before.length) return;
  const [old, fresh] = [before.split("\n"), after.split("\n")];
  const count = (lines: string[], pattern: RegExp): number => lines.filter((line) => pattern.test(line)).length;
  // Each document of a YAML file, and each section of a configuration, has the same keys.
  if (/\.ya?ml$/.test(path) && count(fresh, /^---/) > count(old, /^---/) && !(appends && /^---/.test(before))) return;
  const hasSections = count(old, /^\[.*\]\s*$/) > 0 && /\.(?:toml|ini|cfg|conf)$|config$/.test(path);
  const [was, is] = [topLevelOf(old, hasSections), topLevelOf(fresh, hasSections)];
  const once = [...was.keys()].filter((key) => was.get(key) === 1);
  const twice = once.filter((key) => (is.get(key) ?? 0) > 1);
  const startsAgain = appends && twice[0] !== undefined && twice[0] === was.keys().next().value;
  const isMost = 2 * twice.length >= was.size && twice.length >= (appends ? 1 : 2);
  if (!(isMost || (startsAgain && !isRecords(path)))) return;
  throw new Refusal(
    "ambiguous",
    `The edit sends much of ${path} again, so ${quote(twice[0] as string)} would be in it twice. Send only the lines that change. If both are meant, send the change as git diff writes it.`,
    path,
  );
}

// A model that runs on past its old text does so for a few lines.
const MOST_LINES_REPEATED = 20;

/** Refuses new lines that run on into those around `matched`, the lines that they replace, and so would repeat them. */
export function checkNoOverrun(matched: readonly Line[], texts: readonly string[]): void {
  const old = matched.map(({ text }) => text);
  const repeated =
    overrun(matched.at(-1), "next", old, texts) ??
    overrun(matched[0], "previous", old.toReversed(), texts.toReversed());
  if (repeated === undefined) return;
  throw new Refusal(
    "ambiguous",
    `${quote(repeated.trim())} is in the new text and also just outside the old, so it would be there twice. Include it in the old text as well, or leave it out of the new.`,
  );
}

/** A telling line among the last of `texts`, if those are the lines beyond `edge`, and `old` does not end with them. */
function overrun(
  edge: Line | undefined,
  way: "next" | "previous",
  old: string[],
  texts: readonly string[],
): string | undefined {
  if (old.at(-1) === texts.at(-1)) return undefined;
  const beyond: string[] = [];
  for (
    let line = edge?.[way];
    line && beyond.length < Math.min(texts.length - 1, MOST_LINES_REPEATED);
    line = line[way]
  ) {
    beyond.push(line.text);
    const repeats = beyond.every((text, at) => text === texts[texts.length - beyond.length + at]);
    if (repeats && beyond.some(isTelling)) return beyond.find(isTelling);
  }
  return undefined;
}

// Fewer lines than this, at the top or the bottom, are as likely an import or a call that was taken out on purpose.
const MOST_LINES_LOST = 2;

/** Refuses a listing that is said to be the whole of a file, but leaves out its start, its end or most of it. */
export function checkNotExcerpt(path: string, file: readonly string[], listing: readonly string[]): void {
  const places = [...file.keys()].filter((at) => isTelling(file[at] as string));
  const [old, fresh] = [places.map((at) => (file[at] as string).trim()), listing.filter(isTelling)];
  const origins = alignLines(
    old,
    fresh.map((line) => line.trim()),
  );
  const losesEdge = runsOf(origins, old.length).some(({ from, to, start, end }) => {
    const lost = to - from - (end - start);
    if (lost <= 0 || (from > 0 && to < old.length)) return false;
    const [above = 0, below = 0] = from === 0 ? [places[to - 1], places[to]] : [places[from - 1], places[from]];
    const isParagraph = file.slice(above, below).some(isBlank);
    return lost > MOST_LINES_LOST || 4 * lost >= old.length || isParagraph;
  });
  const isUnrelated = old.length > 1 && origins.every((origin) => origin === -1) && fresh.length < old.length;
  const startsInside = indentOf(fresh[0] ?? "").length > indentOf(file[places[0] ?? 0] ?? "").length;
  if (old.length === 0 || !(losesEdge || isUnrelated || startsInside || 2 * fresh.length < old.length)) return;
  throw new Refusal(
    "elided",
    `The listing looks like only a part of ${path}, and the rest would be lost. Send SEARCH/REPLACE blocks. If it is all that the file should hold, send an EditIR "replace" that has no "old".`,
  );
}
