import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { argmax, logSumExp } from "../src/decoding/sample.js";
import { type LoadedModel, loadModel } from "../src/index.js";
import { Graph } from "../src/onnx/graph.js";
import { serialise } from "../src/onnx/serialise.js";
import { TINY, tensorValues, writeCheckpoint } from "./random-checkpoint.js";
import { largestDifference, useScratch } from "./scratch.js";

const scratch = useScratch();
const WIDTH = TINY.llama.hidden_size;
const LAYERS = 16;
const options = {
  model: writeCheckpoint(scratch(), { ...TINY.llama, num_hidden_layers: LAYERS }),
  precision: "fp32",
  threads: 1,
};
const prefix = "A long and steady section. ".repeat(2);
const gated = { prefix, depth: "L0", exit: "gated" };
const MENU = [{ oneOf: ["READ ", "EDIT "] }, { oneOf: ["cart", "tax"] }];
// Random weights seldom agree with themselves, so only a bound this loose lets their gates open.
const risk = { choice: 0.999 };

async function load(more) {
  const model = await loadModel({ ...options, ...more });
  onTestFinished(() => model.dispose());
  return model;
}

function onnxFile(build: (graph: Graph) => string) {
  const [graph, file] = [new Graph("own"), scratch("own.onnx")];
  graph.output("y", build(graph), ["rows", "columns"]);
  writeFileSync(file, serialise(graph));
  return file;
}

const scoresOf = async (model, request) =>
  (await model.score({ prefix, continuation: "one more", ...request })).positions.map((each) => each.logProbability);

async function choicesOf(model, count = 12) {
  const cases = [];
  for (let i = 0; i < count; i++)
    await model.choose({ prefix: `${i * 37} or`, options: ["x", "y"], onCase: (each) => cases.push(each) });
  return cases;
}

let plain: LoadedModel;
/** Its bridge is a poor one, but lets a call go on above L0 with no calibration. */
let model: LoadedModel;
beforeAll(async () => {
  const bridge = (hidden) => Array.from({ length: 8 * WIDTH }, (_, i) => hidden[i % WIDTH]);
  [plain, model] = [await loadModel(options), await loadModel({ ...options, exits: { 8: { bridge } } })];
});
afterAll(() => Promise.all([plain.dispose(), model.dispose()]));

describe("a hard exit", () => {
  it("stops any call at any group, and leaves the cache fit for deeper ones", async () => {
    for (const groups of [1, 5, 10, 15]) {
      const request = { prefix, depth: { groups } };
      const calls = [
        plain.generate({ ...request, maxTokens: 2 }),
        plain.generateMany({ ...request, maxTokens: 2, forks: 2 }),
        plain.score({ ...request, continuation: "x" }),
        plain.choose({ ...request, options: ["x", "y"] }),
      ];
      expect((await Promise.all(calls)).map(({ layers }) => layers)).toEqual(calls.map(() => groups));
    }
    expect(await scoresOf(plain, { depth: { groups: 12 } })).toEqual(await scoresOf(plain, { depth: "L1" }));
    expect(largestDifference(await scoresOf(plain), await scoresOf(plain, { cache: false }))).toBeLessThan(1e-3);
  });

  it.each([
    [{ depth: { groups: 17 } }, /depth.*16/],
    [{ depth: { groups: "3" } }, /depth\.groups.*expected number/],
    [{ depth: "L3" }, /L0, L1 or L2/],
    [{ depth: { groups: 10 }, exit: "gated" }, /Only groups 8 and 12 have a gate/],
  ])("is not %j", (request, message) => expect(plain.generate({ prefix, ...request })).rejects.toThrow(message));
});

