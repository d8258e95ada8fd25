import { groupsAt } from "@cape-r/depth-router";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { type ExportOptions, ensureExport, infoOf } from "../src/export/export-model.js";
import { Runtime } from "../src/runtime/runtime.js";
import { TINY, writeCheckpoint } from "./random-checkpoint.js";
import { writeGguf } from "./random-gguf.js";
import reference from "./reference/logits.json";
import { floats, largestDifference, useScratch } from "./scratch.js";

const scratch = useScratch();
const { tokens, positions } = reference;

async function start(options: ExportOptions) {
  const runtime = new Runtime();
  await runtime.load({ ...(await ensureExport(options)), session: { threads: 1 }, cache: { model: "", maxBytes: 0 } });
  return runtime;
}

const flat = (rows: Float32Array[]) => rows.flatMap((row) => [...row]);

/** The logits at the recorded positions, each after a prefill of all that comes before it. */
const prefilled = (runtime: Runtime, depth: number) =>
  runtime.take(undefined, async (turn) => {
    const rows = [];
    for (const position of positions) {
      await turn.prefill({ tokens: tokens.slice(0, position), depth, borders: [], cached: false });
      rows.push(...(await turn.logits(tokens.slice(0, position + 1), 1)));
    }
    return flat(rows);
  });

/** The same from one sequence that grows by `stride` tokens a pass. */
const stepped = (runtime: Runtime, depth: number, stride: number) =>
  runtime.take(undefined, async (turn) => {
    await turn.prefill({ tokens: [], depth, borders: [], cached: false });
    const rows: Float32Array[] = [];
    for (let end = stride; end <= tokens.length; end += stride)
      rows.push(...(await turn.logits(tokens.slice(0, end), stride)));
    return flat(positions.map((position) => rows[position]));
  });

describe.each(Object.entries(TINY))("%s matches transformers", (name, config) => {
  let runtime: Runtime;
  beforeAll(async () => {
    runtime = await start({ model: writeCheckpoint(scratch(), config), precision: "fp32" });
  });
  afterAll(() => runtime.dispose());

  describe.each(["L0", "L1", "L2"] as const)("at %s", (level) => {
    const { layers, logits } = reference.models[name][level];

    it("in prefill", async () => {
      expect(largestDifference(await prefilled(runtime, groupsAt(level)), floats(logits))).toBeLessThan(1e-3);
      expect(largestDifference(await stepped(runtime, groupsAt(level), 70), floats(logits))).toBeLessThan(1e-3);
    });

    it(`step by step, running ${layers} layers and no more`, async () => {
      const before = await runtime.stats();
      expect(largestDifference(await stepped(runtime, groupsAt(level), 1), floats(logits))).toBeLessThan(1e-3);
      expect((await runtime.stats()).layerTokens - before.layerTokens).toBe(layers * tokens.length);
    });
  });
});

it("has the hybrid stop at 32, 48 and 64 layers", () => {
  expect(Object.values(reference.models.qwen3_5).map(({ layers }) => layers)).toEqual([32, 48, 64]);
});

async function logitsOf(options: ExportOptions) {
  const runtime = await start(options);
  return stepped(runtime, 16, 70).finally(() => runtime.dispose());
}

it.each([
  ["bf16 safetensors", "qwen2", () => writeCheckpoint(scratch(), TINY.qwen2, { dtype: "BF16" })],
  ["f16 safetensors in shards", "qwen3", () => writeCheckpoint(scratch(), TINY.qwen3, { dtype: "F16", shards: 3 })],
  ["a Qwen2 GGUF", "qwen2", () => writeGguf(scratch("m.gguf"), TINY.qwen2)],
  ["a Qwen3 GGUF", "qwen3", () => writeGguf(scratch("m.gguf"), TINY.qwen3)],
  ["a hybrid's GGUF, whose value heads are reordered", "qwen3_5", () => writeGguf(scratch("m.gguf"), TINY.qwen3_5)],
  ["a Llama GGUF, whose rows are reordered", "llama", () => writeGguf(scratch("m.gguf"), TINY.llama)],
] as const)("reads the same model from %s", async (_, name, write) => {
  const logits = await logitsOf({ model: write(), precision: "fp32" });
  expect(largestDifference(logits, floats(reference.models[name].L2.logits))).toBeLessThan(1e-3);
});

