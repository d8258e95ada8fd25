// A scan advances recurrent state without running a layer. Forks resume by it, and the state bridge feeds it.
import { GROUP_COUNT } from "@cape-r/depth-router";
import { PrefixCache } from "@cape-r/hspc-cache";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { slotsAbove } from "../src/bridges/bridge.js";
import { ensureExport } from "../src/export/export-model.js";
import { type LoadedModel, loadModel } from "../src/index.js";
import { Network } from "../src/runtime/network.js";
import { Reader } from "../src/runtime/reader.js";
import { Sequence } from "../src/runtime/sequence.js";
import { TINY, writeCheckpoint } from "./random-checkpoint.js";
import { writeGguf } from "./random-gguf.js";
import reference from "./reference/logits.json";
import { largestDifference, useScratch } from "./scratch.js";

const scratch = useScratch();
const LAYERS = 8;
const CONFIG = { ...TINY.qwen3_5, num_hidden_layers: LAYERS };
const options = { model: writeCheckpoint(scratch(), CONFIG), precision: "fp32", threads: 1 };

describe.each([
  ["safetensors", () => options.model],
  ["a GGUF file", () => writeGguf(scratch("m.gguf"), CONFIG)],
])("a hybrid from %s", (_, source) => {
  let network: Network;
  beforeAll(async () => {
    const { folder, manifest } = await ensureExport({ ...options, model: source() });
    network = await Network.load(folder, manifest, { threads: 1 }, () => {});
  });
  afterAll(() => network.release());

  async function readExactly(tokens: number[]) {
    const [sequence, scanInputs] = [new Sequence(network), []];
    sequence.reset(GROUP_COUNT);
    const logits = await network.head(await sequence.append(tokens, 1, scanInputs));
    return { groups: sequence.groups, scanInputs, logits };
  }

  it.each([
    ["one token", [5]],
    ["several runs and a part of one", reference.tokens],
    ["a token that repeats, whose keys are all alike", Array(97).fill(32)],
  ])("scans %s to the state that its layers reach", async (_, tokens) => {
    const { groups, scanInputs } = await readExactly(tokens);
    const pairs = [];
    for (const [i, { initial, recurrent }] of groups.entries()) {
      const scanned = await network.scan(i, initial, scanInputs[i], tokens.length);
      pairs.push(...scanned.map((array, slot) => largestDifference(array, recurrent[slot])));
    }
    expect(pairs).toHaveLength(12);
    expect(Math.max(...pairs)).toBeLessThan(1e-4);
  });

  it("gives L2's logits over a bridge that predicts without error", async () => {
    const { tokens } = reference;
    const { groups, scanInputs, logits } = await readExactly(tokens);
    const truth = groups.flatMap((group, i) => (i < 8 ? [] : [...group.copyState(0, tokens.length), ...scanInputs[i]]));
    const toState = async (hidden: Float32Array, start: number) =>
      slotsAbove(network.manifest, 8).map(({ width }, i) =>
        truth[i].subarray(start * width, (start + hidden.length / CONFIG.hidden_size) * width),
      );
    const reader = new Reader(network, new Sequence(network), await PrefixCache.open({ model: "", maxBytes: 0 }));
    reader.bridges = { digest: "", at: new Map([[8, { toState }]]) };
    const layout = { borders: [41, 43], replyStart: 90, promptLength: tokens.length };
    await reader.prefill({ ...layout, tokens: tokens.slice(0, -1), depth: 8, gated: true, cached: false });
    const bridged = await reader.step({ keep: tokens.length - 1, tokens: tokens.slice(-1) }, 1);
    expect(largestDifference(bridged, logits)).toBeLessThan(1e-3);
    expect(network.spent.layersRead).toBe(((tokens.length + 3 * 8) * LAYERS) / 2);
  });
});

describe("the branches of a reply", () => {
  const old = "the old code, line by line. ".repeat(6);
  const ENDS = [150, 3, 64, 65, 0, 129];
  const branch = (end: number) => ({ prefix: `\`\`\`${old.slice(0, end)}!`, maxTokens: 1 });
  const cache = { folder: scratch("disk") };
  let model: LoadedModel;
  beforeAll(async () => {
    model = await loadModel({ ...options, cache });
  });
  afterAll(() => model.dispose());

  const scores = async (on: LoadedModel, request: object) => {
    const { positions, ...usage } = await on.score({ ...request, continuation: "ab" });
    return { ...usage, values: positions.map(({ logProbability }) => logProbability) };
  };

  it("read nothing of a scored reply again, and give what a cold reading gives", async () => {
    const prompt = "Correct it.";
    await model.score({ prompt, prefix: "```", continuation: old });
    const { entries } = await model.stats();
    for (const end of ENDS) {
      expect(await model.generate({ prompt, ...branch(end) })).toMatchObject({ layersRead: LAYERS });
    }
    expect((await model.stats()).entries).toBe(entries);

    const later = await loadModel({ ...options, cache });
    for (const end of ENDS) {
      const request = { prompt, prefix: branch(end).prefix };
      const [warm, cold] = [await scores(later, request), await scores(model, { ...request, cache: false })];
      expect(warm.layersRead).toBe(LAYERS);
      expect(largestDifference(warm.values, cold.values)).toBeLessThan(1e-3);
    }
    await later.dispose();
  });

  it("run only the upper layers over a reply that was scored shallowly, and only once", async () => {
    const prompt = "Deeper now.";
    await model.score({ prompt, prefix: "```", continuation: old, depth: "L0" });
    const request = { prompt, prefix: branch(100).prefix };
    const [deep, cold] = [await scores(model, request), await scores(model, { ...request, cache: false })];
    expect(deep.layersRead).toBeLessThanOrEqual((cold.layersRead + LAYERS) / 2);
    expect(largestDifference(deep.values, cold.values)).toBeLessThan(1e-3);
    expect((await model.generate({ prompt, ...branch(70) })).layersRead).toBe(LAYERS);
  });

  it("share one reading when they are written together, and none after a score", async () => {
    const [prompt, forks] = ["All at once.", ENDS.map((end) => ({ ...branch(end), maxTokens: 4 }))];
    const alone = [];
    for (const fork of forks) alone.push(await model.generate({ prompt, ...fork, cache: false }));
    const cold = await model.generateMany({ prompt, forks, cache: false });
    await model.score({ prompt, prefix: "```", continuation: old });
    const warm = await model.generateMany({ prompt, forks });
    for (const { replies } of [cold, warm]) expect(alone).toMatchObject(replies);
    expect(cold.layersRead).toBe(alone[0].layersRead + (forks.length - 1) * LAYERS);
    expect(warm.layersRead).toBe(forks.length * LAYERS);
  });
});
