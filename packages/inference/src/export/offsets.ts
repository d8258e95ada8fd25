/** Four bits have so many steps between their codes, and zero lies this many above the lowest. */
const [STEPS, ZERO] = [15, 8];

/**
 * Where each block of a row would have its grid's zero, and the step of that grid if its values lie on one already.
 *
 * A block of Q4_K is `step * code - offset`. The fastest int4 kernel has no offset, and zero points, which are whole
 * steps, would add about as much error as Q4_K has itself. So each block's offset is taken off, and goes into an extra
 * column. The graph feeds that column the sum of the block's inputs, and the product comes out as before, for 3-4% more work.
 */
export function findOffsets(row: Float32Array, blockSize: number, offsets: Float32Array, steps: Float32Array): void {
  for (let start = 0, block = 0; start < row.length; start += blockSize, block++) {
    const end = start + blockSize;
    let low = row[start]!;
    let high = low;
    for (let i = start; i < end; i++) {
      low = Math.min(low, row[i]!);
      high = Math.max(high, row[i]!);
    }
    const used = stepsUsed(row, start, end, low, high);
    const step = (high - low) / (used || STEPS);
    steps[block] = used && step;
    // Unused codes leave a choice, and a small offset is held more exactly.
    offsets[block] =
      low + step * (used ? Math.max(used - STEPS + ZERO, Math.min(ZERO, Math.round(-low / step))) : ZERO);
  }
}

/** Zero if the values are on no grid. A block seldom leaves its outer codes unused, so the first guess is mostly right. */
function stepsUsed(values: Float32Array, start: number, end: number, low: number, high: number): number {
  for (let used = STEPS; used > ZERO && low < high; used--) {
    const inverse = used / (high - low);
    let i = start;
    while (i < end && isWhole((values[i]! - low) * inverse)) i++;
    if (i === end) return used;
  }
  return 0;
}

function isWhole(positive: number): boolean {
  return Math.abs(positive - ((positive + 0.5) | 0)) <= 1e-3;
}
