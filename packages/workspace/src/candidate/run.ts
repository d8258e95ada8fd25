import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Bounds } from "./bounds.js";
import { CandidateError } from "./error.js";
import type { Method } from "./method.js";
import { remove } from "./paths.js";
import { retargetText } from "./retarget.js";
import { type ProcessResult, runProcess } from "./run-process.js";
import { type Makeup, type Means, makeStage, type Stage } from "./stage.js";
import { clockTickMs } from "./stamp.js";
import { leaseCopy, scratchFolder, shortTemporaryFolder } from "./store.js";
import type { View } from "./view.js";

/** Where, and within what bounds, the commands of one job run. */
export interface Site {
  view: View;
  method: Method;
  /** The copy that an unconfined job has leased. Its path gets into what is built there, so layers are kept by it. */
  place: string | undefined;
  bounds: Bounds;
  signal: AbortSignal | undefined;
}

/** How a command ended. */
export interface Ending extends Omit<ProcessResult, "started"> {
  /** The topmost paths that were left out as hidden. */
  hidden: string[];
}

/** A candidate after its command, before it is cleared away. */
export interface Aftermath extends Stage {
  ending: Ending;
  /** What the command wrote was changed after this time, and all else before it. */
  since: number;
  /** An empty folder, from which a layer can be made. */
  draft: string;
}

export interface Command {
  command: string;
  timeoutMs: number;
  hasSideOutput?: boolean;
  /** Looks at what the command wrote, if the makeup `keeps`. */
  harvest?: (aftermath: Aftermath) => Promise<void>;
}

/** Runs a command on a fresh candidate, in the best way that works for it. */
export async function runOn(site: Site, makeup: Makeup, command: Command): Promise<Ending> {
  const { method } = site;
  // A setup replaces whole folders, which it takes a copy to give back whole.
  let how = { overlays: method === "overlay", copies: method !== "overlay" || makeup.keeps === "setup" };
  let { started, ...ending } = await attempt(site, how, makeup, command);
  if (how.overlays && (started ? !how.copies && needsCopy(ending) : makeup.keeps)) {
    // If it did not start, the temporary folder's file system cannot be an overlay's upper layer.
    how = { overlays: started, copies: true };
    ({ started, ...ending } = await attempt(site, how, makeup, command));
  }
  if (started) return ending;
  const advice = "Try again, or set CAPE_ISOLATION=copy.";
  throw new CandidateError("no-sandbox", `The check could not start: ${ending.output.trim()}. ${advice}`);
}

/** An overlay cannot rename a folder that the tree has. A command that fails for that gets a copy, confined alike. */
function needsCopy({ exitCode, output }: Ending): boolean {
  return Boolean(exitCode) && /\bEXDEV\b|cross-device link/i.test(output);
}

async function attempt(
  { view, method, place, bounds, signal }: Site,
  { overlays, copies }: { overlays: boolean; copies: boolean },
  makeup: Makeup,
  { command, timeoutMs, hasSideOutput, harvest }: Command,
): Promise<Ending & { started: boolean }> {
  const scratch = scratchFolder();
  const lease = copies && place === undefined ? leaseCopy(view.root) : undefined;
  const means: Means = { isConfined: method !== "copy", overlays, copy: place ?? lease?.folder };
  let temporary: string | undefined;
  try {
    const stage = await makeStage(view, means, makeup, scratch, signal);
    const { launch, placement, home } = stage;
    if (!means.isConfined) temporary = shortTemporaryFolder(scratch);
    const hidden = stage.hidden.filter((file) => path.basename(file) !== ".cape-r");
    const since = Date.now() + 1;
    if (makeup.keeps) await sleep(clockTickMs(fs.lstatSync(scratch)));
    const { started, ...result } = await runProcess({
      ...launch,
      env: { ...(temporary && { TMPDIR: temporary }), ...launch.env },
      command: placement && !means.isConfined ? retargetText(command, placement) : command,
      ...{ hidden, scratch, timeoutMs, hasSideOutput, bounds, signal },
    });
    // Paths then read as they do in the sandbox, and name files that the user can open.
    const shown = (text: string): string =>
      placement ? text.replaceAll(placement.prefix, "").replaceAll(home.folder, view.home) : text;
    const { output, sideOutput } = result;
    const ending = { ...result, output: shown(output), ...(sideOutput && { sideOutput: shown(sideOutput) }), hidden };
    if (started && makeup.keeps && (copies || !needsCopy(ending))) {
      const draft = path.join(scratch, "draft");
      fs.mkdirSync(draft);
      await harvest?.({ ...stage, ending, since, draft });
    }
    return { ...ending, started };
  } finally {
    lease?.release();
    if (temporary) remove(temporary);
    remove(scratch);
  }
}
