import type { Contract, Limits } from "./contract.js";

// The mark is on the limits themselves, so it survives `{ ...contract, goal }`. It is not enumerable, so it is in
// neither the contract's JSON nor its hash, and the symbol is shared, so two copies of this package agree.
const UNSET = Symbol.for("cape-r.unset-limits");

const NAMES = ["repairs", "candidates", "transactions", "seconds", "tokens"] as const satisfies (keyof Limits)[];

type Written = (Partial<Limits> & { readonly [UNSET]?: readonly (keyof Limits)[] }) | null | undefined;

/**
 * The limits that a contract's author left out, and which an executor may therefore choose. One that is written is
 * set, even at its default value, so a parsed contract that has been through JSON has none.
 */
export function unsetLimits(contract: Contract): (keyof Limits)[] {
  return unsetIn(contract.limits);
}

/** Makes freshly parsed limits remember which of them were not written. */
export function markUnset(limits: Limits, written: Written): void {
  Object.defineProperty(limits, UNSET, { value: Object.freeze(unsetIn(written)) });
}

/** Merged limits, less those that none of their sources set. Parsing fills these in again, as unset. */
export function keepingUnset(merged: Partial<Limits>, ...sources: Written[]): Partial<Limits> {
  const unset: string[] = NAMES.filter((name) => sources.every((source) => unsetIn(source).includes(name)));
  return Object.fromEntries(Object.entries(merged).filter(([name]) => !unset.includes(name)));
}

function unsetIn(limits: Written): (keyof Limits)[] {
  return [...(limits?.[UNSET] ?? NAMES.filter((name) => limits?.[name] === undefined))];
}
