import { z } from "zod";
import { unsupported } from "../errors.js";
import { checked } from "../json-file.js";
import type { TokenizerFiles } from "../text/tokenizer.js";

const BYTES = { type: "ByteLevel", add_prefix_space: false, trim_offsets: false };

function words(digits: string, marks = ""): object[] {
  const contractions = "'(?:[sS]|[tT]|[rR][eE]|[vV][eE]|[mM]|[lL][lL]|[dD])";
  const letters = String.raw`[^\r\n\p{L}\p{N}]?[\p{L}${marks}]+`;
  const rest = String.raw` ?[^\s\p{L}${marks}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+`;
  const pattern = { Regex: [contractions, letters, digits, rest].join("|") };
  return [
    { type: "Split", pattern, behavior: "Isolated", invert: false },
    { ...BYTES, use_regex: false },
  ];
}

/** GGUF only names the rule that splits text before merging; these are the rules behind the names. */
const SPLITTERS = new Map<string, object[]>([
  ["qwen2", words(String.raw`\p{N}`)],
  ["qwen35", words(String.raw`\p{N}`, String.raw`\p{M}`)],
  ["llama-bpe", words(String.raw`\p{N}{1,3}`)],
  ["smollm", [{ type: "Digits", individual_digits: true }, BYTES]],
  ["gpt-2", [BYTES]],
]);

/** A file names one end token, and llama.cpp knows the others by their spelling. */
const ENDINGS = ["<|endoftext|>", "<|im_end|>", "<|eot_id|>", "<|end_of_text|>"];

const CONTROL = 3;
const USER_DEFINED = 4;

const schema = z.object({
  "tokenizer.ggml.tokens": z.array(z.string()),
  "tokenizer.ggml.token_type": z.array(z.number()),
  "tokenizer.ggml.merges": z.array(z.string()).default([]),
  "tokenizer.ggml.bos_token_id": z.int().optional(),
  "tokenizer.ggml.eos_token_id": z.int(),
  "tokenizer.ggml.eot_token_id": z.int().optional(),
  "tokenizer.chat_template": z.string().optional(),
});

/** Rebuilds `tokenizer.json` and its config from a GGUF file's metadata. */
export function ggufTokenizer(file: string, metadata: Record<string, unknown>): TokenizerFiles {
  const kind = metadata["tokenizer.ggml.model"];
  const rule = String(metadata["tokenizer.ggml.pre"]);
  const splitter = SPLITTERS.get(rule);
  if (kind !== "gpt2" || !splitter) {
    throw unsupported(`${file} has a tokenizer of kind ${kind}/${rule}. Use the model's safetensors release.`);
  }
  const fields = checked(file, metadata, schema);
  const tokens = fields["tokenizer.ggml.tokens"];
  const added = fields["tokenizer.ggml.token_type"].flatMap((type, id) =>
    type === CONTROL || type === USER_DEFINED
      ? [{ id, content: tokens[id] ?? "", special: type === CONTROL, normalized: false }]
      : [],
  );
  const ends = [
    fields["tokenizer.ggml.eos_token_id"],
    fields["tokenizer.ggml.eot_token_id"] ?? [],
    added.filter(({ content }) => ENDINGS.includes(content)).map(({ id }) => id),
  ].flat();
  return {
    definition: {
      added_tokens: added,
      // No Unicode normalisation, as in llama.cpp: code that the model copies must keep its bytes.
      normalizer: null,
      pre_tokenizer: { type: "Sequence", pretokenizers: splitter },
      post_processor: null,
      decoder: BYTES,
      model: {
        type: "BPE",
        ignore_merges: rule === "llama-bpe",
        vocab: Object.fromEntries(tokens.map((token, id) => [token, id])),
        merges: fields["tokenizer.ggml.merges"],
      },
    },
    config: {
      bos_token: tokens[fields["tokenizer.ggml.bos_token_id"] ?? -1],
      eos_token: tokens[fields["tokenizer.ggml.eos_token_id"]],
      chat_template: fields["tokenizer.chat_template"],
    },
    endTokens: ends,
  };
}
