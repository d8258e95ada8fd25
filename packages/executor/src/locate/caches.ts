// The signal of caches: a failing test may be given a result that an earlier test computed, and so never run its code.
import { linesOf } from "../source/files.js";
import type { Place } from "./places.js";
import { codeOf } from "./target.js";

// Caches are known by their names, since any other skipped assignment is far more often just a branch not taken.
// The lengths of a name and a key are bounded, or a minified line would take quadratic time.
const STORE = /((?:cache|memo)\w{0,80})(?:(?:\[.{0,400}\])? *(?:\?\?|\|\|)?=(?![=>])|\.set(?:default)?\()/i;
/** A decorator such as `@lru_cache`, or a function handed to one such as `memoize`. */
const WRAPPER = /^(?:\s*@.*\n)*\s*@[\w.]*(?:cache|memo)|^[^\n(]*= *[\w.]*(?:cache|memo)\w{0,80}\(/i;

export function isMemoized({ target }: Place): boolean {
  return WRAPPER.test(codeOf(target));
}

/** The lines that a function skipped because its cache was full: each block that stores in a cache which it did look in. */
export function fillingLines({ target, lines }: Place, run: readonly number[]): number[] {
  const textAt = (line: number): string => linesOf(target.file)[line - 1] ?? "";
  const fills = (line: number): boolean => {
    const cache = STORE.exec(textAt(line))?.[1];
    return !!cache && run.some((earlier) => earlier < line && textAt(earlier).includes(cache));
  };
  const ran = new Set(run);
  const skipped: number[][] = [[]];
  for (const line of lines) {
    if (ran.has(line)) skipped.push([]);
    else skipped.at(-1)?.push(line);
  }
  return skipped.filter((block) => block.some(fills)).flat();
}
