import fc from "fast-check";
import { expect, it } from "vitest";
import { certify, confidenceOf, marginGate } from "./index.js";

const ranked = (count: number, ...wrong: number[]) =>
  Array.from({ length: count }, (_, i) => ({ confidence: -i, agrees: !wrong.includes(i) }));

it("needs 59 clean exits to certify a risk of 5%", () => {
  expect(certify(ranked(58), { risk: 0.05 }).threshold).toBeNull();
  expect(certify(ranked(59), { risk: 0.05 })).toMatchObject({ threshold: -58, exits: 59, disagreements: 0 });
  expect(certify(ranked(59), { risk: 0.05, doubt: 0.01 }).threshold).toBeNull();
});

it("affords a disagreement from 93 exits on, and stops at the first test that fails", () => {
  expect(certify(ranked(93, 70), { risk: 0.05 })).toMatchObject({ exits: 93, disagreements: 1 });
  expect(certify(ranked(1000, 70, 80), { risk: 0.05 })).toMatchObject({ exits: 59, trials: 1000 });
});

it("never splits trials of equal confidence", () => {
  const tied = ranked(100, 97, 98, 99).map((trial) => ({ ...trial, confidence: 1 }));
  expect(certify(tied, { risk: 0.05 }).threshold).toBeNull();
});

it("is wrong about the true risk no more often than its doubt", () => {
  // Doubt is uniform, and is the chance of disagreeing, so the true risk of all exits up to doubt d is d / 2.
  const draws = fc.sample(fc.noBias(fc.nat(1e6)), { seed: 1, numRuns: 200_000 }).map((draw) => draw / 1e6);
  const risks = Array.from({ length: 200 }, () => {
    const trials = Array.from({ length: 500 }, () => draws.pop()).map((d) => ({
      confidence: -d,
      agrees: draws.pop() > d,
    }));
    return -(certify(trials, { risk: 0.2 }).threshold ?? 0) / 2;
  });
  expect(risks.filter((risk) => risk > 0.2).length).toBeLessThanOrEqual(10);
  expect(risks.filter((risk) => risk > 0.1).length).toBeGreaterThan(100);
});

it("refuses a risk that is no share, and explains a broken gate", () => {
  const prediction = { kind: "token", level: "L0", probabilities: [0.75, 0.25] };
  expect(confidenceOf(marginGate, prediction)).toBe(0.5);
  expect(() => certify([], { risk: 5 })).toThrow(/risk is 5/);
  expect(() => confidenceOf({ name: "mine", confidence: () => "high" }, prediction)).toThrow(/"mine" returned "high"/);
  expect(() => confidenceOf({ name: "mine", confidence: () => JSON.parse("{") }, prediction)).toThrow(/"mine" threw/);
});

it("refuses trials that cannot be ranked or counted, and a gate that is async", () => {
  for (const bad of [{ confidence: Number.NaN, agrees: true }, { confidence: 1, agrees: "false" }, null])
    expect(() => certify([...ranked(99), bad], { risk: 0.05 })).toThrow(/trials\[99\]/);
  expect(() => certify(ranked(99))).toThrow(/risk is undefined/);
  const gate = { name: "later", confidence: async () => JSON.parse("{") };
  expect(() => confidenceOf(gate, { probabilities: [1] })).toThrow(/"later" returned a promise/);
});
