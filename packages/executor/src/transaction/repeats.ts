import { createHash } from "node:crypto";
import { currentEvidence } from "@cape-r/state-fabric";
import type { EditInput } from "@cape-r/validator";
import type { Context } from "./context.js";
import { isGuardOnly } from "./ending.js";
import { fingerprint } from "./fingerprint.js";
import type { Rewrite } from "./preview.js";
import { isRepeat, isStale } from "./repair.js";

/** Equal for two edits that would leave the same code. One that has no preview is known by its own words. */
export async function fingerprintOf(edit: EditInput, rewrites: readonly Rewrite[] | undefined): Promise<string> {
  if (!rewrites) return createHash("sha256").update(JSON.stringify(edit)).digest("hex").slice(0, 32);
  const prints = rewrites.map(({ path, after }) => (after === undefined ? path : fingerprint(path, after)));
  return (await Promise.all(prints)).sort().join(" ");
}

/** Why an edit says nothing new, if it does not. A verdict holds only for the revision that it was given on. */
export async function repeatIn(
  { mission: { state }, allowance }: Context,
  print: string,
  rewrites: readonly Rewrite[] | undefined,
): Promise<string | undefined> {
  // Tests cannot see comments or layout. A linter can, and where the criteria only guard, the goal may be about them.
  const onlyTestsFail =
    !isGuardOnly(state) &&
    currentEvidence(state).every(({ outcome, tests }) => outcome === "passed" || typeof tests === "object");
  const undone = rewrites?.map(({ path, before }) => ({ path, after: before }));
  if (undone && (undone.length === 0 || (onlyTestsFail && print === (await fingerprintOf("", undone)))))
    return "It leaves the code as it is.";

  const earlier = allowance.transactions.find(
    (each) => each.fingerprint === print && each.revision === state.revision && !isRepeat(each) && !isStale(each),
  );
  return earlier && `It repeats an edit that was ${earlier.ok ? "taken back" : "rejected"}.`;
}
