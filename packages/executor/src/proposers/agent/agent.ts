import { isDeepStrictEqual } from "node:util";
import type { Action } from "@cape-r/contract-ir";
import { hasCode } from "../../errors.js";
import type { Proposal, Proposer, Step } from "../../proposer.js";
import { LimitReached } from "../../transaction/limits.js";
import { REPEAT } from "../../transaction/repair.js";
import { ask } from "./ask.js";
import { type Conversation, type Exchange, exchangesOf, pendingIn, recordReply } from "./conversation.js";
import { rebuild, upToDate } from "./rebuild.js";
import { LEAST_CONTEXT, roomIn } from "./room.js";
import { versionRead, withVersions } from "./versions.js";

/** Thrown when a model's replies hold no action, time after time. It may still be able to write code for a search. */
export class UnreadableReplies extends LimitReached {}

/** A model that wastes this many replies in a row, though told why each time, is stuck. */
const MOST_WASTED = 3;

/** The model leads: it reads, searches, thinks, sends whole edits, sees each verdict, and asks to finish. */
export const agent: Proposer = {
  name: "agent",
  // A step costs a whole prompt where a server reports no cache, and a real change takes dozens of them.
  limits: { repairs: 5, transactions: 100, seconds: 3600, tokens: 1_000_000 },

  async *propose(step) {
    for (;;) {
      const exchanges = exchangesOf(step);
      const action = pendingIn(exchanges.at(-1));
      const conversation = await upToDate(step, exchanges, action === undefined);
      if (action) yield proposalOf(step, conversation, action);
      else await takeTurn(step, conversation, wastedIn(exchanges));
    }
  },
};

async function takeTurn(step: Step, conversation: Conversation, wasted: readonly Exchange[]): Promise<void> {
  if (wasted.length >= MOST_WASTED) {
    throw wasted.every(({ problem }) => problem)
      ? new UnreadableReplies(`The model's last ${wasted.length} replies held no action that could be read.`)
      : new LimitReached(`The model's last ${wasted.length} replies were refused, and tried nothing new.`);
  }
  try {
    recordReply(step, await ask(step, conversation, wasted.length));
  } catch (error) {
    // A server need not say how much its context holds until a prompt is too long for it.
    const context = conversation.brief.context / 2;
    if (!hasCode(error, "context-exceeded") || context < LEAST_CONTEXT) throw error;
    await rebuild(step, context, conversation.exchanges);
  }
}

/** The latest replies that could not be read, or whose actions were refused without teaching anything. */
function wastedIn(exchanges: readonly Exchange[]): Exchange[] {
  const teaches = ({ outcomes }: Exchange): boolean =>
    outcomes.some(({ ok, action, reasons = [] }) =>
      action.kind === "EDIT" ? reasons[0]?.code !== REPEAT : ok || reasons[0]?.code === "not-found",
    );
  return exchanges.slice(exchanges.findLastIndex(teaches) + 1);
}

function proposalOf(step: Step, { brief, exchanges }: Conversation, action: Action): Proposal {
  const level = exchanges.at(-1)?.reply.level;
  const shown = exchanges.flatMap(({ outcomes }) => outcomes);
  if (action.kind !== "EDIT") {
    const again = !shown.some((each) => isDeepStrictEqual(each.action, action));
    return { action, level, again, room: roomIn(brief.context).result, data: versionRead(step, action) };
  }
  // A model that sends again what was just kept has nothing to add, and an insertion must not be made twice.
  const before = exchanges.at(-2);
  const wasKept = before?.intents.some((each, at) => before.outcomes[at]?.ok && isDeepStrictEqual(each.action, action));
  if (wasKept) return { action: { kind: "FINAL" }, level };
  return { action: { kind: "EDIT", edit: withVersions(step, action.edit, shown) }, level, keep: "if-harmless" };
}
