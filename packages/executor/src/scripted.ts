import { type Choice, lineOf } from "./context/action-line.js";
import type { Model, ModelRequest, Reply, Writing } from "./model.js";
import { YOUR_TURN } from "./proposers/agent/transcript.js";

/**
 * An action to choose, or a text, or a function that gives one. In `search` the text is the whole new code of whatever
 * is being edited. In `agent` it is the whole reply.
 */
export type ScriptStep = string | Choice | ((request: ModelRequest & Writing) => string | Promise<string>);

/** A model that follows a script. */
export interface ScriptedModel extends Model {
  /** The text of each prompt that asked for code. */
  readonly prompts: string[];
}

const COST = { promptTokens: 100, cachedTokens: 10, outputTokens: 10 };
const FENCE = /^`{3,}\w*\n/m;

/**
 * A model for tests, which needs no weights. It takes its steps in order, and the last one again and again. When a
 * search asks it for an action and its next step is code, it chooses EDIT and leaves the target to the executor. It has no
 * thoughts, and each piece of code costs 100 tokens read, 10 of them cached, and 10 written.
 */
export function scriptedModel(...script: ScriptStep[]): ScriptedModel {
  const prompts: string[] = [];
  const free = { promptTokens: 0, cachedTokens: 0, outputTokens: 0 };
  let taken = 0;

  async function take(step: Exclude<ScriptStep, Choice>, request: ModelRequest & Writing): Promise<string> {
    taken++;
    prompts.push(request.prompt.flatMap(({ content }) => content).join(""));
    return typeof step === "function" ? step(request) : step;
  }

  async function generate(request: ModelRequest & Writing): Promise<Reply> {
    const step = script[Math.min(taken, script.length - 1)] ?? "";
    const leads = request.stop.includes(YOUR_TURN);
    if (leads && typeof step !== "object") return { ...COST, text: await take(step, request), finish: "end" };
    if (request.grammar) {
      if (typeof step === "object") taken++;
      return { ...free, text: lineOf(typeof step === "object" ? step : { kind: "EDIT" }), finish: "end" };
    }
    const fence = FENCE.exec(request.prefix);
    // An action waits until one is asked for.
    if (!fence || typeof step === "object") return { ...free, text: "", finish: "length" };

    const code = await take(step, request);
    const rest = `${code}\n${fence[0].replace(/\w/g, "")}`.slice(request.prefix.length - fence.index - fence[0].length);
    const text = request.stop.reduce((left, stop) => left.split(stop)[0] ?? "", rest);
    return { ...COST, text, finish: text === rest ? "end" : "stop" };
  }
  return { prompts, generate };
}
