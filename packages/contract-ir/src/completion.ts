import type { Task } from "./action.js";
import type { Contract } from "./contract.js";
import type { Evidence } from "./evidence.js";
import { scopeRefusal } from "./scope.js";

/** What completion is decided from. All of it is plain data. */
export interface CompletionState {
  contract: Contract;
  /** The id of the current revision. */
  revision: string;
  /** In the order that it was gathered: for one criterion and revision, the last piece counts. */
  evidence: readonly Evidence[];
  tasks?: readonly Task[];
  /** Paths of edits that were accepted but are not part of `revision` yet. */
  uncommitted?: readonly string[];
  /** Paths that the work has changed. They are held to this contract, which may have been amended since. */
  changed?: readonly string[];
  /** The blocking questions of the contract that have been answered. */
  answered?: readonly string[];
}

/** One thing that stands between a mission and completion. `subject` is a criterion's or task's id, a path or a question. */
export interface Missing {
  kind: "no-evidence" | "criterion-fails" | "blocking-task" | "uncommitted" | "conflict" | "open-question";
  subject: string;
  message: string;
}

/** Lists what is still missing. An empty list means that everything the contract asks for holds. */
export function missingForCompletion(state: CompletionState): Missing[] {
  const { contract, revision, evidence, tasks = [], uncommitted = [], changed = [], answered = [] } = state;
  const missing: Missing[] = [];
  const add = (kind: Missing["kind"], subject: string, message: string): void => {
    missing.push({ kind, subject, message });
  };
  for (const criterion of contract.criteria) {
    const { id } = criterion;
    // An amendment may keep a criterion's id and change its command.
    const command = "run" in criterion ? criterion.run : `keepsApi ${criterion.keepsApi}`;
    const latest = evidence.findLast(
      (one) => one.criterion === id && one.revision === revision && (one.command ?? command) === command,
    );
    if (!latest) add("no-evidence", id, `Criterion "${id}" has no evidence for the current revision. Run it.`);
    else if (latest.outcome !== "passed")
      add("criterion-fails", id, `Criterion "${id}" does not hold: ${latest.summary}`);
  }
  for (const { id, title, status, blocking } of tasks) {
    if (blocking && status === "open") add("blocking-task", id, `Task "${title}" is still open. Finish it or drop it.`);
  }
  for (const path of uncommitted)
    add("uncommitted", path, `The edit to ${path} is not committed. Commit or discard it.`);
  for (const path of changed) {
    const refusal = scopeRefusal(contract, path);
    if (refusal) add("conflict", path, `The change to ${path} conflicts with the contract: ${refusal}`);
  }
  for (const { question, blocking } of contract.ambiguities) {
    if (blocking && !answered.includes(question)) add("open-question", question, `"${question}" needs an answer.`);
  }
  return missing;
}
