import { type Contract, parseContract } from "@cape-r/contract-ir";
import { withAnswer } from "@cape-r/drafting";
import { formatDiff } from "@cape-r/edit-ir";
import { type Fabric, type Mission, openFabric } from "@cape-r/state-fabric";
import { createValidator } from "@cape-r/validator";
import { realRoot } from "@cape-r/workspace";
import { ExecutorError, hasCode } from "./errors.js";
import type { MissionEvent } from "./events.js";
import { climb, type LadderOptions, type Parts } from "./ladder.js";
import { type MissionResult, resultOf } from "./result.js";
import { Recorder } from "./trace/recorder.js";
import { startTrace, writeTrace } from "./trace/write.js";
import type { Ending } from "./transaction/ending.js";

const MOST_SEED = 2 ** 31 - 1;

interface SharedOptions extends LadderOptions {
  root: string;
  /** Does all but write the change. */
  dryRun?: boolean;
  /** Whether to write an `unproven` change, or a way to ask. By default it is not written. */
  acceptUnproven?: boolean | ((result: MissionResult) => Promise<boolean>);
  onEvent?: (event: MissionEvent) => void;
  /** A folder in which to leave a trace of the model's calls, for research. It slows the mission down. */
  trace?: string;
}

/** A new mission. */
export interface RunOptions extends SharedOptions {
  /** A parsed contract, or anything that `parseContract` takes. */
  contract: Contract | object | string;
  /** Any JSON to keep on the record for whoever resumes the mission. */
  settings?: unknown;
}

/** A mission that was interrupted, is waiting for an answer, or ended `unproven` and was not written. */
export interface ResumeOptions extends SharedOptions {
  /** By default the latest. */
  id?: string;
  /** The answer to the question that it is waiting on. */
  answer?: string;
  /** Shown the contract that the answer would amend the mission's to. If it throws, the mission goes on waiting. */
  onAmend?: (contract: Contract) => void;
}

/** Runs a mission on a tree. The tree changes only at the end, all at once, and only with proof. */
export async function runMission(options: RunOptions): Promise<MissionResult> {
  const { settings, signal } = options;
  const contract = parseContract(options.contract, { root: realRoot(options.root) });
  if (contract.criteria.length === 0) {
    const advice = 'Add one, such as --check "npm test", or `criteria` in the contract.';
    throw new ExecutorError("no-criteria", `With no criterion, nothing could prove this mission done. ${advice}`);
  }
  return execute(options, false, (fabric) => fabric.startMission({ contract, settings, signal }));
}

/** Goes on with a mission from its record, repeating no finished work. */
export function resumeMission(options: ResumeOptions): Promise<MissionResult> {
  const { id, answer, signal } = options;
  return execute(options, true, async (fabric) => {
    const mission = fabric.mission(id);
    if (answer !== undefined && mission.state.questions.every((question) => question.answer !== undefined)) {
      throw new ExecutorError(
        "no-question",
        `Mission ${mission.id} is not waiting for an answer. Resume it without one.`,
      );
    }
    if (awaitsAcceptance(mission)) return mission;
    const amended = answer === undefined ? undefined : await amendedBy(answer, mission);
    if (amended) options.onAmend?.(amended);
    await mission.resume({ signal });
    if (amended) {
      const { scope, criteria, ambiguities } = amended;
      await mission.amend({ scope, criteria, ambiguities }, { signal });
    }
    if (answer !== undefined) mission.record({ type: "answer", answer });
    return mission;
  });
}

/** An answer comes from the caller, so it may amend the contract: "src/payments" can become a rule of its scope. */
async function amendedBy(answer: string, mission: Mission): Promise<Contract | undefined> {
  const { contract, questions } = mission.state;
  const question = questions.find((asked) => asked.answer === undefined)?.question ?? "";
  const amended = await withAnswer({ root: mission.root, contract, question, answer });
  return amended === contract ? undefined : amended;
}

async function execute(
  options: SharedOptions,
  resumed: boolean,
  begin: (fabric: Fabric) => Promise<Mission>,
): Promise<MissionResult> {
  if (options.mode !== undefined && !["auto", "agent", "search"].includes(options.mode))
    throw new ExecutorError("bad-mode", `There is no mode "${options.mode}". Use auto, agent or search.`);
  requireSeed(options.seed ?? 0);
  // Before the snapshot, so that a trace in the tree is no change to it.
  const trace = options.trace === undefined ? undefined : await startTrace(options.trace);
  const fabric = await openFabric(options.root, { signal: options.signal });
  try {
    const mission = await begin(fabric);
    const recorder = trace === undefined ? undefined : new Recorder();
    try {
      if (!awaitsAcceptance(mission)) await carryOut({ mission, recorder }, fabric.root, resumed, options);
    } finally {
      if (trace && recorder) await writeTrace(trace, recorder, mission, options.seed);
    }
    return awaitsAcceptance(mission) && !options.dryRun ? await offer(mission, options) : resultOf(mission);
  } finally {
    fabric.close();
  }
}

export function requireSeed(seed: number): void {
  if (!Number.isInteger(seed) || seed < 0 || seed > MOST_SEED)
    throw new ExecutorError("bad-option", `${seed} is no seed. Give a whole number from 0 to ${MOST_SEED}.`);
}

async function carryOut(
  { mission, recorder }: Pick<Parts, "mission" | "recorder">,
  root: string,
  resumed: boolean,
  options: SharedOptions,
): Promise<void> {
  const { onEvent } = options;
  const { id, contract } = mission.state;
  const emit = (event: MissionEvent): void => {
    recorder?.follow(event);
    onEvent?.(event);
  };
  const validator = createValidator({ root, contract, onEvent });
  emit({ type: "started", id, contract, files: mission.files().size, resumed, warnings: validator.warnings() });

  const { status, reason } = await work({ mission, validator, emit, recorder }, options).finally(validator.dispose);
  mission.end({ status, reason, diff: formatDiff(mission.changes()) });
}

/** Takes the mission to its end, and writes it if it is complete. */
async function work(parts: Parts, options: SharedOptions): Promise<Ending> {
  const { mission } = parts;
  try {
    // A mission that was killed between its write and its end has nothing left to do.
    const ending: Ending = mission.state.tree === "written" ? { status: "complete" } : await climb(parts, options);
    if (ending.status === "complete" && !options.dryRun) await write(mission, options);
    return ending;
  } catch (error) {
    options.signal?.throwIfAborted();
    // The user has changed a file that the mission has changed too.
    if (hasCode(error, "stale")) return { status: "failed", reason: error.message };
    throw error;
  }
}

function awaitsAcceptance({ state }: Mission): boolean {
  return state.status === "unproven" && state.tree === "unwritten";
}

async function offer(mission: Mission, options: SharedOptions): Promise<MissionResult> {
  const { acceptUnproven: accept } = options;
  try {
    if (typeof accept === "function" ? await accept(resultOf(mission)) : accept) await write(mission, options);
    return resultOf(mission);
  } catch (error) {
    if (hasCode(error, "stale")) return { ...resultOf(mission), reason: error.message };
    throw error;
  }
}

async function write(mission: Mission, { signal, onEvent }: SharedOptions): Promise<void> {
  await mission.write({ signal });
  onEvent?.({ type: "written", paths: mission.state.changes.map(({ path }) => path) });
}
