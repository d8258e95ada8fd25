import type { Contract, ContractInput } from "./contract.js";
import { ContractError } from "./errors.js";
import { contractHash } from "./hash.js";
import { keepingUnset } from "./limits.js";
import { parseContract } from "./parse.js";

/** What an amendment replaces. Inside `scope`, `tests`, `sandbox` and `limits`, keys left out stay as they were. */
export type Amendment = Partial<ContractInput>;

/**
 * The next version of a contract, which names the hash of the one before. The original is untouched.
 *
 * @throws {ContractError} when the result is not a valid contract.
 */
export function amendContract(contract: Contract, changes: Amendment): Contract {
  const before = parseContract(contract);
  const fail = (message: string): never => {
    throw new ContractError("invalid-contract", [{ path: [], message }], "Amendment");
  };
  if (!isKeyed(changes)) fail("Give the keys to change as an object, such as { limits: { repairs: 5 } }.");
  const next: Record<string, unknown> = { ...before, ...given(changes) };
  if ("version" in changes || "amends" in changes) fail("version and amends are filled in. Leave them out.");
  for (const key of ["scope", "tests", "sandbox", "limits"] as const) {
    const change = changes[key];
    if (isKeyed(change)) next[key] = { ...before[key], ...given(change) };
  }
  if (isKeyed(next.limits)) next.limits = keepingUnset(next.limits, before.limits, changes.limits);
  return parseContract({ ...next, version: before.version + 1, amends: contractHash(before) }, { source: "Amendment" });
}

function isKeyed(value: unknown): value is object {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

// Spreading an undefined value over a rule would quietly reset it to its default.
function given(changes: object): object {
  return Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined));
}