describe("a head of your own", () => {
  it("is what a hard exit writes with, as a function or as an ONNX file", async () => {
    const top = (await plain.inspect({ prefix, groups: [16] })).hidden[16].at(-1);
    const file = onnxFile((graph) => graph.op("Neg", [graph.input("x", ["tokens", WIDTH])]));
    const exits = { 3: { head: async () => top }, 10: { head: file }, 11: { head: (hidden) => hidden.map((x) => -x) } };
    const own = await load({ exits });
    const [first] = await scoresOf(plain);
    expect((await scoresOf(own, { depth: { groups: 3 } }))[0]).toBeCloseTo(first, 3);
    const forked = await own.scoreMany({ prefix, depth: { groups: 3 }, continuations: ["o", "p"] });
    expect(forked.continuations[0].positions[0].logProbability).toBeCloseTo(first, 3);

    // The output head is linear after its norm, so a negated state turns the order of any two tokens round.
    for (const groups of [10, 11]) {
      const choice = { prefix, depth: { groups }, options: ["x", "y"] };
      const [[mine], [stock]] = [(await own.choose(choice)).ranking, (await plain.choose(choice)).ranking];
      expect([mine.option === stock.option, mine.probability]).toEqual([false, expect.closeTo(stock.probability, 3)]);
    }
    await expect(own.certify({ cases: await choicesOf(plain, 1) })).resolves.toHaveLength(2);
  });

  it("is not waited for once the call is aborted, or the model disposed of", async () => {
    let stop: (() => void) | undefined;
    const own = await load({ exits: { 3: { head: (hidden) => (stop ? new Promise(stop) : hidden) } } });
    const [request, abort] = [{ prefix: "a", depth: { groups: 3 }, maxTokens: 1 }, new AbortController()];
    const { tokens } = await own.generate(request);
    stop = () => setImmediate(() => abort.abort("enough"));
    await expect(own.generate({ ...request, signal: abort.signal })).rejects.toBe("enough");
    stop = undefined;
    expect(await own.generate(request)).toMatchObject({ tokens });
    stop = () => own.dispose();
    await expect(own.generate(request)).rejects.toMatchObject({ code: "disposed" });
  });

  it("answers at a gate, whose cases and certificates are then its own", async () => {
    const own = await load({ exits: { 8: { head: (hidden) => hidden.map((x) => -x) } } });
    const [[mine], [stock]] = [await choicesOf(own, 1), await choicesOf(plain, 1)];
    expect([mine.L0.token === stock.L0.token, mine.L1]).toEqual([false, stock.L1]);
    await expect(own.certify({ cases: [stock] })).rejects.toThrow(/Record them again/);
    const names = (await own.certify({ cases: [mine] })).map(({ gate }) => gate);
    expect(names).toEqual([expect.stringMatching(/^margin on head-/), "margin"]);
  });
});

it("reads as L2 does with a bridge that gives each head's true keys and then its values, before any rotation", async () => {
  const config = { ...TINY.llama, num_hidden_layers: 2 };
  const tensor = (name: string, ...shape: number[]) => tensorValues(config, `model.layers.1.${name}.weight`, shape);
  const norm = tensor("input_layernorm", WIDTH);
  const [keys, values] = ["k", "v"].map((name) => tensor(`self_attn.${name}_proj`, 32, WIDTH));
  const bridge = (hidden: Float32Array) => {
    const scale = (hidden.reduce((sum, x) => sum + x * x, 0) / WIDTH + config.rms_norm_eps) ** -0.5;
    const output = (matrix, row) =>
      hidden.reduce((sum, x, i) => sum + x * scale * norm[i] * matrix[row * WIDTH + i], 0);
    const ofHead = (matrix, head) => Array.from({ length: 16 }, (_, row) => output(matrix, 16 * head + row));
    return [0, 1].flatMap((head) => [...ofHead(keys, head), ...ofHead(values, head)]);
  };
  const own = await load({ model: writeCheckpoint(scratch(), config), exits: { 8: { bridge } } });
  const { layersRead } = await own.generate({ ...gated, maxTokens: 1, cache: false });
  expect([own.calibrated, layersRead]).toEqual([true, prefix.length + 16]);
  expect(largestDifference(await scoresOf(own, gated), await scoresOf(own))).toBeLessThan(1e-3);
});

