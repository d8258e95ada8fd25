import { GROUP_COUNT } from "@cape-r/depth-router";
import type { PrefixCache } from "@cape-r/hspc-cache";
import type { Bridge } from "../bridges/bridge.js";
import { cuts } from "./cuts.js";
import { History, MAX_BACKLOG } from "./history.js";
import type { Network } from "./network.js";
import type { Sequence } from "./sequence.js";
import type { Tensors } from "./tensors.js";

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
  /** Where other prompts are likely to part from this one. */
  borders: number[];
  /** From here on, forks may part at any token: this call's, or those of calls that follow a score. */
  forkStart?: number;
}

/**
 * The state of the groups above a shallow sequence. It lags behind until a token has to go on upward. Then it catches
 * up: most tokens get the rows that the bridge predicts, and the others run from the hidden states kept at the exit.
 * For a recurrent layer, the bridge predicts the inputs of its scan, and the scan itself is exact.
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
  readonly history: History;

  constructor(
    network: Network,
    private readonly sequence: Sequence,
    private readonly bridge: Pick<Bridge, "toState">,
    private readonly variant: string,
    private readonly layout: Layout,
  ) {
    this.history = new History(network, sequence.groups, sequence.depth, GROUP_COUNT, layout.forkStart);
  }

  private get length(): number {
    return this.predicted.length;
  }

  /** Takes what the cache has. Rows that ran are as welcome as predicted ones, so a fork of a reply repeats nothing. */
  async restore(cache: PrefixCache<Tensors, Tensors>): Promise<void> {
    const { history, sequence } = this;
    const { spans } = await cache.lookup(sequence.tokens, history.groups.length, this.variant);
    await history.restore(spans);
    for (const { start, end, whole, rows } of spans) {
      this.predicted.push(...Array.from(rows.at(-1)![0]!.subarray(0, end - start), Boolean));
      if (whole) this.stored.push(end);
    }
    if (this.length === sequence.length) history.mark(this.length);
    const unfit = this.predicted.findIndex((predicted, position) => predicted && this.mustRun(position));
    if (unfit >= 0) this.rewind(unfit);
  }

  async keep(cache: PrefixCache<Tensors, Tensors>): Promise<void> {
    const { history, variant } = this;
    const first = this.stored.at(-1) ?? 0;
    const segments = history.segments(first, this.length, this.layout.borders, (start, end) => [
      ...history.groups.map((group) => group.copyState(start, end)),
      [Float32Array.from(this.predicted.slice(start, end), Number)],
    ]);
    await cache.store(this.sequence.tokens, segments, { start: first, depth: history.groups.length, variant });
    this.stored.push(...segments.map(({ end }) => end));
  }

  rewind(position: number): void {
    if (position < this.length) this.predicted.length = this.history.rewind(position);
    this.stored = this.stored.filter((end) => end <= this.length);
    for (const exit of this.exited) if (exit >= position) this.exited.delete(exit);
  }

  /** Notes that the sequence's last token may leave at the exit. If it does, its rows will be predicted. */
  mayExit(): void {
    this.exited.add(this.sequence.length - 1);
  }

  async catchUp(): Promise<void> {
    if (this.length < this.sequence.length) await this.forward(1);
  }

  /** Catches up with the sequence, and returns the top hidden states of its last `wanted` tokens. */
  async forward(wanted: number): Promise<Float32Array> {
    const { length: end, recurrent } = this.sequence;
    const snapshots = recurrent ? this.layout.borders : [];
    this.rewind(end - wanted);
    const changes = [];
    for (let position = this.length + 1; position < end - wanted; position++) {
      if (this.mayPredict(position) !== this.mayPredict(position - 1)) changes.push(position);
    }
    const stops = cuts(this.length, end - wanted, [...changes, ...snapshots]);
    for (const stop of stops) {
      // The last stretch that has to run shares a pass with the wanted tokens, unless a snapshot should part them.
      const alone =
        stop !== stops.at(-1) || snapshots.includes(stop) || (recurrent && stop - this.length > MAX_BACKLOG);
      if (this.mayPredict(this.length)) await this.predict(stop);
      else if (alone) await this.run(stop, 1);
    }
    return this.run(end, wanted);
  }

  private mustRun(position: number): boolean {
    const { replyStart, questionStart = replyStart, promptLength, forkStart = promptLength } = this.layout;
    const justBefore = (end: number, most = EDGE): boolean => position < end && position >= end - most;
    const isQuestion = position >= questionStart && justBefore(replyStart, QUESTION);
    // A recurrent fork can part only among tokens that ran, and the first to part has an edge of its own.
    const isForked = this.sequence.recurrent && position < promptLength && position > forkStart - EDGE;
    return position < EDGE || isQuestion || justBefore(replyStart) || justBefore(promptLength) || isForked;
  }

  private mayPredict(position: number): boolean {
    return position < this.layout.promptLength ? !this.mustRun(position) : this.exited.has(position);
  }

  private async predict(end: number): Promise<void> {
    const { sequence, length: start } = this;
    const rows = await this.bridge.toState(sequence.hiddenAt(sequence.depth, start, end), start);
    await this.history.skip(start, end, rows);
    this.arrive(end, true);
  }

  private async run(end: number, wanted: number): Promise<Float32Array> {
    const { sequence, length: start } = this;
    const top = await this.history.forward(sequence.hiddenAt(sequence.depth, start, end), start, wanted);
    this.arrive(end, false);
    return top;
  }

  private arrive(end: number, predicted: boolean): void {
    this.predicted.push(...Array<boolean>(end - this.length).fill(predicted));
    if (this.layout.borders.includes(end)) this.history.mark(end);
  }
}
