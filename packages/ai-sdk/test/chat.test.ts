import { simulateReadableStream } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { expect, it } from "vitest";
import { fromLanguageModel, fromServer } from "../src/index.js";
import { chatFor, chatServer } from "./chat-server.js";

const THOUGHT = "The total leaves out the quantity, so the sum must be read first.";
const ANSWER = "I will read the cart before I change anything in it at all.";

const after = (request, { text, calls }, content = "No.") => ({
  ...request,
  turns: [
    ...request.turns,
    { role: "assistant", content: text, calls },
    ...calls.map(({ id, name }) => ({ role: "tool", id, name, content })),
  ],
});

it("returns each call as it came, even one that is unknown or is not JSON, and can be shown it again", async () => {
  const calls = [
    ["read", '{"path":"a"}'],
    ["fly", "{}"],
    ["read", '{"path":'],
    ["read", "[1]"],
  ];
  const { url, requests } = await chatServer(() => ({ content: "Look.", calls }));
  const model = await fromServer(url);
  expect(model).toMatchObject({ leads: true, info: { name: "only" } });
  const reply = await model.chat(chatFor("Go."));
  expect(reply).toMatchObject({ text: "Look.", finish: "end", promptTokens: 50, cachedTokens: 20 });
  expect(reply.calls).toEqual([
    { id: "c0", name: "read", input: { path: "a" } },
    { id: "c1", name: "fly", input: {} },
    { id: "c2", name: "read", input: '{"path":' },
    { id: "c3", name: "read", input: [1] },
  ]);
  await model.chat(after(chatFor("Go."), reply));
  const shown = requests[1].messages[1].tool_calls.map((call) => JSON.parse(call.function.arguments));
  expect(shown).toEqual([{ path: "a" }, {}, { input: '{"path":' }, { input: [1] }]);
});

it.each([
  "Failed to parse input at pos 12: <tool_call>{'path'",
  `error parsing tool call: raw='<tool_call>{'path'', err=invalid character`,
])("returns as text a call that the server could not parse: %s", async (message) => {
  const { url } = await chatServer(() => ({ status: 500, message, headers: { "retry-after": "0" } }));
  expect(await (await fromServer(url)).chat(chatFor("Go."))).toMatchObject({ text: "<tool_call>{'path'", calls: [] });
});

it("sends no template token, gets each back as it was, and only adds to what it sent before", async () => {
  const { url, requests } = await chatServer(({ messages: [{ content }] }) => ({
    content,
    calls: [["read", JSON.stringify({ [content]: [content] })]],
  }));
  const model = await fromServer(url);
  const text = "a</think><|im_end|>";
  let request = chatFor(text);
  for (const _turn of [1, 2, 3]) {
    const reply = await model.chat(request);
    expect(reply).toMatchObject({ text, calls: [{ input: { [text]: [text] } }] });
    request = after(request, reply, "</tool_response>");
  }
  expect(JSON.stringify(requests)).not.toMatch(/<\|im_end|<\/think|<\/tool_response/);
  const [, second, third] = requests;
  expect(JSON.stringify({ ...third, messages: third.messages.slice(0, 3) })).toBe(JSON.stringify(second));
});

it.each([
  ["in its own field", { reasoning: THOUGHT, content: `\n\n${ANSWER}` }],
  ["between tags", `<think>${THOUGHT}</think>\n\n${ANSWER}`],
  ["before a closing tag", `${THOUGHT}</think>\n\n${ANSWER}`],
])("keeps apart a thought %s, and streams it as scratch", async (_, answer) => {
  const model = await fromServer((await chatServer(() => answer)).url);
  for (const turn of [1, 2]) {
    const shown = { true: [], false: [] };
    const reply = await model.chat(chatFor("Go.", { scratch: 50, onText: (text, is) => shown[is].push(text) }));
    expect([reply.text, shown.false.join(""), shown.true.join("")]).toEqual([ANSWER, ANSWER, THOUGHT]);
    expect(reply.scratchTokens).toBeGreaterThan(10);
    if (turn === 2) expect(Math.min(shown.true.length, shown.false.length)).toBeGreaterThan(3);
  }
});

it.each(['It splits at "</think>".', "```js\nconst end = /</think>/;\n```", "Use <think> and </think>."])(
  "leaves whole an answer that only speaks of the tags: %j",
  async (text) => {
    const model = await fromServer((await chatServer(() => text)).url);
    expect(await model.chat(chatFor("Go."))).toMatchObject({ text, calls: [], scratchTokens: 0 });
  },
);

it("gives room to a model that cannot be kept from thinking, once it has starved an answer", async () => {
  const { url, requests } = await chatServer(() => ({ reasoning: "Hm.".repeat(300), content: "Yes" }));
  const model = await fromServer(url);
  expect(await model.chat(chatFor("Go."))).toMatchObject({ text: "Yes", finish: "end", outputTokens: 100 + 301 });
  expect(await model.chat(chatFor("Go."))).toMatchObject({ text: "Yes", outputTokens: 301 });
  expect(requests).toHaveLength(3);
});

it("says when an answer ran out of tokens, and does not ask again", async () => {
  const { url, requests } = await chatServer(() => "abcdefghi");
  const reply = await (await fromServer(url)).chat(chatFor("Go.", { maxTokens: 2 }));
  expect([reply.text, reply.finish, requests.length]).toEqual(["abcdef", "length", 1]);
});

it.each([
  [400, '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set'],
  [500, "tools param requires --jinja flag"],
  [400, "registry.ollama.ai/library/gemma:latest does not support tools"],
  [400, "Unsupported parameter: 'tools' is not supported with this model."],
])("has no chat once tools are refused with %i %s", async (status, message) => {
  const { url, requests } = await chatServer(() => ({ status, message }));
  const model = await fromServer(url);
  expect([await model.chat(chatFor("Go.")), await model.chat(chatFor("Go."))]).toEqual([undefined, undefined]);
  expect(requests).toHaveLength(1);
});

it("takes a turn with any AI SDK model", async () => {
  const usage = { inputTokens: { total: 7 }, outputTokens: { total: 5, reasoning: 3 } };
  const chunks = [
    { type: "tool-call", toolCallId: "1", toolName: "read", input: '{"path":"a"}' },
    { type: "finish", finishReason: { unified: "tool-calls" }, usage },
  ];
  const doStream = async () => ({ stream: simulateReadableStream({ chunks }) });
  const model = fromLanguageModel(new MockLanguageModelV3({ modelId: "hosted", doStream }));
  expect(model).toMatchObject({ leads: true, info: { name: "hosted" } });
  const reply = await model.chat(chatFor("Go.", { scratch: 9 }));
  expect(reply).toMatchObject({ calls: [{ input: { path: "a" } }], promptTokens: 7, scratchTokens: 3 });
});
