import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type JobsOptions, Queue } from "bullmq";
import { QueueError, readFailure } from "./errors.js";
import {
  asStored,
  FORMAT,
  idOf,
  type JobInput,
  type JobResult,
  type JobStatus,
  parseJob,
  requireFormat,
} from "./job.js";
import { type Address, connect, queueName, unlessAborted } from "./redis.js";

const PATIENCE_MS = 60_000;
const POLL_MS = 250;
const KEPT = { age: 30 * 24 * 3600 };

const JOB_OPTIONS: JobsOptions = {
  attempts: 3,
  backoff: { type: "exponential", delay: 2000 },
  removeOnComplete: KEPT,
  removeOnFail: KEPT,
  stackTraceLimit: 1,
};

/** A job in Redis. `submission` tells the caller who added it from one who found it there. */
export interface StoredJob {
  format: typeof FORMAT;
  submission: string;
  job: JobInput;
}

/** Which queue to open. */
export type QueueOptions = Address;

/** How many jobs are in each state. */
export type QueueCounts = Record<JobStatus["state"], number>;

/** The submitter's side of a queue. While Redis is away, each call waits up to a minute for it. */
export interface MissionQueue {
  /** Adds a job, unless an equal one is there. One that ended in an error, and so has no result, is queued again. */
  submit(job: JobInput): Promise<{ id: string; added: boolean }>;
  status(id: string): Promise<JobStatus>;
  /** Resolves once the job is `done`, or has ended in an `error`. */
  wait(id: string, options?: { signal?: AbortSignal | undefined }): Promise<JobStatus>;
  /** Forgets a job that no worker is running, so that an equal one would run afresh. */
  remove(id: string): Promise<void>;
  counts(): Promise<QueueCounts>;
  close(): Promise<void>;
}

/** Connects to a queue, to submit jobs and read their results. */
export async function openQueue(options: QueueOptions): Promise<MissionQueue> {
  const name = queueName(options);
  const client = await connect(options, PATIENCE_MS);
  const queue = new Queue<StoredJob, JobResult>(name, { connection: client });
  // A call that such an error affects reports it.
  queue.on("error", () => {});
  await queue.waitUntilReady();

  const submit = async (input: JobInput): Promise<{ id: string; added: boolean }> => {
    const job = parseJob(input);
    const [id, submission] = [idOf(job), randomUUID()];
    await queue.add("mission", { format: FORMAT, submission, job: asStored(job) }, { ...JOB_OPTIONS, jobId: id });
    const stored = await queue.getJob(id);
    if (stored?.data.submission === submission) return { id, added: true };
    if (!stored || !(await stored.isFailed())) return { id, added: false };
    try {
      await stored.retry("failed", { resetAttemptsMade: true });
      return { id, added: true };
    } catch (error) {
      // Another submitter may have been first.
      if (await stored.isFailed()) throw error;
      return { id, added: false };
    }
  };

  const status = async (id: string): Promise<JobStatus> => {
    // The state is read first, so that a job which ends in between is not taken for one that ended with nothing.
    const state = /^job-[\da-f]{32}$/.test(id) ? await queue.getJobState(id) : "unknown";
    const stored = state === "unknown" ? undefined : await queue.getJob(id);
    if (!stored)
      throw new QueueError("no-job", `The queue ${name} has no job ${id}. Check the id, or submit it again.`);
    const runs = stored.attemptsStarted;
    if (state === "completed" && stored.finishedOn) {
      requireFormat("result", stored.returnvalue);
      return { id, runs, state: "done", result: stored.returnvalue };
    }
    if (state === "failed" && stored.finishedOn)
      return { id, runs, state: "error", error: readFailure(stored.failedReason) };
    return { id, runs, state: state === "active" ? "running" : "queued" };
  };

  return {
    submit: (job) => explained(submit(job)),
    status: (id) => explained(status(id)),
    async wait(id, { signal } = {}) {
      for (;;) {
        const now = await unlessAborted(explained(status(id)), signal);
        if (now.state === "done" || now.state === "error") return now;
        await sleep(POLL_MS, undefined, { signal });
      }
    },
    async remove(id) {
      await explained(status(id));
      if ((await explained(queue.remove(id))) === 0)
        throw new QueueError("job-running", `A worker is running ${id}. Wait until it ends.`);
    },
    async counts() {
      const { waiting = 0, delayed = 0, active = 0, completed = 0, failed = 0 } = await explained(queue.getJobCounts());
      return { queued: waiting + delayed, running: active, done: completed, error: failed };
    },
    async close() {
      await queue.close();
      client.disconnect();
    },
  };
}

async function explained<T>(work: Promise<T>): Promise<T> {
  try {
    return await work;
  } catch (error) {
    const { name, message } = error as Error;
    if (name === "MaxRetriesPerRequestError")
      throw new QueueError("no-redis", "Redis has been away for a minute. Try again: a job is never added twice.");
    if (name === "ReplyError") throw new QueueError("no-redis", `Redis refused: ${message} Mend that, and try again.`);
    throw error;
  }
}
