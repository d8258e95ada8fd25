import path from "node:path";
import type { FileChange } from "../versions.js";
import { type Bounds, defaultBounds } from "./bounds.js";
import { Build } from "./builds/builds.js";
import type { Grants } from "./environment.js";
import { CandidateError } from "./error.js";
import { Layers } from "./layers.js";
import { chooseMethod } from "./method.js";
import { realPath } from "./paths.js";
import { type Ending, runOn, type Site } from "./run.js";
import { prepare, type Setup } from "./setup.js";
import { readSources } from "./sources.js";
import { PLAIN } from "./stage.js";
import { leaseCopy } from "./store.js";
import { isWithheld, type View, type ViewOptions, viewOf } from "./view.js";

/** `sandbox` is confined by bubblewrap. `copy` runs in a copy of the tree, unconfined. */
export type Isolation = "sandbox" | "copy";

/** A tree, and what commands run on it may see. */
export interface CandidateOptions extends ViewOptions {
  root: string;
  /** Default: `CAPE_ISOLATION`, or else the sandbox where it works. */
  isolation?: Isolation;
  /** What a command may hold before it is stopped. Each defaults to that of `defaultBounds()`. */
  bounds?: Partial<Bounds>;
  /** Runs before a command, unless what it installed for the same inputs is still kept. It has only its own grants. */
  setup?: Setup & { grants?: Grants };
}

/** One command to run. */
export interface CandidateJob {
  /** A command line for `/bin/sh`, run at the candidate's root. */
  command: string;
  /** What turns the tree into the candidate. */
  changes?: readonly FileChange[];
  /** The changes that give the tree as it was before the work, if that is not the tree on disk. The setup sees these. */
  base?: readonly FileChange[];
  /** Names the kept build output to start from. With `keep`, what this run builds takes its place: never set that for an edit. */
  build?: { name: string; keep?: boolean };
  timeoutMs: number;
  signal?: AbortSignal;
  /** Opens descriptor 4, on which the command can hand back what it would otherwise leave in the candidate. */
  hasSideOutput?: boolean;
}

/** How a command ended. */
export interface CandidateRun extends Ending {
  isolation: Isolation;
  /** Whether the setup had to run first. If it `failed`, the rest of this is about the setup, and the command did not run. */
  setup?: { outcome: "passed" | "failed"; durationMs: number };
}

/** What a command is given of the machine. */
export interface Reach {
  /** The variables that it inherits. */
  readonly env: Readonly<Record<string, string>>;
  /** Whether an absolute path is in a masked folder, and neither a toolchain nor granted. */
  isWithheld(file: string): boolean;
}

/** Runs commands on candidates of one tree. Each run starts from a clean one, and what it writes is thrown away. */
export interface Candidates extends Reach {
  readonly isolation: Isolation;
  /** Why the sandbox is not in use, unless a copy was asked for. */
  readonly whyUnconfined?: string;
  run(job: CandidateJob): Promise<CandidateRun>;
}

/** Candidates, with how they are bounded, set up and kept warm. */
export interface PreparedCandidates extends Candidates {
  readonly bounds: Bounds;
  /** What the setup is given, if there is one. */
  readonly setup?: Reach;
  /** Whether it would pay to run a job with this `build` and `keep` on the tree with `base`, before any edit. */
  isCold(name: string, base: readonly FileChange[], signal?: AbortSignal): Promise<boolean>;
}

