import type { PassCost } from "./pass-cost.js";

// Matches are told apart up to this length, in classes that double: 1, 2-3, 4-7, 8-15, 16 or more.
const LONGEST_MATCH = 16;
// Before anything is seen, the chance that a match of each class goes on for one more token.
const PRIORS = [0.2, 0.35, 0.6, 0.85, 0.93];
const PRIOR_WEIGHT = 6;
const MEMORY = 0.97;

/** The kernels take rows four at a time, so a pass of any other length costs as much as the next of these. */
const PASS_LENGTHS = [2, 4, 8, 12, 16, 24, 32];

interface Match {
  /** Where the text that followed it starts. */
  next: number;
  length: number;
}

function classOf(length: number): number {
  return Math.floor(Math.log2(Math.min(length, LONGEST_MATCH)));
}

/**
 * Guesses how a reply goes on, by finding its last tokens earlier in the sequence and copying what followed there.
 * It learns how often that works from every token, drafted or not, so that learning never costs a pass.
 */
export class Drafter {
  private readonly tokens: number[] = [];
  private readonly places = new Map<number, number[]>();
  private readonly record = PRIORS.map((chance) => ({ right: chance * PRIOR_WEIGHT, all: PRIOR_WEIGHT }));
  private match?: Match;
  /** Where the last long copy had got to. After a small change, the copy most likely resumes near there. */
  private copying = 0;

  constructor(
    prompt: readonly number[],
    private readonly passCost: PassCost,
  ) {
    for (const token of prompt) this.index(token);
    this.match = this.search();
  }

  /** Takes note of the next token of the reply. */
  add(token: number): void {
    if (this.match) {
      const record = this.record[classOf(this.match.length)]!;
      record.right = record.right * MEMORY + Number(this.tokens[this.match.next] === token);
      record.all = record.all * MEMORY + 1;
      if (this.match.length >= 4) this.copying = this.match.next;
    }
    this.index(token);
    this.match = this.search();
  }

  /** The draft, of at most `limit` tokens, that promises the most tokens for the time. It may be empty. */
  draft(limit: number): number[] {
    if (!this.match) return [];
    const { next, length } = this.match;
    const available = this.tokens.slice(next, next + Math.min(limit, Math.max(...PASS_LENGTHS) - 1));
    let best = { size: 0, rate: 1 };
    let expected = 1;
    let chance = 1;
    for (let size = 1; size <= available.length; size++) {
      const { right, all } = this.record[classOf(length + size - 1)]!;
      chance *= right / all;
      expected += chance;
      const rate = PASS_LENGTHS.includes(size + 1) ? (expected * this.passCost(1)) / this.passCost(size + 1) : 0;
      if (rate > best.rate) best = { size, rate };
    }
    return available.slice(0, best.size);
  }

  private index(token: number): void {
    const places = this.places.get(token) ?? [];
    this.places.set(token, places);
    places.push(this.tokens.push(token) - 1);
  }

  private search(): Match | undefined {
    const { tokens } = this;
    const last = tokens.length - 1;
    const distance = ({ next }: Match): number =>
      next >= this.copying ? next - this.copying : last + this.copying - next;
    let best: Match | undefined;
    for (const place of this.places.get(tokens[last]!)?.slice(0, -1) ?? []) {
      let length = 1;
      while (length < 2 * LONGEST_MATCH && length <= place && tokens[place - length] === tokens[last - length])
        length++;
      const match = { next: place + 1, length };
      if (!best || length > best.length || (length === best.length && distance(match) < distance(best))) best = match;
    }
    return best;
  }
}
