import { writeFile } from "node:fs/promises";
import type { JobResult, JobStatus, MissionQueue, QueueOptions } from "@cape-r/queue";
import { interruption, type Outcome } from "../../command.js";
import { UsageError } from "../../errors.js";
import { EXIT } from "../../exit.js";
import { showCosts } from "../../show-result.js";
import { showEvidence } from "../../show-verdict.js";
import { note, paint, paintDiff, plain } from "../../terminal.js";
import { type ContractFlags, contractFrom } from "../contract.js";
import { type SourceFlags, sourceOf } from "./source.js";

export interface JobFlags extends QueueOptions {
  wait?: boolean;
  patch?: string;
  receipt?: string;
  json?: boolean;
}

export interface SubmitFlags extends JobFlags, ContractFlags, SourceFlags {
  setup?: string;
  again?: boolean;
}

export async function submit(goal: string | undefined, flags: SubmitFlags): Promise<Outcome> {
  const input = { contract: await contractFrom(goal, flags), ...(await sourceOf(flags)), setup: flags.setup };
  return withQueue(flags, async (queue) => {
    let { id, added } = await queue.submit(input);
    if (!added && flags.again) {
      await queue.remove(id);
      ({ added } = await queue.submit(input));
    }
    note(added ? `Queued ${id}.` : `The same job was submitted before, as ${id}.`);
    if (!flags.wait) return { json: { ...(await queue.status(id)), added }, text: id };
    const status = await queue.wait(id, { signal: interruption() });
    return { ...(await conclude(status, flags)), json: { ...status, added } };
  });
}

export function job(id: string | undefined, flags: JobFlags): Promise<Outcome> {
  if (id === undefined && flags.wait) throw new UsageError("usage", "Give the id of the job to wait for.");
  return withQueue(flags, async (queue) => {
    if (id !== undefined)
      return conclude(await (flags.wait ? queue.wait(id, { signal: interruption() }) : queue.status(id)), flags);
    const counts = await queue.counts();
    const lines = Object.entries(counts).map(([state, jobs]) => `${state.padEnd(8)} ${jobs}`);
    return { json: counts, text: lines.join("\n") };
  });
}

async function withQueue(flags: QueueOptions, work: (queue: MissionQueue) => Promise<Outcome>): Promise<Outcome> {
  const { openQueue } = await import("@cape-r/queue");
  const queue = await openQueue({ redis: flags.redis, queue: flags.queue });
  return work(queue).finally(queue.close);
}

async function conclude(job: JobStatus, flags: JobFlags): Promise<Outcome> {
  if (job.state !== "done") {
    const text = job.state === "error" ? `${job.error.code}: ${job.error.message}` : `${job.id} is ${job.state}.`;
    return { json: job, text: plain(text), status: EXIT.refused };
  }
  const { status, patch, receipt } = job.result;
  if (flags.patch) await save(flags.patch, patch);
  if (flags.receipt && receipt) await save(flags.receipt, `${JSON.stringify(receipt, null, 2)}\n`);
  const exit = status === "complete" ? EXIT.ok : status === "waiting" ? EXIT.waiting : EXIT.refused;
  return { json: job, text: showResult(job.result), status: exit };
}

function save(file: string, text: string): Promise<void> {
  return writeFile(file, text).catch(({ code }: NodeJS.ErrnoException) => {
    throw new UsageError("unwritable", `Cannot write ${file} (${code}). Name another: the result stays in the queue.`);
  });
}

function showResult({ status, reason, patch, evidence, usage, worker }: JobResult): string {
  const next = status === "waiting" && "Put the answer in the contract, and submit that.";
  const ending = [paint("bold", plain(`Ended ${status} on ${worker}.`)), plain(reason ?? ""), next];
  const closing = [ending.filter(Boolean).join(" "), ...showCosts(usage).map((cost) => paint("dim", cost))];
  return [paintDiff(patch).replace(/\n$/, ""), evidence.map(showEvidence).join("\n"), closing.join("\n")]
    .filter(Boolean)
    .join("\n\n");
}
