import { isDeepStrictEqual } from "node:util";
import { allowsAction } from "@cape-r/contract-ir";
import type { AsyncRouter } from "@cape-r/depth-router";
import type { MissionState } from "@cape-r/state-fabric";
import { reverseChanges } from "@cape-r/workspace";
import { hasCode } from "./errors.js";
import { isHopeless } from "./locate/hopeless.js";
import { loop } from "./loop.js";
import type { Model } from "./model.js";
import type { Proposer, Step } from "./proposer.js";
import { agent, UnreadableReplies } from "./proposers/agent/agent.js";
import { searchProposer } from "./proposers/search/search.js";
import type { Strategy } from "./proposers/search/strategies/strategy.js";
import type { Recorder } from "./trace/recorder.js";
import type { Context } from "./transaction/context.js";
import { type Ending, endingOf, givingUp, isGuardOnly } from "./transaction/ending.js";
import { Allowance, LimitReached, type Share, spentIn } from "./transaction/limits.js";
import { Meter } from "./transaction/meter.js";
import { madeProgress } from "./transaction/repair.js";
import { route } from "./transaction/route.js";
import { screen } from "./transaction/screen.js";
import { runAgain } from "./transaction/second-run.js";
import { addsTypeError, commitHeld } from "./transaction/types.js";

/** Who leads: the model (`agent`), the system (`search`), or whichever suits the model. */
export type Mode = "auto" | "agent" | "search";

/** Who proposes, with which models. */
export interface LadderOptions {
  /** A model, or a way to load one, which is used only if the mission comes to need it. */
  model: Model | (() => Promise<Model>);
  /** A second model, which takes over from the record if the first runs out. It leads if it can. */
  escalate?: Model | (() => Promise<Model>);
  /** By default `auto`: `agent` for a model that `leads`, until its replies prove unreadable, and else `search`. */
  mode?: Mode;
  /** A proposer of your own for the first model, in place of the mode's. */
  proposer?: Proposer;
  /** The ways in which `search` seeks edits. By default `STRATEGIES`. Given any, `auto` means `search`. */
  strategies?: readonly Strategy[];
  /** Chooses each step's depth and scratch. By default L2 throughout. `auto` is the rule router, if the model is calibrated. */
  router?: AsyncRouter | "auto";
  /** Changes what the model draws wherever it samples. By default 0. */
  seed?: number;
  /** Stops the mission where it is, with the tree unchanged. It can be resumed. */
  signal?: AbortSignal;
}

/** One model with one proposer. The record holds the rung that a mission is on, so that it resumes there. */
interface Rung extends Omit<Share, "followed"> {
  /** On the second model's rungs, the name of the first. */
  above?: string;
  /** Set once the model's replies have proved unreadable. */
  searches?: boolean;
  /** Why the rung below ended. */
  reason?: string;
}

export type Parts = Pick<Context, "mission" | "validator" | "emit"> & { recorder?: Recorder };

const RUNG = "ladder.rung";
const FIRST: Rung = { from: { transactions: 0, tokens: 0, seconds: 0 } };
const NOTHING_TO_CHANGE =
  "No declaration or file was found that the contract lets an edit change. Name one in the goal, or widen the scope.";

/** Runs the loop on one rung after another, until the mission ends or nobody is left to take over. */
export async function climb(parts: Parts, options: LadderOptions): Promise<Ending> {
  const { mission } = parts;
  for (;;) {
    const rung = (mission.state.custom?.findLast(({ name }) => name === RUNG)?.data as Rung | undefined) ?? FIRST;
    const context = contextOn(rung, parts, options);
    const { unreadable, ...ending } = await workOn(rung, context, options);
    if (ending.status !== "complete" && (await commitHeld(context, options.signal))) return endingOf(context) ?? ending;
    const searches = unreadable && modeOn(rung, options) === "auto";
    if (!searches && !(ending.gaveUp && canEscalate(rung, options))) return ending;

    // Steps that led nowhere would only mislead whoever comes next, and end up in its patch.
    if (mission.state.changes.length > 0 && !hasProgressed(mission.state))
      mission.commit(reverseChanges(mission.changes()));
    const above = searches ? rung.above : (context.meter.name ?? "");
    const next: Rung = { from: spentIn(mission.state), above, searches, reason: ending.gaveUp };
    mission.record({ type: "custom", name: RUNG, data: next });
  }
}

