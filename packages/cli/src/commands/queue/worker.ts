import { once } from "node:events";
import type { QueueOptions, WorkerEvent, WorkerOptions } from "@cape-r/queue";
import type { Outcome } from "../../command.js";
import { type MissionModelFlags, missionModels } from "../../mission-models.js";
import { notingCalibration, type RouterFlags, routerFor } from "../../router-flags.js";
import { note, plain } from "../../terminal.js";
import { absolute } from "./source.js";

export interface WorkerFlags
  extends QueueOptions,
    RouterFlags,
    MissionModelFlags,
    Pick<WorkerOptions, "leaseSeconds" | "setupSeconds"> {
  allowRepo: string[];
  allowSetup?: string[];
  allowNetwork?: boolean;
  allowEnv?: string[];
  allowRead?: string[];
  json?: boolean;
}

/** Carries out jobs until the signal comes. */
export async function work(flags: WorkerFlags, signal: AbortSignal): Promise<Outcome> {
  const { startWorker } = await import("@cape-r/queue");
  const { runMission } = await import("@cape-r/executor");
  const { traceMission } = await import("@cape-r/telemetry");
  const { redis, queue, leaseSeconds, setupSeconds, mode } = flags;
  const router = await routerFor(flags);
  const { model, escalate, dispose } = await missionModels(flags, signal);
  const tally = { done: 0, errors: 0 };
  try {
    const worker = await startWorker({
      ...{ redis, queue, leaseSeconds, setupSeconds, mode, escalate, model: notingCalibration(model, flags) },
      allow: {
        repos: flags.allowRepo.map((where) => absolute(where)),
        setup: flags.allowSetup,
        network: flags.allowNetwork,
        env: flags.allowEnv,
        read: flags.allowRead,
      },
      run: (options, { id }) =>
        traceMission(runMission, { ...options, router }, { attributes: { "cape_r.job.id": id } }),
      onEvent(event) {
        if (event.type === "done") tally.done++;
        if (event.type === "error") tally.errors++;
        note(plain(describe(event)));
      },
    });
    note(`Worker ${worker.name} is taking jobs.`);
    if (!signal.aborted) await once(signal, "abort");
    await worker.stop();
    return { json: { worker: worker.name, ...tally }, text: `Stopped. Jobs done: ${tally.done}.` };
  } finally {
    await dispose();
  }
}

function describe(event: WorkerEvent): string {
  switch (event.type) {
    case "taken":
      return `${event.id} taken: ${event.goal.slice(0, 100).replace(/\s+/g, " ")}`;
    case "done": {
      const { fetchMs, setupMs, missionMs } = event.result.timings;
      return `${event.id} ${event.result.status} in ${((fetchMs + setupMs + missionMs) / 1000).toFixed(1)} s`;
    }
    case "error":
      return `${event.id} ${event.error.code}${event.willRetry ? ", to be tried again" : ""}: ${event.error.message}`;
    case "warning":
      return `warning: ${event.message}`;
  }
}
