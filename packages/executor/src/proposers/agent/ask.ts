import type { Step } from "../../proposer.js";
import { type Manner, think } from "../scratch.js";
import type { Conversation, Exchange } from "./conversation.js";
import { grammarFor, THOUGHT } from "./grammar.js";
import { instructionsFor } from "./instructions.js";
import { withoutThinking } from "./reply.js";
import { roomIn } from "./room.js";
import { toolsFor } from "./tools.js";
import { promptOf, turnsOf, YOUR_TURN } from "./transcript.js";

/** What Qwen's makers advise where a reply is sampled. */
const TEMPERATURE = 0.7;

/** A small model that may go on does, with the same block again and again. Its harmless steps are kept, so it loses little. */
const SMALL_REPLY = { tokens: 512, blocks: 1, operations: 4 };

const MANNER: Manner = {
  plain: { open: THOUGHT, stop: "\n" },
  enough: "That is enough to act on.",
  probe: (thinks) => (thinks ? "\n</think>\n\n" : "\n\n"),
  // It takes three looks to see that the answer has settled, so they must fit in any budget. A long one gets more.
  stretch: (budget) => Math.min(Math.ceil(budget / 4), 96),
};

/** The model's next reply: by native tool calls where it has them, and else as text under a grammar. */
export async function ask(step: Step, conversation: Conversation, wasted: number): Promise<Exchange["reply"]> {
  const { model, mission, emit } = step;
  const { state } = mission;
  const prompt = promptOf(instructionsFor(state.contract, "text"), state, conversation);
  const promptCharacters = prompt.flatMap(({ content }) => content).join("").length;
  const route = await step.route({ phase: "write", promptCharacters });
  const { level } = route;
  emit({ type: "step", proposer: "agent", level });

  const { thinks, scores, leads } = await model.traits();
  const small = leads === false ? SMALL_REPLY : undefined;
  const maxTokens = small?.tokens ?? roomIn(conversation.brief.context).reply;
  // The likeliest reply to a refusal is often the one that was refused.
  const sampling = wasted > 0 ? { temperature: TEMPERATURE, seed: state.events } : {};
  const onText = (text: string, scratch = false): void => emit({ type: "text", text, scratch });

  const turns = turnsOf(instructionsFor(state.contract, "tools"), state, conversation);
  const turn = await model.chat({ turns, tools: toolsFor(state.contract), route, maxTokens, ...sampling, onText });
  if (turn) return { text: turn.text, calls: turn.calls, cut: turn.finish === "length", level };

  // Only a model that is sure to go on from a prefix can be stopped, looked at, and set going again.
  const isApart = thinks || scores;
  const onThought = (text: string): void => onText(text, true);
  const thought = isApart ? await think(model, { prompt, route }, MANNER, { ...sampling, onText: onThought }) : "";
  const scratch = isApart ? 0 : route.scratch;
  const { text, finish } = await model.generate(
    { prompt, route, prefix: thought },
    {
      grammar: grammarFor(mission, scratch, small),
      stop: [YOUR_TURN],
      maxTokens: maxTokens + scratch,
      ...sampling,
      onText,
    },
  );
  return { text: withoutThinking(thought + text), calls: [], cut: finish === "length", level };
}