describe("cases", () => {
  it("hold what each depth says and the state at each exit, and are the same from a shallow call", async () => {
    const record = async (request) => {
      const cases = [];
      const reply = await model.generate({ prefix, maxTokens: 1, ...request, onCase: (each) => cases.push(each) });
      expect(reply.tokens).toEqual((await model.generate({ prefix, maxTokens: 1, ...request })).tokens);
      return cases;
    };
    const { hidden } = await model.inspect({ prefix, groups: [8, 12] });
    for (const [each, ...others] of [await record({}), await record(gated)]) {
      expect([each.kind, each.position, others]).toEqual(["token", prefix.length, []]);
      for (const depth of ["L0", "L1", "L2"])
        expect([each[depth].token]).toEqual((await model.generate({ prefix, depth, maxTokens: 1 })).tokens);
      expect(largestDifference(each.L0.hidden, hidden[8].at(-1))).toBeLessThan(1e-3);
      expect(largestDifference(each.L1.hidden, hidden[12].at(-1))).toBeLessThan(1e-3);
    }
    expect(await record({ temperature: 1, seed: 1 })).toEqual([]);
  });

  it("go to a callback that may call the model, and whose failure is the call's", async () => {
    const onCase = async () => Promise.reject((await model.inspect({ prefix: "ab" })).tokens);
    await expect(model.choose({ prefix, options: ["x", "y"], onCase })).rejects.toEqual(model.encode("ab"));
  });

  it("come from a grammar only where it spells out what may follow", async () => {
    const cases = [];
    const grammar = [{ oneOf: ["x", "y", "z"] }, { repeat: { char: /[a-z]/ }, min: 3, max: 3 }];
    const { text } = await model.generate({ prefix, grammar, onCase: (each) => cases.push(each) });
    expect(cases).toMatchObject([{ kind: "choice", L2: { text: text[0] } }]);
    const { ranking } = await model.choose({ prefix, options: ["x", "y", "z"], count: 3 });
    expect(cases[0].L2.probabilities).toEqual(ranking.map(({ probability }) => expect.closeTo(probability, 3)));
  });
});

describe("a gate that is certified on cases", () => {
  let sure = 1;
  const seen = [];
  const gate = { name: "scripted", confidence: (prediction) => seen.push(prediction) && sure };

  it("is asked a grammar's closed choices, and changes nothing where it is unsure", async () => {
    const request = { ...gated, grammar: MENU, cache: false };
    const shut = await model.generate(request);
    sure = 1;
    await model.certify({ gate, cases: await choicesOf(model), risk });
    seen.length = 0;
    const open = await model.generate(request);
    expect([shut.layers, open.layers, open.exits.length]).toEqual([LAYERS, LAYERS / 2, seen.length]);
    expect(open.text).toBe((await model.generate({ ...request, exit: "hard" })).text);
    const state = (await model.inspect({ prefix, groups: [8] })).hidden[8].at(-1);
    expect([seen[0].kind, largestDifference(seen[0].hidden, state) < 1e-3]).toEqual(["choice", true]);
    sure = 0;
    expect(await model.generate(request)).toMatchObject({ text: shut.text, exits: [], layers: LAYERS });
  });

  it("needs no bridge for a choice, which goes on to just what L2 says", async () => {
    sure = 1;
    await plain.certify({ gate, cases: await choicesOf(plain), risk });
    const choice = { ...gated, prefix: `${prefix.slice(0, 40)}, or`, options: ["xa", "xb", "y"], count: 3 };
    expect((await plain.choose(choice)).layers).toBe(LAYERS / 2);
    expect((await plain.generate({ ...gated, grammar: MENU })).exits).toEqual([]);
    sure = 0;
    const { ranking } = await plain.choose({ ...choice, depth: "L2", cache: false });
    const close = ranking.map(({ option, probability }) => ({ option, probability: expect.closeTo(probability, 3) }));
    for (const depth of ["L0", "L2"]) expect((await plain.choose({ ...choice, depth })).ranking).toEqual(close);
  });

  it("may be an ONNX file, which does what the same function does", async () => {
    const file = onnxFile((graph) => {
      const largest = (name, width) => graph.op("ReduceMax", [graph.input(name, [1, width])]);
      return graph.op("Sum", [largest("hidden", WIDTH), largest("probabilities", 8), largest("groups", 1)]);
    });
    const confidence = ({ hidden, probabilities, level }) =>
      Math.max(...hidden) + probabilities[0] + (level === "L0" ? 8 : 12);
    const cases = await choicesOf(plain);
    const expected = await plain.certify({ gate: { name: "same", confidence }, cases, risk });
    expect(await plain.certify({ gate: file, cases, risk })).toEqual(
      expected.map(({ threshold, ...rest }) => ({
        ...rest,
        gate: expect.stringMatching(/^own-/),
        threshold: expect.closeTo(threshold, 3),
      })),
    );
    expect(plain.certificates.map(({ gate }) => gate)).toEqual(Array(2).fill(expect.stringMatching(/^own-/)));
    const layers = [];
    for (let i = 0; i < 3; i++)
      layers.push((await plain.choose({ ...gated, prefix: `${i * 37} or`, options: ["x", "y"] })).layers);
    expect(layers).toContain(LAYERS / 2);
  });
});

