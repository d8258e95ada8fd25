import { findOffsets } from "./offsets.js";
import { offsetColumns, type Scheme, storedColumns } from "./storage.js";

/** A matrix as ONNX Runtime wants it: a weight is `(code - middle code) * scale`. Four-bit numbers lie low half first. */
export interface Quantised {
  codes: Uint8Array;
  scales: Float32Array;
}

/** At four bits it pays to clip a block's extremes. For normal values the best grid is 0.9 to 1 of the widest. */
const SHRINKS = { 4: [1, 0.95, 0.9, 0.85], 8: [1] };

export function quantise(values: Float32Array, columns: number, scheme: Scheme): Quantised {
  const { blockSize } = scheme;
  const rows = values.length / columns;
  const width = storedColumns(columns, scheme);
  const blocks = new Blocks(rows * width, scheme);
  const extra = offsetColumns(columns, scheme);
  const [offsets, unstored, steps] = [new Float32Array(extra), new Float32Array(extra), new Float32Array(extra)];

  for (let index = 0; index < rows; index++) {
    const row = values.subarray(index * columns, (index + 1) * columns);
    const first = index * width;
    if (scheme.offsets) findOffsets(row, blockSize, offsets, steps);
    // The offsets go first, so that the weights are fitted to what is really stored of them.
    unstored.set(offsets);
    for (let at = first + columns; at < first + width; at += extra) {
      for (let start = 0; start < extra; start += blockSize) blocks.store(at + start, unstored, start);
      for (let block = 0; block < columns / blockSize; block++) unstored[block]! -= blocks.valueAt(at + block);
    }
    for (let start = 0, block = 0; start < columns; start += blockSize, block++) {
      const keepsCodes = Math.abs(unstored[block]!) < steps[block]! / 2;
      blocks.store(
        first + start,
        row,
        start,
        offsets[block]! - unstored[block]!,
        keepsCodes ? steps[block] : undefined,
      );
    }
  }
  return { codes: blocks.codes, scales: blocks.scales };
}

/** Gives each block the grid with the least squared error, of a few. */
class Blocks {
  readonly codes: Uint8Array;
  readonly scales: Float32Array;
  private readonly middle: number;
  private readonly block: Float32Array;
  private inverse = 0;
  private scale = 0;
  private explained = 0;

  constructor(
    count: number,
    private readonly scheme: Scheme,
  ) {
    this.codes = new Uint8Array((count * scheme.bits) / 8);
    this.scales = new Float32Array(count / scheme.blockSize);
    this.middle = 2 ** (scheme.bits - 1);
    this.block = new Float32Array(scheme.blockSize);
  }

  /** Stores the block of `values` from `start` on, less `offset`, as the weights from `at` on. */
  store(at: number, values: Float32Array, start: number, offset = 0, step?: number): void {
    const { block, codes, middle } = this;
    const { bits } = this.scheme;
    for (let i = 0; i < block.length; i++) block[i] = values[start + i]! - offset;
    this.inverse = this.scale = this.explained = 0;
    const widest = step ?? this.widestStep();
    if (step) this.attempt(step);
    else if (widest !== 0) for (const shrink of SHRINKS[bits]) this.attempt(widest * shrink);

    const { inverse } = this;
    this.scales[at / block.length] = this.scale;
    for (let i = 0; i < block.length; i++) {
      const code = nearest(block[i]!, inverse, middle);
      if (bits === 8) codes[at + i] = code;
      else codes[(at + i) >> 1]! |= code << ((i & 1) * 4);
    }
  }

  valueAt(at: number): number {
    const { bits, blockSize } = this.scheme;
    const code = bits === 8 ? this.codes[at]! : (this.codes[at >> 1]! >> ((at & 1) * 4)) & 15;
    return (code - this.middle) * this.scales[Math.floor(at / blockSize)]!;
  }

  /** The grid has one more code below zero than above. A negative step gives that to the other side. */
  private widestStep(): number {
    const { block, middle } = this;
    let below = 0;
    let above = 0;
    for (let i = 0; i < block.length; i++) {
      below = Math.max(below, -block[i]!);
      above = Math.max(above, block[i]!);
    }
    const size = (long: number, short: number): number => Math.max(long / middle, short / (middle - 1));
    return Math.min(size(below, above), size(above, below)) * (below >= above ? 1 : -1);
  }

  private attempt(step: number): void {
    const { block, middle } = this;
    const inverse = 1 / step;
    let dot = 0;
    let norm = 0;
    for (let i = 0; i < block.length; i++) {
      const level = nearest(block[i]!, inverse, middle) - middle;
      dot += level * block[i]!;
      norm += level * level;
    }
    // For these codes the best scale is dot / norm, and it takes dot² / norm off the squared error.
    const explained = (dot * dot) / norm;
    if (!(explained > this.explained)) return;
    this.explained = explained;
    this.inverse = inverse;
    this.scale = dot / norm;
  }
}

function nearest(value: number, inverse: number, middle: number): number {
  return Math.max(0, Math.min((value * inverse + middle + 0.5) | 0, 2 * middle - 1));
}
