// Each mock refuses what its server refuses, in that server's words.
import { describe, expect, it } from "vitest";
import { fromServer } from "../src/index.js";
import { chatFor, chatServer, event, requestFor, tokensOf } from "./chat-server.js";

const refusal = (message) => ({ status: 400, message });
const LONG_THOUGHT = "Hm.".repeat(300);

describe("a server of no known kind", () => {
  it("gets only standard fields, and no request but the list and the chats", async () => {
    const { url, requests, paths } = await chatServer(() => "b", [{ id: "coder", owned_by: "openai" }]);
    const model = await fromServer(url);
    await model.generate(requestFor("Go.", { prefix: "a", grammar: "b" }));
    await model.chat(chatFor("Go.", { scratch: 9 }));
    const fields = [...new Set(requests.flatMap(Object.keys))].sort().join(" ");
    expect(fields).toBe("authorization max_tokens messages model stream stream_options temperature tool_choice tools");
    expect(paths).toEqual(["/v1/models", "/v1/chat/completions", "/v1/chat/completions"]);
    expect(model.score).toBeUndefined();
  });

  it("can be named, and given fields that win", async () => {
    const { url, requests } = await chatServer(() => "b");
    const body = { chat_template_kwargs: { style: "terse" }, max_tokens: 7, temperature: null, top_k: 20 };
    await (await fromServer(url, { kind: "vllm", body })).chat(chatFor("Go."));
    const kwargs = { style: "terse", enable_thinking: false };
    expect(requests[0]).toMatchObject({ chat_template_kwargs: kwargs, max_tokens: 7, top_k: 20 });
    expect(requests[0]).not.toHaveProperty("temperature");
  });
});

describe("vLLM", () => {
  const models = [{ id: "qwen", owned_by: "vllm", max_model_len: 4000 }];
  const thinking = (body) => {
    if (body.continue_final_message && body.add_generation_prompt !== false)
      return refusal("Cannot set both `continue_final_message` and `add_generation_prompt` to True.");
    const thinks = body.chat_template_kwargs?.enable_thinking !== false;
    const reasoning = thinks ? tokensOf(LONG_THOUGHT).slice(0, body.thinking_token_budget).join("") : "";
    return { reasoning, content: body.continue_final_message ? " + b" : "Yes" };
  };

  it("continues a begun reply without thinking, under a grammar", async () => {
    const { url, requests } = await chatServer(thinking, models);
    const model = await fromServer(url);
    expect(model.info).toEqual({ name: "qwen", context: 4000 });
    const reply = await model.generate(requestFor("Add.", { prefix: "return a", grammar: " + b" }));
    expect(reply).toMatchObject({ text: " + b", outputTokens: 2 });
    expect(requests).toMatchObject([{ structured_outputs: { grammar: 'root ::= " + b"\n' } }]);
  });

  it("holds a thought to its budget", async () => {
    const { url, requests } = await chatServer(thinking, models);
    const reply = await (await fromServer(url)).chat(chatFor("Go.", { scratch: 30 }));
    expect([reply.text, reply.outputTokens, requests[0].max_tokens]).toEqual(["Yes", 31, 130]);
  });

  it("leaves room instead where it has no reasoning parser, as much as the context has", async () => {
    const message = "thinking_token_budget is set but reasoning_config is not configured.";
    const { url, requests } = await chatServer((body) => {
      if (body.thinking_token_budget) return (response) => response.end(event({ error: { message, code: 400 } }));
      if (body.max_tokens > 4000) return refusal(`max_tokens=${body.max_tokens} cannot be greater than max_model_len`);
      return `${LONG_THOUGHT}\n</think>\n\nYes`;
    }, models);
    const model = await fromServer(url);
    for (const _turn of [1, 2]) expect((await model.chat(chatFor("Go.", { scratch: 30 }))).text).toBe("Yes");
    expect(requests.filter((body) => body.thinking_token_budget)).toHaveLength(1);
  });

  it("goes without a grammar that is refused, for that call only", async () => {
    const reply = (body) => (body.structured_outputs?.grammar.includes("x") ? refusal("Invalid grammar") : "y");
    const { url, requests } = await chatServer(reply, models);
    const model = await fromServer(url);
    for (const grammar of ["x", "y"]) expect((await model.generate(requestFor("Go.", { grammar }))).text).toBe("y");
    expect(requests.map((body) => "structured_outputs" in body)).toEqual([true, false, true]);
  });

  it("scores exactly the continuation's tokens, likeliest first, if it can tokenize", async () => {
    const vocabulary = ["+", "*"];
    const idOf = (text) => (vocabulary.includes(text) ? vocabulary.indexOf(text) : vocabulary.push(text) - 1);
    let read = "";
    const routes = {
      "/tokenize": ({ prompt, messages, chat_template_kwargs: kwargs }) => ({
        tokens: tokensOf(prompt ?? `${messages[0].content}|${kwargs.enable_thinking}|`).map(idOf),
      }),
      "/v1/completions": ({ prompt, prompt_logprobs: top }) => {
        if (top > 20) return refusal("Requested prompt logprobs is greater than max allowed: 20");
        read = prompt.map((id) => vocabulary[id]).join("");
        const entry = (id, rank) => ({ [id]: { rank, logprob: -rank, decoded_token: vocabulary[id] } });
        const positions = prompt.slice(1).map((id) => ({ ...entry(id, 99), ...entry(1, 1), ...entry(0, 2) }));
        return { choices: [{ prompt_logprobs: [null, ...positions] }] };
      },
    };
    const model = await fromServer((await chatServer(thinking, models, routes)).url);
    const score = (continuation) => model.score(requestFor("Add.", { prefix: "a", continuation, top: 32 }));
    const top = [
      { text: "*", logProbability: -1 },
      { text: "+", logProbability: -2 },
    ];
    expect(await score(" - b\n")).toMatchObject({
      positions: [" - ", "b\n"].map((text) => ({ text, logProbability: -99, top })),
      promptTokens: 7,
    });
    expect(read).toBe("Add.|false|a - b\n");
    expect((await score("<|im_end|>")).positions.map(({ text }) => text).join("")).toBe("<|im_end|>");
    expect(read).not.toContain("<|im_end|>");
    expect((await fromServer((await chatServer(thinking, models)).url)).score).toBeUndefined();
  });
});

