/** Eight bits would saturate AVX2's 16-bit sums of two products. Seven cannot, and an export may move between machines. */
const TOP_CODE = 63;
const LARGEST_FACTOR = 16;

/**
 * The turn of a row is a Hadamard transform in blocks of up to 256, which spreads its few large values over the rest
 * so that one scale can serve it all. It is two small ones: within each run of `inner` neighbours, and across the
 * row's `outer` equal parts.
 */
export function factorsOf(columns: number): { inner: number; outer: number } {
  const inner = LARGEST_FACTOR;
  const runs = columns / inner;
  return { inner, outer: Math.min(runs & -runs, LARGEST_FACTOR) };
}

/** Sylvester's matrix, scaled to be its own inverse. So turning both sides of a dot product leaves it as it was. */
export function hadamard(size: number): Float32Array {
  const matrix = Float32Array.from({ length: size * size }, (_, at) => (at % (size + 1) === 0 ? size ** -0.5 : 0));
  butterflies(matrix, 1, size);
  return matrix;
}

/** Turns each row in place. */
export function turnRows(values: Float32Array, columns: number): void {
  const { inner, outer } = factorsOf(columns);
  const scale = (inner * outer) ** -0.5;
  for (let start = 0; start < values.length; start += columns) {
    const row = values.subarray(start, start + columns);
    butterflies(row, 1, inner);
    butterflies(row, columns / outer, outer);
    for (let i = 0; i < columns; i++) row[i]! *= scale;
  }
}

/** Turns the rows in place, and gives them in seven bits, with a scale for each. The codes are transposed, as the integer product wants them. */
export function turned(values: Float32Array, columns: number): { codes: Int8Array; scales: Float32Array } {
  turnRows(values, columns);
  const rows = values.length / columns;
  const [codes, scales] = [new Int8Array(values.length), new Float32Array(rows)];
  for (let index = 0; index < rows; index++) {
    const row = values.subarray(index * columns, (index + 1) * columns);
    let largest = 0;
    for (let i = 0; i < columns; i++) largest = Math.max(largest, Math.abs(row[i]!));
    if (largest === 0) continue;
    const inverse = TOP_CODE / largest;
    // The offset makes the number positive, so that cutting off its fraction rounds it.
    for (let i = 0; i < columns; i++)
      codes[i * rows + index] = ((row[i]! * inverse + TOP_CODE + 1.5) | 0) - TOP_CODE - 1;
    scales[index] = 1 / inverse;
  }
  return { codes, scales };
}

/** The fast Walsh-Hadamard transform, in place and unscaled, of each `size` values that lie `stride` apart. */
function butterflies(values: Float32Array, stride: number, size: number): void {
  for (let gap = stride; gap < stride * size; gap *= 2) {
    for (let start = 0; start < values.length; start += 2 * gap) {
      for (let i = start; i < start + gap; i++) {
        const first = values[i]!;
        const second = values[i + gap]!;
        values[i] = first + second;
        values[i + gap] = first - second;
      }
    }
  }
}
