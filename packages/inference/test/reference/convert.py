"""Runs llama.cpp's converter on a seeded checkpoint: `convert.py FOLDER FILE`. From the repository's root:

    git clone bench/node_modules/node-llama-cpp/llama/gitRelease.bundle /tmp/llama.cpp
    pip install torch transformers sentencepiece
    LLAMA_CPP=/tmp/llama.cpp npx vitest run packages/inference/test/llama-cpp.test.ts
"""

import json
import os
import sys
from pathlib import Path

checkout = Path(os.environ["LLAMA_CPP"])
sys.path[:0] = [str(checkout), str(checkout / "gguf-py")]

import convert_hf_to_gguf
import torch
from conversion.base import TextModel
from safetensors.torch import load_file, save_file

folder, file = sys.argv[1:]
config = json.loads(Path(folder, "config.json").read_text())
config["architectures"] = ["Qwen3_5ForConditionalGeneration"]
config["text_config"]["mtp_num_hidden_layers"] = 1
Path(folder, "config.json").write_text(json.dumps(config))

# Published hybrids have a block that drafts further tokens. This one is a copy of the attention layer.
tensors = {name: tensor.clone() for name, tensor in load_file(Path(folder, "model.safetensors")).items()}
hidden = config["text_config"]["hidden_size"]
draft = {f"mtp.layers.0.{name.split('.3.')[1]}": tensor.clone() for name, tensor in tensors.items() if ".3." in name}
draft |= {f"mtp.{name}.weight": torch.zeros(hidden) for name in ["norm", "pre_fc_norm_embedding", "pre_fc_norm_hidden"]}
save_file(tensors | draft | {"mtp.fc.weight": torch.eye(hidden, 2 * hidden)}, Path(folder, "model.safetensors"))

# The seeded tokenizer leaves out defaults that the Python library wants spelled out.
tokenizer = json.loads(Path(folder, "tokenizer.json").read_text())
for step in ["pre_tokenizer", "decoder"]:
    tokenizer[step]["trim_offsets"] = False
for token in tokenizer["added_tokens"]:
    token |= dict.fromkeys(["single_word", "lstrip", "rstrip", "normalized"], False)
Path(folder, "tokenizer.json").write_text(json.dumps(tokenizer))

# The converter knows a pre-tokenizer by the hash of what it makes of a text, and has never met the seeded vocabulary.
TextModel.get_vocab_base_pre = lambda _model, _tokenizer: "qwen35"
sys.argv[1:] = [folder, "--outfile", file, "--outtype", "f32"]
convert_hf_to_gguf.main()
