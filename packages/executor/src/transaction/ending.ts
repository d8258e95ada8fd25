import { currentEvidence, type MissionState } from "@cape-r/state-fabric";
import { type Missing, missingForCompletion } from "@cape-r/validator";
import type { Context } from "./context.js";
import { obstacleIn } from "./obstacle.js";

export interface Ending {
  status: "complete" | "unproven" | "failed" | "abstained" | "waiting";
  reason?: string;
  /** Why the proposer stopped, if that is all that ended the mission. Another may then take over. */
  gaveUp?: string;
}

/** A tree that changes during this many runs of the criteria in a row is taken to go on changing. */
export const MOST_RERUNS = 3;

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
export function endingOf({ mission, allowance }: Context): Ending | undefined {
  const { state } = mission;
  if (stillMissing(state).length === 0 && !isGuardOnly(state)) {
    const reason =
      "The criteria have come to hold without any edit: the tree was changed meanwhile, or a check is flaky.";
    return state.changes.length > 0 ? { status: "complete" } : { status: "abstained", reason };
  }

  const last = allowance.transactions.at(-1);
  if (last?.ok && last.action.kind === "FINAL")
    return { ...givingUp(state, "The tree was changed meanwhile."), gaveUp: undefined };
  if (last?.ok && last.action.kind === "ABSTAIN") return givingUp(state, last.action.reason, "abstained");
  const [obstacle] =
    state.transactions.length > 0
      ? []
      : currentEvidence(state).flatMap((evidence) => obstacleIn(mission, evidence) ?? []);
  return obstacle ? { status: "failed", reason: obstacle } : undefined;
}

/** The ending of a mission that will do no more. Work that breaks no guard is still worth offering. */
export function givingUp(state: MissionState, reason: string, status: "failed" | "abstained" = "failed"): Ending {
  const guarded =
    currentEvidence(state).filter(({ outcome }) => outcome === "passed").length === state.contract.criteria.length;
  if (isGuardOnly(state) && state.changes.length > 0 && guarded)
    return { status: "unproven", reason: UNPROVEN, gaveUp: reason };
  return { status, reason, gaveUp: reason };
}
