// The same seeded models as `random-checkpoint.ts`, written as llama.cpp's converter would.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  CHAT_TEMPLATE,
  encodeValues,
  MERGES,
  SPECIAL_TOKENS,
  seeded,
  type TINY,
  type TinyConfig,
  tensorShapes,
  tensorValues,
  vocabulary,
} from "./random-checkpoint.js";

const HYBRID_RENAMES = Object.entries({
  "language_model.": "",
  post_attention_layernorm: "post_attention_norm",
  "linear_attn.": "ssm_",
  ssm_in_proj_qkv: "attn_qkv",
  ssm_in_proj_z: "attn_gate",
  in_proj_a: "alpha",
  in_proj_b: "beta",
  A_log: "a",
  dt_bias: "dt.bias",
});
const RENAMES = Object.entries({
  "model.embed_tokens": "token_embd",
  "model.norm": "output_norm",
  lm_head: "output",
  "model.layers": "blk",
  input_layernorm: "attn_norm",
  post_attention_layernorm: "ffn_norm",
  "self_attn.o_proj": "attn_output",
  "self_attn.": "attn_",
  "mlp.": "ffn_",
  _proj: "",
});

const u32 = (value: number) => Buffer.from(Uint32Array.of(value).buffer);
const u64 = (value: number) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const text = (value: string) => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)]);
const padded = (bytes: Uint8Array) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 31)]);

function typed(value: unknown): [type: Buffer, bytes: Buffer] {
  if (value instanceof Int32Array)
    return [u32(9), Buffer.concat([u32(5), u64(value.length), ...Array.from(value, u32)])];
  if (typeof value === "string") return [u32(8), text(value)];
  if (Array.isArray(value)) {
    return [u32(9), Buffer.concat([typed(value[0])[0], u64(value.length), ...value.map((item) => typed(item)[1])])];
  }
  return Number.isInteger(value)
    ? [u32(4), u32(value as number)]
    : [u32(6), Buffer.from(Float32Array.of(value as number).buffer)];
}

/** Reorders each head's rows from two halves into neighbouring pairs. */
function interleave(values: Float32Array, headSize: number, columns: number): Float32Array {
  return values.map((_, index) => {
    const row = Math.floor(index / columns);
    const within = row % headSize;
    const source = row - within + (within >> 1) + ((within & 1) * headSize) / 2;
    return values[source * columns + (index % columns)] ?? 0;
  });
}

type Hybrid = typeof TINY.qwen3_5;

/** A hybrid's tensor with its constants folded in, and with its value heads dealt out to the key heads in turn. */
function converted(config: Hybrid, name: string, shape: number[], values: Float32Array): Float32Array {
  if (!name.includes("linear_attn")) return name.endsWith("norm.weight") ? values.map((value) => value + 1) : values;
  if (name.endsWith("norm.weight")) return values;
  const { linear_num_key_heads: keyHeads, linear_num_value_heads: heads } = config;
  const [rows = 1] = shape;
  const columns = values.length / rows;
  const headSize = rows === heads ? 1 : config.linear_value_head_dim;
  // The heads are the last rows of every tensor but the output projection, in which they are the columns.
  const [span, run] = name.includes("out_proj")
    ? [columns, config.linear_value_head_dim]
    : [values.length, headSize * columns];
  const tiled = values.map((_, index) => {
    const head = Math.floor(((index % span) - span) / run) + heads;
    const source = head < 0 ? head : (head % keyHeads) * (heads / keyHeads) + Math.floor(head / keyHeads);
    return values[index + (source - head) * run] ?? 0;
  });
  return name.endsWith("A_log") ? tiled.map((value) => -Math.exp(value)) : tiled;
}

function hybridFields(config: Hybrid): Record<string, unknown> {
  const { rope_theta, partial_rotary_factor, mrope_section } = config.rope_parameters;
  return {
    // A whole number would be written as an integer, where llama.cpp wants a float. As a float, this is the same.
    "qwen35.rope.freq_base": rope_theta + 0.25,
    "qwen35.rope.dimension_count": config.head_dim * partial_rotary_factor,
    "qwen35.rope.dimension_sections": Int32Array.of(...mrope_section, 0),
    "qwen35.attention.value_length": config.head_dim,
    "qwen35.ssm.conv_kernel": config.linear_conv_kernel_dim,
    "qwen35.ssm.state_size": config.linear_key_head_dim,
    "qwen35.ssm.group_count": config.linear_num_key_heads,
    "qwen35.ssm.time_step_rank": config.linear_num_value_heads,
    "qwen35.ssm.inner_size": config.linear_num_value_heads * config.linear_value_head_dim,
    "tokenizer.ggml.pre": "qwen35",
  };
}

