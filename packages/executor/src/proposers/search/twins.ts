import { type Change, overlap, type Target } from "../../locate/target.js";
import { type Hunk, hunksOf } from "./parts.js";
import { indentOf } from "./statements.js";

/** Shorter code, such as `return null;` or `i++`, recurs by chance. */
const SHORTEST_TWIN = 12;
/** What recurs more often is an idiom. Each twin also takes a run to shrink away, and there is time for few. */
const MOST_TWINS = 10;

/**
 * An edit that also makes each of its replacements wherever else the file has the same lines, if it has any. Code that
 * was copied has its bug in each copy, and the tests may not pass until all are mended.
 */
export function withTwins(changes: readonly Change[]): Change[] | undefined {
  const hunks = changes
    .flatMap(hunksOf)
    .filter(({ removed }) => removed.join("").replace(/\s/g, "").length >= SHORTEST_TWIN);
  const twins: Change[] = [];
  const isFree = (place: Target): boolean => ![...changes, ...twins].some(({ target }) => overlap(target, place));
  const carried = changes.map(({ target, code }) => ({ target, code }));
  for (const hunk of hunks) {
    const { file } = hunk.change.target;
    const found = occurrences(hunk, file.text);
    if (found.length > 1 + MOST_TWINS) continue;
    for (const { start, end, code } of found) {
      const target: Target = { kind: "lines", name: file.path, file, start, end };
      if (code && isFree(target)) twins.push({ target, code });
    }
    // A replacement that keeps the old lines would find them again.
    if (occurrences(hunk, hunk.added.join("\n")).length > 0) continue;
    for (const change of carried.filter(({ target }) => target.file === file)) {
      for (const { start, end, code } of occurrences(hunk, change.code).reverse())
        change.code = change.code.slice(0, start) + code + change.code.slice(end);
    }
  }
  const grew = twins.length > 0 || carried.some(({ code }, at) => code !== changes[at]?.code);
  return grew ? [...carried, ...twins] : undefined;
}

/** Where a text has a hunk's old lines at any depth, with its new ones at that depth. */
function occurrences({ removed, added }: Hunk, text: string): { start: number; end: number; code: string }[] {
  const literal = (line: string): string => line.trim().replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const pattern = new RegExp(`^${removed.map((line) => `[ \\t]*${literal(line)}[ \\t]*`).join("\n")}$`, "gm");
  const depth = indentOf(removed[0] ?? "");
  return [...text.matchAll(pattern)].map(({ 0: found, index }) => ({
    start: index,
    end: index + found.length,
    code: added
      .map((line) => (line.startsWith(depth) && line ? indentOf(found) + line.slice(depth.length) : line))
      .join("\n"),
  }));
}
