import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** An OpenAI-compatible server on loopback, for one test. `reply` gives the text to stream, `{ content, calls }`, or `{ status, message }`. */
export async function chatServer(reply, models = ["only"]) {
  const requests = [];
  const server = createServer(async (request, response) => {
    if (request.url === "/v1/models") return response.end(JSON.stringify({ data: models.map((id) => ({ id })) }));
    const body = { ...((await json(request)) as object), authorization: request.headers.authorization };
    requests.push(body);
    const text = await reply(body);
    if (text.status) return response.writeHead(text.status).end(JSON.stringify({ error: { message: text.message } }));
    response.writeHead(200, { "content-type": "text/event-stream" });
    const send = (chunk) => response.write(`data: ${JSON.stringify(chunk)}\n\n`);
    const { content = text, calls = [] } = text;
    const tokens = content.match(/.{1,3}/gs) ?? [];
    const sent = tokens.slice(0, body.max_tokens);
    for (const content of sent) send({ choices: [{ delta: { content } }] });
    for (const [index, [name, input]] of calls.entries())
      send({
        choices: [{ delta: { tool_calls: [{ index, id: `c${index}`, function: { name, arguments: input } }] } }],
      });
    send({
      choices: [{ delta: {}, finish_reason: sent.length < tokens.length ? "length" : "stop" }],
      usage: { prompt_tokens: 50, completion_tokens: sent.length, prompt_tokens_details: { cached_tokens: 20 } },
    });
    response.end("data: [DONE]\n\n");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests };
}

/** The least that `generate` takes. */
export function requestFor(content: string | string[], more = {}) {
  const signal = new AbortController().signal;
  const prompt = [{ role: "user", content }];
  return { prompt, prefix: "", stop: [], maxTokens: 200, depth: "L2", exit: "gated", signal, ...more };
}
