import { isDeepStrictEqual } from "node:util";
import type { Limits } from "@cape-r/contract-ir";
import type { Transaction } from "@cape-r/state-fabric";

/** The code of an action that was refused without running anything, because it had been seen before. */
export const REPEAT = "repeat";

export function isRepeat({ reasons }: Transaction): boolean {
  return reasons?.[0]?.code === REPEAT;
}

/** The code of an edit that was rejected because it seemed to hang, and may be only slow. */
export const CUT_SHORT = "check-cut-short";

/**
 * Pairs the edits that were cut short with their second runs. `waiting` are those that have had none. `counted` are all
 * transactions but the second runs, which no limit counts, since each only finishes a judgement that was counted.
 */
export function pairRuns<T extends Transaction>(transactions: readonly T[]): Record<"counted" | "waiting", T[]> {
  const counted: T[] = [];
  let waiting: T[] = [];
  for (const each of transactions) {
    const first = isRepeat(each) ? undefined : waiting.find(({ action }) => isDeepStrictEqual(action, each.action));
    const isCutShort = each.reasons?.[0]?.code === CUT_SHORT;
    if (!first || isCutShort) counted.push(each);
    waiting = madeProgress(each) ? [] : waiting.filter((other) => other !== first);
    if (isCutShort) waiting.push(each);
  }
  return { counted, waiting };
}

/** An edit that met a newer file was never judged, so it says nothing against itself or its author. */
export function isStale({ reasons }: Transaction): boolean {
  return reasons?.[0]?.code === "stale";
}

/** Whether a transaction moved the mission forward. An edit that was kept only as harmless did not. */
export function madeProgress({ ok, action, harmless }: Transaction): boolean {
  return ok && action.kind === "EDIT" && !harmless;
}

/** The transactions since the mission last moved forward. */
export function sinceProgress<T extends Transaction>(transactions: readonly T[]): T[] {
  return transactions.slice(transactions.findLastIndex(madeProgress) + 1);
}

/**
 * Which attempt the next edit belongs to. The first try is one edit, and each repair offers `candidates` distinct ones.
 * Progress starts the count again.
 */
export function nextAttempt(transactions: readonly Transaction[], { candidates }: Limits): number {
  const { counted } = pairRuns(sinceProgress(transactions));
  const edits = counted.filter((each) => each.action.kind === "EDIT" && !isStale(each));
  const repairs = edits.slice(1).filter((edit) => !isRepeat(edit));
  return edits.length === 0 ? 0 : 1 + Math.floor(repairs.length / candidates);
}