// Four layers, since a deep random model magnifies any error until nothing can be told from it.
it.each(["qwen2", "qwen3_5"] as const)("stays close to fp32 when %s is quantised", async (name) => {
  const model = writeCheckpoint(scratch(), { ...TINY[name], num_hidden_layers: 4 });
  const exact = await logitsOf({ model, precision: "fp32" });
  const errorAt = async (precision: "int4" | "int8") =>
    Math.hypot(...(await logitsOf({ model, precision })).map((value, i) => value - exact[i])) / Math.hypot(...exact);
  const [int8, int4] = [await errorAt("int8"), await errorAt("int4")];
  expect(int8).toBeLessThan(0.1);
  // Four bits fewer make the weights' errors about 16 times as large, and leave the activations' as they were.
  expect(int4 / int8).toBeGreaterThan(4);
  expect(int4 / int8).toBeLessThan(17);
});

it.each(["qwen2", "qwen3_5"])(
  "makes a compact export of %s smaller than int4, with under twice its error",
  async (name) => {
    const model = writeCheckpoint(scratch(), {
      ...TINY[name],
      num_hidden_layers: 4,
      hidden_size: 256,
      intermediate_size: 512,
    });
    const exact = await logitsOf({ model, precision: "fp32" });
    const errorAt = async (precision) =>
      Math.hypot(...(await logitsOf({ model, precision })).map((value, i) => value - exact[i]));
    const bytesAt = async (precision) => infoOf(await ensureExport({ model, precision })).bytes;
    // Evenly spread weights lose 6% at int4. Turned, they are normal, and lose 10% in long blocks.
    expect(await errorAt("compact")).toBeLessThan(2 * (await errorAt("int4")));
    expect(await bytesAt("compact")).toBeLessThan(await bytesAt("int4"));
  },
);

describe.each(Object.keys(TINY))("a dual export of %s", (name) => {
  let model: string;
  beforeAll(() => {
    model = writeCheckpoint(scratch(), { ...TINY[name], num_hidden_layers: 4 });
  });
  const logitsAt = async (precision, stride) => {
    const runtime = await start({ model, precision });
    return stepped(runtime, 16, stride).finally(() => runtime.dispose());
  };

  it("is nearer fp32 than int4 in wide passes", async () => {
    const exact = await logitsAt("fp32", 70);
    const errorAt = async (precision) =>
      Math.hypot(...(await logitsAt(precision, 70)).map((value, i) => value - exact[i]));
    expect(await errorAt("dual")).toBeLessThan((await errorAt("int4")) / 2);
  });

  it("is int7 in wide ones, which is as near fp32 in narrow ones", async () => {
    expect(await logitsAt("int7", 70)).toEqual(await logitsAt("dual", 70));
    const exact = await logitsAt("fp32", 2);
    const errorAt = async (precision) =>
      Math.hypot(...(await logitsAt(precision, 2)).map((value, i) => value - exact[i]));
    expect(await errorAt("int7")).toBeLessThan((await errorAt("dual")) / 2);
  });

  it("is int4 in narrow ones, but for its head", async () => {
    const int4 = await logitsAt("int4", 2);
    const distanceTo = async (precision) =>
      Math.hypot(...(await logitsAt(precision, 2)).map((value, i) => value - int4[i]));
    expect(await distanceTo("dual")).toBeLessThan((await distanceTo("fp32")) / 2);
  });
});

it("finds the best tokens of a Q4_K_M file at int4, and scores them closely", async () => {
  const config = { ...TINY.qwen2, num_hidden_layers: 2, hidden_size: 256, intermediate_size: 512 };
  const model = writeGguf(scratch("m.gguf"), config, { matrixType: 12 });
  const [exact, int4] = [await logitsOf({ model, precision: "fp32" }), await logitsOf({ model, precision: "int4" })];
  const error = (indices: number[]) =>
    (Math.hypot(...indices.map((i) => int4[i] - exact[i])) / Math.hypot(...exact)) *
    Math.sqrt(exact.length / indices.length);
  const ranked = positions.map((_, row) =>
    Array.from({ length: 264 }, (_, i) => row * 264 + i).sort((a, b) => exact[b] - exact[a]),
  );
  const [best, rest] = [
    error(ranked.flatMap((row) => row.slice(0, 10))),
    error(ranked.flatMap((row) => row.slice(100))),
  ];
  expect(best).toBeLessThan(0.1);
  expect(best).toBeLessThan(rest);
});
