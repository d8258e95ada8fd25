import { createHash } from "node:crypto";
import { type Contract, contractHash, parseContract, unsetLimits } from "@cape-r/contract-ir";
import type { MissionResult } from "@cape-r/executor";
import type { Receipt } from "@cape-r/state-fabric";
import { z } from "zod";
import { type Failure, QueueError } from "./errors.js";
import { repositoryMistake } from "./repository.js";

/**
 * The version of a job, and of its result, as Redis holds them. In format 1, which is read as it is, a contract spells
 * out every limit, and usage has no `models`.
 */
export const FORMAT = 2;

/** Ids do not follow the format, or an upgrade would run old jobs again. */
const ID_FORMAT = 1;

/** A mission for some other machine. */
export interface JobInput {
  /** Where a worker fetches from: a git URL, or an absolute path on the worker. */
  repo: string;
  /** The commit's full hash. */
  commit: string;
  /** A shell command that makes a fresh checkout ready for its checks, such as `npm ci`. */
  setup?: string | undefined;
  /** A parsed contract, or anything that `parseContract` takes. */
  contract: Contract | object | string;
}

export interface Job extends JobInput {
  contract: Contract;
}

/** How a job's mission ended. */
export interface JobResult extends Pick<MissionResult, "status" | "reason" | "evidence" | "usage" | "rejected"> {
  format: 1 | typeof FORMAT;
  /** For `git apply` on the job's commit. It is proven only if the status is `complete`. */
  patch: string;
  /** For `cape-r verify`. A mission that ended `waiting` has none. */
  receipt?: Receipt | undefined;
  /** The name of the worker that ran it. */
  worker: string;
  timings: { fetchMs: number; setupMs: number; missionMs: number };
}

/** Where a job stands. `runs` counts the times that a worker has taken it. */
export type JobStatus = { id: string; runs: number } & (
  | { state: "queued" | "running" }
  | { state: "done"; result: JobResult }
  | { state: "error"; error: Failure }
);

const jobSchema = z.strictObject({
  repo: z
    .string()
    .max(2000)
    .superRefine((repo, context) => {
      const message = repositoryMistake(repo);
      if (message) context.addIssue({ code: "custom", message });
    }),
  commit: z
    .string()
    .regex(/^(?:[\da-f]{40}|[\da-f]{64})$/i, "is not a full hash. Give the one that `git rev-parse` prints")
    .toLowerCase(),
  setup: z
    .string()
    .max(10_000)
    .refine((setup) => !setup.includes("\0"), "has a NUL character. Remove it")
    .transform((setup) => setup.replaceAll("\r\n", "\n").trim() || undefined)
    .optional(),
  contract: z.custom<JobInput["contract"]>((contract) => contract !== undefined, "is missing. Give one"),
});

/** Checks a job. The submitter does so, and then the worker, which takes nothing in Redis on faith. */
export function parseJob(input: unknown): Job {
  const { data, error } = jobSchema.safeParse(input);
  if (!data) {
    const [{ path, message, code }] = error.issues as [z.core.$ZodIssue];
    const isOurs = code === "custom" || code === "invalid_format";
    const fields = "A job has a repo, a commit, a contract and, if need be, a setup command.";
    const problem = isOurs ? `${path.join()} ${message}.` : `${path.join() || "form"} is wrong (${message}). ${fields}`;
    throw new QueueError("bad-job", `The job's ${problem}`);
  }
  const contract = parseContract(data.contract);
  if (contract.criteria.length > 0) return { ...data, contract };
  const advice = 'Add one, such as --check "npm test", or `criteria` in the contract.';
  throw new QueueError("bad-job", `With no criterion, nothing could prove this job done. ${advice}`);
}

/** A job as Redis holds it. The limits that its author left out stay out, to suit the worker's mode. */
export function asStored(job: Job): JobInput {
  const unset: string[] = unsetLimits(job.contract);
  const limits = Object.fromEntries(Object.entries(job.contract.limits).filter(([name]) => !unset.includes(name)));
  return { ...job, contract: { ...job.contract, limits } };
}

/** Equal jobs have one id, however their contracts are laid out. That is what makes a second submission harmless. */
export function idOf({ repo, commit, setup, contract }: Job): string {
  const identity = JSON.stringify([ID_FORMAT, repo, commit, setup ?? null, contractHash(contract)]);
  return `job-${createHash("sha256").update(identity).digest("hex").slice(0, 32)}`;
}

export function requireFormat(what: "job" | "result", stored: unknown): void {
  const { format } = Object(stored) as { format?: unknown };
  if (format === 1 || format === FORMAT) return;
  if (typeof format !== "number" || format < FORMAT)
    throw new QueueError("bad-job", `This ${what} is not CAPE-R's. Give CAPE-R a queue of its own.`);
  const message = `This ${what} is in format ${format}, and this version of CAPE-R reads up to ${FORMAT}.`;
  throw new QueueError("newer-format", `${message} Upgrade CAPE-R.`);
}
