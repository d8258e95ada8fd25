import { expect, it, onTestFinished } from "vitest";
import { seeded } from "../../test/random-checkpoint.js";
import { largestDifference } from "../../test/scratch.js";
import { IntegerMaps, toIntegerMap } from "./integer-maps.js";

const [INPUTS, OUTPUTS] = [48, 5];

it.each([1, 2, 40])("maps %i rows as its weights and its bias do in floats", async (rows) => {
  const random = seeded("map");
  const weights = Float32Array.from({ length: INPUTS * OUTPUTS }, () => (random() - 0.5) / 2);
  const bias = [3, -2, 0, 1, 7];
  const x = Float32Array.from({ length: rows * INPUTS }, () => 2 * random() - 1);
  const exact = Array.from({ length: rows * OUTPUTS }, (_, at) => {
    const [start, column] = [Math.floor(at / OUTPUTS) * INPUTS, at % OUTPUTS];
    return x
      .subarray(start, start + INPUTS)
      .reduce((sum, each, i) => sum + each * weights[i * OUTPUTS + column], bias[column]);
  });

  const map = toIntegerMap({ values: Float32Array.of(...weights, ...bias), columns: OUTPUTS });
  const maps = await IntegerMaps.open([map, { ...map, last: 3 }], { threads: 1 });
  onTestFinished(() => maps.release());
  const [all, last] = await maps.apply({ values: x, columns: INPUTS });
  expect(largestDifference(all, exact)).toBeLessThan(0.05);
  expect(largestDifference(last, exact.slice(-3 * OUTPUTS))).toBeLessThan(0.05);
});
