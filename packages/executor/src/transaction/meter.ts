import type { Decision } from "@cape-r/depth-router";
import type { Routing, Usage } from "@cape-r/state-fabric";
import type {
  ChatReply,
  Model,
  ModelRequest,
  ModelUsage,
  Replies,
  Reply,
  Samples,
  ScoredPosition,
  Writing,
} from "../model.js";
import type { MeteredModel, Reading, Traits } from "../proposer.js";
import { type Allowance, tokensIn } from "./limits.js";

/** Code has about this many characters to a token, or more. */
export const CHARACTERS_PER_TOKEN = 3;
const NO_THOUGHT = "<think>\n\n</think>\n\n";
/** Proposers count their seeds up from 0, so missions with different seeds share none. */
const SEED_STRIDE = 1_000_003;

type Figures = Omit<Usage, "models">;

function unused(): Figures {
  return { modelMs: 0, promptTokens: 0, cachedTokens: 0, outputTokens: 0 };
}

/** The mission's way to a model. It loads it on first use, counts what it costs, and holds it to the allowance. */
export class Meter implements MeteredModel {
  /** The model's mean entropy over its last reply, in nats. */
  uncertainty?: number;
  private loaded?: Model;
  private unrecorded = unused();
  private readonly total = { read: 0, written: 0 };
  /** The decisions that are not yet on the record, each with the layers run under it. */
  private readonly routing = new Map<Decision, Required<Routing>>();
  /** The sections that the model has read, and so can take from its cache. */
  private readonly read = new Set<string>();

  constructor(
    private readonly source: Model | (() => Promise<Model>),
    private readonly allowance: Allowance,
    private readonly nameOf: (model: Model) => string,
    private readonly seed = 0,
  ) {}

  /** What the record calls the model. Undefined until it has been needed. */
  get name(): string | undefined {
    return this.loaded && this.nameOf(this.loaded);
  }

  async load(): Promise<Model> {
    this.loaded ??= typeof this.source === "function" ? await this.allowance.untimed(this.source) : this.source;
    return this.loaded;
  }

  async traits(): Promise<Traits> {
    const { thinks = false, leads, score, generateMany, info } = await this.load();
    return {
      thinks,
      leads,
      scores: score !== undefined,
      writesMany: generateMany !== undefined,
      context: info?.context,
    };
  }

  tokens(): { read: number; written: number } {
    return { ...this.total };
  }

  async generate(reading: Reading, writing: Writing): Promise<Reply> {
    const model = await this.load();
    const maxTokens = Math.min(writing.maxTokens, this.roomAfter(sectionsOf(reading)));
    const request = { ...this.request(reading), ...this.seeded(writing), maxTokens, entropies: true };
    const reply = await this.count(reading.route, () => model.generate(request));
    const { entropies = [] } = reply;
    if (entropies.length > 0) this.uncertainty = entropies.reduce((sum, each) => sum + each) / entropies.length;
    return reply;
  }

  async generateMany(reading: Reading, samples: Samples): Promise<Replies | undefined> {
    const model = await this.load();
    const generateMany = model.generateMany?.bind(model);
    if (!generateMany) return undefined;
    const request = this.request(reading);
    const room = this.roomAfter(sectionsOf(reading));
    const forks = samples.forks
      .slice(0, room)
      .map((fork) => ({ ...this.seeded(fork), prefix: request.prefix + fork.prefix }));
    const maxTokens = Math.min(samples.maxTokens, Math.floor(room / forks.length));
    return this.count(reading.route, async () => {
      const written = await generateMany({ ...request, ...samples, forks, maxTokens });
      // A model may have a method of this name for ends of its own. What that gives would leave the tokens uncounted.
      if (!Array.isArray(written?.replies) || !Number.isFinite(tokensIn(written))) return undefined;
      return { ...written, replies: written.replies.slice(0, forks.length) };
    });
  }

  async think(reading: Reading, writing: Writing): Promise<Reply> {
    const reply = await this.generate(reading, writing);
    this.spend({ scratchTokens: reply.outputTokens });
    return reply;
  }

