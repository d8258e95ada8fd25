import type { Transaction } from "@cape-r/state-fabric";
import { fenced } from "../../../context/fence.js";
import { isRepeat } from "../../../transaction/repair.js";
import { heldIn } from "../../../transaction/types.js";
import { outlineOf } from "../outline.js";
import { easeOf, editTo, move, type Strategy } from "./strategy.js";

/** Set by judgement: room for one short change, and for about three failures. */
const FEEDBACK_CHARACTERS = 500;

/** Shows the last rejected edit and what was wrong with it, lets the model think, and samples another. */
export const retry: Strategy = {
  name: "retry",
  moves: ({ target, adds, history }) =>
    [0.25, 0.14, 0.08, 0.04].map((priority, turn) =>
      // New behaviour is seldom one token away from the old, so there is little else to try.
      move(String(turn), priority * (adds ? 2 : easeOf(target.end - target.start)), async (writer) => {
        // One that fails only on its types is nearer than any since.
        const last = heldIn(history()) ?? history().findLast((each) => each.action.kind === "EDIT" && !isRepeat(each));
        // The signature is left open too.
        const brief = { hint: last && feedback(last), start: outlineOf(target).opening, think: true, seed: turn };
        return editTo(target, await writer.write(target, brief));
      }),
    ),
};

function feedback({ diff = "", evidence = [], reasons = [] }: Transaction): string {
  const changed = diff.split(/\r?\n/).filter((line) => /^(?:\+(?!\+\+ )|-(?!-- ))/.test(line));
  const [{ code = "", message = "" } = {}] = reasons;
  // A failed check's summary is its reason without the advice. For any other refusal, only the reason tells the cause.
  const failure = code.startsWith("check-") ? evidence.find(({ outcome }) => outcome !== "passed") : undefined;
  const why = failure?.summary || message;
  const change = changed.length > 0 ? `\n${fenced("x.diff", changed.join("\n").slice(0, FEEDBACK_CHARACTERS))}` : "";
  return `An earlier change did not work:${change}\n${why.slice(0, FEEDBACK_CHARACTERS)}`;
}
