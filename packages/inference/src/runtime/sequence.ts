import { GROUP_COUNT, groupsAt } from "@cape-r/depth-router";
import type { Segment, Span } from "@cape-r/hspc-cache";
import { isRecurrent } from "../export/manifest.js";
import { cuts } from "./cuts.js";
import { GroupState } from "./group-state.js";
import { History } from "./history.js";
import type { Network } from "./network.js";
import type { Tensors } from "./tensors.js";

/** The depths, in groups, at which a call may stop short. */
export const EXITS = [groupsAt("L0"), groupsAt("L1")];

/** The tokens that the network has read, to one depth, and the state that lets it go on. */
export class Sequence {
  tokens: number[] = [];
  /** How many groups have read the tokens. */
  depth = 0;
  readonly recurrent: boolean;
  readonly groups: GroupState[];
  history: History;

  constructor(private readonly network: Network) {
    const { groups, hidden } = network.manifest;
    this.groups = groups.map(({ state }, i) => new GroupState(state, EXITS.includes(i + 1) ? hidden : undefined));
    this.recurrent = isRecurrent(network.manifest);
    this.history = new History(network, this.groups, 0, 0);
  }

  get length(): number {
    return this.tokens.length;
  }

  get bytesPerToken(): number {
    return this.groups.reduce((bytes, group) => bytes + group.bytesPerToken, 0);
  }

  /** Forks may part at any token from `forkStart` on. */
  reset(depth: number, forkStart?: number): void {
    this.tokens = [];
    this.depth = depth;
    this.history = new History(this.network, this.groups, 0, depth, forkStart);
    for (const group of this.groups) group.reset();
  }

  /** Reads more tokens and returns the last few hidden states. If it is stopped halfway, the sequence is as it was. */
  async append(tokens: readonly number[], wanted = 1, scanInputs?: Tensors): Promise<Float32Array> {
    const hidden = await this.history.forward(await this.network.embed(tokens), this.length, wanted, scanInputs);
    this.tokens.push(...tokens);
    return hidden;
  }

  /** Begins with what the cache holds of `tokens`. */
  async restore(tokens: readonly number[], spans: readonly Span<Tensors, Tensors>[]): Promise<void> {
    await this.history.restore(spans);
    this.tokens = tokens.slice(0, spans.at(-1)?.end ?? 0);
  }

  /**
   * Takes every token on to the top, and returns the last one's hidden state. The upper groups take over from `known`,
   * spans of full depth from the first token on, and run the rest from the hidden states kept at the exit.
   */
  async deepen(known: readonly Span<Tensors, Tensors>[], borders: readonly number[]): Promise<Float32Array> {
    const { depth, groups } = this;
    const deep = new History(this.network, groups, 0, GROUP_COUNT);
    const above = (arrays: Tensors): Tensors => arrays.slice(depth);
    await new History(this.network, groups, depth, GROUP_COUNT).restore(
      known.map(({ rows, snapshot, replay, ...span }) => ({
        ...span,
        depth: GROUP_COUNT - depth,
        rows: above(rows),
        snapshot: snapshot && above(snapshot),
        replay: replay && above(replay),
      })),
    );
    for (const { end, snapshot } of known) if (snapshot) deep.mark(end, snapshot);
    let start = known.at(-1)?.end ?? 0;
    const route = { from: depth, to: GROUP_COUNT, wanted: 1 };
    let top: Float32Array = new Float32Array(0);
    for (const end of cuts(start, this.length, [...borders, ...this.history.markedPositions()])) {
      top = await this.network.forward(this.hiddenAt(depth, start, end), start, groups, route);
      const below = this.history.markAt(end);
      if (below) deep.mark(end, [...below, ...groups.slice(depth).map((group) => group.recurrent)]);
      start = end;
    }
    // Only now, so that a call that is stopped on the way leaves a sound shallow sequence.
    this.history = deep;
    this.depth = GROUP_COUNT;
    return top;
  }

  /** What came out of the first `depth` groups, which must end at an exit. */
  hiddenAt(depth: number, start: number, end: number): Float32Array {
    return this.groups[depth - 1]!.output(start, end);
  }

  /** Goes back to at most `position`: exactly there, unless recurrent state allows only an earlier point. */
  rewind(position: number): void {
    if (position < this.length) this.tokens.length = this.history.rewind(position);
  }

  /** Copies of the state from `start` on, for the cache. */
  segments(start: number, borders: readonly number[]): Segment<Tensors, Tensors>[] {
    const { history } = this;
    return history.segments(start, this.length, borders, (first, end) =>
      history.groups.map((group) => group.copyRows(first, end)),
    );
  }
}
