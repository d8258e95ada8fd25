import { currentEvidence, type Mission, type MissionState } from "@cape-r/state-fabric";
import { type Missing, missingForCompletion } from "@cape-r/validator";
import { obstacleIn } from "./obstacle.js";
import { nextAttempt } from "./repair.js";

export interface Ending {
  status: "complete" | "unproven" | "failed" | "abstained" | "waiting";
  reason?: string;
}

const UNPROVEN = "The criteria held before the change too, so they show only that it breaks nothing.";

/** The first question that must be answered: the model's, or a blocking one of the contract. */
export function openQuestion({ contract, questions }: MissionState): string | undefined {
  const blocking = contract.ambiguities.filter((ambiguity) => ambiguity.blocking);
  const unasked = blocking.find(({ question }) => !questions.some((asked) => asked.question === question));
  return (questions.find(({ answer }) => answer === undefined) ?? unasked)?.question;
}

/** Criteria that all held before any edit guard the work, but cannot prove it. */
export function isGuardOnly(state: MissionState): boolean {
  return state.contract.criteria.every(
    ({ id }) => state.evidence.find(({ criterion }) => criterion === id)?.outcome === "passed",
  );
}

/** What the completion predicate says of the mission's revision. */
export function stillMissing(state: MissionState): Missing[] {
  const { contract, revision, evidence, tasks, changes, questions } = state;
  const answered = questions.flatMap(({ question, answer }) => (answer === undefined ? [] : question));
  return missingForCompletion({
    contract,
    revision,
    evidence,
    tasks,
    answered,
    changed: changes.map(({ path }) => path),
  });
}

/** How the mission ends, if its state says that it does. The model can ask for an ending, but never for `complete`. */
export function endingOf(mission: Mission): Ending | undefined {
  const { state } = mission;
  const { contract, transactions, changes } = state;
  if (stillMissing(state).length === 0 && !isGuardOnly(state)) {
    const reason =
      "The criteria have come to hold without any edit: the tree was changed meanwhile, or a check is flaky.";
    return changes.length > 0 ? { status: "complete" } : { status: "abstained", reason };
  }

  const last = transactions.at(-1);
  if (last?.ok && last.action.kind === "FINAL") return givingUp(state, "The tree was changed meanwhile.");
  if (last?.ok && last.action.kind === "ABSTAIN") return givingUp(state, last.action.reason, "abstained");
  const [obstacle] = last ? [] : currentEvidence(state).flatMap((evidence) => obstacleIn(mission, evidence) ?? []);
  if (obstacle) return { status: "failed", reason: obstacle };

  const { repairs, transactions: allowed } = contract.limits;
  if (transactions.length >= allowed) return givingUp(state, `The contract's ${allowed} transactions ran out.`);
  if (nextAttempt(transactions, contract.limits) > repairs)
    return givingUp(state, `No edit passed, after ${repairs} ${repairs === 1 ? "repair" : "repairs"}.`);
  return undefined;
}

/** The ending of a mission that will do no more. Work that breaks no guard is still worth offering. */
export function givingUp(state: MissionState, reason: string, status: "failed" | "abstained" = "failed"): Ending {
  const guarded =
    currentEvidence(state).filter(({ outcome }) => outcome === "passed").length === state.contract.criteria.length;
  if (isGuardOnly(state) && state.changes.length > 0 && guarded) return { status: "unproven", reason: UNPROVEN };
  return { status, reason };
}
