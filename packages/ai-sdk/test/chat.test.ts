import { expect, it } from "vitest";
import { fromServer } from "../src/index.js";
import { chatServer } from "./chat-server.js";

const tools = [{ name: "read", description: "Reads.", schema: { type: "object" } }];
const ask = {
  turns: [{ role: "user", content: "Go." }],
  tools,
  scratch: 0,
  maxTokens: 99,
  signal: new AbortController().signal,
};

it("returns each call as it came, even one that is unknown or is not JSON", async () => {
  const calls = [
    ["read", '{"path":"a"}'],
    ["fly", "{}"],
    ["read", '{"path":'],
  ];
  const { url, requests } = await chatServer(() => ({ content: "<think>Hm.</think>\nLook.", calls }));
  const model = await fromServer(url, { body: { max_tokens: 50 } });
  expect(model).toMatchObject({ leads: true, info: { name: "only" } });
  const reply = await model.chat(ask);
  expect(reply).toMatchObject({
    text: "Look.",
    calls: [{ input: { path: "a" } }, { name: "fly" }, { input: '{"path":' }],
  });
  const results = reply.calls.map(({ id, name }) => ({ role: "tool", id, name, content: "No." }));
  await model.chat({
    ...ask,
    turns: [...ask.turns, { role: "assistant", content: "", calls: reply.calls }, ...results],
  });
  expect(requests[1].max_tokens).toBe(50);
  expect(requests[1].messages).toHaveLength(5);
});
