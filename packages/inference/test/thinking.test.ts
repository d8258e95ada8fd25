import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { exportModel } from "../src/index.js";
import { promptOf } from "../src/text/prompt.js";
import { Tokenizer } from "../src/text/tokenizer.js";
import { CHAT_TEMPLATE, TINY, writeCheckpoint } from "./random-checkpoint.js";
import { useScratch } from "./scratch.js";

const scratch = useScratch();
const [OPEN, CLOSE] = [262, 263];
const MANIFEST = { name: "tiny", context: 1024, vocabulary: 264 };

async function tokenizerWith(ending: string) {
  const model = writeCheckpoint(scratch(), TINY.llama);
  const definition = JSON.parse(readFileSync(join(model, "tokenizer.json"), "utf8"));
  definition.added_tokens.push({ id: OPEN, content: "<think>" }, { id: CLOSE, content: "</think>" });
  writeFileSync(join(model, "tokenizer.json"), JSON.stringify(definition));
  writeFileSync(join(model, "chat_template.jinja"), CHAT_TEMPLATE.slice(0, -1) + ending);
  return Tokenizer.load((await exportModel({ model })).folder);
}

describe.each([
  ["closes an empty block", "{% if not enable_thinking %}{{ '<think>\\n\\n</think>\\n\\n' }}{% endif %}"],
  ["always opens a block", "{{ '<think>\\n' }}"],
])("with a template that %s", async (_, ending) => {
  const tokenizer = await tokenizerWith(ending);

  it.each(["<think>\n", "<think>\n\n</think>\n\n", "<think>\na <think> tag\n</think>\n\nx = '</think>'"])(
    "the prefix %j makes the only block",
    (prefix) => {
      const { tokens } = promptOf({ prompt: "<think>", prefix }, tokenizer, MANIFEST);
      expect(tokenizer.thinks).toBe(true);
      expect(tokenizer.decode(tokens)).toBe(`<|im_start|>user\n<think><|im_end|>\n<|im_start|>assistant\n${prefix}`);
      expect(tokens.filter((token) => token >= OPEN)).toEqual(prefix.includes("</") ? [OPEN, CLOSE] : [OPEN]);
    },
  );
});

it.each([
  ["no think block", "\n"],
  ["the tags only to strip them", "{% set last = messages[-1].content.split('</think>')[0].split('<think>')[-1] %}"],
])("keeps the tags as text for a template with %s", async (_, ending) => {
  const tokenizer = await tokenizerWith(ending);
  expect(tokenizer.thinks).toBe(false);
  expect(promptOf({ prompt: "Hi", prefix: "<think>\n" }, tokenizer, MANIFEST).tokens).not.toContain(OPEN);
});
