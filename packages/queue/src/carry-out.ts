import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import type { MissionResult, Model, RunOptions } from "@cape-r/executor";
import { openFabric, type Receipt } from "@cape-r/state-fabric";
import { fetchCommit, setUp } from "./checkout.js";
import { QueueError } from "./errors.js";
import { FORMAT, type Job, type JobResult } from "./job.js";
import { discard } from "./work-folder.js";

const MAX_RESULT_BYTES = 16 << 20;

/** What a worker keeps from one job to the next. */
export interface WorkerContext extends Pick<RunOptions, "escalate" | "mode"> {
  name: string;
  folder: string;
  model: Model;
  /** The set-up command's environment. */
  env: NodeJS.ProcessEnv;
  setupSeconds: number;
  run(options: RunOptions): Promise<MissionResult>;
}

/** fetch -> set up -> run the mission -> patch and receipt. Nothing outside the checkout changes, so it can be redone. */
export async function carryOut(job: Job, context: WorkerContext, signal: AbortSignal): Promise<JobResult> {
  const { name: worker, model, escalate, mode, env, setupSeconds } = context;
  const { contract, setup } = job;
  const root = await mkdtemp(join(context.folder, "job-"));

  const prepare = async (step: "fetch" | "setup", work: (signal: AbortSignal) => Promise<void>): Promise<number> => {
    const advice = "Make it quicker, or start the workers with a higher --setup-seconds.";
    const late = new QueueError(`${step}-failed`, `The job's ${step} took over ${setupSeconds} seconds. ${advice}`);
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(late), setupSeconds * 1000);
    const start = performance.now();
    await work(AbortSignal.any([signal, deadline.signal])).finally(() => clearTimeout(timer));
    return Math.round(performance.now() - start);
  };

  try {
    const fetchMs = await prepare("fetch", (signal) => fetchCommit(job, root, signal));
    const setupMs = setup ? await prepare("setup", (signal) => setUp(setup, { cwd: root, env, signal })) : 0;
    const start = performance.now();
    const mission = await context.run({ root, contract, model, escalate, mode, signal });
    const timings = { fetchMs, setupMs, missionMs: Math.round(performance.now() - start) };

    const { status, reason, diff: patch, evidence, usage, rejected } = mission;
    const receipt = mission.receipt === undefined ? undefined : await wholeReceipt(root, mission.id);
    return bounded({ format: FORMAT, status, reason, patch, receipt, evidence, usage, rejected, worker, timings });
  } finally {
    await discard(root);
  }
}

/** The saved one may leave contents to the record, which goes with the checkout. */
async function wholeReceipt(root: string, id: string): Promise<Receipt> {
  const fabric = await openFabric(root);
  try {
    return await fabric.mission(id).receipt();
  } finally {
    fabric.close();
  }
}

function bounded(result: JobResult): JobResult {
  if (Buffer.byteLength(JSON.stringify(result)) <= MAX_RESULT_BYTES) return result;
  const cause = "A receipt carries every file that the set-up command made and git does not ignore.";
  throw new QueueError("too-large", `The result is over 16 MiB. ${cause} Add those to .gitignore.`);
}
