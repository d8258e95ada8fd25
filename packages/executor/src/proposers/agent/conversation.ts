import type { Action } from "@cape-r/contract-ir";
import type { Level } from "@cape-r/depth-router";
import type { Transaction } from "@cape-r/state-fabric";
import type { Step } from "../../proposer.js";
import { type Intent, type Reply, readReply } from "./reply.js";

// The conversation is held nowhere but on the record, as these events and the transactions between them.
const EVENTS = { brief: "agent.brief", reply: "agent.reply", notice: "agent.notice" };

/** How the prompt begins. It is kept as it was written, so that the prompt only ever grows at its end. */
export interface Brief {
  sections: string[];
  /** The tokens of context that it was made for. */
  context: number;
  /** The version of the contract, and the revision of the user's tree, that it tells of. */
  contract: number;
  base: string;
  /** The index of the first exchange that follows it in the prompt. */
  from: number;
}

/** News that is not the outcome of an action: the user's tree is now at the revision `base`. */
export interface Notice {
  text: string;
  base: string;
}

/** One reply, and what came of it. */
export interface Exchange {
  reply: Reply & { level: Level };
  /** What it asks for, or why that cannot be told. */
  intents: Intent[];
  problem?: string;
  /** One for each intent that has been carried out. */
  outcomes: readonly Transaction[];
  notices: Notice[];
}

/** What the model is shown. */
export interface Conversation {
  brief: Brief;
  exchanges: readonly Exchange[];
}

export function briefOf(step: Step): Brief | undefined {
  return step.recorded().findLast(({ name }) => name === EVENTS.brief)?.data as Brief | undefined;
}

/** The revision of the user's tree that the model was last told of. */
export function baseKnown(step: Step): string | undefined {
  const told = step.recorded().findLast(({ name }) => name === EVENTS.brief || name === EVENTS.notice);
  return (told?.data as Brief | Notice | undefined)?.base;
}

export function exchangesOf(step: Step): Exchange[] {
  const { transactions } = step.mission.state;
  const events = step.recorded();
  const exchanges: Exchange[] = [];
  for (const [index, { name, data, transactions: from }] of events.entries()) {
    if (name === EVENTS.notice) exchanges.at(-1)?.notices.push(data as Notice);
    if (name !== EVENTS.reply) continue;
    const reply = data as Exchange["reply"];
    const next = events.find((event, at) => at > index && event.name === EVENTS.reply);
    exchanges.push({ reply, ...readOnce(reply), outcomes: transactions.slice(from, next?.transactions), notices: [] });
  }
  return exchanges;
}

const readings = new WeakMap<Reply, ReturnType<typeof readReply>>();

function readOnce(reply: Reply): ReturnType<typeof readReply> {
  const reading = readings.get(reply) ?? readReply(reply);
  readings.set(reply, reading);
  return reading;
}

/** The next action of a reply that holds several. Those after a question or a rejected edit may rest on it, and are dropped. */
export function pendingIn(exchange: Exchange | undefined): Action | undefined {
  const last = exchange?.outcomes.at(-1);
  const isBroken = last && (last.action.kind === "QUERY" || (last.action.kind === "EDIT" && !last.ok));
  return isBroken ? undefined : exchange?.intents[exchange.outcomes.length]?.action;
}

export function recordBrief(step: Step, brief: Brief): void {
  step.record(EVENTS.brief, brief);
}

export function recordReply(step: Step, reply: Exchange["reply"]): void {
  step.record(EVENTS.reply, reply);
}

export function recordNotice(step: Step, notice: Notice): void {
  step.record(EVENTS.notice, notice);
}
