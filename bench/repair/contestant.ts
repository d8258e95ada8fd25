import { type Model, type RunOptions, STRATEGIES, type Strategy } from "@cape-r/executor";
import { loadModel } from "@cape-r/inference";
import { showModelProgress } from "../../packages/cli/src/model-progress.js";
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
  options: Pick<RunOptions, "router" | "mode" | "trace">,
  { strategies: names, threads, verbose }: { strategies?: string[]; threads?: number; verbose: boolean },
): Promise<Contestant> {
  const strategies = names?.map(strategyNamed);
  const model = await loadModel({ threads, onProgress: showModelProgress() });
  if (model.calibrated === false) console.error("The model is not calibrated, so every level runs all its layers.");
  const counterFor = await rereadCounters(model);
  return {
    async run({ contract }, root) {
      const counter = counterFor();
      const onEvent = verbose ? followMission() : undefined;
      const counted = strategies ? withoutChoices(counter.model) : counter.model;
      const trial = await runTrial({ ...options, root, contract, model: counted, strategies, onEvent });
      return { ...trial, reread: counter.reread() };
    },
    dispose: () => model.dispose(),
  };
}

function strategyNamed(name: string): Strategy {
  const found = STRATEGIES.find((strategy) => strategy.name === name);
  if (!found)
    throw new Error(`No strategy is called ${name}. There are: ${STRATEGIES.map((each) => each.name).join(", ")}`);
  return found;
}

/** Only the choice of an action has a grammar, and an empty reply chooses none. */
function withoutChoices(model: Model): Model {
  const none = { text: "", finish: "end", promptTokens: 0, cachedTokens: 0, outputTokens: 0 } as const;
  return { ...model, generate: async (request) => (request.grammar ? none : model.generate(request)) };
}
