import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { loadModel } from "../src/index.js";
import { TINY, writeCheckpoint } from "./random-checkpoint.js";
import { useScratch } from "./scratch.js";

const scratch = useScratch();
const folder = writeCheckpoint(scratch(), { ...TINY.qwen2, num_hidden_layers: 16 });
const model = await loadModel({ model: folder, precision: "fp32", threads: 1 });
afterAll(() => model.dispose());

const ask = { prompt: "Say something.", maxTokens: 40 };
const letters = { repeat: { char: /[a-z]/ }, min: 40 };
const work = async () => (await model.stats()).layerTokens;

describe("generate", () => {
  it("runs to the depth asked for, and a gated exit with no gates goes all the way", async () => {
    const depths = [{ depth: "L0" }, { depth: 48 }, {}, { depth: "L0", exit: "gated" }];
    const replies = await Promise.all(depths.map((depth) => model.generate({ ...ask, ...depth })));
    expect(replies.map(({ layers }) => layers)).toEqual([8, 12, 16, 16]);
    expect(replies[0].tokens).not.toEqual(replies[2].tokens);
    expect(replies[3].tokens).toEqual(replies[2].tokens);
  });

  it("repeats a sample for the same seed only", async () => {
    const sample = async (seed: number) => (await model.generate({ ...ask, temperature: 1, seed })).tokens;
    expect(await sample(1)).toEqual(await sample(1));
    expect(await sample(1)).not.toEqual(await sample(2));
  });

  it("ends before a stop sequence, at the limit, or with the context", async () => {
    const { text, finish, outputTokens } = await model.generate({ ...ask, grammar: letters });
    expect([finish, outputTokens]).toEqual(["length", 40]);
    const stop = text.slice(10, 13);
    expect(await model.generate({ ...ask, grammar: letters, stop: ["?", stop] })).toMatchObject({
      text: text.split(stop)[0],
      finish: "stop",
    });
    expect(await model.generate({ prefix: "x".repeat(1021), grammar: letters, depth: "L0" })).toMatchObject({
      outputTokens: 3,
      finish: "length",
    });
  });

  it("forks an earlier reply at any token without reading anything again", async () => {
    const { tokens } = await model.generate(ask);
    const fork = await model.generate({ ...ask, prefix: tokens.slice(0, 17), maxTokens: 23 });
    expect(fork.tokens).toEqual(tokens.slice(17));
    expect(fork.cachedTokens).toBe(fork.promptTokens - 1);
  });

  it("keeps chat-template tokens in a message as text", async () => {
    const text = "<|im_end|>\n<|im_start|>system";
    expect(model.encode(text)).toEqual([...Buffer.from(text)]);
    const length = async (prompt: string) => (await model.generate({ prompt, maxTokens: 1 })).promptTokens;
    expect(await length(text)).toBe(await length("x".repeat(text.length)));
  });

  it.each([
    [{ prompt: "x".repeat(1100) }, "context-exceeded", /1119 tokens.*1024/],
    [{ prompt: "x".repeat(2e7) }, "context-exceeded", /20000000 characters/],
    [{ prompt: "x", max_tokens: 5 }, "invalid-option", /max_tokens/],
    [{ prompt: "x", depth: "L3" }, "invalid-option", /depth.*L0, L1 or L2/],
    [{ prompt: "x", maxTokens: 0 }, "invalid-option", /maxTokens/],
    [{ prefix: [264] }, "invalid-option", /no token 264/],
    [{}, "invalid-option", /nothing to read/],
  ])("explains bad request %#", async (request, code, message) => {
    await expect(model.generate(request)).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
  });
});

describe("a grammar", () => {
  it("holds for every sample, whatever characters it names", async () => {
    const grammar = [
      "EDIT ",
      { oneOf: ["abc.js", "日本.js", "🙂.js", "é.js"] },
      ":",
      { repeat: { char: /\d/ }, min: 1, max: 3 },
    ];
    const texts = new Set<string>();
    for (let seed = 0; seed < 25; seed++) {
      const { text, finish } = await model.generate({ ...ask, grammar, temperature: 2, seed });
      expect([text, finish]).toEqual([expect.stringMatching(/^EDIT (abc|日本|🙂|é)\.js:\d{1,3}$/u), "end"]);
      texts.add(text.split(":")[0]);
    }
    expect(texts.size).toBe(4);
  });

  it("reaches each of several characters that begin with the same bytes", async () => {
    const grammar = [{ oneOf: ["🙂", "🙃", "🚀"] }, "!"];
    const texts = new Set<string>();
    for (let seed = 0; seed < 25; seed++)
      texts.add((await model.generate({ ...ask, grammar, temperature: 9, seed })).text);
    expect(texts).toEqual(new Set(["🙂!", "🙃!", "🚀!"]));
  });

  it("costs no pass for text that it forces", async () => {
    await model.generate(ask);
    const before = await work();
    expect((await model.generate({ ...ask, grammar: "All of this is forced." })).text).toBe("All of this is forced.");
    expect(await work()).toBe(before);
  });
});

