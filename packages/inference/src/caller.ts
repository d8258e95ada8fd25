import { type Gate, type GateKind, GROUP_COUNT, groupsAt, parseLevel } from "@cape-r/depth-router";
import type { Calibration } from "./calibration/calibration-file.js";
import { choose } from "./decoding/choose.js";
import { type Ask, askInFull, askThrough } from "./decoding/exits.js";
import { score } from "./decoding/score.js";
import { inTurn, type Job, together } from "./decoding/together.js";
import { isRecurrent, type Manifest, masksPast } from "./export/manifest.js";
import {
  type Choice,
  type ChooseRequest,
  checkOptions,
  type Fork,
  type GenerateManyRequest,
  type GenerateRequest,
  type Generation,
  type Generations,
  type Inspection,
  type InspectRequest,
  type ManyScores,
  type Request,
  SCHEMAS,
  type ScoreManyRequest,
  type ScoreRequest,
  type Scores,
  type Usage,
} from "./requests.js";
import { commonLength } from "./runtime/forks.js";
import type { Runtime } from "./runtime/runtime.js";
import { rowsOf, type Turn } from "./runtime/turn.js";
import { promptOf, requireRoom, tokensOf, trunkOf } from "./text/prompt.js";
import type { Prompt, Tokenizer } from "./text/tokenizer.js";
import { writerOf } from "./writer.js";

/** How a call gets its logits. Calibration passes its own, to watch the exits. */
type Asker = (turn: Turn) => Ask;

/** How deep a call reads, whether tokens may go on above that, and who says if they do. */
interface DepthPlan {
  depth: number;
  gated: boolean;
  asker: Asker;
}

/** Makes every kind of call, each to the depth that its request and the calibration allow. */
export class Caller {
  calibration?: Calibration;
  private readonly runJobs: typeof together;

  constructor(
    readonly manifest: Manifest,
    private readonly runtime: Runtime,
    readonly tokenizer: Tokenizer,
    private readonly gate: Gate,
  ) {
    this.runJobs = masksPast(manifest) ? together : inTurn;
  }

  async generate(request: GenerateRequest, observer?: Asker): Promise<Generation> {
    checkOptions("generate", request, SCHEMAS.generate);
    const prompt = promptOf(request, this.tokenizer, this.manifest);
    const write = writerOf(request, prompt.tokens, this);
    // A token gate is certified for the likeliest token, which a sampler or a grammar may pass over.
    const kind = request.temperature || request.grammar !== undefined ? undefined : "token";
    const reply = await this.call(request, prompt, kind, (turn, ask, onRead) =>
      write(turn, { ask: observer?.(turn) ?? ask, onRead, width: () => 1 }),
    );
    return { ...reply, outputTokens: reply.tokens.length };
  }

  async generateMany(request: GenerateManyRequest): Promise<Generations> {
    checkOptions("generateMany", request, SCHEMAS.generateMany);
    const { forks, seed, ...shared } = request;
    const { tokenizer, manifest } = this;
    // Recurrent state cannot take a refused draft back.
    const drafts = isRecurrent(manifest) ? { speculate: false } : {};
    const requests = (typeof forks === "number" ? Array<Fork>(forks).fill({}) : forks).map(
      (fork, i): GenerateRequest => ({ ...shared, seed: seed === undefined ? seed : seed + i, ...fork, ...drafts }),
    );
    const byPrefix = new Map(requests.map((each) => [each.prefix, each]));
    const read = new Map([...byPrefix].map(([prefix, each]) => [prefix, promptOf(each, tokenizer, manifest)]));
    const prompts = requests.map(({ prefix }) => read.get(prefix)!);
    const writers = requests.map((each, i) => writerOf(each, prompts[i]!.tokens, this));
    const trunk = trunkOf(prompts, isRecurrent(manifest));

    const { written, ...usage } = await this.call(request, trunk, undefined, async (turn, _, onRead) => ({
      written: await this.runJobs(
        turn,
        writers.map((write, i) => ({
          prompt: prompts[i]!.tokens,
          work: (source, width) => write(source, { ask: askInFull(source), onRead, width }),
        })),
      ),
    }));
    const own = [...read.values()].map(({ tokens }) => tokens.length - commonLength(tokens, trunk.tokens));
    return {
      ...usage,
      replies: written.map(({ text, tokens, finish }) => ({ text, tokens, finish })),
      promptTokens: usage.promptTokens + sum(own),
      outputTokens: sum(written.map(({ tokens }) => tokens.length)),
    };
  }

  async score(request: ScoreRequest): Promise<Scores> {
    checkOptions("score", request, SCHEMAS.score);
    const { continuations, ...usage } = await this.scoreEach(request, [request.continuation], inTurn);
    return { ...continuations[0]!, ...usage };
  }

  async scoreMany(request: ScoreManyRequest): Promise<ManyScores> {
    checkOptions("scoreMany", request, SCHEMAS.scoreMany);
    return this.scoreEach(request, request.continuations, this.runJobs);
  }

