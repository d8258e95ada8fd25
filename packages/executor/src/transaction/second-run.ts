// Nearly every edit that seems to hang does, so it is cut short and the search goes on. But it may be a fix that is only
// slower. So before the proposer's turn ends, each such edit is judged again, in no hurry.
import type { Level } from "@cape-r/depth-router";
import type { Transaction } from "@cape-r/state-fabric";
import type { Context } from "./context.js";
import { spentIn } from "./limits.js";
import { preview } from "./preview.js";
import { pairRuns } from "./repair.js";
import { transact } from "./transact.js";
import { heldIn } from "./types.js";

/** The edits that were cut short and not judged since. None is needed once an edit has met the criteria. */
function waitingIn(history: readonly Transaction[]): Transaction[] {
  return heldIn(history) ? [] : pairRuns(history).waiting;
}

/** Whether the time that is left is no more than second runs may need. They take at most half of the mission's. */
export function isSecondRunDue({ mission: { state }, allowance }: Context): boolean {
  const each = state.contract.criteria.reduce((sum, one) => sum + ("run" in one ? one.timeoutSeconds : 0), 0);
  return allowance.secondsLeft < Math.min(waitingIn(allowance.history).length * each, spentIn(state).seconds);
}

/** Judges those edits in turn, and says whether one was kept. They were within the limits, so only time stands in the way. */
export async function runAgain(context: Context): Promise<boolean> {
  const { mission, allowance, emit } = context;
  for (const first of waitingIn(allowance.history)) {
    const { action, proposer = "", strategy, data } = first;
    const level = first.level as Level | undefined;
    if (action.kind !== "EDIT" || allowance.outOfTime || heldIn(allowance.history)) break;
    const [path] = (await preview(mission, action.edit as string | object)).paths;
    if (strategy && level && path) emit({ type: "proposing", attempt: allowance.attempt, strategy, level, path });
    await transact(context, proposer, { action, level, strategy, data, keepsTypes: true, isSecondRun: true });
    if (allowance.transactions.at(-1)?.ok) return true;
  }
  return false;
}
