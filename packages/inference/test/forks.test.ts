import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { type LoadedModel, loadModel } from "../src/index.js";
import { TINY, writeCheckpoint } from "./random-checkpoint.js";
import { largestDifference, useScratch } from "./scratch.js";

const scratch = useScratch();

const prefix = fc.constantFrom("", "fact", "facts facts", "facts fa", "fast", "cats ".repeat(12));
const fork = fc.record(
  {
    prefix,
    temperature: fc.constantFrom(0, 0.7),
    maxTokens: fc.integer({ min: 1, max: 14 }),
    stop: fc.constantFrom(["t"], ["ac", "s "]),
    // Held to the prompt's own words, a random model copies enough for drafts to be made, accepted and refused.
    grammar: fc.constantFrom({ repeat: { char: /[facts ]/ }, min: 12 }, ["all forced"], ["x", { char: /\d/ }, " of"]),
  },
  { requiredKeys: [] },
);
const request = fc.record({
  prompt: fc.constantFrom("facts ".repeat(9), "Go."),
  prefix,
  depth: fc.constantFrom("L0", "L2"),
  seed: fc.nat(),
  maxTokens: fc.constant(12),
  forks: fc.array(fork, { minLength: 1, maxLength: 5 }),
});

async function oneByOne(model, { forks, seed = 0, ...shared }) {
  const replies = [];
  for (const [i, each] of forks.entries()) {
    const alone = { ...shared, seed: seed + i, ...each, cache: false, speculate: false };
    const { text, tokens, finish, stop } = await model.generate(alone);
    replies.push({ text, tokens, finish, ...(stop && { stop }) });
  }
  return replies;
}

function versionOne() {
  const folder = scratch();
  mkdirSync(folder);
  execFileSync("tar", ["-xzf", join(import.meta.dirname, "../../../test/formats/export-1.tar.gz"), "-C", folder]);
  return { model: folder };
}

const seededModel = (config) => () => ({
  model: writeCheckpoint(scratch(), { ...config, num_hidden_layers: 8 }),
  precision: "fp32",
});

