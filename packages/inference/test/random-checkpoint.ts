// Checkpoints with seeded random weights, written as `transformers` would save them.
import { closeSync, mkdirSync, openSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";

const SHARED = {
  hidden_size: 64,
  intermediate_size: 96,
  num_attention_heads: 4,
  num_key_value_heads: 2,
  vocab_size: 264,
  max_position_embeddings: 1024,
  rms_norm_eps: 1e-6,
  eos_token_id: 258,
};

export const TINY = {
  llama: { ...SHARED, model_type: "llama", num_hidden_layers: 6, rope_theta: 1e5, tie_word_embeddings: true },
  qwen2: { ...SHARED, model_type: "qwen2", num_hidden_layers: 28, rope_theta: 1e6, tie_word_embeddings: false },
  qwen3: {
    ...SHARED,
    model_type: "qwen3",
    num_hidden_layers: 20,
    head_dim: 32,
    rope_theta: 1e6,
    tie_word_embeddings: true,
  },
  qwen3_5: {
    ...SHARED,
    model_type: "qwen3_5",
    num_hidden_layers: 64,
    head_dim: 32,
    rope_parameters: { rope_type: "default", rope_theta: 1e7, partial_rotary_factor: 0.25, mrope_section: [2, 1, 1] },
    linear_num_key_heads: 2,
    linear_num_value_heads: 6,
    linear_key_head_dim: 8,
    linear_value_head_dim: 16,
    linear_conv_kernel_dim: 4,
    tie_word_embeddings: false,
  },
};

export type TinyConfig = Record<string, unknown> & typeof SHARED & { model_type: string; num_hidden_layers: number };
type Dtype = "F32" | "F16" | "BF16";

/** Every tensor's name and shape, in the order in which they are written. */
export function tensorShapes(config: TinyConfig): [string, number[]][] {
  const c = config as TinyConfig & typeof TINY.qwen3_5;
  const { hidden_size: hidden, intermediate_size: wide, model_type: type } = c;
  const hybrid = type === "qwen3_5";
  const head = c.head_dim ?? hidden / c.num_attention_heads;
  const [q, kv] = [c.num_attention_heads * head, c.num_key_value_heads * head];
  const valueHeads = c.linear_num_value_heads;
  const values = valueHeads * c.linear_value_head_dim;
  const channels = 2 * c.linear_num_key_heads * c.linear_key_head_dim + values;

  const attention = {
    "q_proj.weight": [hybrid ? 2 * q : q, hidden],
    "k_proj.weight": [kv, hidden],
    "v_proj.weight": [kv, hidden],
    "o_proj.weight": [hidden, q],
    ...(type === "qwen2" && { "q_proj.bias": [q], "k_proj.bias": [kv], "v_proj.bias": [kv] }),
    ...(type.startsWith("qwen3") && { "q_norm.weight": [head], "k_norm.weight": [head] }),
  };
  const deltaNet = {
    "in_proj_qkv.weight": [channels, hidden],
    "in_proj_z.weight": [values, hidden],
    "in_proj_a.weight": [valueHeads, hidden],
    "in_proj_b.weight": [valueHeads, hidden],
    "conv1d.weight": [channels, 1, c.linear_conv_kernel_dim],
    dt_bias: [valueHeads],
    A_log: [valueHeads],
    "norm.weight": [c.linear_value_head_dim],
    "out_proj.weight": [hidden, values],
  };
  const under = (prefix: string, tensors: Record<string, number[]>) =>
    Object.entries(tensors).map(([name, shape]): [string, number[]] => [prefix + name, shape]);

  const model = hybrid ? "model.language_model." : "model.";
  const layers = Array.from({ length: c.num_hidden_layers }, (_, i) => [
    ...(hybrid && i % 4 < 3
      ? under(`${model}layers.${i}.linear_attn.`, deltaNet)
      : under(`${model}layers.${i}.self_attn.`, attention)),
    ...under(`${model}layers.${i}.`, {
      "input_layernorm.weight": [hidden],
      "post_attention_layernorm.weight": [hidden],
      "mlp.gate_proj.weight": [wide, hidden],
      "mlp.up_proj.weight": [wide, hidden],
      "mlp.down_proj.weight": [hidden, wide],
    }),
  ]);
  return [
    ...under(model, { "embed_tokens.weight": [c.vocab_size, hidden], "norm.weight": [hidden] }),
    ...layers.flat(),
    ...under("", c.tie_word_embeddings ? {} : { "lm_head.weight": [c.vocab_size, hidden] }),
  ];
}

/** Uniform numbers in [0, 1), by xorshift from a hash of `name`. */
export function seeded(name: string): () => number {
  let state = [...name].reduce((hash, char) => Math.imul(hash ^ char.charCodeAt(0), 16777619), 2166136261) | 1;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
}

/** A tensor's values. They have few enough bits to be exact as bf16 and as f16, so every format holds the same model. */
export function tensorValues(config: TinyConfig, name: string, shape: number[]): Float32Array {
  const random = seeded(name);
  const plainNorm = name.endsWith("norm.weight") && (config.model_type !== "qwen3_5" || name.includes("linear_attn"));
  const centre = plainNorm ? 1 : name.endsWith("dt_bias") ? -1 : 0;
  // Each layer changes the hidden state a little, as in a trained model, so that rounding errors do not explode.
  const damping = /(o|out|down)_proj/.test(name) ? 4 : 1;
  const spread = shape.length === 2 ? 2 ** Math.round(Math.log2(2 / Math.sqrt(shape[1] ?? 1))) / damping : 0.5;
  const values = new Float32Array(shape.reduce((count, size) => count * size));
  for (let i = 0; i < values.length; i++) values[i] = centre + (spread * Math.round(random() * 128 - 64)) / 64;
  return values;
}

export function encodeValues(values: Float32Array, dtype: Dtype): Uint8Array {
  if (dtype === "F32") return new Uint8Array(values.buffer);
  const words = new Uint32Array(values.buffer);
  const halves = new Uint16Array(words.length);
  for (let i = 0; i < words.length; i++) {
    const word = words[i] ?? 0;
    if (dtype === "BF16") halves[i] = word >>> 16;
    else if (values[i] !== 0) halves[i] = ((word >>> 16) & 0x8000) | (((word & 0x7fffffff) >>> 13) - (112 << 10));
  }
  return new Uint8Array(halves.buffer);
}

export const SPECIAL_TOKENS = ["<|endoftext|>", "<|im_start|>", "<|im_end|>"];
export const CHAT_TEMPLATE =
  "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}<|im_start|>assistant\n\n";
export const MERGES = ["a b", "ab c", "Ġ Ġ"];

/** A token for each byte, spelled as byte-level BPE spells it, then the special tokens, then a few merged ones. */
export function vocabulary(): string[] {
  let spare = 256;
  const printable = (byte: number) => (byte > 32 && byte < 127) || (byte > 160 && byte !== 173);
  const bytes = Array.from({ length: 256 }, (_, byte) => String.fromCharCode(printable(byte) ? byte : spare++));
  return [...bytes, ...SPECIAL_TOKENS, ...MERGES.map((merge) => merge.replace(" ", ""))];
}

function writeTokenizer(folder: string): void {
  const bytes = { type: "ByteLevel", add_prefix_space: false };
  const definition = {
    added_tokens: SPECIAL_TOKENS.map((content, i) => ({ id: 256 + i, content, special: true })),
    normalizer: null,
    pre_tokenizer: bytes,
    post_processor: null,
    decoder: bytes,
    model: { type: "BPE", vocab: Object.fromEntries(vocabulary().map((token, id) => [token, id])), merges: MERGES },
  };
  writeFileSync(join(folder, "tokenizer.json"), JSON.stringify(definition));
  writeFileSync(join(folder, "tokenizer_config.json"), JSON.stringify({ eos_token: "<|im_end|>" }));
  writeFileSync(join(folder, "chat_template.jinja"), CHAT_TEMPLATE);
}

function writeShard(file: string, config: TinyConfig, tensors: [string, number[]][], dtype: Dtype): void {
  let offset = 0;
  const entries = tensors.map(([name, shape]) => {
    const start = offset;
    offset += shape.reduce((bytes, size) => bytes * size, dtype === "F32" ? 4 : 2);
    return [name, { dtype, shape, data_offsets: [start, offset] }];
  });
  const header = Buffer.from(JSON.stringify({ __metadata__: { format: "pt" }, ...Object.fromEntries(entries) }));
  const handle = openSync(file, "w");
  writeSync(handle, new BigUint64Array([BigInt(header.length)]));
  writeSync(handle, header);
  for (const [name, shape] of tensors) writeSync(handle, encodeValues(tensorValues(config, name, shape), dtype));
  closeSync(handle);
}

export function writeCheckpoint(
  folder: string,
  config: TinyConfig,
  { dtype = "F32" as Dtype, shards = 1, holds = (_tensor: string): boolean => true } = {},
): string {
  mkdirSync(folder, { recursive: true });
  // The hybrid is published as the text part of a multimodal model.
  const { model_type, tie_word_embeddings } = config;
  const text_config = { ...config, model_type: "qwen3_5_text" };
  const saved = model_type === "qwen3_5" ? { model_type, tie_word_embeddings, text_config } : config;
  writeFileSync(join(folder, "config.json"), JSON.stringify(saved, null, 2));
  writeTokenizer(folder);

  const tensors = tensorShapes(config).filter(([name]) => holds(name));
  const fileOf = (index: number) =>
    shards === 1 ? "model.safetensors" : `model-0000${(index % shards) + 1}-of-0000${shards}.safetensors`;
  for (let shard = 0; shard < shards; shard++) {
    writeShard(
      join(folder, fileOf(shard)),
      config,
      tensors.filter((_, i) => i % shards === shard),
      dtype,
    );
  }
  if (shards > 1) {
    const weight_map = Object.fromEntries(tensors.map(([name], i) => [name, fileOf(i)]));
    writeFileSync(join(folder, "model.safetensors.index.json"), JSON.stringify({ weight_map }));
  }
  return folder;
}
