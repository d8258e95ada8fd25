import fc from "fast-check";
import { expect, it } from "vitest";
import { factorsOf, hadamard, turned } from "./turn.js";

/** The turn as the graph does it, by its two matrices. */
function turn(row: number[]) {
  const { inner, outer } = factorsOf(row.length);
  const along = (values: number[], size: number, stride: number) => {
    const matrix = hadamard(size);
    return values.map((_, at) => {
      const place = Math.floor(at / stride) % size;
      let sum = 0;
      for (let i = 0; i < size; i++) sum += matrix[place * size + i] * values[at + (i - place) * stride];
      return sum;
    });
  };
  return along(along(row, inner, 1), outer, row.length / outer);
}

const rows = fc.constantFrom(32, 96, 256, 1280).chain((columns) => {
  const row = fc.array(fc.integer({ min: -1000, max: 1000 }), { minLength: columns, maxLength: columns });
  return fc.array(row, { minLength: 1, maxLength: 3 });
});

it("gives codes of seven bits that, turned back, are each row to within their rounding", () => {
  fc.assert(
    fc.property(rows, (matrix) => {
      const columns = matrix[0].length;
      const { codes, scales } = turned(Float32Array.from(matrix.flat()), columns);
      expect(Math.max(...codes.map(Math.abs))).toBeLessThan(64);
      for (const [index, row] of matrix.entries()) {
        const back = turn(row.map((_, i) => codes[i * matrix.length + index] * scales[index]));
        const error = Math.hypot(...back.map((value, i) => value - row[i]));
        expect(error).toBeLessThanOrEqual((scales[index] / 2) * Math.sqrt(columns));
      }
    }),
    { seed: 1, numRuns: 30 },
  );
});

it("leaves a row of zeros at zero", () => {
  expect(turned(new Float32Array(32), 32)).toEqual({ codes: new Int8Array(32), scales: Float32Array.of(0) });
});
