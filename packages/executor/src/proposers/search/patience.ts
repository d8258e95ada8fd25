import type { Clues } from "../../locate/clues.js";
import type { Step } from "../../proposer.js";
import { isGuardOnly } from "../../transaction/ending.js";
import { LimitReached } from "../../transaction/limits.js";
import { heldIn } from "../../transaction/types.js";
import type { Agenda } from "./agenda.js";

/**
 * The work, in tokens read, after which a move would have to be worth 1. On the development sets, each move that made a
 * fix was worth half as much again as this asked of it.
 */
const PATIENCE = 15_000;
/** What a written token costs in read ones, with drafts and several replies to a pass. */
const WRITTEN = 2.5;

const UNPROMISING =
  "No edit passed, and what is left to try seldom helps. To try that too, set limits.repairs and run it again.";

/**
 * Ends the search for a fix early, so that a larger model or a person gets it sooner. The longer the model has worked
 * without progress, the more the next move must be worth.
 */
export class Patience {
  private readonly workBefore: number;

  constructor(
    private readonly step: Step,
    private readonly clues: Clues,
  ) {
    this.workBefore = this.work;
  }

  /** Throws if the best move is worth too little. */
  async demand(agenda: Agenda): Promise<void> {
    const isUnpromising = agenda.targets.length > 0 && agenda.bestWorth < (this.work - this.workBefore) / PATIENCE;
    if (isUnpromising && (await this.applies())) throw new LimitReached(UNPROMISING);
  }

  private get work(): number {
    const { read = 0, written = 0 } = this.step.model.tokens?.() ?? {};
    return read + WRITTEN * written;
  }

  /** It is known to serve only for fixes, by a model that can try many cheap edits first. */
  private async applies(): Promise<boolean> {
    const { mission, model, history } = this.step;
    const { state } = mission;
    // A contract that sets its repairs has said how long to try, and an edit that fails only on its types is nearly there.
    if (!state.unsetLimits?.includes("repairs") || heldIn(history())) return false;
    const { scores, writesMany = false } = await model.traits();
    return !this.clues.adds && !isGuardOnly(state) && scores && writesMany;
  }
}