/** Chooses an isolation for a tree. */
export async function openCandidates(options: CandidateOptions): Promise<PreparedCandidates> {
  const wanted = options.isolation ?? (process.env.CAPE_ISOLATION || undefined);
  if (wanted !== undefined && wanted !== "sandbox" && wanted !== "copy") {
    throw new CandidateError("bad-isolation", `CAPE_ISOLATION is "${wanted}". Set it to sandbox or copy, or unset it.`);
  }
  if (process.platform === "win32") {
    throw new CandidateError("no-candidate", "Checks need a POSIX system. On Windows, run CAPE-R inside WSL.");
  }
  const root = realPath(options.root) ?? path.resolve(options.root);
  const view = viewOf(root, options);
  const { method, why } =
    wanted === "copy" ? { method: "copy" as const, why: undefined } : await explained(chooseMethod(view));
  if (method === "copy" && wanted === "sandbox") {
    const advice = "Install bubblewrap and allow user namespaces, or set CAPE_ISOLATION=copy to run checks unconfined.";
    throw new CandidateError("no-sandbox", `The sandbox was asked for, but ${why}. ${advice}`);
  }
  const isolation = method === "copy" ? "copy" : "sandbox";
  const most = defaultBounds();
  const { memoryMB = most.memoryMB, processes = most.processes } = options.bounds ?? {};
  const bounds = { memoryMB, processes };
  const setup = options.setup && { ...options.setup, view: viewOf(root, { ...options, grants: options.setup.grants }) };

  async function atSite<T>(
    signal: AbortSignal | undefined,
    work: (site: Site, layers: Layers) => Promise<T>,
  ): Promise<T> {
    const lease = method === "copy" ? leaseCopy(root) : undefined;
    const layers = new Layers(root);
    try {
      return await work({ view, method, place: lease?.folder, bounds, signal }, layers);
    } finally {
      layers.release();
      lease?.release();
    }
  }

  return {
    isolation,
    ...(why === undefined ? {} : { whyUnconfined: why }),
    ...reachOf(view),
    bounds,
    ...(setup && { setup: reachOf(setup.view) }),
    run: (job) =>
      explained(
        atSite(job.signal, async (site, layers) => ({ ...(await runJob(site, layers, setup, job)), isolation })),
      ),
    isCold: (name, base, signal) =>
      explained(
        atSite(
          signal,
          async (site, layers) =>
            new Build(site, layers, [name, setup?.command], await readSources(view, signal), base).isCold,
        ),
      ),
  };
}

const reachOf = (view: View): Reach => ({ env: view.env, isWithheld: (file) => isWithheld(view, file) });

/** A candidate is the tree, then what the setup installed, then what the baseline built, then the changes. */
async function runJob(
  site: Site,
  layers: Layers,
  setup: (Setup & { view: View }) | undefined,
  job: CandidateJob,
): Promise<Omit<CandidateRun, "isolation">> {
  const { changes = [], base = [] } = job;
  let makeup = { ...PLAIN, changes };
  if (!setup && !job.build) return runOn(site, makeup, job);

  const tree = await readSources(site.view, site.signal);
  let ran: Pick<CandidateRun, "setup"> = {};
  if (setup) {
    const prepared = await prepare({ ...site, view: setup.view }, layers, setup, { tree, base, changes });
    if ("failure" in prepared)
      return { ...prepared.failure, setup: { outcome: "failed", durationMs: prepared.failure.durationMs } };
    makeup = prepared.makeup;
    if (prepared.durationMs !== undefined) ran = { setup: { outcome: "passed", durationMs: prepared.durationMs } };
  }
  const build = job.build && new Build(site, layers, [job.build.name, setup?.command], tree, changes);
  if (build) makeup = build.laidOn({ ...makeup, ...(job.build?.keep && !build.isCurrent && { keeps: "build" }) });
  return {
    ...(await runOn(site, makeup, { ...job, harvest: build && ((aftermath) => build.keep(aftermath)) })),
    ...ran,
  };
}

/** Turns a failed system call, such as a write to a full disk, into an error that says what to do. */
async function explained<T>(work: Promise<T>): Promise<T> {
  try {
    return await work;
  } catch (cause) {
    if (!(cause instanceof Error && "syscall" in cause)) throw cause;
    const advice = "Set TMPDIR to a writable folder with room for a copy of the tree.";
    throw new CandidateError("no-candidate", `The candidate could not be made: ${cause.message}. ${advice}`, { cause });
  }
}
