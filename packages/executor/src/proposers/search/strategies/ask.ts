import { codeOf } from "../../../locate/target.js";
import { easeOf, editTo, type Move, move, type Situation, type Strategy } from "./strategy.js";

const PRIORITY = 0.7;
/** Of further guesses at new behaviour. They are not shown the ones that failed, which a small model would copy. */
const SAMPLES = [0.52, 0.42, 0.34, 0.27];

/**
 * Asks for the new code, and takes the model's best guess. Where the old code can be scored, that shows for half the
 * price how far the guess would only copy it, and often that it would copy it all.
 */
export const ask: Strategy = {
  name: "ask",
  moves(situation) {
    const { target, failing, adds } = situation;
    const greedy = move("greedy", PRIORITY, async (writer) => {
      const forks = failing && !adds ? await writer.forks(target) : undefined;
      if (!forks) return editTo(target, await writer.write(target));
      const [first] = forks.filter(({ preferred }) => preferred).sort((a, b) => a.offset - b.offset);
      return { moves: first ? [writeOn(situation, codeOf(target).slice(0, first.offset) + first.token)] : [] };
    });
    const samples = (failing && adds ? SAMPLES : []).map((priority, seed) =>
      move(String(seed), priority, async (writer) => editTo(target, await writer.write(target, { seed }))),
    );
    return [greedy, ...samples];
  },
};

function writeOn({ target }: Situation, start: string): Move {
  const left = Math.max(1, target.end - target.start - start.length);
  const priority = PRIORITY * easeOf(left);
  return move("on", priority, async (writer) => editTo(target, await writer.write(target, { start })));
}
