import { hasSettled } from "@cape-r/depth-router";
import type { ScoredToken } from "../model.js";
import type { MeteredModel, Reading } from "../proposer.js";

/** How a proposer has its model think. */
export interface Manner {
  /** How a model with no think block begins its thought, and where that is over. */
  plain: { open: string; stop: string };
  /** The last sentence of a think block that is cut short. A bare cut costs a model far more than one that closes. */
  enough: string;
  /** What follows the thought so far, to see how sure the model is of its answer's first token. */
  probe(thinks: boolean): string;
  /** How many tokens are written between two such looks. */
  stretch(budget: number): number;
}

const PROBE_WIDTH = 20;

/** Lets the model think within its budget. Gives the start of its reply: the thought, closed so that the answer can follow. */
export async function think(
  model: MeteredModel,
  reading: Omit<Reading, "prefix">,
  manner: Manner,
  sampling: { temperature?: number; seed?: number; onText(text: string): void },
): Promise<string> {
  const { thinks } = await model.traits();
  const { open, stop } = thinks ? { open: "<think>\n", stop: "</think>" } : manner.plain;
  const close = thinks ? `\n${manner.enough}\n</think>\n\n` : "\n\n";
  const budget = reading.route.scratch;
  const entropies: number[] = [];
  let thought = "";
  for (let spent = 0; spent < budget && !hasSettled(entropies); ) {
    const maxTokens = Math.min(manner.stretch(budget), budget - spent);
    const reply = await model.think({ ...reading, prefix: open + thought }, { ...sampling, stop: [stop], maxTokens });
    thought += reply.text;
    if (reply.finish !== "length" || reply.text === "") return thought.trim() ? open + thought.trimEnd() + close : "";
    spent += maxTokens;
    if (spent === budget) break;
    const prefix = open + thought + manner.probe(thinks);
    const [first] = (await model.score({ ...reading, prefix }, " ", PROBE_WIDTH)) ?? [];
    if (first) entropies.push(entropyOf(first.top));
  }
  return thought ? open + wholeSentences(thought) + close : "";
}

function entropyOf(top: readonly ScoredToken[]): number {
  return top.reduce((sum, { logProbability }) => sum - Math.exp(logProbability) * logProbability, 0);
}

/** A thought that is cut off in the middle of a sentence would be finished in the answer. */
function wholeSentences(thought: string): string {
  return /^.*[.!?](?=\s)/s.exec(thought)?.[0] ?? `${thought.trimEnd()}...`;
}
