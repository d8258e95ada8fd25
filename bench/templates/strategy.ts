// Not among the product's strategies: on real bugs, most of its patches pass the tests and are wrong. See docs/search.md.
import { isNew } from "../../packages/executor/src/locate/target.js";
import type { Move, Situation, Strategy } from "../../packages/executor/src/proposers/search/strategies/strategy.js";
import { mutantsOf } from "./mutants.js";

/** A batch takes a few seconds to screen, which is about what the model takes to score a function. */
const BATCH = 30;
/**
 * Set by judgement. A change by rule is likelier than the model's to pass weak tests and be wrong, so the model's best
 * tries come first. With each that fails the templates gain, so that they have had their turn before the repairs run out.
 */
const PRIORITY = { first: 0.3, perRejection: 0.1, perBatch: 0.6 };

/** Makes small changes by rule, as program repair did before it had models. The model only scores, to order them. */
export const templates: Strategy = {
  name: "templates",
  moves: (situation) => (situation.failing && !isNew(situation.target) ? [batch(situation, 0)] : []),
};

function batch(situation: Situation, turn: number, known?: readonly string[]): Move {
  const { target, history } = situation;
  return {
    key: String(turn),
    onlyDrafts: true,
    get promise() {
      const rejections = history().filter(({ action }) => action.kind === "EDIT").length;
      return Math.min(1, PRIORITY.first + PRIORITY.perRejection * rejections) * PRIORITY.perBatch ** turn;
    },
    async make(writer) {
      const forks = await writer.forks(target);
      const codes = known ?? (forks ? mutantsOf(situation, forks) : []);
      const [from, to] = [turn * BATCH, (turn + 1) * BATCH];
      return {
        drafts: codes.slice(from, to).map((code) => [{ target, code }]),
        moves: to < codes.length ? [batch(situation, turn + 1, codes)] : [],
      };
    },
  };
}
