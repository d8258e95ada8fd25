import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { InferenceError } from "../errors.js";
import { readText } from "../json-file.js";
import { hubHome } from "./cache.js";
import type { HubName } from "./name.js";

/** A file on the hub. Its digest is a SHA-256 if it is large, and otherwise git's SHA-1 of the blob. */
export interface RemoteFile {
  name: string;
  url: URL;
  commit: string;
  digest: string;
  size?: number;
}

const MAX_REDIRECTS = 5;
const MOST_FAILURES = 3;
/** A hub that asks for a longer wait is left, and the user told. */
const MAX_WAIT_SECONDS = 60;
const PROXY_ADVICE = "Node uses HTTPS_PROXY only with NODE_USE_ENV_PROXY=1, from 22.21 and 24 on";
const LOCAL_INSTEAD = "or give a .gguf file or a model's folder that is already on this machine";

const commitSchema = z.string().regex(/^[0-9a-f]{40}$/);
const listingSchema = z.object({ sha: commitSchema, siblings: z.array(z.object({ rfilename: z.string() })) });
const fileSchema = z.object({ commit: commitSchema, digest: z.string().regex(/^([0-9a-f]{40}|[0-9a-f]{64})$/) });

function hubUrl(path: string): URL {
  return new URL(`${(process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/$/, "")}/${path}`);
}

/** How long the hub may stay silent. */
export function idleTimeoutMs(): number {
  return Math.min(Number(process.env.HF_HUB_DOWNLOAD_TIMEOUT) || 30, 3600) * 1000;
}

function downloadFailed(what: string, cause: unknown): InferenceError {
  const { message, cause: deeper } = cause as Error & { cause?: NodeJS.ErrnoException };
  const { HTTPS_PROXY, https_proxy, NODE_USE_ENV_PROXY } = process.env;
  const proxy = (HTTPS_PROXY || https_proxy) && !NODE_USE_ENV_PROXY ? ` (${PROXY_ADVICE})` : "";
  const advice = `Check the connection${proxy} and run the command again, which resumes it, ${LOCAL_INSTEAD}`;
  return new InferenceError("download-failed", `Could not download ${what} (${deeper?.code ?? message}). ${advice}.`, {
    cause,
  });
}

/** A 429 or a server's own failure, which may pass. */
class Busy extends Error {
  constructor(
    status: number,
    readonly retryAfterSeconds: number,
  ) {
    super(`HTTP ${status}${retryAfterSeconds > 0 ? `, and the hub asks for a wait of ${retryAfterSeconds} s` : ""}`);
  }
}

/** Waits before another try, for as long as a busy hub asks. It throws once there have been too many `failures` in a row. */
export async function backOff(what: string, error: unknown, failures: number, signal?: AbortSignal): Promise<void> {
  const asked = error instanceof Busy ? error.retryAfterSeconds : 0;
  if (failures === MOST_FAILURES || asked > MAX_WAIT_SECONDS) throw downloadFailed(what, error);
  await sleep(Math.max(500 * failures, 1000 * asked), undefined, { signal });
}

/** Sends a request. A refusal is final and throws an InferenceError; any other error is worth another try. */
export async function request(
  what: string,
  url: URL,
  init: RequestInit & { headers?: Record<string, string> },
): Promise<Response> {
  if (/^(1|true|yes|on)$/i.test(process.env.HF_HUB_OFFLINE ?? "")) {
    const message = `${what} is not in the cache, and HF_HUB_OFFLINE is set. Unset it, ${LOCAL_INSTEAD}.`;
    throw new InferenceError("download-refused", message);
  }
  const token = process.env.HF_TOKEN || (await readText(join(hubHome(), "token")))?.trim();
  const send = (credentials: Record<string, string>): Promise<Response> =>
    fetch(url, { ...init, headers: { "accept-encoding": "identity", ...credentials, ...init.headers } });
  let response = await send(token ? { authorization: `Bearer ${token}` } : {});
  // The hub refuses an expired token even for a public model.
  if (response.status === 401 && token) {
    await response.body?.cancel();
    response = await send({});
  }
  if (response.status < 400) return response;

  await response.body?.cancel();
  if (response.status === 429 || response.status >= 500)
    throw new Busy(response.status, Number(response.headers.get("retry-after")) || 0);
  if (![401, 403, 404].includes(response.status)) throw new Error(`HTTP ${response.status}`);
  const advice =
    response.status === 404 ? "Check the name" : "Check the name, set a valid HF_TOKEN if the model is gated";
  throw new InferenceError(
    "download-refused",
    `${url.host} refused ${what} (HTTP ${response.status}). ${advice}, ${LOCAL_INSTEAD}.`,
  );
}

async function ask<T>(
  what: string,
  signal: AbortSignal | undefined,
  read: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return await read(AbortSignal.any([AbortSignal.timeout(idleTimeoutMs()), ...(signal ? [signal] : [])]));
    } catch (error) {
      signal?.throwIfAborted();
      if (error instanceof InferenceError) throw error;
      if (!(error instanceof Busy))
        throw downloadFailed(what, error instanceof z.ZodError ? new Error("the answer is not a model hub's") : error);
      await backOff(what, error, tries, signal);
    }
  }
}

export function listFiles(
  { repository, revision }: HubName,
  stop?: AbortSignal,
): Promise<{ commit: string; files: string[] }> {
  return ask(repository, stop, async (signal) => {
    const response = await request(repository, hubUrl(`api/models/${repository}/revision/${revision}`), { signal });
    const { sha, siblings } = listingSchema.parse(await response.json());
    return { commit: sha, files: siblings.map(({ rfilename }) => rfilename) };
  });
}

export function describeFile({ repository, revision }: HubName, file: string, stop?: AbortSignal): Promise<RemoteFile> {
  const name = `${repository}/${file}`;
  return ask(name, stop, async (signal) => {
    let url = hubUrl(`${repository}/resolve/${revision}/${file}`);
    for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
      const { headers } = await request(name, url, { method: "HEAD", redirect: "manual", signal });
      // A redirect within the hub is a renamed repository or a small file. One that leaves it carries the facts itself.
      const location = headers.get("location");
      const next = location === null ? undefined : new URL(location, url);
      if (next?.origin === url.origin && !headers.has("x-linked-size")) {
        url = next;
        continue;
      }
      const digest = (headers.get("x-linked-etag") ?? headers.get("etag"))?.replace(/^W\/|"/g, "");
      const size = headers.get("x-linked-size") ?? (next ? null : headers.get("content-length"));
      const facts = fileSchema.parse({ commit: headers.get("x-repo-commit"), digest });
      return { name, url, ...facts, size: size === null ? undefined : Number(size) };
    }
    throw new Error("too many redirects");
  });
}
