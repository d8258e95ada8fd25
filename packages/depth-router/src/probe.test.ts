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

it("knows the cases that it was fitted to, unless it was saved without them", () => {
  const known = (saved, cases) => cases.filter(probeGate(JSON.parse(JSON.stringify(saved))).wasFittedTo).length;
  const bare = { ...probe, fitted: undefined };
  expect([known(probe, fitted), known(probe, heldOut), known(bare, fitted)]).toEqual([400, 0, 0]);
  expect(probeGate(bare).name).toBe(probeGate(probe).name);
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

const spoilt = (L0: object) => [fitted[0], { ...fitted[1], L0: { ...fitted[1].L0, ...L0 } }];
it.each([
  ["a promise", Promise.resolve(fitted), /cases are a promise/],
  ["a state that is not finite", spoilt({ hidden: new Float32Array(16).fill(Number.NaN) }), /cases\[1\].*finite/],
  ["a case with no state", spoilt({ hidden: undefined }), /cases\[1\].*hidden/],
  ["cases that went through JSON", JSON.parse(JSON.stringify(spoilt({}))), /cases\[0\].*JSON/],
])("neither fits nor tries a gate on %s", (_, cases, message) => {
  expect(() => fitProbe(cases)).toThrow(message);
  expect(() => trialsOf(marginGate, cases, "L0")).toThrow(message);
});

it("refuses states of two widths, a level that is no exit, and a probe and a gate for each other", () => {
  expect(() => fitProbe(spoilt({ hidden: new Float32Array(3) }))).toThrow(/2 models/);
  expect(() => trialsOf(marginGate, heldOut, "L2")).toThrow(/Give L0 or L1/);
  expect(() => trialsOf(probe, heldOut, "L0")).toThrow(/call probeGate/);
  for (const bad of [undefined, marginGate, { weights: [1] }, { "choice L0": [null] }])
    expect(() => probeGate(bad)).toThrow(/not a probe/);
});
