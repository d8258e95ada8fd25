import { type Evidence, warningsIn } from "@cape-r/contract-ir";
import { currentEvidence, type Mission, type Usage } from "@cape-r/state-fabric";
import type { Ending } from "./transaction/ending.js";

/** How a mission ended, with all that an orchestrator needs to check it or to take over. */
export interface MissionResult {
  id: string;
  status: Ending["status"];
  /** Why it is not complete. For `waiting`, the question. */
  reason?: string;
  /** What the mission committed to its own revision. It is in the tree only if `written`. */
  diff: string;
  written: boolean;
  /** What each criterion says of that revision. */
  evidence: Evidence[];
  /** Why that evidence deserves a second look. Absent if there is no reason. */
  warnings?: string[];
  usage: Usage;
  /** The edits that were rejected, oldest first. */
  rejected: { diff: string; reasons: readonly { code: string; message: string }[] }[];
  /** The path of the receipt, for a mission that has one. */
  receipt?: string;
}

/** The result of a mission that has ended. */
export function resultOf(mission: Mission): MissionResult {
  const { state } = mission;
  const evidence = currentEvidence(state);
  const warnings = warningsIn(evidence);
  return {
    id: state.id,
    status: state.status as Ending["status"],
    reason: state.reason,
    diff: state.diff,
    written: state.tree === "written",
    evidence,
    ...(warnings.length > 0 && { warnings }),
    usage: { ...state.usage, models: state.usage.models ?? [] },
    rejected: state.transactions.flatMap(({ ok, action, diff = "", reasons = [] }) =>
      ok || action.kind !== "EDIT" ? [] : { diff, reasons },
    ),
    receipt: mission.receiptFile,
  };
}