/** Random Q4_K blocks, or Q6_K ones, whose values are about as large as the other weights. */
function randomBlocks(name: string, values: number, wide: boolean): Uint8Array {
  const random = seeded(name);
  const size = wide ? 210 : 144;
  const bytes = Uint8Array.from({ length: (values / 256) * size }, () => random() * 256);
  const halves = encodeValues(Float32Array.from(wide ? [2 ** -14] : [2 ** -13, 2 ** -10]), "F16");
  for (let at = 0; at < bytes.length; at += size) bytes.set(halves, wide ? at + 208 : at);
  return bytes;
}

/** With `matrixType` 12, the matrices are random Q4_K and Q6_K blocks, mixed as in a Q4_K_M file. */
export function writeGguf(
  file: string,
  config: TinyConfig,
  { metadata = {}, matrixType = 1, holds = (_tensor: number): boolean => true } = {},
): string {
  const hybrid = config.model_type === "qwen3_5" ? (config as unknown as Hybrid) : undefined;
  const type = hybrid ? "qwen35" : config.model_type;
  const headSize = (config.head_dim as number) ?? config.hidden_size / config.num_attention_heads;
  const fields = {
    "general.architecture": type,
    [`${type}.block_count`]: config.num_hidden_layers,
    [`${type}.context_length`]: config.max_position_embeddings,
    [`${type}.embedding_length`]: config.hidden_size,
    [`${type}.feed_forward_length`]: config.intermediate_size,
    [`${type}.attention.head_count`]: config.num_attention_heads,
    [`${type}.attention.head_count_kv`]: config.num_key_value_heads,
    [`${type}.attention.key_length`]: headSize,
    [`${type}.attention.layer_norm_rms_epsilon`]: config.rms_norm_eps,
    [`${type}.rope.freq_base`]: config.rope_theta,
    "tokenizer.ggml.model": "gpt2",
    "tokenizer.ggml.pre": "qwen2",
    "tokenizer.ggml.tokens": vocabulary(),
    "tokenizer.ggml.token_type": vocabulary().map((token) => (SPECIAL_TOKENS.includes(token) ? 3 : 1)),
    "tokenizer.ggml.merges": MERGES,
    "tokenizer.ggml.eos_token_id": config.eos_token_id,
    "tokenizer.chat_template": CHAT_TEMPLATE,
    ...(hybrid && hybridFields(hybrid)),
    ...metadata,
  };

  let offset = 0;
  const tensors = tensorShapes(config)
    .filter((_, i) => holds(i))
    .map(([name, shape]) => {
      let values = tensorValues(config, name, shape);
      if (type === "llama" && /[qk]_proj/.test(name)) values = interleave(values, headSize, config.hidden_size);
      if (hybrid) values = converted(hybrid, name, shape, values);
      const mixed = matrixType === 12 && shape.length === 2;
      const wide = mixed && /v_proj|lm_head|0.mlp.down/.test(name);
      const data = padded(
        mixed ? randomBlocks(name, values.length, wide) : encodeValues(values, shape.length === 2 ? "F16" : "F32"),
      );
      const renamed = [...(hybrid ? HYBRID_RENAMES : []), ...RENAMES].reduce(
        (result, [from, to]) => result.replace(from, to),
        name,
      );
      const sizes = shape
        .filter((size) => size > 1)
        .toReversed()
        .map(u64);
      const info = [
        text(renamed),
        u32(sizes.length),
        ...sizes,
        u32(wide ? 14 : shape.length === 2 ? matrixType : 0),
        u64(offset),
      ];
      offset += data.length;
      return { info, data };
    });

  const header = Buffer.concat([
    Buffer.from("GGUF"),
    u32(3),
    u64(tensors.length),
    u64(Object.keys(fields).length),
    ...Object.entries(fields).flatMap(([key, value]) => [text(key), ...typed(value)]),
    ...tensors.flatMap(({ info }) => info),
  ]);
  writeFileSync(file, Buffer.concat([padded(header), ...tensors.map(({ data }) => data)]));
  return file;
}

/** Writes a split file, and returns its parts. Part `odd` is in a quantisation that cannot be read. */
export function splitGguf(folder: string, name: string, config: TinyConfig, count: number, odd = -1): string[] {
  return Array.from({ length: count }, (_, part) =>
    writeGguf(join(folder, `${name}-0000${part + 1}-of-0000${count}.gguf`), config, {
      metadata: { "split.no": part, "split.count": count, "split.tensors.count": tensorShapes(config).length },
      matrixType: part === odd ? 10 : 1,
      holds: (tensor) => tensor % count === part,
    }),
  );
}
