import { type Contract, isHidden, scopeRefusal } from "@cape-r/contract-ir";
import { FabricError } from "./errors.js";

/** Throws if the contract does not let one of these paths be written. A move is two changes, so both ends count. */
export function refuseOutOfScope(contract: Contract, changes: readonly { path: string }[]): void {
  for (const { path } of changes) {
    const refusal = scopeRefusal(contract, path);
    if (refusal) throw new FabricError("bad-change", refusal);
  }
}

/** Throws if the contract hides one of these paths, whose contents must then stay out of the record. */
export function refuseHidden(contract: Contract, changes: readonly { path: string }[]): void {
  const change = changes.find(({ path }) => isHidden(contract, path));
  if (!change) return;
  throw new FabricError(
    "bad-change",
    `The contract hides ${change.path}, so no change to it can be recorded. Leave it out.`,
  );
}
