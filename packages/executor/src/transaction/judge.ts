import type { Evidence } from "@cape-r/contract-ir";
import { currentEvidence } from "@cape-r/state-fabric";
import type { EditInput, Judgement } from "@cape-r/validator";
import type { Proposal } from "../proposer.js";
import type { Context } from "./context.js";
import { isGuardOnly } from "./ending.js";
import { preview, rewritesOf } from "./preview.js";
import { isProgress, movesOn } from "./progress.js";
import { CUT_SHORT, REPEAT } from "./repair.js";
import { fingerprintOf, repeatIn } from "./repeats.js";
import { annotated, checkTypes, stillHeld, TYPE_ERROR, warningOf } from "./types.js";

type Verdict = Pick<Judgement, "ok" | "diff" | "evidence" | "changes"> & {
  reasons: { code: string; message: string }[];
  harmless?: true;
};

/** A proposal, or one that was cut short and is no longer hurried. */
export type Offer = Proposal & { isSecondRun?: boolean };

/** Whether an edit is to be kept. One that says nothing new is refused before anything runs. */
export async function judge(
  context: Context,
  edit: EditInput,
  offer: Offer,
): Promise<Verdict & { fingerprint: string; paths: string[] }> {
  const { paths, rewrites } = await preview(context.mission, edit);
  const fingerprint = await fingerprintOf(edit, rewrites);
  const message = offer.isSecondRun ? undefined : await repeatIn(context, fingerprint, rewrites);
  const weighed = message
    ? { ok: false, reasons: [{ code: REPEAT, message }], diff: "", evidence: [], changes: [] }
    : await weigh(context, edit, offer);
  const verdict = offer.keepsTypes && weighed.ok ? await withTypes(context, weighed) : weighed;
  return { ...verdict, fingerprint, paths: verdict.ok ? verdict.changes.map(({ path }) => path) : paths };
}

/** The validator says whether an edit breaks anything. Whether it brings the mission nearer is for its evidence to show. */
async function weigh(context: Context, edit: EditInput, offer: Offer): Promise<Verdict> {
  const { keep = "if-progress" } = offer;
  const hurry = offer.hurry && keep === "if-progress";
  const { mission, validator, allowance } = context;
  const before = currentEvidence(mission.state);
  const isStep = ({ changes, evidence }: Judgement): Promise<boolean> =>
    movesOn(mission, rewritesOf(changes), before, evidence);
  const options = { over: mission.changes(), partial: true, hurry, signal: allowance.signal };
  let verdict = await validator.judge(edit, { ...options, failingFirst: keep === "if-progress" });
  // The failing tests alone cannot show that a step on the way breaks nothing.
  const wasScreened = verdict.evidence.some(({ criterion }) => !before.some((old) => old.criterion === criterion));
  if (wasScreened && !verdict.cutShort && (await isStep(verdict))) verdict = await validator.judge(edit, options);

  const { ok, reasons, diff, evidence, changes } = verdict;
  const judged = { ok, reasons, diff, evidence, changes };
  if (hurry && verdict.cutShort) return { ...judged, reasons: reasons.map((each) => ({ ...each, code: CUT_SHORT })) };
  if (!ok || isGuardOnly(mission.state) || isProgress(before, evidence) || (await isStep(verdict))) return judged;
  if (keep === "if-harmless") return { ...judged, harmless: true };
  return { ...judged, ok: false, reasons: evidence.flatMap(reasonIn), changes: [] };
}

/** Types count only once the criteria hold, since a step on the way may use what a later one declares. */
async function withTypes(context: Context, verdict: Verdict): Promise<Verdict> {
  const failures = verdict.evidence.flatMap(reasonIn);
  // A step on the way would take away the revision that the held edit was made for.
  if (failures.length > 0)
    return (await stillHeld(context)) ? { ...verdict, ok: false, reasons: failures, changes: [] } : verdict;

  const check = await checkTypes(context, verdict.changes);
  if (!check) return verdict;
  const message = warningOf(check);
  // Where the criteria only guard, no edit is known to be the one wanted, and the user is asked anyway.
  return message && check.errors.length > 0 && !isGuardOnly(context.mission.state)
    ? { ...verdict, ok: false, reasons: [{ code: TYPE_ERROR, message }], changes: [] }
    : { ...verdict, evidence: annotated(verdict.evidence, message) };
}

function reasonIn({ outcome, summary }: Evidence): Verdict["reasons"] {
  if (outcome === "passed") return [];
  return [{ code: outcome === "timeout" ? "check-timeout" : "check-failed", message: summary }];
}
