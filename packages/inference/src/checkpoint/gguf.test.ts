import { copyFileSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { TINY } from "../../test/random-checkpoint.js";
import { splitGguf, writeGguf } from "../../test/random-gguf.js";
import { useScratch } from "../../test/scratch.js";
import { InferenceError } from "../errors.js";
import { planExport } from "../export/plan.js";
import { locate } from "../source.js";
import { openGguf } from "./gguf.js";

const scratch = useScratch();
const whole = readFileSync(writeGguf(scratch("whole.gguf"), { ...TINY.qwen2, num_hidden_layers: 1 }));
const file = scratch("changed.gguf");

it("calls a file cut anywhere truncated", async () => {
  const length = fc.oneof(fc.nat(6000), fc.nat(whole.length - 1));
  const property = fc.asyncProperty(length, async (length) => {
    writeFileSync(file, whole.subarray(0, length));
    await expect(openGguf(file)).rejects.toMatchObject({
      code: "damaged-model",
      message: expect.stringMatching(/truncated/),
    });
  });
  await fc.assert(property, { seed: 1 });
});

const HYBRID = { ...TINY.qwen3_5, num_hidden_layers: 1 };

it.each([
  ["a dense model", whole],
  ["a hybrid", readFileSync(writeGguf(scratch("hybrid.gguf"), HYBRID))],
])("meets any damage to the header of %s with a plan or an explained error", async (_, whole) => {
  const property = fc.asyncProperty(fc.oneof(fc.nat(700), fc.nat(6000)), fc.nat(255), async (at, byte) => {
    writeFileSync(file, Buffer.from(whole).fill(byte, at, at + 1));
    const outcome = await openGguf(file)
      .then((checkpoint) => planExport(checkpoint, "int4"))
      .catch((error) => error);
    expect(outcome instanceof InferenceError || "groups" in outcome, String(outcome)).toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 400 });
});

it("leaves out the blocks that draft further tokens", async () => {
  const metadata = { "qwen35.nextn_predict_layers": 1 };
  const { config, tensors } = await openGguf(writeGguf(file, { ...HYBRID, num_hidden_layers: 5 }, { metadata }));
  expect([config.layers, [...tensors.keys()].filter((name) => name.startsWith("layers.4."))]).toEqual([4, []]);
});

const threeParts = (config = HYBRID) => splitGguf(dirname(scratch()), "tiny", config, 3);
const open = async (model: string) => (await locate(model, {})).open();

it("finds a split model by any part, or by its folder", async () => {
  const parts = threeParts();
  writeFileSync(join(dirname(parts[0]), "mmproj-F16.gguf"), "");
  const expected = await openGguf(writeGguf(file, HYBRID));
  for (const model of [parts[0], parts[2], dirname(parts[0])]) {
    const { config, tensors } = await open(model);
    expect([config, new Set(tensors.keys())]).toEqual([expected.config, new Set(expected.tensors.keys())]);
    expect(await locate(model, {})).toMatchObject({ name: "tiny", files: parts });
  }
});

it.each([
  ["missing", (parts) => rmSync(parts[1]), /one of 3 parts, and tiny-00002-of-00003.gguf is missing/],
  ["out of place", (parts) => copyFileSync(parts[2], parts[1]), /00002-of-00003.gguf is part 3 of 3/],
  ["cut short", (parts) => writeFileSync(parts[1], readFileSync(parts[1]).subarray(0, -99)), /00002.*is truncated/],
  [
    "another model's",
    (parts) => copyFileSync(threeParts({ ...HYBRID, num_hidden_layers: 2 })[1], parts[1]),
    /not split from the same file/,
  ],
  [
    "renamed",
    (parts) => renameSync(parts[0], parts.fill(file)[0]),
    /changed.gguf is part 1 of 3, so its name should end in -00001-of-00003.gguf/,
  ],
])("explains a part that is %s", async (_, spoil, message) => {
  const parts = threeParts();
  spoil(parts);
  await expect(open(parts[0])).rejects.toThrow(message);
});

it("keeps a combining mark in its word for a hybrid, and not for Qwen2", async () => {
  const wordsOf = async (config) => {
    const [{ pattern }] = (await openGguf(writeGguf(file, config))).tokenizer.definition.pre_tokenizer.pretokenizers;
    return "cafe\u0301s 12".match(new RegExp(pattern.Regex, "gu"));
  };
  expect(await wordsOf(HYBRID)).toEqual(["cafe\u0301s", " ", "1", "2"]);
  expect(await wordsOf({ ...TINY.qwen2, num_hidden_layers: 1 })).toEqual(["cafe", "\u0301s", " ", "1", "2"]);
});