describe.each([
  ["a dense model", seededModel(TINY.qwen3)],
  ["a hybrid", seededModel(TINY.qwen3_5)],
  ["an export of version 1", versionOne],
])("%s", (kind, source) => {
  let model: LoadedModel;
  beforeAll(async () => {
    model = await loadModel({ ...source(), threads: 1 });
  });
  afterAll(() => model.dispose());

  it("writes together what it writes one by one, and leaves the cache sound", async () => {
    for (const each of fc.sample(request, { seed: 1, numRuns: 20 })) {
      const alone = await oneByOne(model, each);
      expect((await model.generateMany(each)).replies).toEqual(alone);
      const { forks, ...shared } = each;
      expect(await model.generate({ ...shared, ...forks[0] })).toMatchObject(alone[0]);
    }
  });

  it("draws more samples than fit in one wave, each with a seed of its own", async () => {
    const samples = { prompt: "Go.", temperature: 1, seed: 5, maxTokens: 4 };
    const { replies, outputTokens } = await model.generateMany({ ...samples, forks: 19 });
    expect(replies).toEqual(await oneByOne(model, { ...samples, forks: Array(19).fill({}) }));
    expect(new Set(replies.map(({ tokens }) => String(tokens))).size).toBe(19);
    expect(outputTokens).toBe(replies.flatMap(({ tokens }) => tokens).length);
  });

  it("forks from a prompt of one token", async () => {
    const bare = { prefix: "a", maxTokens: 5, forks: [{}, { prefix: "b" }, { prefix: "ab" }] };
    expect((await model.generateMany(bare)).replies).toEqual(await oneByOne(model, bare));
  });

  it("takes from the request what a fork leaves undefined", async () => {
    const shared = { prompt: "Go.", temperature: 1, seed: 3, maxTokens: 2 };
    const { replies } = await model.generateMany({ ...shared, forks: [{ seed: undefined, maxTokens: undefined }] });
    expect(replies).toEqual(await oneByOne(model, { ...shared, forks: [{}] }));
  });

  it("scores together what it scores one by one", async () => {
    const continuations = ["facts", "", "fact sheet ".repeat(9), "fact sheet ".repeat(4), [7, 8], "facts"];
    const together = await model.scoreMany({ prompt: "Go.", continuations, top: 2 });
    for (const [i, continuation] of continuations.entries()) {
      const { positions } = await model.score({ prompt: "Go.", continuation, top: 2 });
      const near = (each) => ({ ...each, logProbability: expect.closeTo(each.logProbability, 3) });
      expect(together.continuations[i].positions).toEqual(
        positions.map((each) => ({ ...near(each), top: each.top.map(near) })),
      );
    }
  });

  it("stops every fork when one fails or the call is aborted, and goes on working", async () => {
    const long = { prompt: "Go.", grammar: { repeat: { char: /[a-z]/ }, min: 30 }, temperature: 1, seed: 1 };
    const wanted = await oneByOne(model, { ...long, maxTokens: 5, forks: [{}, {}] });
    let written = "";
    const forks = [{ onText: () => JSON.parse("{") }, { onText: (text) => (written += text) }];
    await expect(model.generateMany({ ...long, forks })).rejects.toThrow(SyntaxError);
    expect(written.length).toBeLessThan(3);
    const abort = new AbortController();
    const aborting = { ...long, signal: abort.signal, forks: [{ onText: () => abort.abort("enough") }, {}] };
    await expect(model.generateMany(aborting)).rejects.toBe("enough");
    expect((await model.generateMany({ ...long, maxTokens: 5, forks: 2 })).replies).toEqual(wanted);
  });

  if (kind === "an export of version 1") return;

  it("runs replies that agree so far as one, and reads what they share once", async () => {
    const greedy = { prompt: "Go.", maxTokens: 9, cache: false, speculate: false };
    const { layersRead, layersWritten, promptTokens } = await model.generate(greedy);
    expect(await model.generateMany({ ...greedy, forks: 6 })).toMatchObject({
      layersRead,
      layersWritten,
      promptTokens,
    });
    const parted = await model.generateMany({ ...greedy, maxTokens: 1, forks: [{ prefix: "qrs" }, { prefix: "xy" }] });
    expect(parted).toMatchObject({ promptTokens: promptTokens + 5, layersRead: layersRead + 5 * 8, layersWritten: 0 });
  });

  it.each([
    [{ forks: 0 }, /forks/],
    [{ forks: [] }, /forks/],
    [{ forks: 5000 }, /forks.*1024/],
    [{ forks: [{ depth: "L0" }] }, /forks.*depth/],
    [{ n: 3 }, /forks.*expected number or array/],
    [{ forks: [{}, { stop: "\n" }] }, /forks\[1\]\.stop.*expected array/],
    [{ forks: [{ prefix: [1.5] }] }, /forks\[0\]\.prefix\[0\].*expected int/],
  ])("explains the bad request %j", async (bad, message) => {
    await expect(model.generateMany({ prompt: "Go.", ...bad })).rejects.toMatchObject({
      code: "invalid-option",
      message: expect.stringMatching(message),
    });
  });
});

it("keeps a hybrid's forks apart on integer products too, whose convolution is another", async () => {
  const model = await loadModel({ ...seededModel(TINY.qwen3_5)(), precision: "int7", threads: 1 });
  const continuations = ["facts fast", "cats act", "a"];
  const chances = ({ positions }) => positions.map(({ logProbability }) => logProbability);
  try {
    const together = await model.scoreMany({ prompt: "Go.", continuations, cache: false });
    for (const [i, continuation] of continuations.entries()) {
      const alone = await model.score({ prompt: "Go.", continuation, cache: false });
      expect(largestDifference(chances(together.continuations[i]), chances(alone))).toBeLessThan(0.1);
    }
  } finally {
    await model.dispose();
  }
});
