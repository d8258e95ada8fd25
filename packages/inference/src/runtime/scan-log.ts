import { hasScans, type Manifest } from "../export/manifest.js";
import { joined, type Tensors } from "./tensors.js";

/** Half of the default cache: 900 tokens at the size of Qwen3.5-0.8B, and 200 at that of Qwen3.8-27B. */
const MOST_BYTES = 400e6;

/**
 * The scan inputs of some tokens, by position. With them, recurrent state can be brought from a snapshot to any of
 * those tokens without running a layer. A token's take a fortieth of the room of a snapshot, or less.
 */
export class ScanLog {
  private readonly tokens: (Tensors | undefined)[] = [];
  private readonly end: number;

  /** It wants the tokens from `start` on, as many as fit. */
  constructor(
    manifest: Manifest,
    private readonly start = Number.POSITIVE_INFINITY,
  ) {
    const floats = manifest.groups.flatMap(({ scan }) => scan?.inputs ?? []).reduce((sum, { width }) => sum + width, 0);
    this.end = hasScans(manifest) ? start + MOST_BYTES / (floats * Float32Array.BYTES_PER_ELEMENT) : 0;
  }

  wants(position: number): boolean {
    return position >= this.start && position < this.end;
  }

  has(position: number): boolean {
    return this.tokens[position] !== undefined;
  }

  /** Takes the leading rows of `inputs`, whose widths are given. */
  add(start: number, end: number, inputs: Tensors, widths: readonly number[][]): void {
    for (let token = 0; token < end - start; token++) {
      this.tokens[start + token] = widths.map((ofGroup, group) =>
        ofGroup.map((width, i) => inputs[group]![i]!.subarray(token * width, (token + 1) * width)),
      );
    }
  }

  /** A copy of the tokens' rows, if it has them all. */
  between(start: number, end: number): Tensors | undefined {
    const tokens = this.tokens.slice(start, end).filter((token) => token !== undefined);
    if (tokens.length < end - start) return undefined;
    return tokens[0]?.map((arrays, group) => arrays.map((_, i) => joined(tokens.map((token) => token[group]![i]!))));
  }

  /** Where its runs of tokens start and end. */
  edges(): number[] {
    return Array.from({ length: this.tokens.length + 1 }, (_, at) => at).filter(
      (at) => this.has(at) !== this.has(at - 1),
    );
  }

  rewind(position: number): void {
    this.tokens.length = Math.min(this.tokens.length, position);
  }
}
