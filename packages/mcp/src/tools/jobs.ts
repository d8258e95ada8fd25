import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import type { Job } from "../jobs.js";
import { missionId } from "../schemas.js";
import { type Call, tool } from "../tool.js";
import { acceptUnproven, missionInput, missionOutput, prepareMission, prepareResume, type Work } from "./missions.js";

/** Under the minute that most clients allow a call. */
const WAIT_SECONDS = 45;

const job = z.string().describe("What `poll` and `cancel` take.");
const progress = z.looseObject({
  job,
  running: z.boolean(),
  id: missionId.optional().describe("The mission's, once it has started."),
  step: z.string(),
});

function progressOf({ name, hasEnded, id, step }: Job): z.output<typeof progress> {
  return { job: name, running: !hasEnded, id, step };
}

function inBackground(work: Work, { session }: Call): object {
  return progressOf(session.jobs.start((signal, onEvent) => session.track(work({ session, signal, onEvent }))));
}

export const startMission = tool({
  title: "Start a mission",
  description:
    "As `run_mission`, but returns at once. Use it if your calls time out. Then `poll` until it is not running.",
  input: missionInput,
  output: progress,
  annotations: { destructiveHint: true },
  run: async (args, call) => inBackground(await prepareMission(args, call), call),
});

export const startResume = tool({
  title: "Start to resume a mission",
  description: "As `resume` or, with an answer, as `answer`, but returns at once. Then `poll` until it is not running.",
  input: z.strictObject({ id: missionId, answer: z.string().min(1).optional(), acceptUnproven }),
  output: progress,
  annotations: { destructiveHint: true },
  run: async (args, call) => inBackground(await prepareResume(args, call), call),
});

export const poll = tool({
  title: "Poll a job",
  description: "Waits a while for a job to end. Gives the mission's `result` if it has, and else its present step.",
  input: z.strictObject({
    job,
    waitSeconds: z.number().min(0).max(3600).optional().describe(`By default ${WAIT_SECONDS}.`),
  }),
  output: progress.extend({ result: missionOutput.optional() }),
  annotations: { readOnlyHint: true },
  async run({ job: name, waitSeconds = WAIT_SECONDS }, { session, signal }) {
    const job = session.jobs.get(name);
    const answered = new AbortController();
    const timeUp = sleep(waitSeconds * 1000, undefined, { signal: AbortSignal.any([signal, answered.signal]) });
    const result = await Promise.race([job.result, timeUp]).finally(() => answered.abort());
    return { ...progressOf(job), result };
  },
});

export const cancel = tool({
  title: "Cancel a job",
  description: "Stops a job, and leaves the tree as it was. A job that has ended is left as it is.",
  input: z.strictObject({ job }),
  output: progress,
  annotations: { destructiveHint: false, idempotentHint: true },
  async run({ job: name }, { session }) {
    const job = session.jobs.get(name);
    job.cancel();
    await job.result.catch(() => undefined);
    return progressOf(job);
  },
});
