import type { Clues } from "../../locate/clues.js";
import type { Step } from "../../proposer.js";
import { isGuardOnly } from "../../transaction/ending.js";
import { LimitReached } from "../../transaction/limits.js";
import { heldIn } from "../../transaction/types.js";
import type { Agenda } from "./agenda.js";

/** On the development sets, every move that made a fix was worth over twice this. The moves below it are the slowest. */
const LEAST_WORTH = 0.15;

const UNPROMISING = "No edit passed, and what is left to try seldom helps. To go on, set limits.repairs.";

/**
 * Ends the search for a fix once only long shots are left, so that a larger model or a person gets it sooner. That is
 * known only of a model that can try many cheap edits first, and it is not for a contract that says how long to try.
 */
export async function stopIfUnpromising(step: Step, clues: Clues, agenda: Agenda): Promise<void> {
  const { state } = step.mission;
  if (clues.adds || isGuardOnly(state) || !state.unsetLimits?.includes("repairs")) return;
  // An edit that fails only on its types is a good reason to go on.
  if (agenda.targets.length === 0 || agenda.bestWorth >= LEAST_WORTH || heldIn(step.history())) return;
  const { scores, writesMany } = await step.model.traits();
  if (scores && writesMany) throw new LimitReached(UNPROMISING);
}
