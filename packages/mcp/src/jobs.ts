import type { MissionEvent } from "@cape-r/executor";
import { McpRefusal } from "./errors.js";
import { describe } from "./progress.js";

/** How many jobs may be waiting or under way, and how many that have ended keep their results. */
const MOST_JOBS = 32;

/** A mission that goes on after the call that started it has returned. */
export interface Job {
  readonly name: string;
  /** The mission's id, once it has had its turn and started. */
  id?: string;
  step: string;
  hasEnded: boolean;
  readonly result: Promise<object>;
  cancel(): void;
}

/** The jobs of one server. They end with it. */
export class Jobs {
  readonly #jobs = new Map<string, Job>();

  start(work: (signal: AbortSignal, onEvent: (event: MissionEvent) => void) => Promise<object>): Job {
    const all = [...this.#jobs.values()];
    if (all.filter(({ hasEnded }) => !hasEnded).length >= MOST_JOBS)
      throw new McpRefusal("too-many-jobs", `${MOST_JOBS} jobs have not ended. Wait for one, or cancel one.`);
    for (const { name } of all.filter(({ hasEnded }) => hasEnded).slice(0, -MOST_JOBS)) this.#jobs.delete(name);

    const life = new AbortController();
    const onEvent = (event: MissionEvent): void => {
      if (event.type === "started") job.id = event.id;
      job.step = describe(event) ?? job.step;
    };
    const job: Job = {
      name: crypto.randomUUID(),
      step: "Waiting.",
      hasEnded: false,
      result: Promise.resolve()
        .then(() => work(life.signal, onEvent))
        .finally(() => {
          job.hasEnded = true;
        }),
      cancel: () => life.abort(new McpRefusal("cancelled", "This job was cancelled. Its mission can be resumed.")),
    };
    // A failure waits for whoever polls.
    job.result.catch(() => undefined);
    this.#jobs.set(job.name, job);
    return job;
  }

  get(name: string): Job {
    const job = this.#jobs.get(name);
    if (job) return job;
    const next =
      "Jobs end with the server that ran them. `status` lists the missions, and `start_resume` goes on with one.";
    throw new McpRefusal("no-job", `There is no job ${name}. ${next}`);
  }

  cancelAll(): void {
    for (const job of this.#jobs.values()) job.cancel();
  }
}
