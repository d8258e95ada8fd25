import type { Manifest } from "../export/manifest.js";
import type { Feed } from "./session.js";

/** Some tokens in a row that go on from the first `shared` of the past's rows, and then from its `rows`. */
export interface Run {
  shared: number;
  rows: readonly number[];
  count: number;
}

/** The inputs that tell attention where the runs' tokens stand: their angles, and which rows each may see. */
export function positionFeeds(manifest: Manifest, past: number, runs: readonly Run[]): Record<string, Feed> {
  const { queriesPerKey } = manifest;
  const positions = runs.flatMap(({ shared, rows, count }) => from(shared + rows.length, count));
  const { length: count } = positions;
  const { cos, sin, pairs } = angles(manifest.rope, positions);
  const queries = count * queriesPerKey;
  const hidesNothing = runs.every(({ shared }) => shared === past);
  const mask = new Float32Array(queries * count).fill(Number.NEGATIVE_INFINITY);
  const pastMask = new Float32Array(hidesNothing ? 1 : queries * past);

  let first = 0;
  for (const { shared, rows, count: length } of runs) {
    for (let query = first * queriesPerKey; query < (first + length) * queriesPerKey; query++) {
      mask.fill(0, query * count + first, query * count + Math.floor(query / queriesPerKey) + 1);
      if (hidesNothing) continue;
      pastMask.fill(Number.NEGATIVE_INFINITY, query * past + shared, (query + 1) * past);
      for (const row of rows) pastMask[query * past + row] = 0;
    }
    first += length;
  }
  return {
    cos: [cos, [1, count, pairs]],
    sin: [sin, [1, count, pairs]],
    mask: [mask, [queries, count]],
    pastMask: [pastMask, hidesNothing ? [1, 1] : [queries, past]],
    lengths: [BigInt64Array.of(BigInt(past), BigInt(count)), [2]],
  };
}

/** Turns arrays of keys in place, as attention does for `count` tokens from `start` on. Direction -1 turns them back. */
export function rotate(
  { rope }: Manifest,
  arrays: readonly Float32Array[],
  { start, count, direction }: { start: number; count: number; direction: 1 | -1 },
): void {
  const { cos, sin, pairs } = angles(rope, from(start, count));
  const [stride, gap] = rope.interleaved ? [2, 1] : [1, pairs];
  for (const keys of arrays) {
    const width = keys.length / count;
    for (let token = 0; token < count; token++) {
      for (let pair = 0; pair < pairs; pair++) {
        const at = token * width + pair * stride;
        const x = keys[at]!;
        const y = keys[at + gap]!;
        const c = cos[token * pairs + pair]!;
        const s = direction * sin[token * pairs + pair]!;
        keys[at] = x * c - y * s;
        keys[at + gap] = y * c + x * s;
      }
    }
  }
}

function from(start: number, count: number): number[] {
  return Array.from({ length: count }, (_, token) => start + token);
}

function angles(
  rope: Manifest["rope"],
  positions: readonly number[],
): { cos: Float32Array; sin: Float32Array; pairs: number } {
  const pairs = rope.dimensions / 2;
  const cos = new Float32Array(positions.length * pairs);
  const sin = new Float32Array(positions.length * pairs);
  for (let pair = 0; pair < pairs; pair++) {
    const frequency = rope.theta ** (-pair / pairs);
    for (const [token, position] of positions.entries()) {
      cos[token * pairs + pair] = Math.cos(position * frequency);
      sin[token * pairs + pair] = Math.sin(position * frequency);
    }
  }
  return { cos, sin, pairs };
}
