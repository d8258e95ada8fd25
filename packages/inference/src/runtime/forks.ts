import { CHUNK } from "./cuts.js";
import type { History } from "./history.js";
import type { Network } from "./network.js";
import type { Sequence } from "./sequence.js";
import { joined, type Tensors } from "./tensors.js";

/** Asks for the logits after each of the last `count` of some tokens. */
export interface Query {
  tokens: readonly number[];
  count: number;
  /** How many of the tokens were given, and not written or scored. */
  promptLength: number;
}

/** What the network holds of one continuation. */
interface Fork {
  /** All that it has read, from the prompt's first token on. */
  tokens: number[];
  /** How many of those are the trunk's. */
  shared: number;
  /** Where the keys and values of the others lie. They come after the trunk's, mixed with those of other forks. */
  rows: number[];
  recurrent: Tensors;
}

/** A fork on its way to an answer. */
interface Reading extends Query {
  fork: Fork;
  hidden: Float32Array[];
}

/**
 * Continuations of one sequence, the trunk, that go through the network in the same passes. A pass reads every weight
 * once however many tokens it has, so a few cost little more than one.
 *
 * A fork has no name. Each query goes on from whichever fork of the last round has read the most of its tokens, so
 * replies that agree so far are one fork until they part. The trunk is never changed.
 */
export class Forks {
  private forks: Fork[] = [];
  private readonly trunk: Fork;
  /** The first row that nothing uses. */
  private free = 0;
  private readonly depth: number;

  /** `histories` are those of the groups that the forks go through, from the first on. */
  constructor(
    private readonly network: Network,
    private readonly sequence: Sequence,
    private readonly histories: readonly History[],
  ) {
    const recurrent = histories.flatMap(({ groups }) => groups).map((group) => group.recurrent);
    this.depth = recurrent.length;
    this.trunk = { tokens: sequence.tokens, shared: sequence.length, rows: [], recurrent };
  }

  /** The logits for each query, one row after another. */
  async logits(queries: readonly Query[]): Promise<Float32Array> {
    const readings = queries.map((query): Reading => ({ ...query, fork: this.trunk, hidden: [] }));
    for (const reading of readings.toSorted((a, b) => a.tokens.length - b.tokens.length))
      reading.fork = await this.nearest(reading);
    this.free = Math.max(this.trunk.shared, ...readings.map(({ fork }) => (fork.rows.at(-1) ?? -1) + 1));
    try {
      for (let left = readings; left.length > 0; left = left.filter((reading) => unread(reading) > 0)) {
        await this.pass(left);
      }
    } finally {
      this.setRecurrent(this.trunk.recurrent);
    }
    this.forks = readings.map(({ fork }) => fork);
    return this.network.head(joined(readings.flatMap(({ hidden }) => hidden)), this.depth);
  }

  /** A copy of the fork that leaves the least to read. A recurrent one must fit whole, or be resumed from a snapshot. */
  private async nearest({ tokens, count }: Query): Promise<Fork> {
    let best = { fork: this.trunk, length: -1 };
    for (const fork of [this.trunk, ...this.forks]) {
      const length = Math.min(commonLength(fork.tokens, tokens), tokens.length - count);
      if (length > best.length && (!this.sequence.recurrent || length === fork.tokens.length)) best = { fork, length };
    }
    const { fork, length } = best;
    const parting = Math.min(commonLength(this.trunk.tokens, tokens), tokens.length - count);
    const resumed = parting > length ? this.reach(parting) : -1;
    if (resumed > length) {
      const recurrent = [];
      for (const history of this.histories) recurrent.push(...(await history.stateAt(resumed)));
      return { tokens: tokens.slice(0, resumed), shared: resumed, rows: [], recurrent };
    }
    const shared = Math.min(fork.shared, length);
    return { ...fork, tokens: tokens.slice(0, length), shared, rows: fork.rows.slice(0, length - shared) };
  }

  /** The last point of the trunk, up to `position`, at which every group's recurrent state can be had. */
  private reach(position: number): number {
    const reached = Math.min(...this.histories.map((history) => history.reach(position)));
    return reached === position ? position : this.reach(reached);
  }

  /** Takes some more of each reading's tokens through the network. Recurrent layers take as many from each. */
  private async pass(readings: readonly Reading[]): Promise<void> {
    const { network, sequence } = this;
    const { hidden: width } = network.manifest;
    const share = Math.ceil(CHUNK / readings.length);
    const most = sequence.recurrent ? Math.min(share, ...readings.map(unread)) : share;
    const fresh = readings.map(({ tokens, fork }) => tokens.slice(fork.tokens.length, fork.tokens.length + most));
    const runs = readings.map(({ fork, promptLength }, i) => ({ ...fork, promptLength, count: fresh[i]!.length }));

    const stacked = (arrays: Float32Array[], group: number): Float32Array[] =>
      arrays.map((_, slot) => joined(readings.map(({ fork }) => fork.recurrent[group]![slot]!)));
    this.setRecurrent(this.trunk.recurrent.map(stacked));
    const tokens = fresh.flat();
    const route = { from: 0, to: this.depth, wanted: tokens.length, runs };
    const top = await network.forward(await network.embed(tokens), this.free, sequence.groups, route);

    let row = 0;
    for (const [i, { fork, hidden, ...query }] of readings.entries()) {
      for (const token of fresh[i]!) {
        fork.rows.push(this.free++);
        if (fork.tokens.push(token) > query.tokens.length - query.count) hidden.push(part(top, row, width));
        row++;
      }
      fork.recurrent = sequence.groups
        .slice(0, this.depth)
        .map((group) => group.recurrent.map((all) => part(all, i, all.length / readings.length)));
    }
  }

  private setRecurrent(state: Tensors): void {
    for (const [group, arrays] of state.entries()) this.sequence.groups[group]!.recurrent = arrays;
  }
}

/** How many tokens two sequences begin with alike. */
export function commonLength(a: readonly number[], b: readonly number[]): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

function unread({ tokens, fork }: Reading): number {
  return tokens.length - fork.tokens.length;
}

function part(all: Float32Array, index: number, size: number): Float32Array {
  return all.subarray(index * size, (index + 1) * size);
}
