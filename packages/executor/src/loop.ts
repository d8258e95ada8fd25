import { currentEvidence } from "@cape-r/state-fabric";
import type { FileEntry } from "@cape-r/workspace";
import type { Context } from "./transaction/context.js";
import { type Ending, endingOf, givingUp, openQuestion } from "./transaction/ending.js";
import { LimitReached } from "./transaction/meter.js";
import { propose } from "./proposers/search/search.js";
import { transact } from "./transaction/transact.js";

/** A tree that changes during this many runs of the criteria in a row is taken to go on changing. */
const MOST_RERUNS = 3;

/** contract + exact state + evidence -> route -> model -> typed action -> validate -> commit or reject -> new state */
export async function loop(context: Context): Promise<Ending> {
  const { mission } = context;
  let proposals = propose(context);
  let revision = mission.state.revision;
  for (;;) {
    const question = openQuestion(mission.state);
    if (question) return ask(context, question);

    await gatherEvidence(context);
    const ending = endingOf(mission);
    if (ending) return ending;

    if (mission.state.revision !== revision) [proposals, revision] = [propose(context), mission.state.revision];
    const { value: proposal } = await proposals.next();
    if (!proposal) return outOfProposals(context);
    await transact(context, proposal);
  }
}

/** Makes sure that every criterion has evidence for the mission's revision, taking in what the user changed meanwhile. */
async function gatherEvidence({ mission, validator, meter: { signal }, emit }: Context): Promise<void> {
  // Not held to the deadline, so that a proof which came in time still counts.
  await mission.refresh();
  let before = mission.files();
  for (let runs = 0; currentEvidence(mission.state).length < mission.state.contract.criteria.length; runs++) {
    if (runs === MOST_RERUNS) throw restless(before, mission.files());
    before = mission.files();
    const { evidence } = await validator.baseline({ over: mission.changes(), confirm: true, signal });
    mission.record({ type: "evidence", evidence });
    emit({ type: "baseline", evidence });
    await mission.refresh({ signal });
  }
}

function restless(...revisions: ReadonlyMap<string, FileEntry>[]): LimitReached {
  const paths = new Set(revisions.flatMap((files) => [...files.keys()]));
  const changed = [...paths].filter((path) => new Set(revisions.map((files) => files.get(path)?.hash)).size > 1);
  const next = "If it is a log, such as this mission's own output, move it out of the tree or add it to .gitignore.";
  return new LimitReached(
    `The tree changes whenever the checks run (${changed.slice(0, 5).join(", ")}), so no proof lasts. ${next}`,
  );
}

function ask({ mission }: Context, question: string): Ending {
  if (!mission.state.questions.some((asked) => asked.question === question))
    mission.record({ type: "question", question });
  return { status: "waiting", reason: question };
}

function outOfProposals({ mission: { state }, meter }: Context): Ending {
  if (state.transactions.length > 0 || meter.wasUsed) return givingUp(state, "The model has no other edit to offer.");
  const reason =
    "No declaration or file was found that the contract lets an edit change. Name one in the goal, or widen the scope.";
  return { status: "abstained", reason };
}
