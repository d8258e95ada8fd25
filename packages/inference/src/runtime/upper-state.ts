import { GROUP_COUNT } from "@cape-r/depth-router";
import type { PrefixCache } from "@cape-r/hspc-cache";
import type { Bridge } from "../bridges/bridge.js";
import { cuts } from "./cuts.js";
import type { GroupState } from "./group-state.js";
import type { Network } from "./network.js";
import type { Sequence, Tensors } from "./sequence.js";

/** This many tokens run in full at a prompt's start, before the reply, and at the end: attention leans on those most. */
export const EDGE = 8;
/** So do up to this many of a prompt's last section. With its question predicted, a model chooses quite differently. */
const QUESTION = 96;

/** Where the parts of a prompt lie. */
export interface Layout {
  /** Where the last section starts, if there are several. */
  questionStart?: number;
  replyStart: number;
  /** With the start of the reply, if one was given. */
  promptLength: number;
}

/**
 * The state of the groups above a shallow sequence. It lags behind until a token has to go on upward. Then it catches
 * up: most tokens get the rows that the bridge predicts, and the others run from the hidden states kept at the exit.
 *
 * None of it is exact, since even a token that ran has attended to predicted rows. The cache holds it under a variant
 * of its own, where no other call can find it.
 */
export class UpperState {
  /** For each token that has rows, whether they were predicted. */
  private readonly predicted: boolean[] = [];
  /** The positions at which a gate was asked and the token has not gone on since. */
  private readonly exited = new Set<number>();
  /** Where the cache's segments end. */
  private stored: number[] = [];
  private readonly groups: GroupState[];

  constructor(
    private readonly network: Network,
    private readonly sequence: Sequence,
    private readonly bridge: Pick<Bridge, "toState">,
    private readonly variant: string,
    private readonly layout: Layout,
  ) {
    this.groups = sequence.groups.slice(sequence.depth);
  }

  private get length(): number {
    return this.predicted.length;
  }

  /** Takes what the cache has. Rows that ran are as welcome as predicted ones, so a fork of a reply repeats nothing. */
  async restore(cache: PrefixCache<Tensors, Tensors>): Promise<void> {
    const { spans } = await cache.lookup(this.sequence.tokens, this.groups.length, this.variant);
    for (const { start, end, whole, rows } of spans) {
      for (const [i, group] of this.groups.entries()) group.restoreRows(start, end, rows[i]!);
      this.predicted.push(...Array.from(rows.at(-1)![0]!.subarray(0, end - start), Boolean));
      if (whole) this.stored.push(end);
    }
    const unfit = this.predicted.findIndex((predicted, position) => predicted && this.isAtEdge(position));
    if (unfit >= 0) this.rewind(unfit);
  }

  async keep(cache: PrefixCache<Tensors, Tensors>, borders: readonly number[]): Promise<void> {
    const first = this.stored.at(-1) ?? 0;
    const ends = cuts(first, this.length, borders);
    const segments = ends.map((end, i) => {
      const start = ends[i - 1] ?? first;
      const marks = Float32Array.from(this.predicted.slice(start, end), Number);
      const rows = [...this.groups.map((group) => group.copyState(start, end)), [marks]];
      return { end, rows, bytes: rows.flat().reduce((sum, array) => sum + array.byteLength, 0) };
    });
    const { groups, variant } = this;
    await cache.store(this.sequence.tokens, segments, { start: first, depth: groups.length, variant });
    this.stored.push(...ends);
  }

  rewind(position: number): void {
    this.predicted.length = Math.min(this.length, position);
    this.stored = this.stored.filter((end) => end <= position);
    for (const exit of this.exited) if (exit >= position) this.exited.delete(exit);
  }

  /** Notes that the sequence's last token may leave at the exit. If it does, its rows will be predicted. */
  mayExit(): void {
    this.exited.add(this.sequence.length - 1);
  }

  /** Catches up with the sequence, and returns the top hidden states of its last `wanted` tokens. */
  async forward(wanted: number): Promise<Float32Array> {
    const end = this.sequence.length;
    this.rewind(end - wanted);
    const changes = [];
    for (let position = this.length + 1; position < end - wanted; position++) {
      if (this.mayPredict(position) !== this.mayPredict(position - 1)) changes.push(position);
    }
    const stops = cuts(this.length, end - wanted, changes);
    for (const stop of stops) {
      if (this.mayPredict(this.length)) await this.predict(stop);
      // The last stretch that has to run shares a pass with the wanted tokens.
      else if (stop !== stops.at(-1)) await this.run(stop, 1);
    }
    return this.run(end, wanted);
  }

  private isAtEdge(position: number): boolean {
    const { replyStart, questionStart = replyStart, promptLength } = this.layout;
    const justBefore = (end: number, most = EDGE): boolean => position < end && position >= end - most;
    const isQuestion = position >= questionStart && justBefore(replyStart, QUESTION);
    return position < EDGE || isQuestion || justBefore(replyStart) || justBefore(promptLength);
  }

  private mayPredict(position: number): boolean {
    return position < this.layout.promptLength ? !this.isAtEdge(position) : this.exited.has(position);
  }

  private async predict(end: number): Promise<void> {
    const { sequence, length: start } = this;
    const rows = await this.bridge.toState(sequence.hiddenAt(sequence.depth, start, end), start);
    for (const group of this.groups) group.restoreRows(start, end, rows.splice(0, group.stateArrays));
    this.predicted.push(...Array<boolean>(end - start).fill(true));
  }

  private async run(end: number, wanted: number): Promise<Float32Array> {
    const { sequence, length: start } = this;
    const hidden = sequence.hiddenAt(sequence.depth, start, end);
    const top = await this.network.forward(hidden, start, sequence.groups, {
      from: sequence.depth,
      to: GROUP_COUNT,
      wanted,
    });
    this.predicted.push(...Array<boolean>(end - start).fill(false));
    return top;
  }
}
