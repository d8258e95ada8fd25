import { alignLines } from "@cape-r/syntax";
import { quote, Refusal } from "../reason.js";
import { runsOf } from "../runs.js";
import { differingStretch } from "../stretch.js";
import { isBlank } from "./indentation.js";
import { linesToSuspect } from "./placeholder.js";

// How many kept lines may lie between a placeholder and the code that it stands for.
const REACH = 2;
// How many lines of one change are looked at.
const SAMPLE = 20;

/** Refuses a change in which a new "rest unchanged" placeholder stands where code was removed. */
export function checkNotElided(path: string, oldText: string, freshText: string): void {
  const stretch = differingStretch(oldText, freshText, 0);
  const fresh = stretch.fresh.split(/\r?\n/);
  if (fresh.every((line) => linesToSuspect(line) === undefined)) return;
  const old = stretch.old.split(/\r?\n/);
  const known = new Set(oldText.split("\n").map((text) => text.trim()));
  const runs = runsOf(alignLines(old, fresh), old.length);

  for (const [index, run] of runs.entries()) {
    for (const line of fresh.slice(run.start, run.end)) {
      const needed = linesToSuspect(line, Math.min(run.end - run.start, SAMPLE));
      if (needed === undefined) continue;
      const nearby = runs
        .slice(Math.max(0, index - 1), index + 2)
        .filter(({ from, to }) => from - run.to <= REACH && run.from - to <= REACH);
      const removed = nearby.flatMap(({ from, to }) => old.slice(from, Math.min(to, from + SAMPLE)));
      if (known.has(line.trim()) || removed.filter((text) => !isBlank(text)).length < needed) continue;
      throw new Refusal(
        "elided",
        `${quote(line.trim())} stands where code of ${path} was removed, and would be written as it is. Write that code out in full, or edit only the lines that change.`,
        path,
      );
    }
  }
}
