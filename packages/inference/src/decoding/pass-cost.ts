import type { Precision } from "../export/storage.js";

/** What a pass over so many tokens costs, in passes over one. */
export type PassCost = (tokens: number) => number;

type Table = [tokens: number, cost: number][];

/** Between the int4 kernels' costs on AVX2 and AVX-512. */
const BLOCKS: Table = [
  [1, 1],
  [2, 1.2],
  [4, 1.7],
  [8, 2.8],
  [16, 4.9],
];

/** The default model's on AVX2, with its head. `bench/speed.ts passes` prints them. */
const DUAL: Table = [
  [1, 1],
  [2, 1.2],
  [4, 1.7],
  [8, 2.5],
  [16, 4.4],
  [32, 8],
];

const INT7: Table = [
  [1, 1],
  [2, 1],
  [4, 1.25],
  [8, 2],
  [16, 3.3],
  [32, 5.3],
];

const TABLES: Partial<Record<Precision, Table>> = { dual: DUAL, int7: INT7 };

/** From a table and not from a clock, since a pass's length can move a close choice, and replies must repeat. */
export function passCostAt(precision: Precision): PassCost {
  const table = TABLES[precision] ?? BLOCKS;
  return (tokens) => {
    const above = table.findIndex(([width], i) => i > 0 && width >= tokens);
    const [[x0, y0], [x1, y1]] = table.slice(above < 0 ? -2 : above - 1) as [Table[0], Table[0]];
    return y0 + ((y1 - y0) * (tokens - x0)) / (x1 - x0);
  };
}
