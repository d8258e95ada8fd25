import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it, vi } from "vitest";
import { elementCount } from "../src/checkpoint/checkpoint.js";
import { readTransformersConfig } from "../src/checkpoint/transformers-config.js";
import { ensureExport } from "../src/export/export-model.js";
import { countParameters } from "../src/export/parameters.js";
import { partsOf, planExport } from "../src/export/plan.js";
import { loadModel } from "../src/index.js";
import { serialise } from "../src/onnx/serialise.js";
import { TINY, tensorShapes, writeCheckpoint } from "./random-checkpoint.js";
import { useScratch } from "./scratch.js";

vi.mock("../src/export/parameters.js", { spy: true });

const scratch = useScratch();
const parametersIn = (config) => tensorShapes(config).reduce((sum, [, shape]) => sum + elementCount(shape), 0);

beforeAll(() => {
  process.env.CAPE_CACHE = scratch("cache");
});

/** An export's graphs without their data files, so that a model of any size costs nothing. */
async function graphsOf(shape, precision, encoding) {
  const folder = scratch("graphs");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "config.json"), JSON.stringify(shape));
  const config = await readTransformersConfig(join(folder, "config.json"));
  const tensors = tensorShapes(shape).map(([name, shape]) => [
    name.replace(/^model\.(language_model\.)?/, ""),
    { name, shape, encoding: shape.length === 2 ? encoding(name) : "F32" },
  ]);
  const plan = planExport({ config, tensors: new Map(tensors) }, precision);
  for (const { graph } of partsOf(plan)) writeFileSync(join(folder, graph.file), serialise(graph));
  const groups = plan.groups.map(({ graph }) => ({ file: graph.file }));
  return { folder, manifest: { embedding: plan.embedding.graph.file, groups, head: plan.head.graph.file } };
}

describe("countParameters", () => {
  const bf16 = () => "BF16";
  const q4km = (name) => (/down_proj|v_proj|lm_head/.test(name) ? "Q6_K" : "Q4_K");

  it.each(Object.keys(TINY))("is exact for %s, however it is stored", async (name) => {
    const shape = { ...TINY[name], num_hidden_layers: 4, hidden_size: 256, intermediate_size: 1280 };
    for (const [precision, encoding] of [
      ["fp32", bf16],
      ["int8", bf16],
      ["int4", bf16],
      ["int4", q4km],
      ["compact", q4km],
      ["int7", q4km],
    ]) {
      expect(await countParameters(await graphsOf(shape, precision, encoding))).toBe(parametersIn(shape));
    }
  });

  it("keeps a Q4_K_M file with the shape of Qwen2.5-Coder-7B under 8 billion", async () => {
    const shape = {
      ...TINY.qwen2,
      hidden_size: 3584,
      intermediate_size: 18_944,
      num_attention_heads: 28,
      num_key_value_heads: 4,
      vocab_size: 152_064,
    };
    expect(await countParameters(await graphsOf(shape, "int4", q4km))).toBe(7_615_616_512);
  });
});

it("lets a model lead from 8 billion parameters on", async () => {
  const shape = { ...TINY.llama, num_hidden_layers: 2 };
  const exported = await ensureExport({ model: writeCheckpoint(scratch("tiny"), shape) });
  expect(await countParameters(exported)).toBe(parametersIn(shape));

  const leads = async () => {
    const model = await loadModel({ model: exported.folder, threads: 1 });
    await model.dispose();
    return model.leads;
  };
  expect(await leads()).toBe(false);
  vi.mocked(countParameters).mockResolvedValueOnce(8e9);
  expect(await leads()).toBe(true);
});
