import { expect, it } from "vitest";
import { fromServer } from "../src/index.js";
import { chatServer, requestFor } from "./chat-server.js";

const PREFIX = "```python\ndef add(a, b):\n";
const BODY = "    total = a + b  # the sum of the two, and not their difference\n    return total";
const TAIL = `\n\`\`\`\n${"It adds them. ".repeat(9)}`;
const isPrefilled = ({ messages }) => messages.at(-1).role === "assistant";
const whenInstructed = (refusal) => (body) => (isPrefilled(body) ? refusal : PREFIX + BODY + TAIL);

it.each([
  ["continues", () => BODY + TAIL, [true, true]],
  ["continues a trimmed message", () => `\n${BODY}${TAIL}`, [true, true]],
  ["echoes", () => PREFIX + BODY + TAIL, [true, true]],
  ["thinks, and then echoes", () => `<think>Sums.</think>\n\n${PREFIX}${BODY}${TAIL}`, [true, true]],
  ["starts over", () => `Sure:\n\`\`\`py\ndef add(a, b):\n${BODY}${TAIL}`, [true, false]],
  ["refuses", whenInstructed({ status: 400, message: "Must end with a user message" }), [true, false, false]],
  ["says nothing", whenInstructed(""), [true, false, false]],
  ["writes something else", whenInstructed("```python\nprint(add(1, 2))\n```"), [true, false, false]],
])("gives the same continuation from a server that %s", async (_, reply, prefills) => {
  const { url, requests } = await chatServer(reply);
  const model = await fromServer(url);
  for (const _call of [1, 2]) {
    let shown = "";
    const onText = (text) => (shown += text);
    const result = await model.generate(requestFor("Add.", { prefix: PREFIX, stop: ["\n```", "\ndef "], onText }));
    expect([result.text, result.finish, shown]).toEqual([BODY, "stop", BODY]);
    expect(result.outputTokens).toBeGreaterThan(20);
  }
  expect(requests.map(isPrefilled)).toEqual(prefills);
});

it("passes on the name, key and sampling, and reports the server's counts", async () => {
  const { url, requests } = await chatServer(() => "abcdefghi", ["a", "b"]);
  const model = await fromServer(`${url}/v1/chat/completions#org/b:7b`, { apiKey: "k", prefill: false });
  const reply = await model.generate(requestFor(["A", "B"], { maxTokens: 2, seed: 3, grammar: "x" }));
  expect(reply).toEqual({ text: "abcdef", finish: "length", promptTokens: 50, cachedTokens: 20, outputTokens: 2 });
  await model.generate(requestFor("Go.", { prefix: "Well" }));
  expect(requests).toMatchObject([
    { model: "org/b:7b", authorization: "Bearer k", seed: 3, temperature: 0, messages: [{ content: "AB" }] },
    { messages: [{ role: "user", content: expect.stringMatching(/^Go\..*Well$/s) }] },
  ]);
});

it("sends no template token, even one that two sections make, and gets it back as it was", async () => {
  const { url, requests } = await chatServer(({ messages }) => messages[0].content);
  const { text } = await (await fromServer(url)).generate(requestFor(['END = "<', '|im_end|>"']));
  expect(JSON.stringify(requests)).not.toContain("<|im_end|>");
  expect(text).toBe('END = "<|im_end|>"');
});

it.each([
  [{ status: 401, message: "Bad key" }, "unauthorised"],
  [{ status: 404, message: "No such model" }, "unknown-model"],
  [{ status: 400, message: "The request exceeds the available context size" }, "context-exceeded"],
  [{ status: 400, message: "No" }, "model-failed"],
])("explains %j", async (refusal, code) => {
  const model = await fromServer((await chatServer(() => refusal)).url);
  const message = expect.stringContaining(refusal.message);
  await expect(model.generate(requestFor("Hi", { prefix: "A" }))).rejects.toMatchObject({ code, message });
});

it("refuses a URL that does not say which model, or that holds a password", async () => {
  const { url } = await chatServer(() => "", ["a", "b"]);
  await expect(fromServer(url)).rejects.toThrow("lists 2 models (a, b)");
  await expect(fromServer(url.replace("//", "//me:pw@"))).rejects.toMatchObject({ code: "bad-url" });
});

it("stops with the caller's reason", async () => {
  const controller = new AbortController();
  const reason = new Error("Time is up.");
  const { url } = await chatServer(() => new Promise(() => controller.abort(reason)));
  await expect((await fromServer(url)).generate(requestFor("Hi", { signal: controller.signal }))).rejects.toBe(reason);
});
