import fs from "node:fs";
import path from "node:path";
import type { FileChange } from "../versions.js";
import { copyEnvironment, prepareCopy } from "./copy.js";
import { CandidateError } from "./error.js";
import { findHidden } from "./hidden-files.js";
import { furnishHome, type Home } from "./home.js";
import { buildLayer } from "./overlay.js";
import { isWithin, realPath, remove, statOf } from "./paths.js";
import { retargetText } from "./retarget.js";
import { type ProcessJob, type ProcessResult, runProcess } from "./run-process.js";
import { type Backing, sandboxArguments } from "./sandbox.js";
import { leaseCopy, scratchFolder } from "./store.js";
import { isWithheld, type View, type ViewOptions, viewOf } from "./view.js";

/** `sandbox` is confined by bubblewrap. `copy` runs in a copy of the tree, unconfined. */
export type Isolation = "sandbox" | "copy";

/** A tree, and what commands run on it may see. */
export interface CandidateOptions extends ViewOptions {
  root: string;
  /** Default: `CAPE_ISOLATION`, or else the sandbox where it works. */
  isolation?: Isolation;
}

/** One command to run. */
export interface CandidateJob {
  /** A command line for `/bin/sh`, run at the candidate's root. */
  command: string;
  /** What turns the tree into the candidate. */
  changes?: readonly FileChange[];
  timeoutMs: number;
  signal?: AbortSignal;
  /** Opens descriptor 4, on which the command can hand back what it would otherwise leave in the candidate. */
  hasSideOutput?: boolean;
}

/** How a command ended. */
export interface CandidateRun extends Omit<ProcessResult, "started"> {
  isolation: Isolation;
  /** The topmost paths that were left out as hidden. */
  hidden: string[];
}

/** Runs commands on candidates of one tree. Each run starts from a clean one, and what it writes is thrown away. */
export interface Candidates {
  readonly isolation: Isolation;
  /** Why the sandbox is not in use, unless a copy was asked for. */
  readonly whyUnconfined?: string;
  /** The variables that a command inherits. */
  readonly env: Readonly<Record<string, string>>;
  /** Whether an absolute path is in a masked folder, and neither a toolchain nor granted. */
  isWithheld(file: string): boolean;
  run(job: CandidateJob): Promise<CandidateRun>;
}

/** From most to least preferred. The second is for bubblewrap before 0.11, and trees that cannot be overlaid. */
type Method = "overlay" | "confined-copy" | "copy";

/** Trying a method costs a process, so the one that worked is remembered for the latest set of mounts. */
let proven: { key: string; method: Method } | undefined;

/** Chooses an isolation for a tree. */
export async function openCandidates(options: CandidateOptions): Promise<Candidates> {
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
  return {
    isolation: method === "copy" ? "copy" : "sandbox",
    ...(why === undefined ? {} : { whyUnconfined: why }),
    env: view.env,
    isWithheld: (file) => isWithheld(view, file),
    run: (job) => explained(runAnyhow(view, method, options.hidden !== undefined, job)),
  };
}

async function chooseMethod(view: View): Promise<{ method: Method; why?: string }> {
  if (process.platform !== "linux") return { method: "copy", why: "bubblewrap runs only on Linux" };
  const key = JSON.stringify(view);
  if (proven?.key === key) return proven;
  // In a user namespace, an overlay cannot write to the files of another user.
  const isOwn = statOf(view.root)?.uid === process.getuid?.();
  const overlay = (scratch: string): Backing => ({ layer: buildLayer(view.root, scratch, [], [".cape-r"]) });
  // This needs no copy to be tried: the root stands in for one, and the command writes nothing.
  const method = isOwn && !(await failureOf(view, overlay)) ? "overlay" : "confined-copy";
  const why = method === "overlay" ? undefined : await failureOf(view, () => ({ copy: "" }));
  if (why !== undefined) return { method: "copy", why };
  proven = { key, method };
  return proven;
}

