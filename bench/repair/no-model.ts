import type { Model } from "@cape-r/executor";
import { followMission } from "../../packages/cli/src/show-mission.js";
import { runTrial } from "../../packages/executor/src/compare/trial.js";
import { templates } from "../templates/strategy.js";
import type { Contestant } from "./contestant.js";

/** Search asks for an action before it edits. An empty reply chooses none, and an empty score doubts nothing. */
const SILENT: Model = {
  generate: async () => ({ text: "", finish: "end", promptTokens: 0, cachedTokens: 0, outputTokens: 0 }),
  score: async () => ({ positions: [], promptTokens: 0, cachedTokens: 0, outputTokens: 0 }),
};

/** Search with the templates, and no model. */
export function templatesAlone(verbose: boolean): Contestant {
  const strategies = [templates];
  return {
    run: ({ contract }, root) =>
      runTrial({ root, contract, model: SILENT, strategies, onEvent: verbose ? followMission() : undefined }),
    dispose: async () => undefined,
  };
}