function hasProgressed(state: MissionState): boolean {
  return isGuardOnly(state) || state.transactions.some(madeProgress);
}

function canEscalate({ above }: Rung, { escalate }: LadderOptions): boolean {
  return above === undefined && escalate !== undefined;
}

function modeOn({ above, searches }: Rung, { mode = "auto", strategies }: LadderOptions): Mode {
  if (searches) return "search";
  if (above !== undefined) return mode === "agent" ? mode : "auto";
  return mode === "auto" && strategies ? "search" : mode;
}

function contextOn(rung: Rung, parts: Parts, options: LadderOptions): Context & Parts {
  const { mission } = parts;
  const source = (rung.above !== undefined && options.escalate) || options.model;
  const allowance = new Allowance(mission, { ...rung, followed: canEscalate(rung, options) }, options.signal);
  const nameOf = ({ info: { name = "model" } = {} }: Model): string =>
    name === rung.above ? `${name} (second)` : name;
  const load = typeof source === "function" ? () => mission.untimed(source) : source;
  return { ...parts, allowance, meter: new Meter(load, allowance, nameOf, options.seed) };
}

/** A limit that runs out in the middle of a step is an ending too. */
async function workOn(
  rung: Rung,
  context: Context & Parts,
  options: LadderOptions,
): Promise<Ending & { unreadable?: boolean }> {
  const { mission, allowance, meter } = context;
  const step = stepIn(context, options);
  const atLimit = (error: unknown): Ending & { unreadable: boolean } => {
    options.signal?.throwIfAborted();
    const limit = error instanceof LimitReached || hasCode(error, "context-exceeded") ? error : allowance.outOfTime;
    if (!limit) throw error;
    return { ...givingUp(mission.state, limit.message), unreadable: limit instanceof UnreadableReplies };
  };
  try {
    for (;;) {
      const ending = await loop(context, step, () => appoint(rung, context, step, options)).catch(atLimit);
      if (!ending.gaveUp || !(await runAgain(context))) return ending;
    }
  } catch (error) {
    return atLimit(error);
  } finally {
    allowance.stopClock();
    const unrecorded = meter.takeUnrecorded();
    if (unrecorded.usage.modelMs + unrecorded.usage.promptTokens > 0) mission.record({ type: "usage", ...unrecorded });
  }
}

/** The rung's proposer. Choosing it loads the model, so it is left until there is something to propose. */
async function appoint(rung: Rung, context: Context, step: Step, options: LadderOptions): Promise<Proposer | Ending> {
  const { mission, allowance, meter, emit } = context;
  const own = rung.above === undefined ? options.proposer : undefined;
  if (!allowsAction(mission.state.contract, "EDIT") || (!own && (await isHopeless(step))))
    return { status: "abstained", reason: NOTHING_TO_CHANGE };

  const mode = modeOn(rung, options);
  const leads = !own && ((await meter.traits()).leads ? mode !== "search" : mode === "agent");
  const proposer = own ?? (leads ? agent : searchProposer(options.strategies));
  if (!isDeepStrictEqual(rung.suited, proposer.limits))
    mission.record({ type: "custom", name: RUNG, data: { ...rung, suited: proposer.limits } });
  allowance.suit(proposer.limits);
  if (leads || rung.reason)
    emit({ type: "proposer", name: proposer.name, model: meter.name ?? "", reason: rung.reason });
  return proposer;
}

function stepIn(context: Context & Parts, { router }: LadderOptions): Step {
  const { mission, validator, allowance, meter, emit } = context;
  return {
    ...{ mission, validator, model: context.recorder?.watch(meter) ?? meter, signal: allowance.signal, emit },
    history: () => allowance.history,
    attempt: () => allowance.attempt,
    route: (about) => route(context, about, router),
    screen: (drafts, seconds, onAdvance) => screen(context, drafts, { seconds, onAdvance }),
    addsTypeError: (draft) => addsTypeError(context, draft),
    record: (name, data) => mission.record({ type: "custom", name, data }),
    recorded() {
      const { custom = [] } = mission.state;
      return custom.slice(custom.findLastIndex(({ name }) => name === RUNG) + 1);
    },
  };
}
