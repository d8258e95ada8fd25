import { hasScans, isRecurrent, type Manifest } from "../export/manifest.js";
import { rotate } from "../runtime/positions.js";
import type { SessionOptions } from "../runtime/session.js";
import { type IntegerMap, IntegerMaps } from "./integer-maps.js";
import { joinColumns, type Matrix, type Products, splitColumns } from "./matrix.js";

/** The two linear maps that start at one exit. */
export interface BridgeWeights {
  /** To what the output head reads. */
  head: Matrix;
  /**
   * To the slots above: one matrix for all, or else {@link hasIntegerMaps an integer map for each}.
   */
  state: Matrix | IntegerMap[];
}

/** One array of rows that a group above an exit remembers, or that its scan reads. */
interface Slot {
  width: number;
  /** Keys are turned by their position, which a linear map cannot do. So it predicts them unturned. */
  turned: boolean;
  /** Present if only the rows of so many last tokens matter. */
  last?: number;
}

/** An integer map's inputs are turned in runs of this many. */
const TURNED_RUN = 16;

/**
 * Whether the state bridge is held in integers. In floats it would cost much of the saving, where it has a hybrid's
 * many columns or where the layers that it stands for are integer products.
 */
export function hasIntegerMaps(manifest: Manifest): boolean {
  return hasScans(manifest) || (manifest.precision === "int7" && manifest.hidden % TURNED_RUN === 0);
}

/** What the state bridge at `depth` predicts: for each group, its keys and values, and then the inputs of its scan. */
export function slotsAbove(manifest: Manifest, depth: number): Slot[] {
  if (isRecurrent(manifest) && !(hasScans(manifest) && manifest.hidden % TURNED_RUN === 0)) return [];
  return manifest.groups
    .slice(depth)
    .flatMap(({ state, scan }) => [
      ...state
        .filter(({ kind }) => kind === "rows")
        .map(({ name, shape }) => ({ width: shape[0]!, turned: name.endsWith("keys") })),
      ...(scan?.inputs ?? []).map(({ width, last }) => ({ width, turned: false, last })),
    ]);
}

/** Each row at a root mean square of 1, as every layer sees its input. */
export function normalised(hidden: Float32Array, columns: number): Matrix {
  const values = hidden.slice();
  for (let start = 0; start < values.length; start += columns) {
    let squares = 0;
    for (let i = start; i < start + columns; i++) squares += values[i]! ** 2;
    const scale = (squares / columns + 1e-12) ** -0.5;
    for (let i = start; i < start + columns; i++) values[i]! *= scale;
  }
  return { values, columns };
}

/** What a bridge reads: the hidden states at its exit, and a constant that carries the bias. */
export function inputsOf(hidden: Float32Array, width: number): Matrix {
  const ones = { values: new Float32Array(hidden.length / width).fill(1), columns: 1 };
  return joinColumns([normalised(hidden, width), ones]);
}

/** Predicts, from the hidden states at an exit, what the groups above would have made of them. */
export class Bridge {
  private readonly head: Matrix;
  /** Integer maps are loaded at their first use, since that takes seconds and a mission at L2 has none. */
  private state: BridgeWeights["state"] | IntegerMaps;

  constructor(
    private readonly manifest: Manifest,
    private readonly depth: number,
    weights: BridgeWeights,
    private readonly products: Products,
    private readonly options: SessionOptions,
  ) {
    this.head = weights.head;
    this.state = weights.state;
  }

  /** The input of the output head. */
  async toHead(hidden: Float32Array): Promise<Float32Array> {
    return (await this.products.times(inputsOf(hidden, this.manifest.hidden), this.head)).values;
  }

  /** The rows of each slot above, for hidden states that stand at `position`. */
  async toState(hidden: Float32Array, position: number): Promise<Float32Array[]> {
    const { manifest, depth, products } = this;
    const slots = slotsAbove(manifest, depth);
    // A model of two layers has none above L1.
    if (slots.length === 0) return [];
    let { state } = this;
    if (Array.isArray(state)) {
      const maps = state.map((map, i) => ({ ...map, last: slots[i]!.last }));
      this.state = state = await IntegerMaps.open(maps, this.options);
    }
    if (state instanceof IntegerMaps)
      return turnKeys(manifest, slots, await state.apply(normalised(hidden, manifest.hidden)), position);
    const { values } = await products.times(inputsOf(hidden, manifest.hidden), state);
    return stateRows(manifest, depth, values, position);
  }

  async release(): Promise<void> {
    if (this.state instanceof IntegerMaps) await this.state.release();
  }
}

/** Cuts what a state bridge predicts, a row for each token from `position` on, into its slots, and turns the keys. */
export function stateRows(manifest: Manifest, depth: number, values: Float32Array, position: number): Float32Array[] {
  const slots = slotsAbove(manifest, depth);
  const widths = slots.map(({ width }) => width);
  const columns = widths.reduce((sum, width) => sum + width, 0);
  return turnKeys(manifest, slots, splitColumns({ values, columns }, widths), position);
}

/** Turns the keys among the slots' rows in place, for tokens from `start` on. Direction -1 turns them back. */
export function turnKeys(
  manifest: Manifest,
  slots: readonly Slot[],
  rows: Float32Array[],
  start: number,
  direction: 1 | -1 = 1,
): Float32Array[] {
  const keys = rows.filter((_, i) => slots[i]?.turned);
  const width = slots.find(({ turned }) => turned)?.width;
  if (width) rotate(manifest, keys, { start, count: keys[0]!.length / width, direction });
  return rows;
}
