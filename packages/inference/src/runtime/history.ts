import type { Segment, Span } from "@cape-r/hspc-cache";
import { isRecurrent } from "../export/manifest.js";
import { cuts } from "./cuts.js";
import type { GroupState } from "./group-state.js";
import type { Network } from "./network.js";
import { ScanLog } from "./scan-log.js";
import { bytesOf, type Tensors } from "./tensors.js";

/** Tokens that a recurrent model must read again ride along with the next step, until they are worth a pass of their own. */
export const MAX_BACKLOG = 4;
/** A prompt that ends this soon after a replay is a branch. It can be replayed again, and is not worth a snapshot. */
const BRANCH_TOKENS = 8;

type Point = [position: number, snapshot: Tensors];

/**
 * Advances the groups `from` to `to`, and keeps the ways back. Rows can be cut at any token. Recurrent state goes back
 * only to a snapshot, and from there forward again by its scan, where the log has the tokens.
 */
export class History {
  readonly groups: GroupState[];
  private readonly recurrent: boolean;
  /** Snapshots at the positions that are worth coming back to. */
  private readonly marks = new Map<number, Tensors>();
  /** The same just before the last tokens were added, in case some of them are taken back. */
  private undo?: Point;
  /** The last that `stateAt` made. */
  private replayed?: Point;
  private readonly log: ScanLog;
  /** Up to here, the cache has nothing to gain. */
  private served = 0;

  /** Forks may part at any token from `forkStart` on, which must get a mark. */
  constructor(
    private readonly network: Network,
    private readonly all: readonly GroupState[],
    private readonly from: number,
    private readonly to: number,
    forkStart?: number,
  ) {
    this.groups = all.slice(from, to);
    this.recurrent = isRecurrent(network.manifest);
    this.log = new ScanLog(network.manifest, forkStart);
    this.mark(
      0,
      this.groups.map((group) => group.initial),
    );
  }

  /** Runs the groups on hidden states that stand at `position`. If it is stopped halfway, they are as they were. */
  async forward(input: Float32Array, position: number, wanted: number, scanInputs?: Tensors): Promise<Float32Array> {
    const { network, from, to, log } = this;
    const before = this.snapshot();
    const route = { from, to, wanted, scanInputs: scanInputs ?? (log.wants(position) ? [] : undefined) };
    try {
      const hidden = await network.forward(input, position, this.all, route);
      if (log.wants(position))
        this.note(position, position + input.length / network.manifest.hidden, route.scanInputs!);
      this.undo = [position, before];
      return hidden;
    } catch (error) {
      this.resume(before);
      throw error;
    }
  }

  /** Advances without running a layer. `predicted` has each group's rows of state, then its scan inputs. */
  async skip(start: number, end: number, predicted: readonly Float32Array[]): Promise<void> {
    const left = [...predicted];
    const inputs = this.widths().map(({ length }, i) => {
      const group = this.groups[i]!;
      group.restoreRows(start, end, left.splice(0, group.stateArrays));
      return left.splice(0, length);
    });
    this.resume(await this.scan(this.snapshot(), inputs, end - start));
  }

  /** Takes what the cache holds. Groups above a span's depth run now, from the hidden states kept at its exit. */
  async restore(spans: readonly Span<Tensors, Tensors>[]): Promise<void> {
    const { from, to, groups, log } = this;
    const lastSnapshot = spans.findLastIndex(({ snapshot }) => snapshot);
    for (const [i, { start, end, depth, rows, snapshot, replay }] of spans.entries()) {
      for (let group = 0; group < depth; group++) groups[group]!.restoreRows(start, end, rows[group]!);
      const scanInputs = replay?.slice(0, depth);
      if (depth < groups.length) {
        const route = { from: from + depth, to, wanted: 1, scanInputs };
        await this.network.forward(groups[depth - 1]!.output(start, end), start, this.all, route);
      }
      if (scanInputs) this.note(start, end, scanInputs);
      if (snapshot) {
        this.resume(snapshot.slice(0, depth));
        this.mark(end);
      } else if (replay && i > lastSnapshot) {
        this.resume(await this.scan(this.snapshot().slice(0, depth), log.between(start, end)!, end - start));
        this.served = depth === groups.length ? end + BRANCH_TOKENS : 0;
      }
    }
  }

  mark(position: number, snapshot = this.snapshot()): void {
    if (this.recurrent) this.marks.set(position, snapshot);
  }

  markAt(position: number): Tensors | undefined {
    return this.marks.get(position);
  }

  markedPositions(): number[] {
    return [...this.marks.keys()];
  }

  /** Goes back to `position`, or to an earlier point if recurrent state allows only that. Returns where. */
  rewind(position: number): number {
    if (!this.recurrent) return position;
    const [target, snapshot] = this.latest(position, this.undo);
    this.resume(snapshot);
    for (const mark of this.marks.keys()) if (mark > target) this.marks.delete(mark);
    this.log.rewind(target);
    this.undo = this.replayed = undefined;
    this.served = Math.min(this.served, target + BRANCH_TOKENS);
    return target;
  }

  /** The last point, up to `position`, at which recurrent state can be had without running a layer. */
  reach(position: number): number {
    let [reached] = this.latest(position);
    while (reached < position && this.log.has(reached)) reached++;
    return reached;
  }

  /** The recurrent state at a point within reach. Asked in rising order, it scans no token twice. */
  async stateAt(position: number): Promise<Tensors> {
    const [start, snapshot] = this.latest(position, this.replayed);
    if (start === position) return snapshot;
    this.replayed = [position, await this.scan(snapshot, this.log.between(start, position)!, position - start)];
    return this.replayed[1];
  }

  /** What the cache should have of the tokens from `start` to `length`. It could not use any past the last in reach. */
  segments(
    start: number,
    length: number,
    borders: readonly number[],
    copyRows: (start: number, end: number) => Tensors,
  ): Segment<Tensors, Tensors>[] {
    const last = this.recurrent ? this.reach(length) : length;
    const ends = last > this.served ? cuts(start, last, [...borders, ...this.marks.keys(), ...this.log.edges()]) : [];
    return ends.map((end, i) => {
      const first = ends[i - 1] ?? start;
      const [rows, replay] = [copyRows(first, end), this.log.between(first, end)];
      const snapshot = replay ? undefined : this.marks.get(end);
      return { end, rows, snapshot, replay, bytes: bytesOf(rows, snapshot, replay) };
    });
  }

  private latest(position: number, extra?: Point): Point {
    const points = [...this.marks, ...(extra ? [extra] : [])].filter(([at]) => at <= position);
    return points.reduce((a, b) => (b[0] > a[0] ? b : a));
  }

  private async scan(snapshot: Tensors, inputs: Tensors, count: number): Promise<Tensors> {
    const next = [];
    for (const [i, state] of snapshot.entries())
      next.push(await this.network.scan(this.from + i, state, inputs[i]!, count));
    return next;
  }

  private note(start: number, end: number, inputs: Tensors): void {
    this.log.add(start, end, inputs, this.widths());
  }

  /** Of each group's scan inputs. */
  private widths(): number[][] {
    const groups = this.network.manifest.groups.slice(this.from, this.to);
    return groups.map(({ scan }) => scan?.inputs.map(({ width }) => width) ?? []);
  }

  private snapshot(): Tensors {
    return this.groups.map((group) => group.recurrent);
  }

  private resume(snapshot: Tensors): void {
    for (const [i, state] of snapshot.entries()) this.groups[i]!.recurrent = state;
  }
}
