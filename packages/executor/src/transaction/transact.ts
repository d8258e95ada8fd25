import type { Evidence } from "@cape-r/contract-ir";
import { currentEvidence, type MissionState } from "@cape-r/state-fabric";
import type { Judgement } from "@cape-r/validator";
import { perform } from "./perform.js";
import type { Context } from "./context.js";
import { isGuardOnly } from "./ending.js";
import { fingerprint } from "./fingerprint.js";
import { isProgress, movesOn } from "./progress.js";
import type { EditProposal, Proposal } from "../proposers/search/search.js";
import { isRepeat, nextAttempt, REPEAT, sinceProgress } from "./repair.js";
import { editOf, textsAfter } from "../proposers/search/edit.js";
import type { Change } from "../locate/target.js";

type Outcome = Pick<Judgement, "ok" | "diff" | "evidence" | "changes"> & {
  reasons: { code: string; message: string }[];
};

/** Judges one proposal, and commits or rejects it. Either way it goes on the record. */
export async function transact(context: Context, proposal: Proposal): Promise<void> {
  const { mission, meter, emit } = context;
  const { transactions, contract } = mission.state;
  const common = { level: proposal.level, attempt: nextAttempt(transactions, contract.limits) };

  if ("action" in proposal) {
    const { action } = proposal;
    const { also = [], ...outcome } = await perform(context, action);
    mission.record({ type: "transaction", action, ...common, ...outcome, ...meter.takeUnrecorded() }, ...also);
    return emit({ type: "acted", action, ...outcome });
  }

  const edit = editOf(proposal.changes);
  const print = fingerprintOf(textsAfter(proposal.changes));
  const repeat = repeatIn(mission.state, proposal.changes, print);
  const { ok, changes, ...outcome } = repeat ?? (await judge(context, proposal, edit));
  const transaction = {
    ...{
      action: { kind: "EDIT", edit } as const,
      strategy: proposal.strategy,
      data: proposal.move,
      fingerprint: print,
    },
    ...{ ...common, ...outcome, ...meter.takeUnrecorded() },
  };
  if (ok) mission.commit(changes, transaction);
  else mission.record({ type: "transaction", ok, ...transaction });
  const { diff, evidence, reasons } = outcome;
  emit(ok ? { type: "committed", diff, evidence } : { type: "rejected", diff, reasons });
}

function fingerprintOf(texts: ReadonlyMap<string, string>): string {
  return [...texts]
    .map(([path, text]) => fingerprint(path, text))
    .sort()
    .join(" ");
}

/** Refuses, without running anything, an edit that says nothing new. */
function repeatIn(state: MissionState, changes: readonly Change[], print: string): Outcome | undefined {
  const refuse = (message: string): Outcome => ({
    ok: false,
    reasons: [{ code: REPEAT, message }],
    diff: "",
    evidence: [],
    changes: [],
  });
  const before = new Map(changes.map(({ target: { file } }) => [file.path, file.text]));
  // Tests cannot see comments or layout. A linter can, and where the criteria only guard, the goal may be about them.
  const onlyTestsFail =
    !isGuardOnly(state) &&
    currentEvidence(state).every(({ outcome, tests }) => outcome === "passed" || typeof tests === "object");
  const isSame = onlyTestsFail
    ? print === fingerprintOf(before)
    : [...textsAfter(changes)].every(([path, text]) => text === before.get(path));
  if (isSame) return refuse("It leaves the code as it is.");
  const wasRejected = sinceProgress(state.transactions).some((each) => each.fingerprint === print && !isRepeat(each));
  return wasRejected ? refuse("It repeats an edit that was rejected.") : undefined;
}

/** The validator says whether an edit breaks anything. To be kept it must also bring the mission nearer. */
async function judge(
  { mission, validator, meter }: Context,
  { changes }: EditProposal,
  edit: object,
): Promise<Outcome> {
  const before = currentEvidence(mission.state);
  const isStep = (after: readonly Evidence[]): boolean => movesOn(mission, changes, before, after);
  const options = { over: mission.changes(), partial: true, signal: meter.signal };
  let verdict = await validator.judge(edit, { ...options, failingFirst: true });
  // The failing tests alone cannot show that a step on the way breaks nothing.
  const wasScreened = verdict.evidence.some(({ criterion }) => !before.some((old) => old.criterion === criterion));
  if (wasScreened && isStep(verdict.evidence)) verdict = await validator.judge(edit, options);

  const { ok, reasons, diff, evidence } = verdict;
  if (!ok || isGuardOnly(mission.state) || isProgress(before, evidence) || isStep(evidence)) {
    return { ok, reasons, diff, evidence, changes: verdict.changes };
  }
  const failures = evidence.flatMap(({ outcome, summary }) =>
    outcome === "passed" ? [] : { code: outcome === "timeout" ? "check-timeout" : "check-failed", message: summary },
  );
  return { ok: false, reasons: failures, diff, evidence, changes: [] };
}
