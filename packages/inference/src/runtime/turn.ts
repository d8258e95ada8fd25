import { isDeepStrictEqual } from "node:util";
import type { Thread } from "../thread.js";
import { commonLength, type Query } from "./forks.js";
import type { Spent } from "./network.js";
import type { Prefill, Step } from "./reader.js";
import type { Feed } from "./session.js";
import type { RuntimeApi } from "./worker.js";

/** All that writing or scoring one continuation needs of the network. */
export type LogitSource = Pick<Turn, "logits">;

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
    return rowsOf(await this.thread.call("step", this.stepTo(tokens, count), count), count);
  }

  /** The logits for several continuations of the sequence, from the same passes. Equal queries share their rows. */
  async forkLogits(queries: readonly Query[]): Promise<Float32Array[][]> {
    const isSame = (a: Query, b: Query): boolean => a.count === b.count && isDeepStrictEqual(a.tokens, b.tokens);
    const firsts = queries.map((query) => queries.find((other) => isSame(query, other))!);
    const distinct = [...new Set(firsts)];
    const total = distinct.reduce((sum, { count }) => sum + count, 0);
    const rows = rowsOf(await this.thread.call("forkLogits", distinct), total);
    const answers = new Map(distinct.map((query) => [query, rows.splice(0, query.count)]));
    return firsts.map((query) => answers.get(query)!);
  }

  /** Makes the sequence equal `tokens`, and gives the last one's state at the exit at `depth`, and the logits that it predicts. */
  exit(tokens: readonly number[], depth: number): ReturnType<RuntimeApi["exit"]> {
    return this.thread.call("exit", this.stepTo(tokens, 0), depth);
  }

  /** After `exit`, takes the same token on to the top and gives its logits. */
  goOn(): Promise<Float32Array> {
    return this.thread.call("goOn");
  }

  /** Loads an ONNX file that takes some of these inputs. Returns the number by which it is run. */
  openGraph(file: string, inputs: string[]): Promise<number> {
    return this.thread.call("openGraph", file, inputs);
  }

  runGraph(graph: number, feeds: Record<string, Feed>): Promise<Float32Array> {
    return this.thread.call("runGraph", graph, feeds);
  }

  spent(): Promise<Spent> {
    return this.thread.call("spent");
  }

  /** The last `fresh` tokens are fed even if the sequence has them. */
  private stepTo(tokens: readonly number[], fresh: number): Step {
    const keep = Math.min(commonLength(tokens, this.held), tokens.length - fresh);
    this.held = [...tokens];
    return { keep, tokens: tokens.slice(keep) };
  }
}

export function rowsOf(all: Float32Array, count: number): Float32Array[] {
  const width = all.length / count;
  return Array.from({ length: count }, (_, row) => all.subarray(row * width, (row + 1) * width));
}
