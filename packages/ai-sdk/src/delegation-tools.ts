import { parseContract } from "@cape-r/contract-ir";
import {
  type Draft,
  draftContract,
  type MissionResult,
  type Model,
  type RunOptions,
  resumeMission,
  runMission,
} from "@cape-r/executor";
import { type Tool, tool } from "ai";
import { z } from "zod";
import { inTurn } from "./turns.js";

/** A tree, the models that work in it, and the limits of what an agent may ask for. */
export interface DelegationOptions extends Pick<RunOptions, "root" | "model" | "escalate" | "mode" | "onEvent"> {
  /**
   * The ceiling: a contract, as text or an object. Each delegated goal replaces its `goal`, and can narrow it but not
   * widen it. Without a `run` criterion here, the project's own test command is used.
   */
  contract?: string | object;
  /** Whether to write a change that breaks no criterion, though none proves it. */
  acceptUnproven?: boolean;
}

/** How a delegated mission ended, and which words of its goal no rule held it to. */
export type Delegated = MissionResult & Partial<Pick<Draft, "unenforced">>;

/** `delegate` runs a mission, and `answer` goes on with one that asked a question. */
export interface DelegationTools {
  delegate: Tool<{ goal: string }, Delegated>;
  answer: Tool<{ id: string; answer: string }, Delegated>;
}

/** Tools with which an agent hands a mission to a small model and gets proof back. The agent never names a command. */
export function delegationTools({ contract, model, escalate, ...options }: DelegationOptions): DelegationTools {
  const { root } = options;
  const written = typeof contract === "object" ? { goal: "Delegated", ...contract } : contract;
  const base = written === undefined ? undefined : parseContract(written);
  const shared = { ...options, model: loadedOnce(model), escalate: escalate && loadedOnce(escalate) };
  const turn = inTurn();
  return {
    delegate: tool({
      description:
        "Hand one small, well-defined code change to an executor, which writes it only if the project's checks prove it. Status `complete` means done and written. With `waiting`, `reason` is a question: call `answer`. Otherwise, unless `written` is true, nothing changed, and the result says what was tried and what still fails.",
      inputSchema: z.object({
        goal: z
          .string()
          .describe("The change, in plain words. Name the files or functions, and any folder to leave alone."),
      }),
      execute: ({ goal }, { abortSignal: signal }) =>
        turn(async (): Promise<Delegated> => {
          const draft = await draftContract({ root, goal, base });
          return {
            ...(await runMission({ ...shared, contract: draft.contract, signal })),
            unenforced: draft.unenforced,
          };
        }),
      toModelOutput,
    }),
    answer: tool({
      description: "Answer the question that a delegated mission is waiting on, and let it go on.",
      inputSchema: z.object({ id: z.string().describe("The mission's id."), answer: z.string() }),
      execute: ({ id, answer }, { abortSignal: signal }) =>
        turn(() => resumeMission({ ...shared, id, answer, signal })),
      toModelOutput,
    }),
  };
}

/** What the agent needs in order to go on or take over. The application gets the whole result. */
function toModelOutput({ output }: { output: Delegated }): { type: "text"; value: string } {
  const { id, status, reason, written, diff, warnings, unenforced } = output;
  const evidence = output.evidence.map(({ criterion, outcome, summary }) => ({ criterion, outcome, summary }));
  const rejected = status === "complete" ? undefined : output.rejected.slice(-3);
  const told = { id, status, reason, written, diff, evidence, warnings, rejected, unenforced };
  return { type: "text", value: JSON.stringify(told) };
}

function loadedOnce(load: RunOptions["model"]): RunOptions["model"] {
  if (typeof load !== "function") return load;
  let loaded: Model | undefined;
  return async () => {
    loaded ??= await load();
    return loaded;
  };
}
