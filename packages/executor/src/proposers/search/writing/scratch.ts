import { hasSettled } from "@cape-r/depth-router";
import type { Meter, Reading } from "../../../transaction/meter.js";
import type { ScoredToken } from "../../../model.js";

/** How many tokens are written between two looks at whether the answer has settled. */
const STRETCH = 24;
/** It takes three looks to see that, so a budget that ends before the third is not worth any. */
const LEAST_PROBED = 3 * STRETCH + 1;
const PROBE = "\nThe line to change is `";
const PROBE_WIDTH = 20;

const MANNERS = {
  block: { open: "<think>\n", stop: "</think>", close: "\nThat is enough to write the code.\n</think>\n\n" },
  plain: { open: "What has to change:", stop: "```", close: "\n\n" },
};

/** Lets the model think within a budget. Gives the start of its reply: the thought, closed so that code can follow. */
export async function think(
  meter: Meter,
  reading: Omit<Reading, "prefix">,
  options: { budget: number; temperature?: number; seed?: number; onText(text: string): void },
): Promise<string> {
  const { budget, ...sampling } = options;
  const { open, stop, close } = (await meter.model()).thinks ? MANNERS.block : MANNERS.plain;
  const entropies: number[] = [];
  let thought = "";
  for (let spent = 0; spent < budget && !hasSettled(entropies); ) {
    const maxTokens = budget < LEAST_PROBED ? budget : Math.min(STRETCH, budget - spent);
    const reply = await meter.think({ ...reading, prefix: open + thought }, { ...sampling, stop: [stop], maxTokens });
    thought += reply.text;
    if (reply.finish !== "length" || reply.text === "") return thought.trim() ? open + thought.trimEnd() + close : "";
    spent += maxTokens;
    if (spent === budget) break;
    const [first] = (await meter.score({ ...reading, prefix: open + thought + PROBE }, " ", PROBE_WIDTH)) ?? [];
    if (first) entropies.push(entropyOf(first.top));
  }
  return thought ? open + wholeSentences(thought) + close : "";
}

function entropyOf(top: readonly ScoredToken[]): number {
  return top.reduce((sum, { logProbability }) => sum - Math.exp(logProbability) * logProbability, 0);
}

/** A thought that is cut off in the middle of a sentence would be finished in the code. */
function wholeSentences(thought: string): string {
  return /^.*[.!?](?=\s)/s.exec(thought)?.[0] ?? `${thought.trimEnd()}...`;
}
