import { currentEvidence } from "@cape-r/state-fabric";
import { contractSection } from "../../context/contract.js";
import { evidenceSection, failuresIn } from "../../context/evidence.js";
import { notesIn } from "../../context/notes.js";
import { placesSection } from "../../context/places.js";
import { changesSection, earlierSection } from "../../context/record.js";
import { guidanceSection, mapSection } from "../../context/repository.js";
import { gatherClues } from "../../locate/clues.js";
import type { Step } from "../../proposer.js";
import {
  type Brief,
  baseKnown,
  briefOf,
  type Conversation,
  type Exchange,
  exchangesOf,
  recordBrief,
  recordNotice,
} from "./conversation.js";
import { contextOf, roomIn } from "./room.js";
import { sizeOf } from "./transcript.js";

/** The latest exchanges stay in a rebuilt prompt while they fill no more than this share of it. */
const KEPT_SHARE = 1 / 3;

/** The conversation on the record. If the model is about to read it, it is first brought up to date, and within its room. */
export async function upToDate(step: Step, all: readonly Exchange[], willAsk: boolean): Promise<Conversation> {
  const { state } = step.mission;
  const brief = briefOf(step);
  if (!brief) return rebuild(step, contextOf(await step.model.traits()), []);
  const exchanges = all.slice(brief.from);
  if (!willAsk) return { brief, exchanges };

  // An amended contract may hide a file that an earlier exchange shows.
  if (brief.contract !== state.contract.version) return rebuild(step, brief.context, []);
  const size = exchanges.reduce((sum, exchange) => sum + sizeOf(state, exchange), brief.sections.join("").length);
  if (exchanges.length > 1 && size > roomIn(brief.context).prompt) return rebuild(step, brief.context, exchanges);
  if (baseKnown(step) === state.baseRevision) return { brief, exchanges };
  if (exchanges.length === 0) return rebuild(step, brief.context, []);

  const text = ["The user has changed the repository meanwhile.", ...failuresIn(currentEvidence(state))].join("\n");
  recordNotice(step, { text, base: state.baseRevision });
  return { brief, exchanges: exchangesOf(step).slice(brief.from) };
}

/** Writes a new brief from the record. It stands in for all but the last few of `exchanges`. */
export async function rebuild(step: Step, context: number, exchanges: readonly Exchange[]): Promise<Conversation> {
  const { mission, validator } = step;
  const { state } = mission;
  const room = roomIn(context);
  let left = room.prompt * KEPT_SHARE;
  const dropped = exchanges.findLastIndex((exchange) => {
    left -= sizeOf(state, exchange);
    return left < 0;
  });
  const kept = exchanges.slice(dropped + 1);
  const shown = kept.reduce((sum, { outcomes }) => sum + outcomes.length, 0);

  const clues = await gatherClues(mission, validator.writable);
  const sections = [
    contractSection(state),
    mapSection(mission, room.section),
    guidanceSection(mission, room.result),
    await placesSection(step, clues),
    earlierSection(state.transactions.slice(0, state.transactions.length - shown), room.section),
    changesSection(mission, room.section),
    notesIn(state).join("\n"),
    evidenceSection(state, clues) ||
      "Every criterion holds, so they cannot show when the goal is met. Send FINAL then.",
  ].filter(Boolean);
  const from = exchangesOf(step).length - kept.length;
  const brief: Brief = { sections, context, contract: state.contract.version, base: state.baseRevision, from };
  recordBrief(step, brief);
  return { brief, exchanges: kept };
}
