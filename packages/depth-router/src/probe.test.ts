import fc from "fast-check";
import { expect, it } from "vitest";
import { certify, confidenceOf, fitProbe, marginGate, probeGate, trialsOf } from "./index.js";

/** At L0 the sign of one small dimension says whether full depth agrees, beside a huge one that says nothing. At L1 nothing does. */
function casesFrom(seed: number) {
  const numbers = fc.noBias(fc.array(fc.integer({ min: -1000, max: 1000 }), { minLength: 18, maxLength: 18 }));
  return fc.sample(numbers, { seed, numRuns: 400 }).map(([lead, luck, loud, ...rest]) => {
    const hidden = Float32Array.of(50_000 + 10 * loud, ...rest);
    const probabilities = [0.75 + lead / 4000, 0.25 - lead / 4000];
    const said = (agrees: boolean) => ({ token: Number(agrees), text: "", probabilities, hidden });
    return { kind: "choice", source: "a model", L0: said(rest[0] > 0), L1: said(luck > 0), L2: said(true) };
  });
}
const [fitted, heldOut] = [casesFrom(1), casesFrom(2)];
const probe = fitProbe(fitted);
const exitsOf = (gate, level) => certify(trialsOf(gate, heldOut, level), { risk: 0.05 }).exits;

it("finds in the hidden state what the probabilities do not show, and nothing where there is nothing", () => {
  expect(exitsOf(probeGate(probe), "L0")).toBeGreaterThan(170);
  expect([exitsOf(marginGate, "L0"), exitsOf(probeGate(probe), "L1")]).toEqual([0, 0]);
});

it("is the same gate after a trip through JSON, and another after another fit", () => {
  const [gate, copy] = [probeGate(probe), probeGate(JSON.parse(JSON.stringify(probe)))];
  expect([copy.name, trialsOf(copy, heldOut, "L0")]).toEqual([gate.name, trialsOf(gate, heldOut, "L0")]);
  expect(probeGate(fitProbe(fitted.slice(1))).name).not.toBe(gate.name);
});

it("fits a single case, and is indifferent about a kind that it never saw", () => {
  const gate = probeGate(fitProbe(fitted.slice(0, 1)));
  expect(trialsOf(gate, heldOut, "L0")).toHaveLength(400);
  expect(trialsOf(gate, [{ ...heldOut[0], kind: "token" }], "L0")[0].confidence).toBe(0);
});

it("refuses no cases, cases of two models, and another model's hidden state", () => {
  expect(() => fitProbe([])).toThrow(/no cases/);
  expect(() => fitProbe([fitted[0], { ...fitted[1], source: "another" }])).toThrow(/2 models/);
  const prediction = { kind: "choice", level: "L0", probabilities: [1], hidden: new Float32Array(3) };
  expect(() => confidenceOf(probeGate(probe), prediction)).toThrow(/states of 16, not 3/);
});
