/** Arrays by group, then by the group's own order. */
export type Tensors = Float32Array[][];

export function bytesOf(...all: (Tensors | undefined)[]): number {
  return all.flat(2).reduce((sum, array) => sum + (array?.byteLength ?? 0), 0);
}

/** The arrays, end to end. */
export function joined(arrays: readonly Float32Array[]): Float32Array {
  const all = new Float32Array(arrays.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const array of arrays) {
    all.set(array, at);
    at += array.length;
  }
  return all;
}
