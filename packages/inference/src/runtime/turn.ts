import type { Thread } from "../thread.js";
import type { Spent } from "./network.js";
import type { Prefill, Step } from "./reader.js";
import type { RuntimeApi } from "./worker.js";

/** One call's view of the network. */
export class Turn {
  private held: readonly number[] = [];

  constructor(private readonly thread: Thread<RuntimeApi>) {}

  /** Starts a sequence, and says how many of its tokens the cache had. */
  prefill(request: Prefill): Promise<number> {
    this.held = request.tokens;
    return this.thread.call("prefill", request);
  }

  /** Makes the sequence equal `tokens`, and gives the logits after each of the last `count` of them. */
  async logits(tokens: readonly number[], count: number): Promise<Float32Array[]> {
    const rows = await this.thread.call("step", this.stepTo(tokens, count), count);
    const width = rows.length / count;
    return Array.from({ length: count }, (_, row) => rows.subarray(row * width, (row + 1) * width));
  }

  /** Makes the sequence equal `tokens`, and gives the logits that the exit at `depth` predicts after them. */
  exitLogits(tokens: readonly number[], depth: number): Promise<Float32Array> {
    return this.thread.call("exitLogits", this.stepTo(tokens, 0), depth);
  }

  /** After `exitLogits`, takes the same token on to the top and gives its logits. */
  goOn(): Promise<Float32Array> {
    return this.thread.call("goOn");
  }

  spent(): Promise<Spent> {
    return this.thread.call("spent");
  }

  /** The last `fresh` tokens are fed even if the sequence has them. */
  private stepTo(tokens: readonly number[], fresh: number): Step {
    let keep = 0;
    while (keep < tokens.length - fresh && tokens[keep] === this.held[keep]) keep++;
    this.held = [...tokens];
    return { keep, tokens: tokens.slice(keep) };
  }
}
