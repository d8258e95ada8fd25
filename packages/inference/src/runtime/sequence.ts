import { GROUP_COUNT, groupsAt } from "@cape-r/depth-router";
import type { Segment, Span } from "@cape-r/hspc-cache";
import { isRecurrent } from "../export/manifest.js";
import { cuts } from "./cuts.js";
import { GroupState } from "./group-state.js";
import type { Network } from "./network.js";

/** Arrays by group, then by the group's own order. */
export type Tensors = Float32Array[][];

/** The depths, in groups, at which a call may stop short. */
export const EXITS = [groupsAt("L0"), groupsAt("L1")];

/** The tokens that the network has read, to one depth, and the state that lets it go on. */
export class Sequence {
  tokens: number[] = [];
  /** How many groups have read the tokens. */
  depth = 0;
  readonly recurrent: boolean;
  readonly groups: GroupState[];
  /** Recurrent state at the positions that are worth coming back to. */
  private marks = new Map<number, Tensors>();
  /** The same just before the last tokens were added, in case some of them are taken back. */
  private undo?: [position: number, snapshot: Tensors];

  constructor(private readonly network: Network) {
    const { groups, hidden } = network.manifest;
    this.groups = groups.map(({ state }, i) => new GroupState(state, EXITS.includes(i + 1) ? hidden : undefined));
    this.recurrent = isRecurrent(network.manifest);
  }

  get length(): number {
    return this.tokens.length;
  }

  get bytesPerToken(): number {
    return this.groups.reduce((bytes, group) => bytes + group.bytesPerToken, 0);
  }

  reset(depth: number): void {
    this.tokens = [];
    this.depth = depth;
    this.marks.clear();
    this.undo = undefined;
    for (const group of this.groups) group.reset();
  }

  /** Reads more tokens and returns the last few hidden states. If it is stopped halfway, the sequence is as it was. */
  async append(tokens: readonly number[], wanted = 1): Promise<Float32Array> {
    const before = this.snapshot();
    try {
      const embedded = await this.network.embed(tokens);
      const hidden = await this.network.forward(embedded, this.length, this.groups, {
        from: 0,
        to: this.depth,
        wanted,
      });
      this.undo = [this.length, before];
      this.tokens.push(...tokens);
      return hidden;
    } catch (error) {
      this.resume(before);
      throw error;
    }
  }

  /** Appends what the cache holds. Groups above the span's depth run now, from the hidden states kept at its exit. */
  async restore(
    tokens: readonly number[],
    { start, end, depth, rows, snapshot }: Span<Tensors, Tensors>,
  ): Promise<void> {
    for (let group = 0; group < depth; group++) this.groups[group]!.restoreRows(start, end, rows[group]!);
    if (snapshot) this.resume(snapshot.slice(0, depth));
    if (depth < this.depth) {
      await this.network.forward(this.hiddenAt(depth, start, end), start, this.groups, {
        from: depth,
        to: this.depth,
        wanted: 1,
      });
    }
    this.tokens.push(...tokens.slice(start, end));
    if (snapshot) this.mark();
  }

  /**
   * Takes every token on to the top, and returns the last one's hidden state. The upper groups take over from `known`,
   * spans of full depth from the first token on, and run the rest from the hidden states kept at the exit.
   */
  async deepen(known: readonly Span<Tensors, Tensors>[], borders: readonly number[]): Promise<Float32Array> {
    const { depth, groups } = this;
    const marks = new Map<number, Tensors>();
    let start = 0;
    for (const span of known) {
      for (let group = depth; group < GROUP_COUNT; group++) {
        groups[group]!.restoreRows(span.start, span.end, span.rows[group]!);
        if (span.snapshot) groups[group]!.recurrent = span.snapshot[group]!;
      }
      if (span.snapshot) marks.set(span.end, span.snapshot);
      start = span.end;
    }
    const route = { from: depth, to: GROUP_COUNT, wanted: 1 };
    let top: Float32Array = new Float32Array(0);
    for (const end of cuts(start, this.length, [...borders, ...this.marks.keys()])) {
      top = await this.network.forward(this.hiddenAt(depth, start, end), start, groups, route);
      const below = this.marks.get(end);
      if (below) marks.set(end, [...below, ...groups.slice(depth).map((group) => group.recurrent)]);
      start = end;
    }
    // Only now, so that a call that is stopped on the way leaves a sound shallow sequence.
    this.marks = marks;
    this.depth = GROUP_COUNT;
    this.undo = undefined;
    return top;
  }

  /** What came out of the first `depth` groups, which must end at an exit. */
  hiddenAt(depth: number, start: number, end: number): Float32Array {
    return this.groups[depth - 1]!.output(start, end);
  }

  mark(): void {
    if (this.recurrent) this.marks.set(this.length, this.snapshot());
  }

  /** Goes back to at most `position`: exactly there, unless recurrent state allows only an earlier point. */
  rewind(position: number): void {
    if (position >= this.length) return;
    let target = position;
    if (this.recurrent) {
      const points = new Map([...this.marks, ...(this.undo ? [this.undo] : [])]);
      target = Math.max(0, ...[...points.keys()].filter((point) => point <= position));
      for (const group of this.groups) group.reset();
      this.resume(points.get(target) ?? []);
      for (const point of this.marks.keys()) if (point > target) this.marks.delete(point);
      this.undo = undefined;
    }
    this.tokens.length = target;
  }

  /** A copy of the state from `start` to `end`, for the cache. */
  segment(start: number, end: number): Segment<Tensors, Tensors> {
    const rows = this.groups.slice(0, this.depth).map((group) => group.copyRows(start, end));
    const snapshot = this.marks.get(end);
    const bytes = [...rows, ...(snapshot ?? [])].flat().reduce((sum, array) => sum + array.byteLength, 0);
    return { end, rows, snapshot, bytes };
  }

  markedPositions(): number[] {
    return [...this.marks.keys()];
  }

  private snapshot(): Tensors {
    return this.groups.slice(0, this.depth).map((group) => group.recurrent);
  }

  private resume(snapshot: Tensors): void {
    for (const [group, state] of snapshot.entries()) this.groups[group]!.recurrent = state;
  }
}