  async choose(request: ChooseRequest, observer?: Asker): Promise<Choice> {
    checkOptions("choose", request, SCHEMAS.choose);
    const { tokenizer, manifest } = this;
    const prompt = promptOf(request, tokenizer, manifest);
    // Two spellings of one text can give the same tokens, and then there is nothing to choose between.
    const encoded = request.options.map((option) => ({ option, tokens: tokensOf(option, tokenizer, manifest) }));
    const distinct = [...new Map(encoded.toReversed().map((each) => [String(each.tokens), each])).values()];
    for (const { tokens } of distinct) requireRoom(prompt.tokens.length + tokens.length - 1, manifest);
    return this.call(request, prompt, "choice", async (turn, ask) => {
      const ranked = await choose(
        observer?.(turn) ?? ask,
        prompt.tokens,
        distinct.map(({ tokens }) => tokens),
        request.count ?? 1,
      );
      return { ranking: ranked.map(({ index, probability }) => ({ option: distinct[index]!.option, probability })) };
    });
  }

  async inspect(request: InspectRequest): Promise<Inspection> {
    checkOptions("inspect", request, SCHEMAS.inspect);
    const { tokens } = promptOf(request, this.tokenizer, this.manifest);
    const groups = [...new Set(request.groups)].sort((a, b) => a - b);
    const count = request.logits === true ? tokens.length : Math.min(request.logits || 0, tokens.length);
    const { hidden, logits, spent } = await this.runtime.inspect({ tokens, groups, logits: count }, request.signal);
    return {
      tokens,
      hidden: Object.fromEntries(groups.map((group, i) => [group, rowsOf(hidden[i]!, tokens.length)])),
      logits: rowsOf(logits, count),
      ...spent,
    };
  }

  private async scoreEach(
    request: Omit<ScoreRequest, "continuation">,
    texts: ScoreManyRequest["continuations"],
    runJobs: typeof together,
  ): Promise<ManyScores> {
    const { tokenizer, manifest } = this;
    const prompt = promptOf(request, tokenizer, manifest);
    const continuations = texts.map((text) => tokensOf(text, tokenizer, manifest));
    for (const { length } of continuations) requireRoom(prompt.tokens.length + length - 1, manifest);
    const jobs = continuations.map(
      (continuation): Job<Pick<Scores, "positions">> => ({
        prompt: prompt.tokens,
        work: async (source, width) => ({
          positions: await score(source, tokenizer, prompt.tokens, continuation, request.top ?? 0, width),
        }),
      }),
    );
    // No gate here: a score is wanted for its unlikely tokens too, and an exit knows little of those.
    const result = await this.call(request, prompt, undefined, async (turn) => ({
      continuations: await runJobs(turn, jobs),
    }));
    return { ...result, promptTokens: result.promptTokens + sum(continuations.map(({ length }) => length)) };
  }

  /** `kind` names the gate that may let this call out early. With none, every token goes to the top. */
  private depthPlan({ depth: asked = "L2", exit }: Request, kind?: GateKind): DepthPlan {
    const { calibration, gate } = this;
    const level = parseLevel(asked) ?? "L2";
    const depth = groupsAt(level);
    if (exit !== "gated" || level === "L2") return { depth, gated: false, asker: askInFull };

    const bridged = calibration?.bridges.state === true;
    const threshold = calibration?.gates.find(
      (each) => each.open && each.gate === gate.name && each.kind === kind && each.level === level,
    )?.threshold;
    if (typeof threshold === "number") {
      return { depth, gated: true, asker: (turn) => askThrough(turn, { gate, level, threshold, bridged }) };
    }
    return { depth: bridged ? depth : GROUP_COUNT, gated: bridged, asker: askInFull };
  }

  /** Reads the prompt, then hands over to `work`, and accounts for both. */
  private call<T>(
    request: Request,
    prompt: Prompt,
    kind: GateKind | undefined,
    work: (turn: Turn, ask: Ask, onRead: () => void) => Promise<T>,
  ): Promise<T & Usage> {
    return this.runtime.take(request.signal, async (turn) => {
      const { depth, gated, asker } = this.depthPlan(request, kind);
      const start = performance.now();
      let read: number | undefined;
      const promptTokens = prompt.tokens.length;
      const cachedTokens = await turn.prefill({
        // The last token is left to the first step, which needs its logits. So a repeated prompt is a whole hit.
        tokens: prompt.tokens.slice(0, -1),
        depth,
        gated,
        borders: prompt.borders,
        cached: request.cache ?? true,
        questionStart: prompt.borders.at(-2),
        replyStart: (prompt.borders.at(-1) ?? -1) + 1,
        promptLength: promptTokens,
      });
      const result = await work(turn, asker(turn), () => {
        read ??= performance.now();
      });
      const end = performance.now();
      const timings = { prefillMs: (read ?? end) - start, decodeMs: end - (read ?? end) };
      return { ...result, ...(await turn.spent()), promptTokens, cachedTokens, outputTokens: 0, ...timings };
    });
  }
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
