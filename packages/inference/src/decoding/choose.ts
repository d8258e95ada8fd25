import type { Ask, Question } from "./exits.js";
import { logSumExp } from "./sample.js";

/** The options that share their first `length` tokens, and the probability of the model choosing one of them. */
interface Branch {
  options: number[];
  length: number;
  probability: number;
}

/**
 * The `count` likeliest of some distinct token sequences, best first, for a model that may write nothing else.
 *
 * A best-first search of their trie. The model is asked only where options part, so shared text is fed in one pass,
 * and an option costs nothing beyond the point at which it stands alone.
 */
export async function choose(
  ask: Ask,
  prompt: readonly number[],
  options: readonly (readonly number[])[],
  count: number,
): Promise<{ index: number; probability: number }[]> {
  const open: Branch[] = [{ options: options.map((_, index) => index), length: 0, probability: 1 }];
  const ranked: { index: number; probability: number }[] = [];

  for (let branch = open.pop(); branch && ranked.length < count; branch = open.pop()) {
    const { length, probability } = branch;
    const [index = 0] = branch.options;
    if (branch.options.length === 1) {
      ranked.push({ index, probability });
      continue;
    }
    const byToken = new Map<number | undefined, number[]>();
    for (const option of branch.options) {
      const token = options[option]![length];
      byToken.set(token, [...(byToken.get(token) ?? []), option]);
    }
    const shared = [...prompt, ...options[index]!.slice(0, length)];
    const next = [...byToken.keys()];
    const shares = next.length === 1 ? [1] : sharesOf(next, (await ask(whichOf(next, shared))).logits);
    for (const [i, members] of [...byToken.values()].entries()) {
      open.push({ options: members, length: length + 1, probability: probability * shares[i]! });
    }
    open.sort((a, b) => a.probability - b.probability);
  }
  return ranked;
}

function whichOf(next: readonly (number | undefined)[], tokens: readonly number[]): Question {
  const weigh: Question["weigh"] = (logits) =>
    sharesOf(next, logits)
      .map((probability, i) => ({ token: next[i] ?? -1, probability }))
      .sort((a, b) => b.probability - a.probability);
  return { kind: "choice", tokens, weigh };
}

/** How the probability divides among the next tokens. An option that ends here gets what no longer one claims. */
function sharesOf(tokens: readonly (number | undefined)[], logits: Float32Array): number[] {
  const allowed = Float32Array.from(tokens.flatMap((token) => (token === undefined ? [] : logits[token]!)));
  const total = logSumExp(tokens.includes(undefined) ? logits : allowed);
  const unclaimed = Math.max(0, 1 - Math.exp(logSumExp(allowed) - total));
  return tokens.map((token) => (token === undefined ? unclaimed : Math.exp(logits[token]! - total)));
}
