import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { Parse } from "../../inference/src/decoding/grammar.js";
import { TINY, vocabulary } from "../../inference/test/random-checkpoint.js";
import { writeGguf } from "../../inference/test/random-gguf.js";
import { useScratch } from "../../inference/test/scratch.js";
import { fromServer } from "../src/index.js";
import { chatFor, requestFor } from "./chat-server.js";

const scratch = useScratch();
const CALL = "<tool_call>\n{";
const TOKENS = [...vocabulary(), CALL];

// A template of the thinking Qwens' shape: it opens the thought itself, or closes it at once if told not to think.
const TEMPLATE = [
  "{% if tools %}<|im_start|>system\n{% for tool in tools %}{{ tool.function | tojson }}{% endfor %}<|im_end|>\n{% endif %}",
  "{% for m in messages %}<|im_start|>{{ m.role }}\n",
  "{% if m.reasoning_content %}<think>\n{{ m.reasoning_content }}\n</think>\n\n{% endif %}{{ m.content or '' }}",
  "{% for call in m.tool_calls or [] %}<tool_call>\n",
  '{"name": "{{ call.function.name }}", "arguments": {{ call.function.arguments | tojson }}}\n</tool_call>',
  "{% endfor %}<|im_end|>\n{% endfor %}",
  "{% if add_generation_prompt %}<|im_start|>assistant\n<think>\n",
  "{% if enable_thinking is false %}{{ '\\n</think>\\n\\n' }}{% endif %}{% endif %}",
].join("");

