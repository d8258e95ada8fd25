import { isAbsolute } from "node:path";
import { Redis } from "ioredis";
import { QueueError } from "./errors.js";

/** Where the jobs are. */
export interface Address {
  /** A `redis://` or `rediss://` URL, or the absolute path of a socket. */
  redis: string;
  /** The queue's name, by default `cape-r`. Workers with another model or other rights take another. */
  queue?: string | undefined;
}

const RETRY_MS = 500;
const CONNECT_MS = 10_000;

export function queueName({ queue = "cape-r" }: Address): string {
  if (/^[\w.-]{1,100}$/.test(queue)) return queue;
  throw new QueueError("bad-option", "A queue's name has up to 100 letters, digits, dots and dashes. Choose another.");
}

/**
 * Connects, or fails at once, since a wrong address should not look like a slow one. A connection that is lost later
 * is made again, and commands wait for it: for `patienceMs`, or for ever.
 */
export async function connect({ redis }: Address, patienceMs?: number): Promise<Redis> {
  const place = placeOf(redis);
  let wasReady = false;
  let cause: Error | undefined;
  const client = new Redis(redis, {
    lazyConnect: true,
    maxRetriesPerRequest: patienceMs === undefined ? null : patienceMs / RETRY_MS,
    retryStrategy: () => (wasReady ? RETRY_MS : null),
  });
  client.on("error", (error: Error) => {
    cause ??= error;
  });
  try {
    await unlessAborted(client.connect(), AbortSignal.timeout(CONNECT_MS));
    await client.ping();
    if (cause) throw cause;
  } catch (error) {
    client.disconnect();
    const advice = "Check that it runs, and the address and password.";
    throw new QueueError("no-redis", `Cannot use Redis at ${place}: ${(cause ?? (error as Error)).message}. ${advice}`);
  }
  wasReady = true;
  return client;
}

/** Whether the server would lose jobs in a crash. BullMQ itself warns of one that may evict them. */
export async function lacksAppendOnlyFile(client: Redis): Promise<boolean> {
  return /^aof_enabled:0/m.test(await client.info("persistence"));
}

/** Stops waiting for a command, which Redis gives no way to take back. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

/** The address without its password. */
function placeOf(redis: string): string {
  if (typeof redis === "string" && isAbsolute(redis)) return redis;
  const url = URL.canParse(redis) ? new URL(redis) : undefined;
  if (url?.host && /^rediss?:$/.test(url.protocol) && /^\/?\d*$/.test(url.pathname)) return url.host;
  const forms = "redis://[:password@]host:port[/database], rediss:// for TLS, or the absolute path of a socket";
  throw new QueueError("bad-option", `That is not the address of a Redis server. Give ${forms}.`);
}
