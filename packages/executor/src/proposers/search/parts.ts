// The parts of an edit. A small model's rewrite often holds the right lines, and ruins or needlessly changes the rest.
import { alignLines } from "@cape-r/syntax";
import { identifiersIn } from "../../locate/names.js";
import { type Change, codeOf, isNew } from "../../locate/target.js";
import { LEAVES, statementsIn } from "./statements.js";

/** Some new lines, and the old ones of a change's target that they stand in for. */
export interface Hunk {
  change: Change;
  at: number;
  removed: string[];
  added: string[];
}

/** Shorter words are in any goal. */
const SHORTEST_WORD = 4;

/** Edits that make only some of an edit's changes: each hunk alone, and all hunks but one. */
export function subsetsOf(changes: readonly Change[]): Change[][] {
  const hunks = changes.flatMap(hunksOf).flatMap(finer);
  if (hunks.length < 2) return [];
  const allButOne = hunks.length > 2 ? hunks.map((_, at) => hunks.toSpliced(at, 1)) : [];
  return [...hunks.map((hunk) => [hunk]), ...allButOne].map(changesWith);
}

/**
 * Edits that add to the old code one statement which a rewrite has in place of some. Those that bring most of the goal's
 * words come first, since there may not be time for all.
 */
export function insertionsOf(changes: readonly Change[], goal: string): Change[][] {
  const had = wordsIn(changes.map(({ target }) => codeOf(target)));
  const wanted = [...wordsIn([goal])].filter((word) => word.length >= SHORTEST_WORD && !had.has(word));
  const brought = ({ added }: Hunk): number => [...wordsIn(added)].filter((word) => wanted.includes(word)).length;
  return changes
    .flatMap(hunksOf)
    .filter(({ removed, added }) => removed.length > 0 && added.length > 1)
    .flatMap((hunk) => statementsIn(hunk.added).map(({ lines }) => ({ ...hunk, removed: [], added: lines })))
    .filter(({ added }) => !LEAVES.test(added[0] ?? ""))
    .sort((a, b) => brought(b) - brought(a))
    .map((hunk) => changesWith([hunk]));
}

/** How many lines an edit removes and adds. */
export function sizeOf(changes: readonly Change[]): number {
  return changes.flatMap(hunksOf).reduce((lines, { removed, added }) => lines + removed.length + added.length, 0);
}

export function changesWith(hunks: readonly Hunk[]): Change[] {
  return [...new Set(hunks.map(({ change }) => change))].map((change) => ({
    target: change.target,
    code: hunks
      .filter((hunk) => hunk.change === change)
      .reduceRight((lines, { at, removed, added }) => lines.toSpliced(at, removed.length, ...added), oldLines(change))
      .join("\n"),
  }));
}

function oldLines({ target }: Change): string[] {
  return isNew(target) ? [] : codeOf(target).split("\n");
}

export function hunksOf(change: Change): Hunk[] {
  const [old, fresh] = [oldLines(change), change.code.split("\n")];
  const hunks: Hunk[] = [];
  let [at, start] = [0, 0];
  for (const [line, origin] of [...alignLines(old, fresh), old.length].entries()) {
    if (origin < 0) continue;
    if (origin > at || line > start)
      hunks.push({ change, at, removed: old.slice(at, origin), added: fresh.slice(start, line) });
    [at, start] = [origin + 1, line + 1];
  }
  return hunks;
}

/** New statements each stand alone. So, mostly, does each line where as many come as go. */
function finer(hunk: Hunk): Hunk[] {
  const { change, at, removed, added } = hunk;
  if (removed.length === added.length)
    return added.map((line, index) => ({
      change,
      at: at + index,
      removed: removed.slice(index, index + 1),
      added: [line],
    }));
  if (removed.length > 0 || isNew(change.target)) return [hunk];
  const starts = statementsIn(added).map((statement, index) => (index === 0 ? 0 : statement.at));
  return starts.length > 1
    ? starts.map((start, index) => ({ ...hunk, added: added.slice(start, starts[index + 1]) }))
    : [hunk];
}

function wordsIn(texts: readonly string[]): Set<string> {
  return identifiersIn(texts.join("\n").toLowerCase());
}
