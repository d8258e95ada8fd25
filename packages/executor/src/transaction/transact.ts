import type { Context } from "./context.js";
import { judge, type Offer } from "./judge.js";
import { perform } from "./perform.js";

/** Carries out one proposal. An edit is judged, then committed or rejected. Whatever happens goes on the record. */
export async function transact(context: Context, proposer: string, proposal: Offer): Promise<void> {
  const { mission, meter, allowance, emit } = context;
  const { action, level, strategy, data } = proposal;
  const common = { action, proposer, level, strategy, data, attempt: allowance.attempt };

  if (action.kind !== "EDIT") {
    const { also = [], ...outcome } = await perform(context, action, proposal);
    mission.record({ type: "transaction", ...common, ...outcome, ...meter.takeUnrecorded() }, ...also);
    return emit({ type: "acted", action, ...outcome });
  }

  const { ok, changes, paths, ...outcome } = await judge(context, action.edit as string | object, proposal);
  const transaction = { ...common, ...outcome, ...meter.takeUnrecorded() };
  if (ok) mission.commit(changes, transaction);
  else mission.record({ type: "transaction", ok, ...transaction });
  const { diff, evidence, reasons } = outcome;
  emit(ok ? { type: "committed", diff, evidence, paths } : { type: "rejected", diff, reasons, paths });
}
