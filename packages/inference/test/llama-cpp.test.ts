// A seeded hybrid goes through llama.cpp's own tools, and llama.cpp and CAPE-R then run the same files.
// With LLAMA_CPP set to a checkout, its converter writes the first file too. See reference/convert.py.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { dirname, join } from "node:path";
import { beforeAll, describe, expect, it, vi } from "vitest";
import { loadModel } from "../src/index.js";
import { TINY, writeCheckpoint } from "./random-checkpoint.js";
import { writeGguf } from "./random-gguf.js";
import reference from "./reference/logits.json";
import { largestDifference, useScratch } from "./scratch.js";

const scratch = useScratch();
// K-quants need rows of 256, and llama.cpp needs keys as wide as values. Each key head serves two value heads.
const CONFIG = {
  ...TINY.qwen3_5,
  num_hidden_layers: 4,
  hidden_size: 256,
  intermediate_size: 256,
  num_attention_heads: 8,
  linear_num_key_heads: 4,
  linear_num_value_heads: 8,
  linear_key_head_dim: 32,
  linear_value_head_dim: 32,
  vocab_size: 262,
};
const { tokens, positions } = reference;
const run = (program: string, ...args: string[]) => execFileSync(program, args, { stdio: "pipe" });

/** The log-probability of every token, at each of the positions. */
async function ours(model: string): Promise<number[]> {
  const loaded = await loadModel({ model, precision: "fp32", threads: 1 });
  const { logits } = await loaded.inspect({ prefix: tokens, groups: [], logits: true }).finally(() => loaded.dispose());
  return positions.flatMap((position) => {
    const total = Math.log(logits[position].reduce((sum, logit) => sum + Math.exp(logit), 0));
    return Array.from(logits[position], (logit) => logit - total);
  });
}

async function theirs(model: string): Promise<number[]> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  const flags = `--host 127.0.0.1 --port ${port} -c 256 -t 1 -np 1 -fa off -ctk f32 -ctv f32 --no-warmup`.split(" ");
  const env = { ...process.env, LLAMA_ARG_FIT: "off" };
  const server = spawn("llama-server", ["-m", model, ...flags], { stdio: "ignore", env });
  try {
    const url = `http://127.0.0.1:${port}`;
    const isUp = async () => (await fetch(`${url}/health`).catch(() => undefined))?.ok;
    await vi.waitUntil(() => server.exitCode !== null || server.signalCode !== null || isUp(), 20_000);
    const all = [];
    for (const position of positions) {
      // Random weights write bytes that are not text, unless held to a letter. The probabilities come before that.
      const request = { n_predict: 1, n_probs: CONFIG.vocab_size, cache_prompt: false, grammar: 'root ::= "a"' };
      const body = JSON.stringify({ ...request, prompt: tokens.slice(0, position + 1) });
      const reply = await (await fetch(`${url}/completion`, { method: "POST", body })).json();
      const ranked = reply.completion_probabilities[0].top_logprobs;
      all.push(...ranked.sort((a, b) => a.id - b.id).map(({ logprob }) => logprob));
    }
    return all;
  } finally {
    server.kill("SIGKILL");
  }
}

describe.skipIf(spawnSync("llama-server", ["--version"]).error)("a hybrid in llama.cpp's files", () => {
  const [converted, whole] = [scratch("converted.gguf"), scratch("whole.gguf")];
  let source: string;
  beforeAll(() => {
    source = writeCheckpoint(scratch(), CONFIG);
    if (process.env.LLAMA_CPP) run("python3", join(import.meta.dirname, "reference/convert.py"), source, converted);
    else writeGguf(converted, CONFIG);
    run("llama-quantize", converted, whole, "F32", "1");
  });

  it("gives what llama.cpp gives, and what its safetensors give", async () => {
    const found = await ours(whole);
    expect(largestDifference(found, await theirs(whole))).toBeLessThan(1e-3);
    expect(largestDifference(found, await ours(source))).toBeLessThan(1e-3);
  });

  it("gives what llama.cpp gives for the weights of a split Q4_K_M", async () => {
    const [quantised, restored, split] = [scratch("q4.gguf"), scratch("restored.gguf"), scratch("split")];
    run("llama-quantize", converted, quantised, "Q4_K_M", "1");
    run("llama-gguf-split", "--split-max-tensors", "20", "--no-tensor-first-split", quantised, split);
    expect(readdirSync(dirname(split)).length).toBeGreaterThan(3);
    // On quantised weights llama.cpp rounds the activations too, so it gets the same weights as floats.
    run("llama-quantize", "--allow-requantize", quantised, restored, "F32", "1");
    expect(largestDifference(await ours(dirname(split)), await theirs(restored))).toBeLessThan(1e-3);
  });
});
