import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { type MissionResult, type Model, type RunOptions, runMission } from "@cape-r/executor";
import { openCandidates } from "@cape-r/workspace";
import { type Job as BullJob, UnrecoverableError, WaitingError, Worker } from "bullmq";
import type { Redis } from "ioredis";
import { carryOut, type WorkerContext } from "./carry-out.js";
import { type Failure, failureOf, QueueError, readFailure, writeFailure } from "./errors.js";
import { type JobResult, parseJob, requireFormat } from "./job.js";
import type { StoredJob } from "./queue.js";
import { type Address, connect, lacksAppendOnlyFile, queueName, unlessAborted } from "./redis.js";
import { type Allowed, admit, checkAllowed } from "./trust.js";
import { openWorkFolder } from "./work-folder.js";

/** A job that has outlived this many workers is taken to be what kills them. */
const MAX_LOST_WORKERS = 5;
const MAX_PAUSE_MS = 60_000;
const STOP_MS = 10_000;
const DAY_SECONDS = 24 * 3600;

/** Trying again cannot change these. */
const FINAL = ["bad-job", "invalid-contract", "contract-too-new", "newer-format", "not-allowed", "too-large"];

/** What a worker reports as it goes. `done` comes only once Redis has taken the result. */
export type WorkerEvent =
  | { type: "taken"; id: string; goal: string }
  | { type: "done"; id: string; result: JobResult }
  | { type: "error"; id: string; error: Failure; willRetry: boolean }
  | { type: "warning"; message: string };

/** A worker's queue, models and rights. */
export interface WorkerOptions extends Address, Pick<RunOptions, "mode"> {
  /** A model, or a way to load one. It is loaded once, before the first job is taken. */
  model: Model | (() => Promise<Model>);
  /** A second model, which takes over a mission when the first runs out. It is loaded once, when a job first needs it. */
  escalate?: Model | (() => Promise<Model>) | undefined;
  allow: Allowed;
  /** Stands in for `runMission`, to trace it or to give it more options. */
  run?: ((options: RunOptions, job: { id: string }) => Promise<MissionResult>) | undefined;
  /** How long a worker may be silent before its job goes to another. By default 30. */
  leaseSeconds?: number | undefined;
  /** The time allowed for the fetch, and again for the set-up command. By default 600. */
  setupSeconds?: number | undefined;
  onEvent?: ((event: WorkerEvent) => void) | undefined;
}

/** A running worker. */
export interface MissionWorker {
  /** Its host and process id, as in the results that it gives. */
  readonly name: string;
  /** Hands its job back to the queue, and disconnects. The models are the caller's to dispose of. */
  stop(): Promise<void>;
}

/** Starts a worker, which runs one job at a time until it is stopped. It rides out a Redis that goes away. */
export async function startWorker(options: WorkerOptions): Promise<MissionWorker> {
  const { allow, model, mode, leaseSeconds = 30, setupSeconds = 600, onEvent } = options;
  const queue = queueName(options);
  checkAllowed(allow);
  for (const [name, seconds] of Object.entries({ leaseSeconds, setupSeconds })) {
    if (!(seconds >= 1 && seconds <= DAY_SECONDS))
      throw new QueueError("bad-option", `${name} is ${seconds}. Give a number from 1 to ${DAY_SECONDS}.`);
  }

  const client = await connect(options);
  const workFolder = await openWorkFolder().catch((error: unknown) => {
    client.disconnect();
    throw error;
  });
  const release = (): Promise<void> => {
    client.disconnect();
    return workFolder.close();
  };
  try {
    const env = await confinedEnvironment(workFolder.path, allow);
    if (await lacksAppendOnlyFile(client))
      onEvent?.({
        type: "warning",
        message: "Redis has no append-only file, so a crash loses jobs. Set `appendonly yes`.",
      });
    const name = `${hostname()}-${process.pid}`;
    const loaded = typeof model === "function" ? await model() : model;
    const escalate = keptOnceLoaded(options.escalate);
    const context = { name, folder: workFolder.path, model: loaded, escalate, mode, env, setupSeconds };
    const close = await takeJobs(client, queue, context, { ...options, leaseSeconds });
    let stopped: Promise<void> | undefined;
    return { name, stop: () => (stopped ??= close().finally(release)) };
  } catch (error) {
    await release();
    throw error;
  }
}

