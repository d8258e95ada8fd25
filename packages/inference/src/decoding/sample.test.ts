import fc from "fast-check";
import { expect, it } from "vitest";
import { createSampler, entropyOf, logSumExp, topTokens } from "./sample.js";

const logits = Float32Array.from([0.1, 0.6, 0.3], Math.log);

function shares(options: object) {
  const sample = createSampler({ seed: 1, ...options });
  const counts = [0, 0, 0];
  for (let i = 0; i < 4000; i++) counts[sample(logits)]++;
  return counts.map((count) => count / 4000);
}
const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 1.3));

it("takes the likeliest token by default", () => expect(shares({})).toEqual([0, 1, 0]));
it("samples in proportion at temperature 1", () => expect(shares({ temperature: 1 })).toEqual(near(0.1, 0.6, 0.3)));
it("sharpens as the temperature falls", () =>
  expect(shares({ temperature: 0.5 })).toEqual(near(1 / 46, 36 / 46, 9 / 46)));
it("leaves out the tail beyond topP", () =>
  expect(shares({ temperature: 1, topP: 0.8 })).toEqual([0, ...near(2 / 3, 1 / 3)]));

it("draws exactly the tokens of the nucleus, and never a forbidden one", () => {
  const weight = fc.constantFrom(0, 0.001, 1, 2, 3);
  const property = fc.property(fc.array(weight, { maxLength: 6 }), fc.constantFrom(0.31, 0.77, 0.93), (rest, topP) => {
    const weights = [...rest, 2];
    const sumOf = (tokens) => tokens.reduce((sum, token) => sum + weights[token], 0);
    const sorted = [...weights.keys()].sort((a, b) => weights[b] - weights[a]);
    const nucleus = sorted.filter((_, rank) => sumOf(sorted.slice(0, rank)) < topP * sumOf(sorted));
    const drawn = (topP) => {
      const sample = createSampler({ temperature: 1, topP, seed: 1 });
      return new Set(Array.from({ length: 200 }, () => sample(Float32Array.from(weights, Math.log))));
    };
    expect(drawn(topP)).toEqual(new Set(nucleus));
    expect([...drawn(1)].map((token) => weights[token])).not.toContain(0);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

it("lists the top tokens as a stable sort would", () => {
  const property = fc.property(fc.array(fc.nat(9)), fc.nat(6), (values, count) => {
    const sorted = [...values.keys()].sort((a, b) => values[b] - values[a]);
    expect(topTokens(Float32Array.from(values), count)).toEqual(sorted.slice(0, count));
  });
  fc.assert(property, { seed: 1 });
});

it.each([1, 0.9])("refuses to draw from scores that are no numbers, at a topP of %d", (topP) => {
  const sample = createSampler({ temperature: 1, topP });
  expect(() => sample(new Float32Array(2).fill(Number.NaN))).toThrow(/no token a finite score/);
});

it("gives the total and the entropy that exact arithmetic gives", () => {
  const logit = fc.integer({ min: -5900, max: 5900 }).map((thousandths) => thousandths / 1000);
  const property = fc.property(fc.array(logit, { minLength: 1 }), (values) => {
    const logits = Float32Array.from([...values, Number.NEGATIVE_INFINITY]);
    const total = Math.log(values.reduce((sum, value) => sum + Math.exp(value), 0));
    const entropy = values.reduce((sum, value) => sum + Math.exp(value - total) * (total - value), 0);
    expect(logSumExp(logits)).toBeCloseTo(total, 5);
    expect(entropyOf(logits)).toBeCloseTo(entropy, 5);
  });
  fc.assert(property, { seed: 1 });
});
