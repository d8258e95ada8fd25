"""Trains a small hybrid on code, on one CPU thread, so that its bridges have something to predict.

    pip install torch 'transformers==5.27.*'
    python bench/hybrid/train.py FOLDER [STEP]

With STEP it stops there, and the next run goes on. The text is Python's standard library and this project's source.
"""

import math
import random
import sys
import sysconfig
from pathlib import Path

import torch
from tokenizers import ByteLevelBPETokenizer
from transformers import PreTrainedTokenizerFast, Qwen3_5ForCausalLM, Qwen3_5TextConfig

STEPS, BATCH, LENGTH = 660, 3, 256
VOCABULARY, RATE, WARMUP = 1024, 4e-3, 30
START, END = "<|im_start|>", "<|im_end|>"
TEMPLATE = "{% for m in messages %}<|im_start|>{{ m.content }}<|im_end|>{% endfor %}<|im_start|>"

folder = Path(sys.argv[1])
stop = min(STEPS, int(sys.argv[2])) if len(sys.argv) > 2 else STEPS
progress = folder / "progress.pt"
torch.set_num_threads(1)
torch.set_flush_denormal(True)
torch.manual_seed(0)


def read_tokens():
    python = sorted(Path(sysconfig.get_path("stdlib")).glob("*.py"))
    typescript = sorted(Path(__file__).parents[2].glob("packages/*/src/**/*.ts"))
    texts = [file.read_text("utf8")[:8000] for file in python + typescript if ".test." not in file.name]
    bpe = ByteLevelBPETokenizer()
    bpe.train_from_iterator(texts, VOCABULARY, special_tokens=[START, END], show_progress=False)
    PreTrainedTokenizerFast(tokenizer_object=bpe._tokenizer, eos_token=END, chat_template=TEMPLATE).save_pretrained(folder)
    return torch.tensor([token for encoding in bpe.encode_batch(texts) for token in encoding.ids])


model = Qwen3_5ForCausalLM(
    Qwen3_5TextConfig(
        vocab_size=VOCABULARY,
        num_hidden_layers=8,
        hidden_size=96,
        intermediate_size=192,
        num_attention_heads=2,
        num_key_value_heads=1,
        head_dim=32,
        linear_num_key_heads=1,
        linear_num_value_heads=2,
        linear_key_head_dim=32,
        linear_value_head_dim=32,
        max_position_embeddings=2048,
        tie_word_embeddings=True,
        eos_token_id=1,
        use_cache=False,
    )
)
# Heads start out remembering from a few tokens to a thousand.
for name, parameter in model.named_parameters():
    if name.endswith("dt_bias"):
        torch.nn.init.uniform_(parameter, math.log(1e-3), math.log(2e-2))
optimiser = torch.optim.AdamW(model.parameters(), RATE, betas=(0.9, 0.95), weight_decay=0, fused=True)

if progress.exists():
    saved = torch.load(progress)
    model.load_state_dict(saved["model"])
    optimiser.load_state_dict(saved["optimiser"])
else:
    saved = {"step": 0, "tokens": read_tokens()}

for step in range(saved["step"], stop):
    optimiser.param_groups[0]["lr"] = RATE * min((step + 1) / WARMUP, 1, 3 * (1 - step / STEPS))
    starts = random.Random(step).sample(range(len(saved["tokens"]) - LENGTH), BATCH)
    batch = torch.stack([saved["tokens"][start : start + LENGTH] for start in starts])
    loss = model(batch, labels=batch).loss
    loss.backward()
    torch.nn.utils.clip_grad_norm_(model.parameters(), 1)
    optimiser.step()
    optimiser.zero_grad()
    if (step + 1) % 50 == 0:
        print(f"step {step + 1}: loss {loss:.2f}")

torch.save({**saved, "step": stop, "model": model.state_dict(), "optimiser": optimiser.state_dict()}, progress)
model.save_pretrained(folder)