describe("Ollama", () => {
  const models = [{ id: "qwen:latest", owned_by: "library" }];
  const sizeOf = ({ messages }) => messages.flatMap(({ content }) => tokensOf(content ?? "")).length;
  const cutting = (body) => ({
    reasoning: body.reasoning_effort === "none" ? "" : LONG_THOUGHT,
    content: "Yes",
    promptTokens: Math.min(sizeOf(body), 2048),
  });
  const native = (names) => {
    let loaded = [];
    return {
      "/api/ps": () => ({ models: loaded }),
      "/api/chat": (body) => {
        loaded = names.map((name) => ({ name, context_length: name === "other" ? 99 : 2048 }));
        const fails = body.truncate === false && sizeOf(body) > 2048;
        if (fails) return { status: 400, error: "the input length exceeds the context length" };
        return { prompt_eval_count: sizeOf(body) };
      },
    };
  };

  it.each([
    ["qwen:latest", "library"],
    ["hf.co/unsloth/Qwen:Q4_K_M", "unsloth"],
  ])("turns thinking off, or leaves it room, for %s", async (id, owned_by) => {
    const { url, requests } = await chatServer(cutting, [{ id, owned_by }]);
    const model = await fromServer(url);
    expect(await model.generate(requestFor("Go."))).toMatchObject({ text: "Yes", outputTokens: 1 });
    expect(await model.chat(chatFor("Go.", { scratch: 9 }))).toMatchObject({ text: "Yes", outputTokens: 301 });
    expect(requests).toHaveLength(2);
  });

  it.each([
    [["other", "qwen:latest"], 2048, 48],
    [["a-copy"], 2048, 48],
    [["other", "a-copy"], undefined, 100],
  ])("sends no prompt that would be cut, with %j loaded", async (names, context, max_tokens) => {
    const { url, requests } = await chatServer(cutting, models, native(names));
    const model = await fromServer(`${url}#qwen`);
    expect(model.info).toEqual({ name: "qwen", context });
    const failure = { code: "context-exceeded", message: expect.stringContaining("OLLAMA_CONTEXT_LENGTH") };
    await expect(model.chat(chatFor("abc".repeat(2049)))).rejects.toMatchObject(failure);
    await model.chat(chatFor("abc".repeat(2000)));
    expect(requests).toMatchObject([{ max_tokens }]);
  });

  it("notices a cut afterwards, where its own routes are hidden", async () => {
    const model = await fromServer((await chatServer(cutting, models)).url);
    await expect(model.chat(chatFor("abc".repeat(3000)))).rejects.toMatchObject({ code: "context-exceeded" });
  });
});

describe("OpenAI", () => {
  const reasoner = (efforts) => (body) => {
    const { reasoning_effort: effort } = body;
    if ("max_tokens" in body)
      return refusal(
        "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
      );
    if ("temperature" in body)
      return refusal(
        "Unsupported value: 'temperature' does not support 0 with this model. Only the default (1) value is supported.",
      );
    if (effort && !efforts.includes(effort))
      return refusal(`Unsupported value: 'reasoning_effort' does not support '${effort}' with this model.`);
    return "Yes";
  };

  it.each(["system", "a-gateway"])("learns once what a reasoning model owned by %s refuses", async (owned_by) => {
    const { url, requests } = await chatServer(reasoner(["minimal", "low", "high"]), [{ id: "gpt-5", owned_by }]);
    const model = await fromServer(url);
    expect((await model.generate(requestFor("Go."))).text).toBe("Yes");
    requests.length = 0;
    for (const scratch of [0, 500, 20_000]) await model.chat(chatFor("Go.", { scratch }));
    expect(requests.map((body) => body.reasoning_effort)).toEqual(["minimal", "low", "high"]);
    expect(requests[1].max_completion_tokens).toBeGreaterThan(8000);
  });

  it.each([
    ["Unrecognized request argument supplied: reasoning_effort", undefined],
    ["Function tools with reasoning_effort are not supported for gpt-5.4 in /v1/chat/completions.", "none"],
  ])("keeps its tools after: %s", async (message, taken) => {
    const reply = (body) => (body.reasoning_effort === taken ? "Yes" : refusal(message));
    const { url, requests } = await chatServer(reply, [{ id: "gpt-5.4", owned_by: "system" }]);
    expect((await (await fromServer(url)).chat(chatFor("Go.", { scratch: 9 }))).text).toBe("Yes");
    expect(requests).toHaveLength(2);
  });

  it("names the refusal of a field that the caller insists on", async () => {
    const { url } = await chatServer(reasoner(["none"]), [{ id: "gpt-5", owned_by: "system" }]);
    const model = await fromServer(url, { body: { temperature: 0 } });
    await expect(model.generate(requestFor("Go."))).rejects.toThrow("'temperature' does not support 0");
  });
});
