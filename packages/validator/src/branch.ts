import { parseContract } from "@cape-r/contract-ir";
import { branchWork, committedVersions, realRoot } from "@cape-r/workspace";
import { type InPlaceOptions, validateInPlace } from "./in-place.js";
import type { ValidateOptions } from "./validate.js";
import type { Verdict } from "./verdict.js";

/** A branch that is checked out at `root`, and what to judge it against. */
export interface BranchOptions extends Omit<ValidateOptions, "edit"> {
  /** The branch that it is to be merged into, or any other name for a commit. */
  base: string;
}

/** Judges all that git tracks and that has changed since the branch left `base`, as one edit. It writes nothing. */
export async function validateBranch({ base, ...options }: BranchOptions): Promise<Verdict> {
  const root = realRoot(options.root);
  const contract = parseContract(options.contract, { root });
  const { commit, paths, untracked } = await branchWork(root, base, { signal: options.signal });
  const before: InPlaceOptions["before"] = (wanted) => committedVersions(root, commit, wanted);
  const verdict = await validateInPlace({ ...options, root, contract, paths, before });
  const warning = `Untracked files (${untracked.length}) were not judged, though the criteria could see them.`;
  return untracked.length === 0 ? verdict : { ...verdict, warnings: [...verdict.warnings, warning] };
}
