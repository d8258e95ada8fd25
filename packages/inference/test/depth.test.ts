import { cpSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { decide } from "@cape-r/depth-router";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import ladder from "../../../examples/04-custom-router/router.mjs";
import { exportModel, type LocalModel, loadModel } from "../src/index.js";
import { TINY, writeCheckpoint } from "./random-checkpoint.js";
import { useScratch } from "./scratch.js";

const scratch = useScratch();
const SHARE = { L0: 0.5, L1: 0.75, L2: 1 };
// Random weights seldom agree with themselves, so only a bound this loose lets their gates open.
const LOOSE = { gates: true, risk: { token: 0.999, choice: 0.999 }, trials: { token: 30, choice: 8 } };

const section = fc
  .tuple(fc.constantFrom("contract ", "contract, ", "facts "), fc.constantFrom(1, 3, 9))
  .map(([word, times]) => word.repeat(times));
const prompt = fc.array(section, { minLength: 1, maxLength: 3 }).map((content) => [{ role: "user", content }]);
const level = fc.constantFrom("L0", "L1", "L2");
const call = fc.record({
  kind: fc.constantFrom("generate", "score", "choose"),
  request: fc.record({ prompt, prefix: fc.constantFrom("", "fact", "facts ".repeat(5)), depth: level }),
  /** What the gate answers, in turn. */
  answers: fc.array(fc.constantFrom(0, 1), { minLength: 1, maxLength: 3 }),
});
const EXTRA = {
  generate: { maxTokens: 4 },
  score: { continuation: "a fact", top: 2 },
  choose: { options: ["xa", "xb", "y"], count: 3 },
};

/** Makes an export what format 2 was: a hybrid's had no scans. */
async function inFormatTwo(options) {
  const file = join((await exportModel(options)).folder, "manifest.json");
  const manifest = JSON.parse(readFileSync(file, "utf8"), (key, value) => (key === "scan" ? undefined : value));
  writeFileSync(file, JSON.stringify({ ...manifest, formatVersion: 2 }));
}

describe.each([
  ["dense", TINY.qwen3],
  ["hybrid", { ...TINY.qwen3_5, num_hidden_layers: 8 }],
  ["64-layer, format 2 hybrid", TINY.qwen3_5],
])("a calibrated %s model", (kind, config) => {
  const layers = config.num_hidden_layers;
  const bridged = !kind.includes("format 2");
  const options = { model: writeCheckpoint(scratch(), config), precision: "fp32", threads: 1 };
  let answers = [1];
  let asked = 0;
  const gate = { name: "scripted", confidence: () => answers[asked++ % answers.length] };
  let plain: LocalModel;
  let model: LocalModel;
  beforeAll(async () => {
    if (!bridged) await inFormatTwo(options);
    [plain, model] = [await loadModel(options), await loadModel({ ...options, gate })];
    await model.calibrate(LOOSE);
  });
  afterAll(() => Promise.all([plain.dispose(), model.dispose()]));

  function make(on: LocalModel, each, more = {}) {
    [answers, asked] = [each.answers, 0];
    return on[each.kind]({ ...each.request, ...EXTRA[each.kind], exit: "gated", ...more });
  }
  /** A result without its costs, and with its numbers rounded past what the order of a sum can change. */
  const outcome = ({ tokens, positions, ranking }) => [
    tokens,
    positions?.map(({ logProbability }) => expect.closeTo(logProbability, 3)),
    ranking?.map(({ option, probability }) => [option, expect.closeTo(probability, 3)]),
  ];
  const exactly = ({ tokens, positions, ranking }) => [
    tokens,
    positions?.map(({ logProbability }) => logProbability),
    ranking?.map(({ option, probability }) => [option, probability]),
  ];

  it("opens the gates that can save work", () => {
    const open = model.calibration.gates.filter((each) => each.open).map((each) => `${each.level} ${each.kind}`);
    expect(open).toEqual(["L0 choice", "L1 choice", ...(kind === "dense" ? ["L0 token", "L1 token"] : [])]);
    expect([plain.calibrated, model.calibrated, model.calibration.bridges.state]).toEqual([false, true, bridged]);
  });

  it("never stops below the level asked for, whatever the gate says", async () => {
    const reached = new Set();
    const eager = ["L0", "L1"].map((depth) => ({ kind: "choose", request: { prefix: "x", depth }, answers: [1] }));
    for (const each of [...eager, ...fc.sample(call, { seed: 1, numRuns: 18 })]) {
      const usage = await make(model, each, { cache: false });
      const floor = layers * SHARE[each.request.depth];
      expect(usage.layers).toBeGreaterThanOrEqual(floor);
      expect(usage.layersRead).toBeGreaterThanOrEqual(floor * (usage.promptTokens - (usage.positions?.length ?? 0)));
      if (each.request.depth === "L2" || each.kind === "score") expect(asked).toBe(0);
      reached.add(usage.layers / layers);
    }
    expect([...reached].sort()).toEqual([0.5, 0.75, 1]);
  });

  it("gives at L2 what an uncalibrated model gives, whatever gated calls have left in the cache", async () => {
    for (const each of fc.sample(call, { seed: 2, numRuns: 14 })) {
      await make(model, each);
      const exact = await make(plain, each, { depth: "L2", cache: false });
      expect(exactly(await make(model, each, { depth: "L2" }))).toEqual(outcome(exact));
    }
  });

  it("never repeats a lower group in going deeper, within a call or from one to the next", async () => {
    const climb = fc.array(fc.tuple(level, fc.constantFrom(0, 1)), { minLength: 2, maxLength: 4 });
    for (const [i, steps] of fc.sample(climb, { seed: 3, numRuns: 8 }).entries()) {
      const prefix = `${i} is a prompt of its own. `.repeat(3);
      let deepest = 0;
      for (const [depth, answer] of steps) {
        const each = { kind: "choose", request: { prefix, depth }, answers: [answer] };
        const usage = await make(model, each, { options: ["x", "y"] });
        const exact = bridged ? layers * SHARE[depth] : usage.layers;
        // Besides the new groups: the last token, for its logits, and above a bridge the tokens at the two ends.
        const besides = usage.layers + (usage.layers - exact) * 15;
        const fresh = Math.max(0, exact - deepest) * (prefix.length - 1);
        expect(usage.layersRead - fresh).toBeGreaterThanOrEqual(0);
        expect(usage.layersRead - fresh).toBeLessThanOrEqual(besides);
        deepest = Math.max(deepest, exact);
      }
    }
  });

  it("gives the same for a gated call warm as cold", async () => {
    for (const [i, each] of fc.sample(call, { seed: 4, numRuns: 8 }).entries()) {
      const own = { prompt: `${i} has ${"nothing in common ".repeat(3)}` };
      const cold = await make(model, each, { ...own, cache: false });
      for (const _ of [1, 2]) expect(exactly(await make(model, each, own))).toEqual(outcome(cold));
    }
  });

  if (!bridged) {
    it("goes on from the kept hidden states to just what L2 says", async () => {
      for (const each of fc.sample(call, { seed: 5, numRuns: 8 })) {
        const shut = { ...each, kind: "choose", answers: [0] };
        expect(exactly(await make(model, shut))).toEqual(outcome(await make(plain, shut, { cache: false })));
      }
    });
    return;
  }

  describe("with a state bridge", () => {
    const gated = { depth: "L0", exit: "gated" };
    const text = "A long and steady section. ".repeat(8);
    beforeAll(() => {
      answers = [0];
    });

    it("writes and scores together over predicted rows what it does one by one", async () => {
      const request = { ...gated, prefix: text, cache: false };
      const sampling = { temperature: 1, maxTokens: 5 };
      const { replies, layersRead } = await model.generateMany({ ...request, ...sampling, forks: 2, seed: 0 });
      for (const [seed, reply] of replies.entries())
        expect(await model.generate({ ...request, ...sampling, seed })).toMatchObject({ ...reply, layersRead });
      const { continuations } = await model.scoreMany({ ...request, continuations: ["one", "other"] });
      expect(exactly(continuations[1])).toEqual(outcome(await model.score({ ...request, continuation: "other" })));
    });

    it("says how faithful each level's reading is", () => {
      const { tokens, L0, L1 } = model.calibration.agreement;
      expect([L0 > 0, L1 > L0, L1 < tokens]).toEqual([true, true, true]);
    });

    it("reads all but the ends of a prompt shallowly, and writes in full", async () => {
      const reply = await model.generate({ ...gated, prefix: text, maxTokens: 3, speculate: false, cache: false });
      expect(reply).toMatchObject({
        layersRead: ((text.length + 16) * layers) / 2,
        layersWritten: 2 * layers,
        exits: [],
      });
    });

    it("runs the layers that the example's router asks for", async () => {
      const read = [];
      for (const failures of [0, 1, 2]) {
        const { level } = decide(ladder, { failures, promptCharacters: 5000 });
        const reply = await model.generate({ ...gated, depth: level, prefix: text, maxTokens: 1, cache: false });
        read.push(Math.floor((4 * reply.layersRead) / text.length / layers));
      }
      expect(read).toEqual([2, 3, 4]);
    });

    it("predicts state that is nearer to the truth than another text's is", async () => {
      const [first, second] = ["def total(rows):\n    return sum(rows)\n", "const gap = (a, b) => a - b;\n// ok then"];
      const scores = async (middle: string, more = {}) => {
        const request = { prefix: `The file${middle.repeat(3)}ends so:`, continuation: "return rows", cache: false };
        return (await model.score({ ...request, ...more })).positions.map((each) => each.logProbability);
      };
      const truth = await scores(first);
      const error = (other: number[]) => Math.hypot(...other.map((value, i) => value - truth[i]));
      const bridged = error(await scores(first, gated));
      expect(bridged).toBeGreaterThan(0);
      expect(bridged).toBeLessThan(error(await scores(second)) / 2);
    });

    it("forks a scored reply anywhere, and changes the last section, without reading anything twice", async () => {
      const ask = (step: string) => ({ ...gated, prompt: [{ role: "user", content: [text, step] }], maxTokens: 1 });
      const { maxTokens, ...first } = ask("One step.");
      const old = "the old code, line by line";
      await model.score({ ...first, prefix: "```", continuation: old });
      for (const end of [20, 3, 11]) {
        const fork = await model.generate({ ...ask("One step."), prefix: `\`\`\`${old.slice(0, end)}!` });
        expect([fork.promptTokens - fork.cachedTokens, fork.layersRead]).toEqual([1, layers]);
      }
      const next = await model.generate(ask("Another step, and a longer one."));
      expect(next.cachedTokens).toBeGreaterThan(text.length);
      expect(next.layersRead).toBe((next.promptTokens - next.cachedTokens) * layers);
    });

    it("reads the last of several sections in full, up to 96 tokens", async () => {
      const inFull = async (...content: string[]) => {
        const request = { ...gated, prompt: [{ role: "user", content }], maxTokens: 1, cache: false };
        const { layersRead, promptTokens } = await model.generate(request);
        return (2 * layersRead) / layers - promptTokens;
      };
      expect((await inFull(text, "Which of them?")) - (await inFull(text, "Which?"))).toBe(" of them".length);
      expect([await inFull(text, text), await inFull(text)]).toEqual([8 + 96, 8 + 8]);
    });

    // A hybrid's token gate stays shut.
    if (kind === "dense")
      it("lets tokens out where the gate says so, but not under sampling or a grammar", async () => {
        const request = { ...gated, prefix: text, maxTokens: 4, speculate: false };
        [answers, asked] = [[1, 0], 0];
        expect(await model.generate(request)).toMatchObject({ exits: [0, 2], layersWritten: 2.5 * layers });
        for (const more of [{ temperature: 1, seed: 1 }, { grammar: { repeat: { char: /x/ } } }]) {
          expect((await model.generate({ ...request, ...more })).exits).toEqual([]);
        }
      });

    it("explains a gate that answers nonsense", async () => {
      answers = [Number.NaN];
      const request = { ...gated, prefix: text };
      const call = kind === "dense" ? model.generate(request) : model.choose({ ...request, options: ["x", "y"] });
      await expect(call).rejects.toMatchObject({ code: "invalid-gate" });
    });

    it("is kept for later loads, in which another gate is shut", async () => {
      const other = await loadModel(options);
      const reply = await other.choose({ ...gated, prefix: text, options: ["x", "y"] });
      expect([other.calibration, reply.layers]).toEqual([model.calibration, layers]);
      expect(reply.layersRead).toBeLessThan(text.length * layers * 0.6);
      await other.dispose();
    });

    const rewrite = (fields: object) => (folder: string) => {
      const file = join(folder, "calibration.json");
      writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, "utf8")), ...fields }));
    };
    it.each([
      ["other weights", rewrite({ digest: "sha256:00" })],
      ["another version", rewrite({ formatVersion: 2 })],
      [
        "a damaged bridge",
        (folder: string) => truncateSync(join(folder, kind === "dense" ? "bridges.f32" : "bridges.i8"), 4000),
      ],
    ])("runs at L2 with a calibration of %s", async (_, spoil) => {
      const folder = scratch();
      cpSync(model.info.folder, folder, { recursive: true });
      spoil(folder);
      const other = await loadModel({ model: folder, threads: 1 });
      const { layersRead } = await other.generate({ ...gated, prefix: text, maxTokens: 1 });
      expect([other.calibrated, layersRead]).toEqual([false, text.length * layers]);
      await other.dispose();
    });
  });
});
