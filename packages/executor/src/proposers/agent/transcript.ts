import type { MissionState, Transaction } from "@cape-r/state-fabric";
import { failuresIn } from "../../context/evidence.js";
import { fenced } from "../../context/fence.js";
import type { ModelRequest, Turn } from "../../model.js";
import type { Conversation, Exchange } from "./conversation.js";

/** It ends every part of a plain prompt, so that what was the end can stay as it is when more follows. */
export const YOUR_TURN = "\n\nWhat is your next action?";

/** The conversation for a model with native tool calls. */
export function turnsOf(system: string, state: MissionState, { brief, exchanges }: Conversation): Turn[] {
  const rest = exchanges.flatMap((exchange): Turn[] => {
    const { reply, intents, problem, notices } = exchange;
    const results = resultsOf(state, exchange);
    const answers = reply.calls.map((call): Turn => {
      const content = problem ?? results[intents.findIndex(({ calls }) => calls.includes(call))] ?? "";
      return { role: "tool", id: call.id, name: call.name, content };
    });
    const said = [...(answers.length > 0 ? [] : results), ...notices.map(({ text }) => text)].join("\n\n");
    // Some servers refuse a turn that has neither text nor calls.
    const content = reply.text || (answers.length > 0 ? "" : "(nothing)");
    return [
      { role: "assistant", content, calls: reply.calls },
      ...answers,
      ...(said ? [{ role: "user", content: said } as const] : []),
    ];
  });
  return [{ role: "system", content: system }, { role: "user", content: brief.sections.join("\n\n") }, ...rest];
}

/**
 * The conversation for any other, as one message in sections. Qwen's templates rewrite earlier assistant turns, which
 * would break the cached prefix, and a hybrid's state is kept where a section ends.
 */
export function promptOf(
  system: string,
  state: MissionState,
  { brief, exchanges }: Conversation,
): ModelRequest["prompt"] {
  const opening = brief.sections.map((section, at) => (at > 0 ? `\n\n${section}` : section));
  const rest = exchanges.map((exchange) => sectionOf(state, exchange));
  return [
    { role: "system", content: system },
    { role: "user", content: [...opening, YOUR_TURN, ...rest] },
  ];
}

export function sizeOf(state: MissionState, exchange: Exchange): number {
  return sectionOf(state, exchange).length;
}

function sectionOf(state: MissionState, exchange: Exchange): string {
  const { reply, notices } = exchange;
  const sent = [reply.text.trim(), ...reply.calls.map(({ name, input }) => `${name} ${JSON.stringify(input)}`)];
  const told = [...resultsOf(state, exchange), ...notices.map(({ text }) => text)];
  return `\n\nYou sent:\n${sent.filter(Boolean).join("\n")}\n\nResult:\n${told.join("\n\n")}${YOUR_TURN}`;
}

function resultsOf(state: MissionState, { intents, outcomes, problem }: Exchange): string[] {
  if (problem) return [problem];
  return intents.map(({ action }, at) => {
    const outcome = outcomes[at];
    if (!outcome) return "Not carried out, because of the action before it.";
    return (action.kind === outcome.action.kind ? "" : "That edit was made already. ") + resultOf(state, outcome);
  });
}

function resultOf({ questions }: MissionState, transaction: Transaction): string {
  const { action, ok, harmless, reasons = [], evidence = [], result } = transaction;
  const why = reasons.map(({ code, message }) => `${code}: ${message}`);
  if (!ok) return [action.kind === "EDIT" ? "Rejected, and nothing was changed." : "Refused.", ...why].join("\n");
  if (action.kind === "QUERY") {
    return `The answer: ${questions.findLast(({ question }) => question === action.question)?.answer}`;
  }
  if (action.kind !== "EDIT") return result ? fenced(action.kind === "READ" ? action.path : "", result) : "Done.";
  const failures = failuresIn(evidence);
  if (failures.length === 0) return "Kept, and every criterion holds. Go on, or send FINAL if the goal is met.";
  return [harmless ? "Kept, since it breaks nothing, but it mends nothing yet." : "Kept.", ...failures].join("\n");
}
