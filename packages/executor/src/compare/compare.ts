import type { Router } from "@cape-r/depth-router";
import type { Model } from "../model.js";
import type { RunOptions } from "../run.js";
import { withCopy } from "./copy.js";
import type { NamedMission } from "./mission-set.js";
import { type Totals, totalsOf } from "./totals.js";
import { runTrial, type Trial } from "./trial.js";

const MARK = Symbol.for("cape-r.error");

type NamedTrial = Trial & { mission: string };

/** How one router did on a set of missions. */
export interface Standing extends Totals {
  router: string;
  trials: NamedTrial[];
}

/** What to compare. Any other option of `runMission` is given to every trial. */
export interface CompareOptions extends Omit<RunOptions, "root" | "contract" | "model" | "router" | "mode"> {
  missions: readonly NamedMission[];
  /** By name. */
  routers: ReadonlyMap<string, Router | "auto">;
  /** Called for each router, so that none gains from the prompts that another has read. Each model is disposed of. */
  loadModel(): Promise<Model & { dispose?(): unknown }>;
  /** By default `search`, whatever the model, so that the figures for a small one and a large one mean the same. */
  mode?: RunOptions["mode"];
  /** Called once if the model has no bridges, and so runs every level at full depth. */
  onUncalibrated?(): void;
  onTrial?(router: string, trial: NamedTrial): void;
}

/** Runs every mission under every router, each time on a fresh copy. */
export async function compareRouters(options: CompareOptions): Promise<Standing[]> {
  const { missions, routers, loadModel, onUncalibrated, onTrial, mode = "search", ...rest } = options;
  const shared = { ...rest, mode };
  const standings: Standing[] = [];
  for (const [name, router] of routers) {
    const model = await loadModel();
    const trials: NamedTrial[] = [];
    try {
      if (model.calibrated === false && standings.length === 0) onUncalibrated?.();
      for (const { name: mission, root: original, contract } of missions) {
        const trial = await withCopy(original, (root) => runTrial({ ...shared, root, contract, model, router })).catch(
          (error: unknown) => {
            if (error instanceof Error && MARK in error) error.message = `${name}, ${mission}: ${error.message}`;
            throw error;
          },
        );
        trials.push({ mission, ...trial });
        onTrial?.(name, { mission, ...trial });
      }
    } finally {
      await model.dispose?.();
    }
    standings.push({ router: name, ...totalsOf(trials), trials });
  }
  return standings;
}
