import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/**
 * An OpenAI-compatible server on loopback, for one test. Three characters make a token. `reply` gives the text to
 * stream, `{ reasoning, content, calls, promptTokens }`, `{ status, message, headers }`, or a function that is handed
 * the response. `models` holds names or entries, and `routes` gives the JSON of any other path.
 */
export async function chatServer(reply, models: unknown[] = ["only"], routes = {}) {
  const [requests, paths] = [[], []];
  const server = createServer(async (request, response) => {
    const [path] = request.url.split("?");
    paths.push(path);
    const data = models.map((id) => (typeof id === "string" ? { id } : id));
    if (path === "/v1/models") return response.end(JSON.stringify({ data }));
    const sent = request.method === "POST" ? ((await json(request)) as object) : {};
    if (path !== "/v1/chat/completions") {
      const value = routes[path]?.(sent) ?? { status: 404 };
      return response.writeHead(value.status ?? 200).end(JSON.stringify(value));
    }
    const body = { ...sent, authorization: request.headers.authorization };
    requests.push(body);
    const answer = await reply(body);
    if (typeof answer === "function") return answer(response);
    const { status, headers, message } = answer;
    if (status) return response.writeHead(status, headers).end(JSON.stringify({ error: { message } }));
    stream(response, body, typeof answer === "string" ? { content: answer } : answer);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests, paths };
}

function stream(response, body, { reasoning = "", content = "", calls = [], promptTokens = 50 }) {
  response.writeHead(200, { "content-type": "text/event-stream" });
  const deltas = [
    ...tokensOf(reasoning).map((each) => ({ reasoning_content: each })),
    ...tokensOf(content).map((each) => ({ content: each })),
    ...calls.flatMap(([name, input], index) => [
      { tool_calls: [{ index, id: `c${index}`, function: { name } }] },
      ...tokensOf(input).map((each) => ({ tool_calls: [{ index, function: { arguments: each } }] })),
    ]),
  ];
  const sent = deltas.slice(0, body.max_tokens ?? body.max_completion_tokens);
  for (const delta of sent) response.write(event({ choices: [{ delta }] }));
  const usage = { prompt_tokens: promptTokens, completion_tokens: sent.length };
  response.write(
    event({
      choices: [{ delta: {}, finish_reason: sent.length < deltas.length ? "length" : "stop" }],
      usage: { ...usage, prompt_tokens_details: { cached_tokens: 20 } },
    }),
  );
  response.end("data: [DONE]\n\n");
}

export const event = (chunk) => `data: ${JSON.stringify(chunk)}\n\n`;
export const tokensOf = (text) => text.match(/.{1,3}/gs) ?? [];

/** The least that `generate` takes. */
export function requestFor(content: string | string[], more = {}) {
  const signal = new AbortController().signal;
  const prompt = [{ role: "user", content }];
  return { prompt, prefix: "", stop: [], maxTokens: 200, depth: "L2", exit: "gated", signal, ...more };
}

/** The least that `chat` takes, with one tool. */
export function chatFor(content: string, more = {}) {
  const schema = { type: "object", properties: { path: { type: "string" } }, required: ["path"] };
  const tools = [{ name: "read", description: "Reads a file.", schema }];
  const signal = new AbortController().signal;
  return { turns: [{ role: "user", content }], tools, scratch: 0, maxTokens: 100, signal, ...more };
}
