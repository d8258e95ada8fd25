import { setTimeout as sleep } from "node:timers/promises";
import { ModelError, refusesTools, statusOf } from "./errors.js";

/** How long to wait, and for whom. */
export interface Patience {
  source: string;
  silenceSeconds: number;
}

/** A request that stops when `signal` is aborted, and that calls `heard` at each sign of life. */
type Attempt<T> = (signal: AbortSignal, heard: () => void) => Promise<T>;

/** A large model on a CPU reads about ten tokens a second, and most servers say nothing until the prompt is read. */
export const SILENCE_SECONDS = 600;
/** A rate limit lifts, mostly within the minute that these pauses add up to. A fault seldom does. */
const PAUSES_SECONDS = { limited: [2, 4, 8, 16, 32], failed: [1, 2] };
// The longest delay that a timer takes.
const MAX_DELAY_MS = 2 ** 31 - 1;

/** Makes a request, and makes it again after a rate limit or a passing fault, when the server says to. */
export async function patiently<T>(patience: Patience, signal: AbortSignal, attempt: Attempt<T>): Promise<T> {
  for (let tries = 0; ; tries++) {
    try {
      return await unlessSilent(patience, signal, attempt);
    } catch (error) {
      signal.throwIfAborted();
      const status = statusOf(error);
      const pause = PAUSES_SECONDS[status === 429 ? "limited" : "failed"][tries];
      // llama.cpp refuses tools with a 500.
      if (pause === undefined || !Object(error).isRetryable || refusesTools(error)) throw error;
      const asked = secondsAskedBy(error);
      if (asked !== undefined && asked > patience.silenceSeconds) {
        const what = `${patience.source} answered ${status}, and asks for a wait of ${Math.ceil(asked)} seconds`;
        throw new ModelError("model-failed", `${what}. Try again then.`, { cause: error });
      }
      await sleep(delayOf(asked ?? pause), undefined, { signal }).catch(() => signal.throwIfAborted());
    }
  }
}

/** Makes a request once, and gives it up if the server falls silent. */
export async function unlessSilent<T>(patience: Patience, signal: AbortSignal, attempt: Attempt<T>): Promise<T> {
  const { source, silenceSeconds } = patience;
  const silence = new AbortController();
  const message = `${source} sent nothing for ${silenceSeconds} seconds. See the server's log, or allow a longer silence.`;
  const timer = setTimeout(() => silence.abort(new ModelError("unreachable", message)), delayOf(silenceSeconds));
  const either = AbortSignal.any([signal, silence.signal]);
  try {
    return await attempt(either, () => timer.refresh());
  } catch (error) {
    throw either.aborted ? either.reason : error;
  } finally {
    clearTimeout(timer);
  }
}

/** `Retry-After` holds seconds or a date. */
function secondsAskedBy(error: unknown): number | undefined {
  const header: string | undefined = Object(error).responseHeaders?.["retry-after"];
  if (!header) return undefined;
  const seconds = Number.isNaN(Number(header)) ? (Date.parse(header) - Date.now()) / 1000 : Number(header);
  return Number.isNaN(seconds) ? undefined : Math.max(0, seconds);
}

function delayOf(seconds: number): number {
  return Math.min(seconds * 1000, MAX_DELAY_MS);
}
