// The convolution, the scan and attention are each built by reshaping, which the usual tiny shape alone would not test.
import { GROUP_COUNT } from "@cape-r/depth-router";
import { describe, expect, it, onTestFinished } from "vitest";
import { ensureExport } from "../src/export/export-model.js";
import { loadModel } from "../src/index.js";
import { Network } from "../src/runtime/network.js";
import { Sequence } from "../src/runtime/sequence.js";
import { TINY, type TinyConfig, writeCheckpoint } from "./random-checkpoint.js";
import { writeGguf } from "./random-gguf.js";
import reference from "./reference/logits.json";
import { largestDifference, useScratch } from "./scratch.js";

const scratch = useScratch();

const hybrid = (kernel: number, keyHeads: number, valueHeads: number, keySize: number, valueSize: number) => ({
  ...TINY.qwen3_5,
  num_hidden_layers: 4,
  linear_conv_kernel_dim: kernel,
  linear_num_key_heads: keyHeads,
  linear_num_value_heads: valueHeads,
  linear_key_head_dim: keySize,
  linear_value_head_dim: valueSize,
});
const safetensors = (config: TinyConfig): string => writeCheckpoint(scratch(), config);

describe.each([
  ["a kernel of 2 and one head of each kind", () => safetensors({ ...hybrid(2, 1, 1, 6, 32), num_key_value_heads: 1 })],
  [
    "a kernel of 3 and an odd count of channels",
    () => safetensors({ ...hybrid(3, 3, 3, 5, 7), num_key_value_heads: 4 }),
  ],
  ["a kernel of 7 and shared key heads", () => safetensors(hybrid(7, 2, 4, 6, 8))],
  ["tiled heads", () => writeGguf(scratch("m.gguf"), hybrid(3, 2, 4, 8, 8))],
])("a hybrid with %s", (_, source) => {
  it.each(["fp32", "int7"] as const)("scans at %s to the state that its layers reach", async (precision) => {
    const { folder, manifest } = await ensureExport({ model: source(), precision });
    const network = await Network.load(folder, manifest, { threads: 1 }, () => {});
    onTestFinished(() => network.release());
    const sequence = new Sequence(network);
    sequence.reset(GROUP_COUNT);
    for (const count of [1, 2, 3, 37, 1, 5]) {
      const scanInputs: Float32Array[][] = [];
      const before = sequence.groups.map(({ recurrent }) => recurrent.map((array) => array.slice()));
      await sequence.append(reference.tokens.slice(count, 2 * count), 1, scanInputs);
      const differences = [];
      for (const [i, { recurrent }] of sequence.groups.entries()) {
        const scanned = await network.scan(i, before[i], scanInputs[i], count);
        differences.push(...scanned.map((array, slot) => largestDifference(array, recurrent[slot])));
      }
      expect(differences).toHaveLength(6);
      expect(Math.max(...differences)).toBeLessThan(1e-4);
    }
  });

  it.each([
    ["fp32", 1e-3],
    ["int7", 0.1],
  ] as const)("keeps its forks apart at %s", async (precision, tolerance) => {
    const model = await loadModel({ model: source(), precision, threads: 1 });
    onTestFinished(() => model.dispose());
    const continuations = ["facts fast", "cats act", "a"];
    const chances = ({ positions }) => positions.map(({ logProbability }) => logProbability);
    const together = await model.scoreMany({ prompt: "Go.", continuations, cache: false });
    for (const [i, continuation] of continuations.entries()) {
      const alone = await model.score({ prompt: "Go.", continuation, cache: false });
      expect(largestDifference(chances(together.continuations[i]), chances(alone))).toBeLessThan(tolerance);
    }
  });
});
