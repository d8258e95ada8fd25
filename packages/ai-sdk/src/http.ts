import { APICallError } from "ai";
import { fetch, getGlobalDispatcher } from "undici";
import { type Patience, patiently, unlessSilent } from "./patience.js";

/** The body of a request. */
export type Body = Record<string, unknown>;

/** Where a server is, and the model that is wanted of it. */
export interface Server extends Patience {
  /** What the OpenAI routes hang from, mostly ending in `/v1`. */
  base: string;
  query: string;
  apiKey?: string;
  model: string;
}

/** The address of a server's own route, which lies beside `/v1`. */
export function beside({ base }: Server, path: string): string {
  return base.replace(/\/v1$/, "") + path;
}

/** Asks for one JSON value, again if need be. */
export function ask(server: Server, url: string, body: Body, signal: AbortSignal): Promise<unknown> {
  return patiently(server, signal, async (signal) => jsonOf(await send(server, url, body, signal), url));
}

/** Asks for one JSON value, once. */
export function askOnce(server: Server, url: string, body: Body | undefined, signal: AbortSignal): Promise<unknown> {
  return unlessSilent(server, signal, async (signal) => jsonOf(await send(server, url, body, signal), url));
}

/** Asks for something that can be done without. Any failure gives undefined. */
export function probe(server: Server, url: string, body: Body | undefined, signal: AbortSignal): Promise<unknown> {
  return askOnce(server, url, body, signal).catch(() => signal.throwIfAborted());
}

/** Asks for a chat completion, and gives it as a stream of events even if it came whole. */
export async function complete(server: Server, body: Body, signal: AbortSignal): Promise<Response> {
  const response = await send(server, server.source, body, signal);
  const [start, all] = response.body?.tee() ?? [];
  const untouched = new Response(all, response);
  if (start && (await isStream(start))) return untouched;
  const whole = Object(await jsonOf(untouched, server.source));
  const [choice] = Array.isArray(whole.choices) ? whole.choices : [];
  if (!choice?.message) throw failure(server.source, response, JSON.stringify(whole));
  const calls = choice.message.tool_calls?.map(({ id, function: called }: Body, index: number) => {
    const { name, arguments: input = {} } = Object(called);
    const text = typeof input === "string" ? input : JSON.stringify(input);
    return { index, id, function: { name, arguments: text } };
  });
  const delta = { ...choice.message, tool_calls: calls };
  const chunk = { usage: whole.usage, choices: [{ delta, finish_reason: choice.finish_reason ?? "stop" }] };
  return new Response(`data: ${JSON.stringify(chunk)}\n\n`);
}

/** Makes a request. Anything but success is thrown, as the AI SDK would throw it. */
export async function send(
  server: Server,
  url: string,
  body: Body | undefined,
  signal: AbortSignal,
): Promise<Response> {
  const answer = await fetch(url + server.query, {
    method: body ? "POST" : "GET",
    headers: {
      ...(body && { "content-type": "application/json" }),
      ...(server.apiKey && { authorization: `Bearer ${server.apiKey}` }),
    },
    body: body && JSON.stringify(body),
    signal,
    // Node's own fetch gives up after five silent minutes, whatever the caller allows.
    dispatcher: getGlobalDispatcher().compose(
      (dispatch) => (options, handler) => dispatch({ ...options, headersTimeout: 0, bodyTimeout: 0 }, handler),
    ),
  }).catch((cause: Error) => {
    signal.throwIfAborted();
    const message = Object(cause.cause).code ?? Object(cause.cause).message ?? cause.message;
    throw new APICallError({ message, url, requestBodyValues: body, cause, isRetryable: true });
  });
  const response = new Response(answer.body as ReadableStream | null, {
    status: answer.status,
    headers: [...answer.headers],
  });
  if (!response.ok) throw failure(url, response, await response.text());
  return response;
}

/** Some servers label a stream wrongly, and some a whole reply, so its start decides. */
async function isStream(body: ReadableStream): Promise<boolean> {
  const reader = body.getReader();
  let start = "";
  while (start.length < "event:".length) {
    const { done, value } = await reader.read();
    if (done) break;
    start = (start + Buffer.from(value)).trimStart();
  }
  reader.cancel().catch(() => undefined);
  return /^(?:data|event|id|retry)?:/.test(start);
}

async function jsonOf(response: Response, url: string): Promise<unknown> {
  const text = await response.text();
  const value = parsed(text);
  if (value === undefined) throw failure(url, response, text);
  return value;
}

function failure(url: string, { status, headers }: Response, text: string): APICallError {
  const [responseHeaders, message] = [Object.fromEntries(headers), gistOf(text)];
  return new APICallError({ message, url, requestBodyValues: undefined, statusCode: status, responseHeaders });
}

/** What a failed reply says, in whichever of the usual forms. */
function gistOf(text: string): string {
  if (/^\s*</.test(text)) {
    const title = /<title>([^<]+)/i.exec(text)?.[1]?.trim();
    return title ? `an HTML page, "${title}"` : "an HTML page";
  }
  const { error, message, detail } = Object(parsed(text));
  const said = [error?.message, error, message, detail].find((each) => typeof each === "string");
  return said ?? (text.trim() || "an empty reply");
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
