import type { Observation, Transaction } from "@cape-r/state-fabric";

/** What came of an action other than EDIT, and what else it puts on the record. */
export type Outcome = Pick<Transaction, "ok" | "reasons" | "result"> & { also?: Observation[] };

export function refused(code: string, message: string): Outcome {
  return { ok: false, reasons: [{ code, message }] };
}

export function found(text: string): Outcome {
  return { ok: true, result: text || "Nothing." };
}
