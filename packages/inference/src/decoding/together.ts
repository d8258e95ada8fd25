import type { Query } from "../runtime/forks.js";
import type { LogitSource, Turn } from "../runtime/turn.js";

/** Writes or scores one continuation of a prompt. */
export interface Job<T> {
  prompt: readonly number[];
  /** `width` is how many jobs share each pass, this one included. */
  work(source: LogitSource, width: () => number): Promise<T>;
}

/** Past this many rows a pass costs in proportion to them, and each fork holds state of its own. */
const MOST_AT_ONCE = 16;

/** Runs jobs in waves, with each wave's tokens in the same passes. */
export async function together<T>(turn: Turn, jobs: readonly Job<T>[]): Promise<T[]> {
  const results: T[] = [];
  for (let first = 0; first < jobs.length; first += MOST_AT_ONCE)
    results.push(...(await inStep(turn, jobs.slice(first, first + MOST_AT_ONCE))));
  return results;
}

/** Runs jobs one after another, for graphs that cannot keep forks apart. */
export async function inTurn<T>(turn: Turn, jobs: readonly Job<T>[]): Promise<T[]> {
  const results: T[] = [];
  for (const job of jobs) results.push(await job.work(turn, () => 1));
  return results;
}

/** Each job waits for its logits until all that are still running have asked. If one fails, so do the others. */
async function inStep<T>(turn: Turn, jobs: readonly Job<T>[]): Promise<T[]> {
  let running = jobs.length;
  let waiting: { query: Query; answer(logits: Promise<Float32Array[]>): void }[] = [];
  let failed: Promise<never> | undefined;

  function answerIfAllWait(): void {
    if (running === 0 || waiting.length < running) return;
    const round = waiting;
    waiting = [];
    const answers = failed ?? turn.forkLogits(round.map(({ query }) => query));
    for (const [i, { answer }] of round.entries()) answer(answers.then((all) => all[i]!));
  }

  const results = jobs.map(({ prompt, work }) => {
    const logits: LogitSource["logits"] = (tokens, count) =>
      new Promise((answer) => {
        waiting.push({ query: { tokens, count, promptLength: prompt.length }, answer });
        answerIfAllWait();
      });
    return work({ logits }, () => running);
  });
  // No job may be left with a pass under way, since the next call's turn begins when this returns.
  await Promise.all(
    results.map(async (result) => {
      await result.catch(() => {
        failed ??= result as Promise<never>;
      });
      running--;
      answerIfAllWait();
    }),
  );
  return failed ?? Promise.all(results);
}
