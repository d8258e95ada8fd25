import { actionSchema } from "@cape-r/contract-ir";
import { currentEvidence } from "@cape-r/state-fabric";
import type { FileEntry } from "@cape-r/workspace";
import { ExecutorError } from "./errors.js";
import type { Proposal, Proposer, Step } from "./proposer.js";
import type { Context } from "./transaction/context.js";
import { type Ending, endingOf, givingUp, MOST_RERUNS, openQuestion } from "./transaction/ending.js";
import { isSecondRunDue, runAgain } from "./transaction/second-run.js";
import { transact } from "./transaction/transact.js";

/** contract + exact state + evidence -> route -> model -> typed action -> validate -> commit or reject -> new state */
export async function loop(context: Context, step: Step, appoint: () => Promise<Proposer | Ending>): Promise<Ending> {
  const { mission, allowance } = context;
  let proposer: Proposer | undefined;
  let open: { revision: string; proposals: AsyncIterator<Proposal> } | undefined;
  try {
    for (;;) {
      const question = openQuestion(mission.state);
      if (question) return ask(context, question);

      const ending = (await gatherEvidence(context)) ?? endingOf(context);
      if (ending) return ending;
      if (isSecondRunDue(context) && (await runAgain(context))) continue;

      const appointed = proposer ?? (await appoint());
      if ("status" in appointed) return appointed;
      proposer = appointed;
      allowance.demandTransaction();

      if (open?.revision !== mission.state.revision) {
        await open?.proposals.return?.();
        open = { revision: mission.state.revision, proposals: proposer.propose(step)[Symbol.asyncIterator]() };
      }
      const next = await open.proposals.next();
      if (next.done) return givingUp(mission.state, "The model has no other edit to offer.");
      await transact(context, proposer.name, checked(proposer, next.value));
    }
  } finally {
    await open?.proposals.return?.();
  }
}

/** Makes sure that every criterion has evidence for the mission's revision, taking in what the user changed meanwhile. */
async function gatherEvidence({
  mission,
  validator,
  allowance: { signal },
  emit,
}: Context): Promise<Ending | undefined> {
  // Not held to the deadline, so that a proof which came in time still counts.
  await mission.refresh();
  let before = mission.files();
  for (let runs = 0; currentEvidence(mission.state).length < mission.state.contract.criteria.length; runs++) {
    if (runs === MOST_RERUNS) return { status: "failed", reason: neverStill(before, mission.files()) };
    before = mission.files();
    const { evidence } = await validator.baseline({ over: mission.changes(), confirm: true, signal });
    mission.record({ type: "evidence", evidence });
    emit({ type: "baseline", evidence });
    await mission.refresh({ signal });
  }
  return undefined;
}

function neverStill(...revisions: ReadonlyMap<string, FileEntry>[]): string {
  const paths = new Set(revisions.flatMap((files) => [...files.keys()]));
  const changed = [...paths].filter((path) => new Set(revisions.map((files) => files.get(path)?.hash)).size > 1);
  const next = "If it is a log, such as this mission's own output, move it out of the tree or add it to .gitignore.";
  return `The tree changes whenever the checks run (${changed.slice(0, 5).join(", ")}), so no proof lasts. ${next}`;
}

function ask({ mission }: Context, question: string): Ending {
  if (!mission.state.questions.some((asked) => asked.question === question))
    mission.record({ type: "question", question });
  return { status: "waiting", reason: question };
}

function checked({ name }: Proposer, proposal: Proposal): Proposal {
  const [issue] = actionSchema.safeParse(proposal?.action).error?.issues ?? [];
  if (!issue) return proposal;
  const problem = [...issue.path.map(String), issue.message].join(": ");
  const example = '{ action: { kind: "READ", path: "src/cart.js" } }';
  throw new ExecutorError(
    "bad-proposal",
    `The proposer "${name}" gave no action (${problem}). Yield ${example} or the like.`,
  );
}
