// The whole way to a gate of your own: record cases, fit a probe, certify it, and compare it with the default gate.
// The cases of real missions go the same way: record with `cape-r run --trace DIR`, and get them with `readCases(DIR)`.
import { type Case, certify, fitProbe, marginGate, probeGate, trialsOf } from "@cape-r/depth-router";
import { loadModel } from "@cape-r/inference";

const model = await loadModel({ threads: 1 }); // CAPE_MODEL, or else the default Qwen

// A closed choice, drawn at random: a certificate holds for cases that are drawn as its own were.
const WORDS = [
  "old new first last saved cached shared default max min is has",
  "cart price tax user order file page row item line task key",
  "total list rate name id count title size valid label index text",
].map((words) => words.split(" "));
let seed = 1;
function pick(words: string[]): string | undefined {
  seed = (seed * 48271) % 2147483647;
  return words[seed % words.length];
}
const options = [" int", " str", " bool", " list"];
const question = () => ({ prefix: `def update(${WORDS.map(pick).join("_")}:`, options });

/** Each case holds what L0, L1 and L2 answered, and the hidden state at the two exits. */
async function record(count: number): Promise<Case[]> {
  const cases: Case[] = [];
  while (cases.length < count) await model.choose({ ...question(), onCase: (each) => cases.push(each) });
  return cases;
}
const [toFit, toCertify, toCompare] = [await record(100), await record(80), await record(40)];
const probe = probeGate(fitProbe(toFit));

// Of the cases that a gate lets out, a fifth may differ from L2. The usual 0.05 takes several hundred cases to certify.
const risk = 0.2;
for (const level of ["L0", "L1"] as const) {
  for (const gate of [marginGate, probe]) {
    const { threshold } = certify(trialsOf(gate, toCertify, level), { risk });
    const exits = trialsOf(gate, toCompare, level).filter(({ confidence }) => confidence >= (threshold ?? Infinity));
    const wrong = exits.filter(({ agrees }) => !agrees).length;
    const verdict = `lets out ${exits.length} of ${toCompare.length} more cases; ${wrong} of those differ from L2`;
    console.log(`${level}, ${gate.name}: ${threshold === null ? "shut" : verdict}`);
  }
}

// The same certification, after which the model asks this gate.
await model.certify({ gate: probe, cases: toCertify, risk: { choice: risk } });
for (let i = 0; i < 4; i++) {
  const asked = question();
  const { ranking, layers } = await model.choose({ ...asked, depth: "L1", exit: "gated" });
  console.log(`${asked.prefix}${ranking[0]?.option}, after ${layers} of ${model.info.layers} layers`);
}
await model.dispose();
