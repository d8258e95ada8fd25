import { z } from "zod";
import { architectureNamed } from "../architectures/index.js";
import { damaged, unsupported } from "../errors.js";
import { checked } from "../json-file.js";
import type { Checkpoint, Config, DeltaNetConfig, StoredTensor } from "./checkpoint.js";
import { type GgufHeader, MAX_HEADER_BYTES, parseGgufHeader } from "./gguf-header.js";
import { joinParts, partsOf } from "./gguf-parts.js";
import { ggufTokenizer } from "./gguf-tokenizer.js";
import { readStart } from "./tensor-file.js";

const NAMES = new Map([
  ["token_embd", "embed_tokens"],
  ["output_norm", "norm"],
  ["output", "lm_head"],
  ["attn_norm", "input_layernorm"],
  ["attn_q", "self_attn.q_proj"],
  ["attn_k", "self_attn.k_proj"],
  ["attn_v", "self_attn.v_proj"],
  ["attn_output", "self_attn.o_proj"],
  ["attn_q_norm", "self_attn.q_norm"],
  ["attn_k_norm", "self_attn.k_norm"],
  ["ffn_norm", "post_attention_layernorm"],
  ["post_attention_norm", "post_attention_layernorm"],
  ["ffn_gate", "mlp.gate_proj"],
  ["ffn_up", "mlp.up_proj"],
  ["ffn_down", "mlp.down_proj"],
  ["attn_qkv", "linear_attn.in_proj_qkv"],
  ["attn_gate", "linear_attn.in_proj_z"],
  ["ssm_alpha", "linear_attn.in_proj_a"],
  ["ssm_beta", "linear_attn.in_proj_b"],
  ["ssm_a", "linear_attn.A_log"],
  ["ssm_dt.bias", "linear_attn.dt_bias"],
  ["ssm_conv1d", "linear_attn.conv1d"],
  ["ssm_norm", "linear_attn.norm"],
  ["ssm_out", "linear_attn.out_proj"],
]);

const count = z.int().positive();
const shapeSchema = z.object({
  block_count: count,
  /** How many of the blocks only draft further tokens. They come last, and are left out. */
  nextn_predict_layers: z.int().nonnegative().default(0),
  context_length: count,
  embedding_length: count,
  feed_forward_length: count,
  "attention.head_count": count,
  "attention.head_count_kv": count.optional(),
  "attention.key_length": count.optional(),
  "attention.layer_norm_rms_epsilon": z.number(),
  "rope.freq_base": z.number().default(10_000),
  "rope.dimension_count": count.optional(),
  "rope.scaling.type": z.string().default("none"),
});

const deltaNetSchema = z.object({
  "ssm.conv_kernel": count,
  "ssm.state_size": count,
  "ssm.group_count": count,
  "ssm.time_step_rank": count,
  "ssm.inner_size": count,
});

/** `file` may be any part of a split model. */
export async function openGguf(file: string): Promise<Checkpoint> {
  const headers = [];
  for (const part of partsOf(file)) headers.push(parseGgufHeader(part, await readStart(part, MAX_HEADER_BYTES)));
  return ggufCheckpoint(headers);
}

/** The model that the headers of its parts describe. It reads no file, so it can refuse one that is not yet here. */
export function ggufCheckpoint(parts: readonly GgufHeader[]): Checkpoint {
  const listed = joinParts(parts);
  const { file, metadata } = parts[0]!;
  const named = String(metadata["general.architecture"]);
  const architecture = named === "qwen35" ? "qwen3_5" : named;
  architectureNamed(architecture, file);
  const own = Object.fromEntries(Object.entries(metadata).map(([key, value]) => [key.replace(`${named}.`, ""), value]));
  const shape = checked(file, own, shapeSchema);
  const layers = shape.block_count - shape.nextn_predict_layers;
  if (layers < 1) throw unsupported(`${file} holds only a draft head. Use the model that it was published with.`);
  const isDraftHead = ({ name }: StoredTensor): boolean => layerOf(name) >= layers && layerOf(name) < shape.block_count;
  const tensors = new Map(listed.filter((tensor) => !isDraftHead(tensor)).map(asInTransformers));
  const config = { ...readConfig(file, architecture, shape, tensors), layers };
  const hybrid = architecture === "qwen3_5" && { folded: true, deltaNet: readDeltaNet(file, own, listed) };
  return { path: file, config: { ...config, ...hybrid }, tensors, tokenizer: ggufTokenizer(file, metadata) };
}

function layerOf(name: string): number {
  return Number(/^blk\.(\d+)\./.exec(name)?.[1]);
}

function asInTransformers(tensor: StoredTensor): [name: string, StoredTensor] {
  const { name, file, shape } = tensor;
  const [, layer, part = "", kind = ""] = /^(?:blk\.(\d+)\.)?(\w+)(\.\w+)?$/.exec(name) ?? [];
  const known = NAMES.get(part + kind) ?? NAMES.get(part)?.concat(kind);
  // Leaving out a tensor, such as experts or scaled rotary frequencies, would give wrong text without a word.
  if (!known) throw unsupported(`${file} has the tensor ${name}, which no architecture here uses. Use another model.`);
  const unsqueezed = part === "ssm_conv1d" ? { ...tensor, shape: shape.toSpliced(1, 0, 1) } : tensor;
  return [layer ? `layers.${layer}.${known}` : known, unsqueezed];
}

function readDeltaNet(file: string, own: Record<string, unknown>, tensors: readonly StoredTensor[]): DeltaNetConfig {
  const fields = checked(file, own, deltaNetSchema);
  const [keyHeads, valueHeads] = [fields["ssm.group_count"], fields["ssm.time_step_rank"]];
  if (valueHeads % keyHeads !== 0) throw damaged(file, `shares ${keyHeads} key heads among ${valueHeads} value heads`);
  return {
    layers: tensors.filter(({ name }) => name.endsWith(".ssm_a")).map(({ name }) => layerOf(name)),
    keyHeads,
    valueHeads,
    keySize: fields["ssm.state_size"],
    valueSize: fields["ssm.inner_size"] / valueHeads,
    kernel: fields["ssm.conv_kernel"],
    tiled: true,
  };
}

function readConfig(
  file: string,
  architecture: string,
  shape: z.infer<typeof shapeSchema>,
  tensors: Map<string, StoredTensor>,
): Omit<Config, "layers"> {
  if (shape["rope.scaling.type"] !== "none") {
    throw unsupported(
      `${file} scales its positions (${shape["rope.scaling.type"]}). Use its standard-context release.`,
    );
  }
  const vocabulary = tensors.get("embed_tokens.weight")?.shape[0];
  if (!vocabulary) throw damaged(file, "has no token embedding");
  const heads = shape["attention.head_count"];
  const headSize = shape["attention.key_length"] ?? shape.embedding_length / heads;
  return {
    architecture,
    hidden: shape.embedding_length,
    feedForward: shape.feed_forward_length,
    vocabulary,
    context: shape.context_length,
    heads,
    keyValueHeads: shape["attention.head_count_kv"] ?? heads,
    headSize,
    normEpsilon: shape["attention.layer_norm_rms_epsilon"],
    tied: !tensors.has("lm_head.weight"),
    rope: {
      theta: shape["rope.freq_base"],
      dimensions: shape["rope.dimension_count"] ?? headSize,
      // Converting a Llama to GGUF reorders the query and key rows, so that the pairs to turn are neighbours.
      interleaved: architecture === "llama",
    },
  };
}
