import { expect, it } from "vitest";
import { fillingLines, isMemoized } from "./caches.js";
import { type Place, placesIn } from "./places.js";
import { wholeFile } from "./target.js";

const fileOf = (text: string) => ({ path: "bundle.js", text, symbols: [] });
const placeOf = (text: string): Place => ({ target: wholeFile(fileOf(text)), lines: [1, 2], role: "function" });

it.each([
  "cache[key] = make(key);",
  "this.memoized[keys[0]] ??= make();",
  "cache = make();",
  "_cache.setdefault(key, make())",
])("takes `%s` for the filling of a cache", (line) => {
  expect(fillingLines(placeOf(`look(cache, memoized);\n${line}`), [1])).toEqual([2]);
});

// Each would take many minutes in quadratic time.
it.each(["cache[0],", "memo", " "])("reads a very long line that repeats %j", (piece) => {
  const line = `x = ${piece.repeat(1_000_000 / piece.length)}!`;
  expect(fillingLines(placeOf(`look(cache, memo);\n${line}`), [1])).toEqual([]);
  expect(isMemoized(placeOf(line))).toBe(false);
  expect(placesIn(fileOf(line.slice(4)))[0]?.lines).toEqual([1]);
});
