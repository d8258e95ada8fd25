import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { logSumExp } from "../src/decoding/sample.js";
import { type LoadedModel, loadModel } from "../src/index.js";
import { TINY, writeCheckpoint } from "./random-checkpoint.js";
import { largestDifference, useScratch } from "./scratch.js";

const scratch = useScratch();
// More than one pass holds.
const prefix = "To be looked at closely. ".repeat(7);

describe.each([
  ["dense", TINY.qwen2],
  ["hybrid", TINY.qwen3_5],
])("inspecting a %s model", (_, config) => {
  let model: LoadedModel;
  beforeAll(async () => {
    const folder = writeCheckpoint(scratch(), { ...config, num_hidden_layers: 16 });
    model = await loadModel({ model: folder, precision: "fp32", threads: 1 });
  });
  afterAll(() => model.dispose());

  it("gives a row for each token at each group, and runs no higher", async () => {
    const { tokens, hidden, logits, layers } = await model.inspect({ prefix, groups: [10, 0, 3] });
    expect([tokens, Object.keys(hidden), logits, layers]).toEqual([model.encode(prefix), ["0", "3", "10"], [], 10]);
    expect(hidden[10].map((row) => row.length)).toEqual(tokens.map(() => config.hidden_size));
    // A token has one embedding wherever it stands, and above that a state that depends on what came before.
    const again = tokens.lastIndexOf(tokens[0]);
    expect(hidden[0][again]).toEqual(hidden[0][0]);
    expect(largestDifference(hidden[3][again], hidden[3][0])).toBeGreaterThan(0.01);
    expect((await model.inspect({ prefix, groups: [10] })).hidden[10]).toEqual(hidden[10]);
  });

  it("gives the logits that scoring uses, for every token or the last few", async () => {
    const { tokens, logits } = await model.inspect({ prefix, groups: [5, 16], logits: true });
    const { positions } = await model.score({ prefix: tokens.slice(0, 1), continuation: tokens.slice(1) });
    const own = positions.map(({ token }, i) => logits[i][token] - logSumExp(logits[i]));
    expect(own).toEqual(positions.map(({ logProbability }) => expect.closeTo(logProbability, 3)));
    const last = (await model.inspect({ prefix, logits: 2 })).logits;
    expect(last.map((row, i) => largestDifference(row, logits.at(i - 2)) < 1e-3)).toEqual([true, true]);
  });

  it("refuses a group that it does not have", async () => {
    await expect(model.inspect({ prefix, groups: [17] })).rejects.toThrow(/groups\[0\].*16/);
  });
});
