import { combineChanges, type FileChange, type Revision } from "@cape-r/workspace";
import type { Protection } from "../protection/protection.js";
import { type Prover, type Subject, subjectOf } from "./prover.js";

/** What judges a candidate. */
interface Terms {
  prover: Prover;
  protection: Protection;
  partial: boolean;
  hurry?: boolean;
  signal: AbortSignal | undefined;
}

/** A candidate, and what it is compared with. */
export interface Trial extends Terms {
  candidate: Subject;
  /** The candidate without this edit. */
  previous: Subject;
  /** Where the work began. For a first edit it is `previous`. */
  start: Subject;
  /** All that was changed since `start`. */
  work: readonly FileChange[];
  /** The candidate, less what the work adds on the tests' side. Absent if it adds nothing there. */
  withoutNewTests?: Subject;
}

/** The trial of `changes` on top of `over`, which is either earlier work or part of the tree. */
export function trialOf(
  terms: Terms,
  tree: Revision,
  { over, changes, overIsBase }: { over: readonly FileChange[]; changes: readonly FileChange[]; overIsBase: boolean },
): Trial {
  const base = overIsBase ? subjectOf(tree, over) : undefined;
  const subject = (all: readonly FileChange[]): Subject => ({ ...subjectOf(tree, all), base });
  const [previous, candidate] = [subject(over), subject(combineChanges(over, changes))];
  const start = overIsBase || over.length === 0 ? previous : subject([]);
  const work = overIsBase ? changes : candidate.changes;
  const rest = work.filter((change) => !terms.protection.addsTests(change));
  const withoutNewTests = rest.length < work.length ? subject(combineChanges(start.changes, rest)) : undefined;
  return { ...terms, candidate, previous, start, work, withoutNewTests };
}