it("keeps what another load of the model has certified, and does not undo its new calibration", async () => {
  const small = { model: writeCheckpoint(scratch(), { ...TINY.llama, num_hidden_layers: 2 }) };
  const first = await load(small);
  await first.calibrate();
  const [second, cases] = [await load(small), await choicesOf(first, 1)];
  await first.certify({ cases });
  await second.certify({ cases, gate: { name: "other", confidence: () => 1 } });
  await first.calibrate();
  const file = join(first.info.folder, "calibration.json");
  const saved = JSON.parse(readFileSync(file, "utf8"));
  expect(saved.gates.map(({ gate }) => gate)).toEqual(["margin", "margin", "other", "other"]);
  writeFileSync(file, JSON.stringify({ ...saved, bridges: { ...saved.bridges, digest: "another" } }));
  await expect(first.certify({ cases })).rejects.toThrow(/calibrated anew/);
});

it("does not pass the fitted bridges' agreement off as that of a bridge of your own", async () => {
  const small = { model: writeCheckpoint(scratch(), { ...TINY.llama, num_hidden_layers: 2 }) };
  const { agreement, ...rest } = await (await load(small)).calibrate();
  const own = await load({ ...small, exits: { 8: { bridge: (hidden) => hidden } } });
  expect([agreement.tokens > 0, own.calibration]).toStrictEqual([true, rest]);
});

it("lets any number of calls wait for their turn without a warning", async () => {
  const warned = vi.spyOn(process, "emitWarning");
  onTestFinished(() => warned.mockRestore());
  await Promise.all(Array.from({ length: 20 }, () => plain.stats()));
  expect(warned).not.toHaveBeenCalled();
});

it("gives the entropy of each token that it chose", async () => {
  const [logits] = (await plain.inspect({ prefix, logits: 1 })).logits;
  const total = logSumExp(logits);
  const entropy = logits.reduce((sum, logit) => sum - Math.exp(logit - total) * (logit - total), 0);
  const request = { prefix, maxTokens: 1, entropies: true };
  const expected = { tokens: [argmax(logits)], entropies: [expect.closeTo(entropy, 3)] };
  expect(await plain.generate(request)).toMatchObject(expected);
  expect((await plain.generateMany({ ...request, forks: 1 })).replies).toMatchObject([expected]);
});

describe("a part that does not fit is refused on loading", () => {
  const model = writeCheckpoint(scratch(), { ...TINY.llama, num_hidden_layers: 2 });
  const copy = (width: number) => onnxFile((graph) => graph.input("x", ["tokens", width]));
  const twoInputs = onnxFile((graph) => graph.op("Add", [graph.input("a", [1, 1]), graph.input("b", [1, 1])]));
  it.each([
    [{ exits: { 10: { bridge: () => [] } } }, /exits\S*10.*Only groups 8 and 12 have a bridge/],
    [{ exits: { L0: {} } }, /by the group that it follows, from 1 to 15/],
    [{ gate: { "choice L0": [1] } }, /as probeGate gives/],
    [{ exits: { 8: { head: () => [1, 2] } } }, /head at group 8 gave 2 numbers for a token. Make it give 64/],
    [{ exits: { 8: { head: (hidden) => hidden.fill(Number.NaN) } } }, /not finite/],
    [{ exits: { 8: { bridge: () => JSON.parse("{") } } }, /bridge at group 8 failed/],
    [{ exits: { 8: { head: copy(3) } } }, /does not run on the float32 hidden \[4, 64\]/],
    [{ gate: "nowhere.onnx" }, /nowhere.onnx does not load as ONNX/],
  ])("%#", async (more, message) => {
    const refusal = { code: "invalid-option", message: expect.stringMatching(message) };
    await expect(loadModel({ ...options, model, ...more })).rejects.toMatchObject(refusal);
  });

  it("or on certifying", async () => {
    const cases = await choicesOf(plain, 1);
    await expect(plain.certify({ cases, gate: copy(WIDTH) })).rejects.toThrow(/gave 64 numbers/);
    await expect(plain.certify({ cases, gate: twoInputs })).rejects.toThrow(/takes the inputs a, b/);
  });
});