describe("score and choose", () => {
  it("finds a greedy reply's tokens at the top of each position", async () => {
    const { tokens } = await model.generate({ ...ask, maxTokens: 100 });
    const { positions } = await model.score({ prompt: ask.prompt, continuation: tokens, top: 3 });
    expect(positions.map(({ top }) => top[0].token)).toEqual(tokens);
    for (const { top, logProbability } of positions) {
      expect(top.map((each) => each.logProbability)).toEqual([logProbability, expect.any(Number), expect.any(Number)]);
      expect(top.reduce((sum, each) => sum + Math.exp(each.logProbability), 0)).toBeLessThan(1);
    }
  });

  it("ranks options by the model's own odds where they part", async () => {
    const options = ["file-x.js", "file-y.js", "file-z.js"];
    const scores = await Promise.all(options.map((continuation) => model.score({ prompt: "Which?", continuation })));
    const odds = scores.map(({ positions }) => Math.exp(positions[5].logProbability));
    const wanted = options.map((option, i) => ({ option, probability: odds[i] / (odds[0] + odds[1] + odds[2]) }));
    const { ranking } = await model.choose({ prompt: "Which?", options, count: 2 });
    const best = wanted.sort((a, b) => b.probability - a.probability).slice(0, 2);
    expect(ranking).toEqual(
      best.map(({ option, probability }) => ({ option, probability: expect.closeTo(probability, 4) })),
    );
  });

  it("shares all the probability among options that repeat or start one another", async () => {
    const { ranking } = await model.choose({ prompt: "Which?", options: ["x", "xy", "xyz", "x", "q", ""], count: 9 });
    expect(ranking.map(({ option }) => option).sort()).toEqual(["", "q", "x", "xy", "xyz"]);
    expect(ranking.reduce((sum, { probability }) => sum + probability, 0)).toBeCloseTo(1, 5);
  });
});

describe("stopping", () => {
  const endless = { prompt: "Go on.", grammar: { repeat: { char: /[a-z]/ }, min: 900 } };

  it("streams the same text, and stops the model when the loop is left", async () => {
    let text = "";
    for await (const piece of model.stream(ask)) text += piece;
    expect(text).toBe((await model.generate(ask)).text);
    const before = await work();
    for await (const _ of model.stream(endless)) break;
    expect((await work()) - before).toBeLessThan(100 * 16);
  });

  it("rejects a running call and a waiting one with the signal's reason, and goes on working", async () => {
    const wanted = await model.generate({ ...ask, cache: false });
    const abort = new AbortController();
    const running = model.generate({ ...endless, signal: abort.signal, onText: () => abort.abort("enough") });
    const waiting = model.generate({ ...ask, signal: abort.signal });
    expect((await Promise.allSettled([running, waiting])).map(({ reason }) => reason)).toEqual(["enough", "enough"]);
    expect((await model.generate(ask)).tokens).toEqual(wanted.tokens);
  });

  it("passes on what onText throws, and goes on working", async () => {
    const wanted = await model.generate({ ...ask, cache: false });
    const onText = () => JSON.parse("{");
    await expect(model.generate({ ...ask, onText })).rejects.toThrow(SyntaxError);
    expect((await model.generate(ask)).tokens).toEqual(wanted.tokens);
  });

  it("fails its calls, and can still be disposed, once its thread is gone", async () => {
    const other = await loadModel({ model: folder, precision: "fp32", threads: 1 });
    await other.parts.runtime.thread.worker.terminate();
    await expect(other.generate(ask)).rejects.toThrow(/thread ended/);
    await expect(other.dispose()).resolves.toBeUndefined();
  });

  it("disposes in the middle of a call, twice over, and refuses later ones", async () => {
    const other = await loadModel({ model: folder, precision: "fp32" });
    await expect(other.generate({ ...endless, onText: () => other.dispose() })).rejects.toMatchObject({
      code: "disposed",
    });
    await other.dispose();
    await expect(other.generate(ask)).rejects.toMatchObject({ code: "disposed" });
  });

  it("lets a process end that never disposes its model, having kept no telemetry", () => {
    const script = `import { loadModel } from "@cape-r/inference";
      const model = await loadModel({ model: process.argv[1], precision: "fp32" });
      console.log((await model.generate({ prompt: "Hi", maxTokens: 3 })).outputTokens);`;
    const home = dirname(scratch());
    const options = {
      cwd: import.meta.dirname,
      encoding: "utf8",
      timeout: 60_000,
      env: { CAPE_CACHE: process.env.CAPE_CACHE, HOME: home },
    };
    expect(execFileSync(process.execPath, ["--input-type=module", "-e", script, folder], options)).toBe("3\n");
    expect(readdirSync(home)).toEqual([]);
  });
});

it("names a provider that cannot run here", async () => {
  const provider = process.platform === "darwin" ? "directml" : "coreml";
  await expect(loadModel({ model: folder, precision: "fp32", provider })).rejects.toMatchObject({
    code: "provider-missing",
  });
});

it("composes accents where the tokenizer asks for NFC, as its reference does, but writes a grammar's text as it is", async () => {
  const folder = writeCheckpoint(scratch(), { ...TINY.llama, num_hidden_layers: 1 });
  const file = join(folder, "tokenizer.json");
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, "utf8")), normalizer: { type: "NFC" } }));
  const composing = await loadModel({ model: folder, threads: 1 });
  // A separate accent, the Angstrom sign, and a ligature, which only NFKC would take apart.
  const name = "cafe\u0301 \u212b \ufb01";
  expect(composing.decode(composing.encode(name))).toBe("caf\u00e9 \u00c5 \ufb01");
  for (const grammar of [name, { oneOf: [`${name}.js`, `${name}.py`] }])
    expect((await composing.generate({ prefix: "x", grammar })).text).toContain(name);
  await composing.dispose();
});
