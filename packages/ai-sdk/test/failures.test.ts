import { setTimeout as sleep } from "node:timers/promises";
import { expect, it, vi } from "vitest";
import { fromServer } from "../src/index.js";
import { chatFor, chatServer, event, requestFor } from "./chat-server.js";

vi.mock("node:timers/promises", { spy: true });

const NOW = { "retry-after": "0" };
const PAGE = "<!DOCTYPE html><html><head><title>Sign in</title></head><body>...</body></html>";
const whole =
  (status, text, headers = {}) =>
  (response) =>
    response.writeHead(status, headers).end(text);

it.each([
  ["a 429", { status: 429, message: "Too many tokens", headers: NOW }, "model-failed", "429 (Too many tokens)", 6],
  ["a 500", { status: 500, message: "CUDA error", headers: NOW }, "model-failed", "500 (CUDA error)", 3],
  [
    "a long wait",
    { status: 429, headers: { "retry-after": "3600" } },
    "model-failed",
    "429, and asks for a wait of 3600",
    1,
  ],
  ["a proxy's page", whole(502, PAGE, NOW), "model-failed", '502 (an HTML page, "Sign in")', 3],
  ["a page in place of a reply", whole(200, PAGE), "model-failed", '200 (an HTML page, "Sign in")', 1],
  ["an empty reply", whole(200, ""), "model-failed", "200 (an empty reply)", 1],
  ["an error sent as a success", whole(200, '{"error":"No GPU"}'), "model-failed", "200 (No GPU)", 1],
  [
    "an error in the stream",
    whole(200, event({ error: { message: "Died", code: 500 } })),
    "model-failed",
    "500 (Died)",
    1,
  ],
  [
    "an error in old vLLM's form",
    whole(400, '{"message":"Past the context length"}'),
    "context-exceeded",
    "400 (Past",
    1,
  ],
])("names %s with the server and the status, and never the query", async (_, answer, code, said, tries) => {
  const { url, requests } = await chatServer(() => answer);
  const message = expect.stringContaining(`${url}/v1/chat/completions answered ${said}`);
  await expect((await fromServer(`${url}?key=1`)).chat(chatFor("Go."))).rejects.toMatchObject({ code, message });
  expect(requests).toHaveLength(tries);
});

it("goes on after a rate limit and a passing fault", async () => {
  const past = { "retry-after": new Date(0).toUTCString() };
  const answers = [{ status: 429, headers: past }, { status: 503, headers: NOW }, "Yes"];
  const model = await fromServer((await chatServer(() => answers.shift())).url);
  expect((await model.generate(requestFor("Go."))).text).toBe("Yes");
});

it("waits for as long as Retry-After says", async () => {
  const answers = [{ status: 429, headers: { "retry-after": "90" } }, "Yes"];
  const model = await fromServer((await chatServer(() => answers.shift())).url);
  vi.mocked(sleep).mockClear().mockResolvedValueOnce(undefined);
  expect((await model.generate(requestFor("Go."))).text).toBe("Yes");
  expect(vi.mocked(sleep).mock.calls.map(([delay]) => delay)).toEqual([90_000]);
});

it.each([
  ["before it answers", () => undefined],
  ["in the middle of a reply", (response) => response.write(event({ choices: [{ delta: { content: "A" } }] }))],
])("gives up a server that falls silent %s", async (_, answer) => {
  const { url } = await chatServer(() => answer);
  const model = await fromServer(`${url}#only`, { silenceSeconds: 0.2 });
  const message = expect.stringContaining(`${url}/v1/chat/completions sent nothing for 0.2 seconds`);
  await expect(model.chat(chatFor("Go."))).rejects.toMatchObject({ code: "unreachable", message });
});

it("takes no reply that broke off", async () => {
  const { url } = await chatServer(() => whole(200, event({ choices: [{ delta: { content: "Half" } }] })));
  const message = expect.stringContaining(url);
  await expect((await fromServer(url)).chat(chatFor("Go."))).rejects.toMatchObject({ code: "model-failed", message });
});

it("reads a reply that is not streamed, with its thought and its calls", async () => {
  const tool_calls = [
    { id: "a", type: "function", function: { name: "read", arguments: '{"path":"x"}' } },
    { function: { name: "read", arguments: { path: "y" } } },
  ];
  const message = { role: "assistant", content: "Look.", reasoning: "Hm.", tool_calls };
  const json = JSON.stringify({ choices: [{ message }], usage: { prompt_tokens: 9, completion_tokens: 4 } });
  const model = await fromServer((await chatServer(() => whole(200, `\n\n${json}`))).url);
  const calls = [
    { id: "a", input: { path: "x" } },
    { id: expect.stringMatching(/./), input: { path: "y" } },
  ];
  expect(await model.chat(chatFor("Go."))).toMatchObject({ text: "Look.", calls, promptTokens: 9, scratchTokens: 1 });
  expect((await model.generate(requestFor("Go."))).text).toBe("Look.");
});
