import { type Checkpoint, elementCount, type StoredTensor } from "../checkpoint/checkpoint.js";
import { type EncodingName, storedBytes } from "../checkpoint/encodings.js";

export const PRECISIONS = ["int4", "int8", "fp32", "dual"] as const;

/** How an export stores its large matrices. `dual` is int4, and again in seven bits for passes over many tokens. */
export type Precision = (typeof PRECISIONS)[number];

export function hasInt4(precision: Precision): boolean {
  return precision === "int4" || precision === "dual";
}

/** A way to quantise a matrix. */
export interface Scheme {
  bits: 4 | 8;
  /** How many neighbouring weights share a scale and a zero point. */
  blockSize: number;
  /** Whether each row gets extra columns for its blocks' offsets. See `withOffsets`. */
  offsets?: boolean;
}

const SMALLEST_BLOCK = 32;

/** Eight bits are fine enough for long blocks, and the kernels run much faster on those. */
const INT8_BLOCKS = [128, 64, SMALLEST_BLOCK];

/**
 * How much an int4 export spends on not adding to the errors of a file that is quantised already. `some` keeps Q4_K's
 * offsets. `most` also gives 8 bits to a matrix that has more than the rest of its file.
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
  return { bits: 4, blockSize: SMALLEST_BLOCK, offsets: matrix.encoding === "Q4_K" && care !== "least" };
}

/** The encoding that holds most of a checkpoint's weights. */
export function usualEncoding({ tensors }: Checkpoint): EncodingName | undefined {
  const weights = new Map<EncodingName, number>();
  for (const { encoding, shape } of tensors.values())
    weights.set(encoding, (weights.get(encoding) ?? 0) + elementCount(shape));
  return [...weights].sort(([, a], [, b]) => b - a)[0]?.[0];
}

/** How many columns a matrix has once it is stored, in whole blocks. */
export function storedColumns(columns: number, { blockSize, offsets }: Scheme): number {
  return offsets ? columns + Math.ceil(columns / blockSize / blockSize) * blockSize : columns;
}

/** A row's zero points start on a byte of their own. */
export function zeroPointBytes(columns: number, { bits, blockSize }: Scheme): number {
  return Math.ceil(((columns / blockSize) * bits) / 8);
}
