import { type Checkpoint, elementCount, type StoredTensor } from "../checkpoint/checkpoint.js";
import { type EncodingName, storedBytes } from "../checkpoint/encodings.js";

export const PRECISIONS = ["int4", "int8", "fp32", "dual", "compact", "int7"] as const;

/**
 * How an export stores its large matrices. `int7` is for integer products, which read fastest. `dual` is that, and int4
 * again for passes over few tokens. `compact` is a smaller and less exact int4.
 */
export type Precision = (typeof PRECISIONS)[number];

/** A way to quantise a matrix. */
export interface Scheme {
  bits: 4 | 8;
  /** How many neighbouring weights share a scale. */
  blockSize: number;
  /** How many extra columns each block's offset gets. A second holds what the first rounded off. See `findOffsets`. */
  offsets?: 0 | 1 | 2;
  /** Whether the rows are turned, so that a long block has no outlier. See `factorsOf`. */
  turned?: boolean;
}

const SMALLEST_BLOCK = 32;

/** Eight bits are fine enough for long blocks, and the kernels run much faster on those. */
const INT8_BLOCKS = [128, 64, SMALLEST_BLOCK];

/** In memory the kernels keep three floats beside each block, so this takes 4.75 bits a weight, and blocks of 32 take 7. */
export const COMPACT: Scheme = { bits: 4, blockSize: 128, turned: true };

/**
 * How much an int4 export spends on not adding to the errors of a file that is quantised already. `some` takes the error
 * in a Q4_K matrix from 3% to 0.3%. `most` also gives 8 bits to a matrix that has more than the rest of its file.
 */
export type Care = "least" | "some" | "most";

/** How to store a matrix. Undefined leaves it in floats, as one whose rows are not whole blocks must be. */
export function schemeFor(
  matrix: StoredTensor,
  precision: Precision,
  care: Care = "least",
  usual = matrix.encoding,
): Scheme | undefined {
  const columns = matrix.shape.at(-1) ?? 0;
  if (precision === "fp32" || columns % SMALLEST_BLOCK !== 0) return undefined;
  const favoured = storedBytes(matrix.encoding, columns) > storedBytes(usual, columns);
  if (precision === "int8" || (favoured && care === "most")) {
    return { bits: 8, blockSize: INT8_BLOCKS.find((size) => columns % size === 0) ?? SMALLEST_BLOCK };
  }
  if (precision === "compact" && columns % COMPACT.blockSize === 0) return COMPACT;
  // Only weights that have offsets keep them. Others need an exact zero, for the few inputs that are huge.
  const offsets = matrix.encoding !== "Q4_K" ? 0 : care === "least" ? 1 : 2;
  return { bits: 4, blockSize: SMALLEST_BLOCK, offsets };
}

/** The encoding that holds most of a checkpoint's weights. */
export function usualEncoding({ tensors }: Checkpoint): EncodingName | undefined {
  const weights = new Map<EncodingName, number>();
  for (const { encoding, shape } of tensors.values())
    weights.set(encoding, (weights.get(encoding) ?? 0) + elementCount(shape));
  return [...weights].sort(([, a], [, b]) => b - a)[0]?.[0];
}

/** How many columns a matrix has once it is stored, in whole blocks. */
export function storedColumns(columns: number, scheme: Scheme): number {
  return columns + (scheme.offsets ?? 0) * offsetColumns(columns, scheme);
}

/** One column for each block of a row, in whole blocks of their own. */
export function offsetColumns(columns: number, { blockSize }: Scheme): number {
  return Math.ceil(columns / blockSize / blockSize) * blockSize;
}
