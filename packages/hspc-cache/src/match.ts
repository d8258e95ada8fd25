import type { Entry, PrefixKeys } from "./segment.js";

/** An entry's place in the sequence that was asked about. */
export interface Step {
  entry: Entry;
  start: number;
  end: number;
  depth: number;
}

interface Path extends Step {
  before?: Path;
  saved: number;
  /** Whether recurrent state can be had at its end. */
  resumable: boolean;
}

export interface Query {
  tokens: readonly number[];
  depth: number;
  recurrent: boolean;
  keys: PrefixKeys;
}

/**
 * The chain of entries that saves the most compute, and how many leading tokens any entry shares with the query.
 *
 * A recurrent layer can take over from the cache only at a snapshot. So a chain ends at one, or in replays that follow
 * one, and gets shallower only at one.
 */
export function bestMatch(
  { tokens, depth, recurrent, keys }: Query,
  startingAt: (key: string) => Iterable<Entry>,
): { steps: Step[]; shared: number } {
  const arriving = new Map<number, (Path | undefined)[]>([[0, [undefined]]]);
  let best: Path | undefined;
  let shared = 0;

  for (let start = 0; start < tokens.length && arriving.size > 0; start++) {
    const paths = arriving.get(start);
    if (!paths) continue;
    arriving.delete(start);
    for (const entry of startingAt(keys.at(start))) {
      const length = commonLength(entry.tokens, tokens, start);
      const whole = length === entry.tokens.length;
      const step = { entry, start, end: start + length, depth: Math.min(entry.depth, depth) };
      const usable = paths.filter((path) => !recurrent || !path || mayFollow(step, path));
      if (length === 0 || usable.length === 0) continue;
      shared = Math.max(shared, step.end);

      const before = usable.reduce(better);
      const resumable = !recurrent || entry.hasReplay || (whole && entry.hasSnapshot);
      const path = { ...step, before, resumable, saved: (before?.saved ?? 0) + length * step.depth };
      if (whole) arriving.set(step.end, [...(arriving.get(step.end) ?? []), path]);
      if (resumable) best = better(best, path);
    }
  }

  const steps: Step[] = [];
  for (let path = best; path; path = path.before) steps.push(path);
  return { steps: steps.reverse(), shared };
}

function mayFollow({ entry, depth }: Step, path: Path): boolean {
  return (path.entry.hasSnapshot || path.depth <= depth) && (path.resumable || !entry.hasReplay);
}

/** Of two that save as much, one that ends with its entry gives back exactly what was computed for those tokens. */
function better(a: Path | undefined, b: Path | undefined): Path | undefined {
  if (!a || !b) return a ?? b;
  if (a.saved !== b.saved) return b.saved > a.saved ? b : a;
  return a.end - a.start === a.entry.tokens.length ? a : b;
}

function commonLength(part: readonly number[], tokens: readonly number[], start: number): number {
  let length = 0;
  while (length < part.length && part[length] === tokens[start + length]) length++;
  return length;
}
