import fc from "fast-check";
import { expect, it } from "vitest";
import { rateOf, ratioOf } from "./intervals.js";
import { standingsOf } from "./standings.js";

it("gives Wilson's interval, which leaves doubt even when every mission completes", () => {
  const near = (estimate, low, high) => ({ estimate, low: expect.closeTo(low, 3), high: expect.closeTo(high, 3) });
  expect(rateOf([...Array(8).fill(1), 0, 0])).toEqual(near(0.8, 0.49, 0.943));
  expect(rateOf(Array(10).fill(1))).toEqual(near(1, 0.722, 1));
});

it.each([3, 12])("holds the true ratio about 19 times in 20, over %i missions of very unequal cost", (count) => {
  const uniform = fc.noBias(fc.integer({ min: 0, max: 1000 })).map((value) => value / 1000);
  const missions = fc.array(fc.tuple(uniform, uniform), { minLength: count, maxLength: count });
  const held = fc.sample(missions, { seed: 1, numRuns: 600 }).filter((draws) => {
    const baseline = draws.map(([size]) => 20 ** size);
    const { low, high } = ratioOf(
      draws.map(([, luck], i) => baseline[i] * (0.4 + 0.6 * luck)),
      baseline,
    );
    return low < 0.7 && 0.7 < high;
  });
  expect(Math.abs(held.length / 600 - 0.95)).toBeLessThan(0.04);
});

it("gives no ratio from one mission, or to a baseline that cost nothing", () => {
  expect([ratioOf([1], [2]), ratioOf([1, 2], [0, 0])]).toEqual([undefined, undefined]);
});

it("is no surer of one mission's ratio for repeating its seeds", () => {
  const ratioAfter = (repeats: number) => {
    const runs = (...times: number[]) =>
      Array(repeats)
        .fill(times.map((modelMs, seed) => ({ seed, usage: { modelMs } })))
        .flat();
    return standingsOf(new Map(Object.entries({ L2: runs(10, 10, 10), mine: runs(5, 7, 9) })), 1)[1].timeRatio;
  };
  expect(ratioAfter(10)).toEqual(ratioAfter(1));
  expect(ratioAfter(1).high).toBeGreaterThan(1);
});
