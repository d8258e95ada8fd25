import { GROUP_COUNT } from "@cape-r/depth-router";
import type { PrefixCache } from "@cape-r/hspc-cache";
import type { Bridge } from "../bridges/bridge.js";
import { requireMemory } from "../resources.js";
import { cuts } from "./cuts.js";
import { Forks, type Query } from "./forks.js";
import { MAX_BACKLOG } from "./history.js";
import type { Network } from "./network.js";
import type { Sequence } from "./sequence.js";
import type { Tensors } from "./tensors.js";
import { type Layout, UpperState } from "./upper-state.js";

export interface Prefill extends Layout {
  tokens: number[];
  /** In groups. */
  depth: number;
  /** Whether tokens may go on above that depth. It needs bridges. */
  gated: boolean;
  /** Whether to take from the cache and add to it. */
  cached: boolean;
}

export interface Step {
  /** How many of the sequence's tokens stay. */
  keep: number;
  /** What follows them. */
  tokens: number[];
}

/** The bridge at each exit, and the digest that tells their predictions from those of others. */
export interface Bridges {
  digest: string;
  at: ReadonlyMap<number, Pick<Bridge, "toHead" | "toState">>;
}

/** Brings the sequence to the tokens asked for, doing only the work that is not already done. */
export class Reader {
  bridges?: Bridges;
  private cached = false;
  /** Present in a gated call on a model that has a state bridge. */
  private upper?: UpperState;
  private forks?: Forks;
  /** Where the cache's segments of the present sequence end. */
  private stored: number[] = [];
  private borders: number[] = [];

  constructor(
    private readonly network: Network,
    private readonly sequence: Sequence,
    private readonly cache: PrefixCache<Tensors, Tensors>,
  ) {}

  /** Starts a sequence. Returns how many of its tokens the cache had, at any depth. */
  async prefill({ tokens, depth, gated, borders, cached, ...layout }: Prefill): Promise<number> {
    const { sequence, network } = this;
    this.cached = false;
    this.upper = undefined;
    network.beginCall(layout.promptLength);
    requireMemory(tokens.length * sequence.bytesPerToken, `A prompt of ${tokens.length} tokens`);
    sequence.reset(depth, layout.forkStart);
    this.stored = [];
    this.borders = [...borders, tokens.length];

    const found = cached ? await this.cache.lookup(tokens, depth) : { spans: [], length: 0, shared: 0 };
    await sequence.restore(tokens, found.spans);
    for (const span of found.spans) {
      if (span.whole && span.depth === depth && span.start === this.storedLength) this.stored.push(span.end);
    }
    this.cached = cached;
    // A recurrent model could not use all that was shared. With a snapshot at the parting, the next prompt will.
    if (sequence.recurrent) this.borders.push(found.shared, layout.forkStart ?? 0);

    for (const end of cuts(sequence.length, tokens.length, this.borders)) {
      await sequence.append(tokens.slice(sequence.length, end));
      if (this.borders.includes(end)) sequence.history.mark(end);
    }
    sequence.history.mark(tokens.length);
    if (gated) {
      const { digest, at } = this.bridges!;
      this.upper = new UpperState(network, sequence, at.get(depth)!, `${digest} above ${depth}`, {
        ...layout,
        borders: this.borders,
      });
      if (cached) await this.upper.restore(this.cache);
    }
    return found.length;
  }

  /** Replaces the end of the sequence. Returns the logits after each of its last `logits` tokens, one row per token. */
  async step(step: Step, logits: number): Promise<Float32Array> {
    const hidden = await this.feed(step, logits);
    return this.upper
      ? this.network.head(await this.upper.forward(logits))
      : this.network.head(hidden!, this.sequence.depth);
  }

  /** The logits for continuations of the sequence, which stays as it is. In a gated call, they all go to the top. */
  async forkLogits(queries: readonly Query[]): Promise<Float32Array> {
    const { network, sequence, upper } = this;
    await upper?.catchUp();
    this.forks ??= new Forks(network, sequence, upper ? [sequence.history, upper.history] : [sequence.history]);
    return this.forks.logits(queries);
  }

  /** Replaces the end of the sequence, and goes no higher. Returns the logits that the exit at `depth` predicts. */
  async exitLogits(step: Step, depth: number): Promise<Float32Array> {
    const { sequence } = this;
    await this.feed(step, 1);
    this.upper?.mayExit();
    const hidden = sequence.hiddenAt(depth, sequence.length - 1, sequence.length);
    return this.network.head(await this.bridges!.at.get(depth)!.toHead(hidden));
  }

  /** Takes the last token on to the top, and returns its logits. With no state bridge, all before it must go too. */
  async goOn(): Promise<Float32Array> {
    const hidden = this.upper ? await this.upper.forward(1) : await this.deepen();
    return this.network.head(hidden);
  }

  /** Ends a call, and gives the cache what it lacks of the sequence. */
  async keep(): Promise<void> {
    const { sequence } = this;
    this.forks = undefined;
    if (!this.cached) return;
    await this.upper?.keep(this.cache);
    const start = this.storedLength;
    const segments = sequence.segments(start, this.borders);
    if (segments.length === 0) return;
    await this.cache.store(sequence.tokens, segments, { start, depth: sequence.depth });
    this.stored.push(...segments.map(({ end }) => end));
  }

  /** Takes the sequence to the top, from as far along as the cache has it there. Returns its last hidden state. */
  private async deepen(): Promise<Float32Array> {
    const { sequence } = this;
    const spans = this.cached ? (await this.cache.lookup(sequence.tokens.slice(0, -1), GROUP_COUNT)).spans : [];
    const shallow = spans.findIndex(({ depth }) => depth < GROUP_COUNT);
    const deep = shallow < 0 ? spans : spans.slice(0, shallow);
    const hidden = await sequence.deepen(deep, this.borders);
    this.stored = deep.filter(({ whole }) => whole).map(({ end }) => end);
    return hidden;
  }

  /** Returns the last `wanted` hidden states at the sequence's depth, unless it had all the tokens already. */
  private async feed({ keep, tokens }: Step, wanted: number): Promise<Float32Array | undefined> {
    const { sequence } = this;
    const all = [...sequence.tokens.slice(0, keep), ...tokens];
    sequence.rewind(keep);
    this.upper?.rewind(keep);
    this.stored = this.stored.filter((end) => end <= sequence.length);

    const first = all.length - wanted;
    if (first - sequence.length > MAX_BACKLOG) {
      for (const end of cuts(sequence.length, first, [])) await sequence.append(all.slice(sequence.length, end));
    }
    return all.length > sequence.length ? sequence.append(all.slice(sequence.length), wanted) : undefined;
  }

  private get storedLength(): number {
    return this.stored.at(-1) ?? 0;
  }
}
