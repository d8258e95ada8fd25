import type { Contract, ContractInput } from "@cape-r/contract-ir";
import { draftContract, type MissionResult, type ResumeOptions, resumeMission, runMission } from "@cape-r/executor";
import { z } from "zod";
import { McpRefusal } from "../errors.js";
import { bounded, contract, missionId, proof, reasons, receipt, request } from "../schemas.js";
import type { Session } from "../session.js";
import { type Call, tool } from "../tool.js";

export const acceptUnproven = z
  .boolean()
  .optional()
  .describe("Writes a change that breaks no criterion, though none proves it.");

const spent = z.looseObject({ modelMs: z.number(), promptTokens: z.number(), outputTokens: z.number() });

export const missionOutput = z.looseObject({
  id: missionId,
  status: z.enum(["complete", "unproven", "failed", "abstained", "waiting"]),
  reason: z.string().optional().describe("Why it is not complete. For `waiting`, the question to `answer`."),
  written: z.boolean().describe("Whether the diff is in the tree."),
  ...proof,
  rejected: z.array(z.looseObject({ diff: z.string(), reasons })),
  usage: spent.extend({
    models: z
      .array(spent.extend({ name: z.string() }))
      .optional()
      .describe("Each model's share."),
  }),
  contract: contract.describe("The contract that it ran under."),
  receipt,
});

export const missionInput = z.strictObject({
  goal: z.string().describe("What to do, and what to leave alone, in plain words."),
  contract: request.optional(),
  acceptUnproven,
});

/** A mission that the ceiling allows, ready to be run within this call or after it. */
export type Work = (call: Call) => Promise<object>;

type Resumption = Pick<ResumeOptions, "id" | "answer" | "acceptUnproven">;

interface Terms {
  contract: Contract;
  warnings: string[];
}

/** The request under the ceiling, narrowed further by whatever its goal rules out. */
async function termsFor(session: Session, request: Partial<ContractInput> & { goal: string }): Promise<Terms> {
  const base = session.contractFor(request);
  if (base.criteria.length === 0) throw noCriteria(session.ceiling);
  const draft = await draftContract({ root: session.root, goal: request.goal, base });
  const { scope, forbid, constraints, ambiguities } = draft.contract;
  // A command that drafting finds in the project is not one that the operator has allowed.
  const criteria = draft.contract.criteria.filter(
    (each) => "keepsApi" in each || base.criteria.some((given) => "run" in given && given.run === each.run),
  );
  return {
    contract: session.contractFor({ ...request, scope, forbid, constraints, ambiguities, criteria }),
    warnings: draft.unenforced.map(({ words, reason }) => `Not enforced: ${JSON.stringify(words)}. ${reason}`),
  };
}

function noCriteria({ tools }: Contract): McpRefusal {
  const commands = Object.values(tools).map((command) => JSON.stringify(command));
  const next =
    commands.length > 0
      ? `Add { "run": ... } to contract.criteria, with one of: ${commands.join(", ")}.`
      : "The operator allows no command, and must add one to the ceiling.";
  return new McpRefusal("no-criteria", `With no criterion, nothing could prove this mission done. ${next}`);
}

async function carryOut(
  call: Call,
  { contract, warnings }: Terms,
  start: (options: ResumeOptions) => Promise<MissionResult>,
): Promise<object> {
  const { session, signal } = call;
  const onAmend = (amended: Contract): void => {
    session.checkAmendment(amended);
    contract = amended;
  };
  const onEvent: Call["onEvent"] = (event) => {
    if (event.type === "started") warnings.push(...event.warnings);
    if (event.type === "unconfined") warnings.push(event.message);
    call.onEvent(event);
  };
  const result = await session.inTurn(signal, () =>
    start({ root: session.root, ...session.models, signal, onEvent, onAmend }),
  );
  return bounded({ ...result, contract, warnings: [...warnings, ...(result.warnings ?? [])] });
}

export async function prepareMission(args: z.output<typeof missionInput>, { session }: Call): Promise<Work> {
  const { goal, contract: request, acceptUnproven } = args;
  const terms = await termsFor(session, { ...request, goal });
  return (call) =>
    carryOut(call, terms, (options) => runMission({ ...options, contract: terms.contract, acceptUnproven }));
}

export async function prepareResume(args: Resumption, { session, signal }: Call): Promise<Work> {
  const state = await session.withRecord(signal, (fabric) => session.mission(fabric, args.id));
  if (!state) throw new McpRefusal("no-mission", "No mission is on record. Start one with `run_mission`.");
  return (call) =>
    carryOut(call, { contract: state.contract, warnings: [] }, async (options) => {
      await session.holdToLimits(state, call.signal);
      return resumeMission({ ...options, ...args, id: state.id });
    });
}

async function goOn(args: Resumption, call: Call): Promise<object> {
  return (await prepareResume(args, call))(call);
}

export const run = tool({
  title: "Run a mission",
  description:
    "Hands one small, well-defined change to a local model, which edits and checks until the criteria hold. Name the file and symbol in the goal. The tree changes only at the end, and only with proof. It can take minutes, so use `start_mission` if your calls time out. If it fails, `rejected` shows what was tried.",
  input: missionInput,
  output: missionOutput,
  annotations: { destructiveHint: true },
  run: async (args, call) => (await prepareMission(args, call))(call),
});

export const answer = tool({
  title: "Answer a mission's question",
  description: "Answers the question of a mission that is `waiting`, and goes on with it.",
  input: z.strictObject({ id: missionId, answer: z.string().min(1), acceptUnproven }),
  output: missionOutput,
  annotations: { destructiveHint: true },
  run: goOn,
});

export const resume = tool({
  title: "Resume a mission",
  description: "Goes on with a mission that was cancelled or, with `acceptUnproven`, writes one that ended `unproven`.",
  input: z.strictObject({ id: missionId, acceptUnproven }),
  output: missionOutput,
  annotations: { destructiveHint: true },
  run: goOn,
});
