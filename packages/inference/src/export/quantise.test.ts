import fc from "fast-check";
import { expect, it } from "vitest";
import { quantise } from "./quantise.js";
import { offsetColumns, storedColumns } from "./storage.js";

const BLOCK_SIZE = 32;

/** The matrix as the graph applies it: each weight, plus its block's offset. */
function roundTrip(values, columns, bits, offsets = 0) {
  const scheme = { bits, blockSize: BLOCK_SIZE, offsets };
  const { codes, scales } = quantise(values, columns, scheme);
  const codeAt = (i) => (bits === 8 ? codes[i] : (codes[i >> 1] >> ((i & 1) * 4)) & 15);
  const at = (i) => (codeAt(i) - 2 ** (bits - 1)) * scales[Math.floor(i / BLOCK_SIZE)];
  return values.map((_, i) => {
    const [row, column] = [Math.floor(i / columns) * storedColumns(columns, scheme), i % columns];
    const offset = (set) =>
      set < offsets ? at(row + columns + set * offsetColumns(columns, scheme) + Math.floor(column / BLOCK_SIZE)) : 0;
    return at(row + column) + offset(0) + offset(1);
  });
}

const rms = (values) => Math.hypot(...values) / Math.sqrt(values.length);
const errorsOf = (values, ...rest) => roundTrip(values, ...rest).map((value, i) => value - values[i]);
const matrix = fc.array(fc.integer({ min: -1000, max: 1000 }), {
  minLength: 6 * BLOCK_SIZE,
  maxLength: 6 * BLOCK_SIZE,
});

it.each([4, 8])("keeps each block's error within half a step at %i bits", (bits) => {
  const property = fc.property(matrix, fc.constantFrom(0, 1500, -1500), (numbers, shift) => {
    const values = Float32Array.from(numbers, (number) => (number + shift) / 1000);
    const errors = errorsOf(values, 3 * BLOCK_SIZE, bits);
    for (let start = 0; start < values.length; start += BLOCK_SIZE) {
      const step = Math.max(...values.subarray(start, start + BLOCK_SIZE).map(Math.abs)) / (2 ** (bits - 1) - 1);
      expect(rms(errors.subarray(start, start + BLOCK_SIZE))).toBeLessThanOrEqual(step / 2);
    }
  });
  fc.assert(property, { seed: 1 });
});

it("spends no codes on the distance of a block from zero, once its offset has a column", () => {
  const property = fc.property(matrix, fc.constantFrom(5000, -5000), (numbers, shift) => {
    const values = Float32Array.from(numbers, (number) => (number + shift) / 1000);
    expect(rms(errorsOf(values, 3 * BLOCK_SIZE, 4, 1))).toBeLessThan(2 / 15 / 2);
  });
  fc.assert(property, { seed: 1 });
});

it("loses nothing of a Q4_0 block", () => {
  const codes = fc.array(fc.integer({ min: -8, max: 7 }), { minLength: BLOCK_SIZE - 1, maxLength: BLOCK_SIZE - 1 });
  const property = fc.property(codes, fc.constantFrom(0.25, -0.25), (codes, scale) => {
    const values = Float32Array.from([-8, ...codes], (code) => code * scale);
    expect(rms(errorsOf(values, BLOCK_SIZE, 4))).toBe(0);
  });
  fc.assert(property, { seed: 1 });
});

it.each([0, 1, 2])("keeps a block of zeros, with %i columns for its offset", (offsets) => {
  expect(rms(roundTrip(new Float32Array(BLOCK_SIZE), BLOCK_SIZE, 4, offsets))).toBe(0);
});

it.each([1, 2])("loses only the rounding of its offsets from a Q4_K row, with %i columns for each", (offsets) => {
  const step = 1 / 64;
  const block = fc
    .tuple(fc.array(fc.nat(15), { minLength: 29, maxLength: 29 }), fc.nat(1), fc.integer({ min: 600, max: 1000 }))
    .map(([codes, lowest, offset]) =>
      [lowest, lowest + 1, 15, ...codes].map((code) => (Math.max(code, lowest) - offset / 100) * step),
    );
  const property = fc.property(fc.array(block, { minLength: 8, maxLength: 8 }), (blocks) => {
    // The offsets lie within two steps of the middle code, and seven codes span those.
    expect(rms(errorsOf(Float32Array.from(blocks.flat()), 256, 4, offsets))).toBeLessThan((step * 2) / 14 ** offsets);
  });
  fc.assert(property, { seed: 1 });
});