async function failureOf(view: View, backingIn: (scratch: string) => Backing): Promise<string | undefined> {
  const scratch = scratchFolder();
  try {
    const job = { command: ":", hidden: [], scratch, timeoutMs: 30_000, signal: undefined };
    const { exitCode, output } = await runProcess({ ...job, ...confined(view, backingIn(scratch), scratch) });
    return exitCode === 0 ? undefined : `bubblewrap cannot start (${output.trim().split("\n")[0]})`;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    return code === "ENOENT" ? "bubblewrap is not installed" : message;
  } finally {
    remove(scratch);
  }
}

function confined(view: View, backing: Backing, scratch: string): Pick<ProcessJob, "wrapper" | "cwd" | "env"> {
  const at = view.masked.some((folder) => isWithin(folder, view.home)) ? view.home : "/tmp/home";
  const home = { ...homeIn(scratch), path: at, isConfined: true, overlays: "layer" in backing };
  // The root is a mount of its own, at whose edge git would stop looking for an enclosing repository.
  const env = {
    TMPDIR: "/tmp",
    ...(view.git.length > 0 && { GIT_DISCOVERY_ACROSS_FILESYSTEM: "1" }),
    ...view.env,
    ...furnishHome(view, home),
  };
  return { wrapper: ["bwrap", ...sandboxArguments(view, backing, home)], cwd: "/", env };
}

function homeIn(scratch: string): Home {
  const folder = path.join(scratch, "home");
  fs.mkdirSync(folder);
  return { folder, path: folder, isConfined: false, overlays: false };
}

/** An overlay cannot rename a folder that the tree has. A command that fails for that gets a copy, confined alike. */
async function runAnyhow(view: View, method: Method, hides: boolean, job: CandidateJob): Promise<CandidateRun> {
  const run = await runJob(view, method, hides, job);
  const needsCopy = method === "overlay" && Boolean(run.exitCode) && /\bEXDEV\b|cross-device link/i.test(run.output);
  return needsCopy ? runJob(view, "confined-copy", hides, job) : run;
}

async function runJob(view: View, method: Method, hides: boolean, job: CandidateJob): Promise<CandidateRun> {
  const { changes = [], command, timeoutMs, signal, hasSideOutput } = job;
  const scratch = scratchFolder();
  const finish = async (
    found: string[],
    how: Pick<ProcessJob, "wrapper" | "cwd" | "env" | "command">,
  ): Promise<CandidateRun> => {
    const hidden = found.filter((file) => path.basename(file) !== ".cape-r");
    const { started, ...result } = await runProcess({ ...how, hidden, scratch, timeoutMs, signal, hasSideOutput });
    if (!started)
      throw new CandidateError(
        "no-sandbox",
        `The check could not start: ${result.output.trim()}. Try again, or set CAPE_ISOLATION=copy.`,
      );
    return { ...result, isolation: method === "copy" ? "copy" : "sandbox", hidden };
  };
  const lease = method === "overlay" ? undefined : leaseCopy(view.root);
  try {
    if (lease === undefined) {
      const hidden = hides
        ? await findHidden(view, signal)
        : [".cape-r"].filter((own) => statOf(path.join(view.root, own)));
      const layer = buildLayer(view.root, scratch, changes, hidden);
      return await finish(hidden, { command, ...confined(view, { layer }, scratch) });
    }
    const { placement, hidden } = await prepareCopy(view, lease.folder, changes, signal);
    const { prefix } = placement;
    const run = await finish(
      hidden,
      method === "copy"
        ? {
            command: retargetText(command, placement),
            wrapper: [],
            cwd: prefix + view.root,
            env: { ...copyEnvironment(view, placement, scratch), ...furnishHome(view, homeIn(scratch)) },
          }
        : { command, ...confined(view, { copy: prefix }, scratch) },
    );
    // Paths then read as they do in the sandbox, and name files that the user can open.
    if (run.sideOutput) run.sideOutput = run.sideOutput.replaceAll(prefix, "");
    return { ...run, output: run.output.replaceAll(prefix, "") };
  } finally {
    lease?.release();
    remove(scratch);
  }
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
