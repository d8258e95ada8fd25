import type { Decision } from "@cape-r/depth-router";
import type { MissionState, Routing, Usage } from "@cape-r/state-fabric";
import type { Model, ModelRequest, ModelUsage, Reply, ScoredPosition, Writing } from "../model.js";

/** What the model is given to read, and how deeply. The meter adds the rest. */
export type Reading = Pick<ModelRequest, "prompt" | "prefix" | "depth">;

/** Thrown when a limit runs out in the middle of a step. */
export class LimitReached extends Error {}

// The longest delay that a timer takes.
const MAX_DELAY_MS = 2 ** 31 - 1;

/** Code has about this many characters to a token, or more. */
const CHARACTERS_PER_TOKEN = 3;
const NO_THOUGHT = "<think>\n\n</think>\n\n";

function unused(): Usage {
  return { modelMs: 0, promptTokens: 0, cachedTokens: 0, outputTokens: 0 };
}

/** The mission's way to the model. It loads it on first use, counts what it costs, and holds it to the limits. */
export class Meter {
  /** Aborted by the caller, or when the time is up. */
  readonly signal: AbortSignal;
  private readonly timeUp = new AbortController();
  private timer?: NodeJS.Timeout;
  private deadline: number;
  private tokensLeft: number;
  private unrecorded = unused();
  /** The decisions that are not yet on the record, each with the layers run under it. */
  private readonly routing = new Map<Decision, Required<Routing>>();
  private charged?: Required<Routing>;
  private loaded?: Model;
  /** The sections that the model has read, and so can take from its cache. */
  private readonly read = new Set<string>();

  constructor(
    private readonly source: Model | (() => Promise<Model>),
    private readonly state: MissionState,
    signal?: AbortSignal,
  ) {
    const { contract, elapsedMs, usage } = state;
    this.signal = signal ? AbortSignal.any([signal, this.timeUp.signal]) : this.timeUp.signal;
    this.deadline = performance.now() + contract.limits.seconds * 1000 - elapsedMs;
    this.tokensLeft = contract.limits.tokens - tokensIn(usage);
    this.startClock();
  }

  get wasUsed(): boolean {
    return this.loaded !== undefined;
  }

  get outOfTime(): LimitReached | undefined {
    return this.timeUp.signal.reason;
  }

  async generate(reading: Reading, writing: Writing): Promise<Reply> {
    const model = await this.model();
    const maxTokens = Math.min(writing.maxTokens, this.roomAfter(reading));
    return this.count(() => model.generate({ ...this.request(reading), ...writing, maxTokens }));
  }

  /** As `generate`, but what is written is counted as scratch. */
  async think(reading: Reading, writing: Writing): Promise<Reply> {
    const reply = await this.generate(reading, writing);
    this.spend({ scratchTokens: reply.outputTokens });
    return reply;
  }

  /** Undefined if the model cannot score. */
  async score(reading: Reading, continuation: string, top: number): Promise<ScoredPosition[] | undefined> {
    const model = await this.model();
    const score = model.score?.bind(model);
    if (!score) return undefined;
    this.roomAfter(reading, continuation);
    return (await this.count(() => score({ ...this.request(reading), continuation, top }))).positions;
  }

  /** Counts the layers of the calls that follow against this decision. */
  chargeTo(decision: Decision): void {
    this.charged = this.routing.get(decision) ?? { ...decision, layersRead: 0, layersWritten: 0 };
    this.routing.set(decision, this.charged);
  }

  /** What has been decided and spent since this was last called. */
  takeUnrecorded(): { routing: Routing[]; usage: Usage } {
    const taken = { routing: [...this.routing.values()], usage: this.unrecorded };
    this.routing.clear();
    this.charged = undefined;
    this.unrecorded = unused();
    return taken;
  }

  stopClock(): void {
    clearTimeout(this.timer);
  }

  private startClock(): void {
    const limit = new LimitReached(`The contract's ${this.state.contract.limits.seconds} seconds ran out.`);
    this.timer = setTimeout(() => this.timeUp.abort(limit), Math.min(this.deadline - performance.now(), MAX_DELAY_MS));
  }

  /** Loads the model if need be. The clock stops meanwhile: a first download and export are not the mission's work. */
  async model(): Promise<Model> {
    if (this.loaded) return this.loaded;
    const start = performance.now();
    this.stopClock();
    this.loaded = typeof this.source === "function" ? await this.source() : this.source;
    this.deadline += performance.now() - start;
    this.startClock();
    return this.loaded;
  }

  private request(reading: Reading): ModelRequest {
    const skipsThought = this.loaded?.thinks && !reading.prefix.startsWith("<think>");
    return {
      ...reading,
      prefix: (skipsThought ? NO_THOUGHT : "") + reading.prefix,
      exit: "gated",
      signal: this.signal,
    };
  }

  /** How many tokens would be left to write. Only the model can count a prompt's, so they are estimated beforehand. */
  private roomAfter({ prompt }: Reading, more = ""): number {
    let [path, characters] = ["", more.length];
    for (const section of prompt.flatMap(({ content }) => content)) {
      path += section;
      if (!this.read.has(path)) characters += section.length;
      this.read.add(path);
    }
    const room = this.tokensLeft - Math.ceil(characters / CHARACTERS_PER_TOKEN);
    if (room <= 0) throw new LimitReached(`The contract's ${this.state.contract.limits.tokens} tokens ran out.`);
    return room;
  }

  private async count<T extends ModelUsage>(call: () => Promise<T>): Promise<T> {
    this.signal.throwIfAborted();
    const start = performance.now();
    try {
      const result = await call();
      const { promptTokens, cachedTokens, outputTokens, layersRead, layersWritten } = result;
      this.spend({ promptTokens, cachedTokens, outputTokens, layersRead, layersWritten });
      if (this.charged) {
        this.charged.layersRead += layersRead ?? 0;
        this.charged.layersWritten += layersWritten ?? 0;
      }
      this.tokensLeft -= tokensIn(result);
      return result;
    } finally {
      this.spend({ modelMs: Math.round(performance.now() - start) });
    }
  }

  private spend(usage: Partial<Usage>): void {
    for (const [key, amount] of Object.entries(usage) as [keyof Usage, number | undefined][]) {
      if (amount) this.unrecorded[key] = (this.unrecorded[key] ?? 0) + amount;
    }
  }
}

/** Tokens that came from the cache cost nothing, and do not count against the limit. */
function tokensIn({ promptTokens, cachedTokens, outputTokens }: ModelUsage): number {
  return promptTokens - cachedTokens + outputTokens;
}
