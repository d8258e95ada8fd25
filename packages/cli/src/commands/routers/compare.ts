import type { Router } from "@cape-r/depth-router";
import { isExplained } from "../../errors.js";
import type { LazyModel } from "../../lazy-model.js";
import { type Mission, withCopy } from "./mission-set.js";
import { type Totals, totalsOf } from "./totals.js";
import { runTrial, type Trial } from "./trial.js";

type NamedTrial = Trial & { mission: string };

/** How one router did on a set of missions. */
export interface Standing extends Totals {
  router: string;
  trials: NamedTrial[];
}

interface Comparison {
  missions: readonly Mission[];
  /** By name. */
  routers: ReadonlyMap<string, Router | "auto">;
  /** Called for each router, so that none gains from the prompts that another has read. */
  openModel(): LazyModel;
  /** Called once if the model has no bridges, and so runs every level at full depth. */
  onUncalibrated?(): void;
  onTrial?(router: string, trial: NamedTrial): void;
  signal?: AbortSignal;
}

/** Runs every mission under every router, each time on a fresh copy. */
export async function compareRouters(comparison: Comparison): Promise<Standing[]> {
  const { missions, routers, openModel, onUncalibrated, onTrial, signal } = comparison;
  const standings: Standing[] = [];
  for (const [name, router] of routers) {
    const { load, dispose } = openModel();
    const trials: NamedTrial[] = [];
    try {
      const model = await load();
      if (model.calibrated === false && standings.length === 0) onUncalibrated?.();
      for (const { name: mission, root: original, contract } of missions) {
        const trial = await withCopy(original, (root) => runTrial({ root, contract, model, router, signal })).catch(
          (error: unknown) => {
            if (isExplained(error)) error.message = `${name}, ${mission}: ${error.message}`;
            throw error;
          },
        );
        trials.push({ mission, ...trial });
        onTrial?.(name, { mission, ...trial });
      }
    } finally {
      await dispose();
    }
    standings.push({ router: name, ...totalsOf(trials), trials });
  }
  return standings;
}