  async score(reading: Reading, continuation: string, top: number): Promise<ScoredPosition[] | undefined> {
    const model = await this.load();
    const score = model.score?.bind(model);
    if (!score) return undefined;
    this.roomAfter(sectionsOf(reading), continuation);
    return (await this.count(reading.route, () => score({ ...this.request(reading), continuation, top }))).positions;
  }

  async chat({ route, ...request }: Parameters<MeteredModel["chat"]>[0]): Promise<ChatReply | undefined> {
    const model = await this.load();
    const chat = model.chat?.bind(model);
    if (!chat) return undefined;
    const room = this.roomAfter(request.turns.map((turn) => JSON.stringify(turn)));
    const maxTokens = Math.min(request.maxTokens, room);
    const bounds = { maxTokens, scratch: Math.min(route.scratch, room - maxTokens), signal: this.allowance.signal };
    const reply = await this.count(route, () => chat({ ...this.seeded(request), ...bounds }));
    this.spend({ scratchTokens: reply?.scratchTokens });
    return reply;
  }

  /** Keeps a decision for the record, whether or not a call is made under it. */
  note(decision: Decision): Required<Routing> {
    const routing = this.routing.get(decision) ?? { ...decision, layersRead: 0, layersWritten: 0 };
    this.routing.set(decision, routing);
    return routing;
  }

  /** What has been decided and spent since this was last called. */
  takeUnrecorded(): { routing: Routing[]; usage: Usage; model?: string } {
    const taken = { routing: [...this.routing.values()], usage: this.unrecorded, model: this.name };
    this.routing.clear();
    this.unrecorded = unused();
    return taken;
  }

  private request({ prompt, prefix, route }: Reading): ModelRequest {
    const skipsThought = this.loaded?.thinks && !prefix.startsWith("<think>");
    const { signal } = this.allowance;
    return { prompt, prefix: (skipsThought ? NO_THOUGHT : "") + prefix, depth: route.level, exit: "gated", signal };
  }

  /** Moves a proposer's seed by the mission's. */
  private seeded<T extends { seed?: number }>(request: T): T {
    return request.seed === undefined || this.seed === 0
      ? request
      : { ...request, seed: (request.seed + this.seed * SEED_STRIDE) % 2 ** 31 };
  }

  /** Only the model can count a prompt's tokens, so they are estimated beforehand. */
  private roomAfter(sections: readonly string[], more = ""): number {
    let [path, characters] = ["", more.length];
    for (const section of sections) {
      path += section;
      if (!this.read.has(path)) characters += section.length;
      this.read.add(path);
    }
    return this.allowance.roomAfter(Math.ceil(characters / CHARACTERS_PER_TOKEN));
  }

  private async count<T extends ModelUsage | undefined>(decision: Decision, call: () => Promise<T>): Promise<T> {
    this.allowance.signal.throwIfAborted();
    const start = performance.now();
    try {
      const result = await call();
      if (!result) return result;
      const { promptTokens, cachedTokens, outputTokens, layersRead = 0, layersWritten = 0 } = result;
      this.spend({ promptTokens, cachedTokens, outputTokens, layersRead, layersWritten });
      const routing = this.note(decision);
      routing.layersRead += layersRead;
      routing.layersWritten += layersWritten;
      this.total.read += promptTokens - cachedTokens;
      this.total.written += outputTokens;
      this.allowance.spend(tokensIn(result));
      return result;
    } finally {
      this.spend({ modelMs: Math.round(performance.now() - start) });
    }
  }

  private spend(usage: Partial<Figures>): void {
    for (const [key, amount] of Object.entries(usage) as [keyof Figures, number | undefined][]) {
      if (amount) this.unrecorded[key] = (this.unrecorded[key] ?? 0) + amount;
    }
  }
}

function sectionsOf({ prompt }: Reading): string[] {
  return prompt.flatMap(({ content }) => content);
}