function keptOnceLoaded(source: WorkerOptions["escalate"]): WorkerOptions["escalate"] {
  if (typeof source !== "function") return source;
  let model: Model | undefined;
  return async () => (model ??= await source());
}

/** A job's checks are someone else's commands, so they do not fall back on running unconfined. */
async function confinedEnvironment(root: string, allow: Allowed): Promise<NodeJS.ProcessEnv> {
  const { whyUnconfined, env } = await openCandidates({ root, grants: { network: true, env: allow.env } });
  if (whyUnconfined === undefined) return env;
  const advice = "Install bubblewrap, or set CAPE_ISOLATION=copy if you trust everyone who can submit a job.";
  throw new QueueError("no-sandbox", `A job's checks would run unconfined, since ${whyUnconfined}. ${advice}`);
}

async function takeJobs(
  connection: Redis,
  queue: string,
  context: Omit<WorkerContext, "run">,
  { allow, run = runMission, leaseSeconds, onEvent }: WorkerOptions & { leaseSeconds: number },
): Promise<() => Promise<void>> {
  let current: { id: string; stop: AbortController } | undefined;
  let faultsInARow = 0;
  let isStopping = false;

  const take = async (stored: BullJob<StoredJob>, token: string | undefined): Promise<JobResult> => {
    const id = stored.id ?? "";
    const stop = new AbortController();
    const { signal } = stop;
    current = { id, stop };
    if (isStopping) stop.abort();
    try {
      requireFormat("job", stored.data);
      const job = parseJob(stored.data.job);
      admit(job, allow);
      onEvent?.({ type: "taken", id, goal: job.contract.goal });
      const result = await carryOut(job, { ...context, run: (options) => run(options, { id }) }, signal);
      faultsInARow = 0;
      return result;
    } catch (error) {
      const failure = failureOf(error);
      const isFinal = FINAL.includes(failure.code);
      // A worker whose model or disk has failed would otherwise race through the queue, and fail every job in it.
      if (!isFinal && !(error instanceof QueueError))
        await sleep(Math.min((faultsInARow++) ** 2 * 1000, MAX_PAUSE_MS), undefined, { signal }).catch(() => {});
      if (isStopping) {
        await stored.moveToWait(token);
        throw new WaitingError();
      }
      throw new (isFinal ? UnrecoverableError : Error)(writeFailure(failure));
    }
  };

  const worker = new Worker<StoredJob, JobResult>(queue, take, {
    connection,
    lockDuration: Math.round(leaseSeconds * 1000),
    stalledInterval: Math.round(leaseSeconds * 500),
    maxStalledCount: MAX_LOST_WORKERS,
    runRetryDelay: 1000,
  });
  // Redis will refuse this run's result, so there is no use in going on with it.
  worker.on("lockRenewalFailed", (ids) => current && ids.includes(current.id) && current.stop.abort());
  if (onEvent) relay(worker, onEvent);
  else worker.on("error", () => {});
  await worker.waitUntilReady();

  return async () => {
    isStopping = true;
    const closed = worker.close();
    current?.stop.abort();
    // With Redis away the job cannot be handed back, and its lease runs out instead.
    await unlessAborted(closed, AbortSignal.timeout(STOP_MS)).catch(() => {});
  };
}

function relay(worker: Worker<StoredJob, JobResult>, onEvent: (event: WorkerEvent) => void): void {
  let lastWarning = "";
  worker.on("active", () => {
    lastWarning = "";
  });
  worker.on("completed", ({ id = "" }, result) => onEvent({ type: "done", id, result }));
  worker.on("failed", (job, { message }) =>
    onEvent({ type: "error", id: job?.id ?? "", error: readFailure(message), willRetry: !job?.finishedOn }),
  );
  worker.on("error", (error: NodeJS.ErrnoException) => {
    // Each attempt to reconnect fails in the same words.
    const message = `Redis: ${error.message || error.code}`;
    if (message !== lastWarning) onEvent({ type: "warning", message });
    lastWarning = message;
  });
}