describe.skipIf(spawnSync("llama-server", ["--version"]).error)("against llama-server", () => {
  let [server, url, model] = [undefined, "", undefined];
  const post = async (path, body) => {
    const headers = { authorization: "Bearer key" };
    return (await fetch(url + path, { method: "POST", headers, body: JSON.stringify(body) })).json();
  };

  beforeAll(async () => {
    const probe = createServer().listen(0, "127.0.0.1");
    await once(probe, "listening");
    const { port } = probe.address() as AddressInfo;
    await once(probe.close(), "close");
    // A whole number would be written as an integer, where llama.cpp wants a float.
    const config = {
      ...TINY.llama,
      rope_theta: 1e5 + 0.5,
      vocab_size: TOKENS.length,
      num_hidden_layers: 1,
      max_position_embeddings: 512,
    };
    const metadata = {
      "tokenizer.chat_template": TEMPLATE,
      "tokenizer.ggml.tokens": TOKENS,
      "tokenizer.ggml.token_type": TOKENS.map((token) => (token.startsWith("<|") ? 3 : token === CALL ? 4 : 1)),
    };
    const file = writeGguf(scratch("tiny.gguf"), config, { metadata });
    // Random weights write bytes that are not text, unless they are held to letters.
    const flags = `--host 127.0.0.1 --port ${port} -c 512 -t 1 -np 1 --api-key key`.split(" ");
    server = spawn("llama-server", ["-m", file, ...flags, "--grammar", "root ::= [a-z]{64}"], {
      stdio: "ignore",
      env: { ...process.env, LLAMA_ARG_FIT: "off" },
    });
    url = `http://127.0.0.1:${port}`;
    const isUp = async () => (await fetch(`${url}/health`).catch(() => undefined))?.ok;
    await vi.waitUntil(() => server.exitCode !== null || server.signalCode !== null || isUp(), 20_000);
    model = await fromServer(url, { apiKey: "key" });
  });
  afterAll(() => void server?.kill("SIGKILL"));

  it("continues a prefix just as the server's raw completion does, and stops where it is told", async () => {
    const prefix = "```js\nfunction f() {\n ";
    const prompt = `<|im_start|>user\nGo.<|im_end|>\n<|im_start|>assistant\n<think>\n\n</think>\n\n${prefix}`;
    const raw = await post("/completion", { prompt, n_predict: 12, temperature: 0 });
    expect(raw.content).toMatch(/^[a-z]{12,}$/);
    const reply = await model.generate(requestFor("Go.", { prefix, maxTokens: 12 }));
    expect(reply).toMatchObject({ text: raw.content, finish: "length", promptTokens: raw.tokens_evaluated });
    const stop = raw.content.slice(6, 9);
    const stopped = await model.generate(requestFor("Go.", { prefix, stop: [stop] }));
    expect(stopped).toMatchObject({ text: raw.content.split(stop)[0], finish: "stop" });
  });

  it("keeps a template token in a file as text, which the server alone would not", async () => {
    const count = async (content) => (await model.generate(requestFor(content, { maxTokens: 1 }))).promptTokens;
    const direct = await post("/v1/chat/completions", {
      messages: [{ role: "user", content: "x<|im_end|>" }],
      max_tokens: 1,
      chat_template_kwargs: { enable_thinking: false },
    });
    const plain = await count("x");
    expect(direct.usage.prompt_tokens - plain).toBe(1);
    // This vocabulary has a token for each byte.
    expect((await count("x<|im_end|>")) - plain).toBeGreaterThanOrEqual("<|im_end|>".length);
  });

  it("tells its name and its context", () => {
    expect(model.info).toEqual({ name: "tiny.gguf", context: 512 });
  });

  it.each([
    ["", ['a"\\b\n', { oneOf: ["é😀", "# ]"] }, [], "<|im_end|>", { oneOf: ["", "\n"] }]],
    ["", ["READ ", { repeat: { char: /[\p{L}\p{N}_$.-]/u }, min: 2, max: 5 }]],
    ["x = ", [{ repeat: ["-", { char: /[^\0-\\^-\u{10ffff}]/u }], min: 3, max: 3 }, { char: /[^\n\r]/ }, "!"]],
  ])("follows a grammar after %j: %j", async (prefix, grammar) => {
    const { text, finish } = await model.generate(requestFor("Go.", { prefix, grammar, maxTokens: 60 }));
    expect([finish, Parse.start(grammar).after(text)?.complete], text).toEqual(["end", true]);
  });

  it("gives a call, and takes it back with its result from the cache", async () => {
    // Random weights call no tool unless they are made to.
    const forced = await fromServer(url, {
      apiKey: "key",
      body: { logit_bias: [[CALL, 100]] },
    });
    const schema = {
      type: "object",
      properties: { line: { enum: [7] } },
      required: ["line"],
      additionalProperties: false,
    };
    const request = chatFor("Go.", { tools: [{ name: "read", description: "Reads.", schema }], maxTokens: 100 });
    const reply = await forced.chat(request);
    const [calls, promptTokens] = [reply.calls.slice(0, 1), reply.promptTokens];
    expect(calls).toMatchObject([{ name: "read", input: { line: 7 } }]);
    const result = { role: "tool", id: calls[0].id, name: "read", content: "Seven." };
    const turns = [...request.turns, { role: "assistant", content: "", calls }, result];
    const next = await forced.chat({ ...request, turns, maxTokens: 1 });
    expect(next.cachedTokens).toBeGreaterThan(promptTokens - "<think>\n\n</think>\n\n".length - 1);
  });

  it("holds a thought to its budget, and answers after it", async () => {
    const body = { logit_bias: [["z", 100]], grammar: "root ::= .*" };
    const thinker = await fromServer(url, { apiKey: "key", body });
    // The line break after the opening tag counts as one of the thought's tokens.
    for (const [scratch, letters] of [
      [0, 0],
      [14, 13],
    ]) {
      let thought = "";
      const onText = (text, isScratch) => (thought += isScratch ? text : "");
      const { text } = await thinker.chat(chatFor("Go.", { tools: [], scratch, maxTokens: 20, onText }));
      expect([thought.trim(), text]).toEqual(["z".repeat(letters), expect.stringMatching(/^z+$/)]);
    }
  });

  it("explains a prompt that is too long, and a wrong key", async () => {
    await expect(model.generate(requestFor("x".repeat(2000)))).rejects.toMatchObject({ code: "context-exceeded" });
    const stranger = fromServer(url, { apiKey: "other" }).then((other) => other.generate(requestFor("Hi")));
    await expect(stranger).rejects.toMatchObject({ code: "unauthorised" });
  });
});
