import { GROUP_COUNT } from "@cape-r/depth-router";
import { requireMemory } from "../resources.js";
import { cuts } from "./cuts.js";
import type { Network, Spent } from "./network.js";
import { Sequence } from "./sequence.js";

export interface Probe {
  tokens: number[];
  /** In ascending order. Group 0 is the embedding. */
  groups: number[];
  /** For how many of the last tokens. */
  logits: number;
}

/** Rows end to end, by group and for the head. */
export interface Probed {
  hidden: Float32Array[];
  logits: Float32Array;
  spent: Spent;
}

/** Reads tokens afresh, no higher than it must. The cache keeps states only at the exits, so it is of no use here. */
export async function inspect(network: Network, { tokens, groups, logits: wanted }: Probe): Promise<Probed> {
  const { hidden: width, vocabulary } = network.manifest;
  const sequence = new Sequence(network);
  const floats = tokens.length * groups.length * width + wanted * vocabulary;
  // The caller's thread gets a copy.
  const bytes = 2 * floats * Float32Array.BYTES_PER_ELEMENT + tokens.length * sequence.bytesPerToken;
  requireMemory(bytes, `Inspecting ${tokens.length} tokens`);
  const hidden = groups.map(() => new Float32Array(tokens.length * width));
  const logits = new Float32Array(wanted * vocabulary);
  const firstScored = tokens.length - wanted;

  network.beginCall(tokens.length);
  let start = 0;
  for (const end of cuts(0, tokens.length, [])) {
    let [state, from] = [await network.embed(tokens.slice(start, end)), 0];
    for (const [i, to] of (wanted > 0 ? [...groups, GROUP_COUNT] : groups).entries()) {
      state = await network.forward(state, start, sequence.groups, { from, to, wanted: end - start });
      hidden[i]?.set(state, start * width);
      from = to;
    }
    const first = Math.max(start, firstScored);
    if (first < end)
      logits.set(await network.head(state.subarray((first - start) * width)), (first - firstScored) * vocabulary);
    start = end;
  }
  return { hidden, logits, spent: network.spent };
}
