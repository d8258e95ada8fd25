import type { RunOptions } from "@cape-r/executor";
import type { LocalModel } from "@cape-r/inference";
import { lazyModel } from "../../packages/cli/src/lazy-model.js";
import { followMission } from "../../packages/cli/src/show-mission.js";
import { runTrial, type Trial } from "../../packages/executor/src/compare/trial.js";
import type { Case } from "./case.js";
import { rereadCounters } from "./rereading.js";

/** A loaded model and a way to carry out missions with it. */
export interface Contestant {
  run(mission: Case, copy: string): Promise<Trial & { reread?: number }>;
  dispose(): Promise<void>;
}

export async function loadExecutor(
  options: Pick<RunOptions, "router" | "mode">,
  verbose: boolean,
): Promise<Contestant> {
  const { load, dispose } = lazyModel({});
  const model = await load();
  if (model.calibrated === false) console.error("The model is not calibrated, so every level runs all its layers.");
  const counterFor = await rereadCounters(model as LocalModel);
  return {
    async run({ contract }, root) {
      const counter = counterFor();
      const onEvent = verbose ? followMission() : undefined;
      const trial = await runTrial({ ...options, root, contract, model: counter.model, onEvent });
      return { ...trial, reread: counter.reread() };
    },
    dispose,
  };
}
