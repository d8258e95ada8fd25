import type { Manifest } from "../export/manifest.js";
import { rotate } from "../runtime/positions.js";
import { joinColumns, type Matrix, type Products, splitColumns } from "./matrix.js";

/** The two linear maps that start at one exit. */
export interface BridgeWeights {
  /** To what the output head reads. */
  head: Matrix;
  /** To the keys and values of the layers above. It has no columns where those layers are recurrent. */
  state: Matrix;
}

/** One array of rows that a group above an exit remembers. */
interface Slot {
  width: number;
  /** Keys are turned by their position, which a linear map cannot do. So it predicts them unturned. */
  turned: boolean;
}

/** What the state bridge at `depth` predicts, in the groups' own order. Recurrent state has no row to predict. */
export function slotsAbove({ groups }: Manifest, depth: number): Slot[] {
  if (groups.some(({ state }) => state.some(({ kind }) => kind === "recurrent"))) return [];
  const slots = groups.slice(depth).flatMap(({ state }) => state);
  return slots.map(({ name, shape }) => ({ width: shape[0]!, turned: name.endsWith("keys") }));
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
  constructor(
    private readonly manifest: Manifest,
    private readonly depth: number,
    private readonly weights: BridgeWeights,
    private readonly products: Products,
  ) {}

  /** The input of the output head. */
  async toHead(hidden: Float32Array): Promise<Float32Array> {
    return (await this.products.times(inputsOf(hidden, this.manifest.hidden), this.weights.head)).values;
  }

  /** The rows of each slot above, for hidden states that stand at `position`. */
  async toState(hidden: Float32Array, position: number): Promise<Float32Array[]> {
    const { manifest } = this;
    const predicted = await this.products.times(inputsOf(hidden, manifest.hidden), this.weights.state);
    return stateRows(manifest, this.depth, predicted.values, position);
  }
}

/** Cuts what a state bridge predicts, a row for each token from `position` on, into its slots, and turns the keys. */
export function stateRows(manifest: Manifest, depth: number, values: Float32Array, position: number): Float32Array[] {
  const slots = slotsAbove(manifest, depth);
  const widths = slots.map(({ width }) => width);
  const columns = widths.reduce((sum, width) => sum + width, 0);
  const rows = splitColumns({ values, columns }, widths);
  const keys = rows.filter((_, i) => slots[i]!.turned);
  rotate(manifest, keys, { start: position, count: values.length / columns, direction: 1 });
  return rows;
}
