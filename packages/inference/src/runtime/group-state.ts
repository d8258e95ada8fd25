import { elementCount } from "../checkpoint/checkpoint.js";
import type { StateSlot } from "../export/manifest.js";
import type { Feed } from "./session.js";

/** A buffer with a row per token. It is only ever appended to or overwritten, so rewinding it costs nothing. */
class Rows {
  private buffer = new Float32Array(0);

  constructor(readonly width: number) {}

  view(start: number, end: number): Float32Array {
    return this.buffer.subarray(start * this.width, end * this.width);
  }

  write(position: number, rows: Float32Array): void {
    const offset = position * this.width;
    if (offset + rows.length > this.buffer.length) {
      const grown = new Float32Array(2 * (offset + rows.length));
      grown.set(this.buffer.subarray(0, offset));
      this.buffer = grown;
    }
    this.buffer.set(rows, offset);
  }
}

/** What one group remembers of the tokens so far. */
export class GroupState {
  /**
   * Replaced at each step and never changed, so that keeping a reference to it is a snapshot. For a pass over several
   * forks, each array holds all of theirs, end to end.
   */
  recurrent: Float32Array[];
  readonly initial: Float32Array[];
  private readonly rowSlots: StateSlot[];
  private readonly recurrentSlots: StateSlot[];
  private readonly rows: Rows[];

  /** A group at an exit keeps its output too, as its last rows, so that a deeper call can go on from there. */
  constructor(
    slots: readonly StateSlot[],
    private readonly exitWidth?: number,
  ) {
    this.rowSlots = slots.filter(({ kind }) => kind === "rows");
    this.recurrentSlots = slots.filter(({ kind }) => kind === "recurrent");
    this.rows = [...this.rowSlots.map(({ shape }) => elementCount(shape)), exitWidth ?? []]
      .flat()
      .map((width) => new Rows(width));
    this.initial = this.recurrentSlots.map(({ shape }) => new Float32Array(elementCount(shape)));
    this.recurrent = this.initial;
  }

  get bytesPerToken(): number {
    return this.rows.reduce((bytes, { width }) => bytes + width * Float32Array.BYTES_PER_ELEMENT, 0);
  }

  reset(): void {
    this.recurrent = this.initial;
  }

  /** The graph's `past` inputs for a step at `position`. An empty past has `padding` rows of zeros. */
  past(position: number, padding: number): Record<string, Feed> {
    const feeds: Record<string, Feed> = {};
    this.rowSlots.forEach(({ name, shape }, i) => {
      const rows = this.rows[i]!;
      const values = position === 0 ? new Float32Array(padding * rows.width) : rows.view(0, position);
      feeds[`past.${name}`] = [values, [position + padding, ...shape]];
    });
    this.recurrentSlots.forEach(({ name, shape }, i) => {
      const state = this.recurrent[i]!;
      feeds[`past.${name}`] = [state, shape.with(0, state.length / elementCount(shape))];
    });
    return feeds;
  }

  /** Takes in the graph's outputs for a step at `position`. */
  advance(position: number, outputs: Record<string, Float32Array>): void {
    const next = ({ name }: StateSlot): Float32Array => outputs[`next.${name}`]!;
    const added = [...this.rowSlots.map(next), outputs.output!];
    for (const [i, rows] of this.rows.entries()) rows.write(position, added[i]!);
    this.recurrent = this.recurrentSlots.map(next);
  }

  copyRows(start: number, end: number): Float32Array[] {
    return this.rows.map((rows) => rows.view(start, end).slice());
  }

  /** Puts the leading rows of an earlier copy back, with or without an exit's output. */
  restoreRows(start: number, end: number, copy: readonly Float32Array[]): void {
    for (const [i, values] of copy.entries()) {
      const rows = this.rows[i]!;
      rows.write(start, values.subarray(0, (end - start) * rows.width));
    }
  }

  /** How many arrays of rows the graph reads. An exit's output is not among them. */
  get stateArrays(): number {
    return this.rowSlots.length;
  }

  copyState(start: number, end: number): Float32Array[] {
    return this.rows.slice(0, this.stateArrays).map((rows) => rows.view(start, end).slice());
  }

  /** What this group gave the next one. */
  output(start: number, end: number): Float32Array {
    if (!this.exitWidth) throw new Error("Only a group at an exit keeps its output.");
    return this.rows.at(-1)!.view(start, end);
  }
}
