import { type Case, GROUP_COUNT } from "@cape-r/depth-router";
import { choose } from "./decoding/choose.js";
import { type Ask, askInFull, askThrough, caseOf, type Question } from "./decoding/exits.js";
import { score } from "./decoding/score.js";
import { inTurn, type Job, together } from "./decoding/together.js";
import type { Asking, Exits } from "./exits.js";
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
import type { Prefill } from "./runtime/reader.js";
import type { Runtime } from "./runtime/runtime.js";
import { EXITS } from "./runtime/sequence.js";
import { rowsOf, type Turn } from "./runtime/turn.js";
import { promptOf, requireRoom, tokensOf, trunkOf } from "./text/prompt.js";
import type { Prompt, Tokenizer } from "./text/tokenizer.js";
import { writerOf } from "./writer.js";

/** What a call's work gets, besides its turn. */
interface Means {
  ask: Ask;
  /** Whether a gate or a trace waits for the call's questions. */
  watched: boolean;
  onRead(): void;
}

/** Makes every kind of call, each to the depth that its request and the calibration allow. */
export class Caller {
  private readonly runJobs: typeof together;

  constructor(
    readonly manifest: Manifest,
    private readonly runtime: Runtime,
    readonly tokenizer: Tokenizer,
    private readonly exits: Exits,
  ) {
    this.runJobs = masksPast(manifest) ? together : inTurn;
  }

  async generate(request: GenerateRequest): Promise<Generation> {
    checkOptions("generate", request, SCHEMAS.generate);
    const prompt = promptOf(request, this.tokenizer, this.manifest);
    const write = writerOf(request, prompt.tokens, this);
    // A gate is certified for the likeliest answer, which a sampler may pass over. A grammar may pass over a token's too.
    const kind = request.temperature ? undefined : request.grammar === undefined ? "token" : "choice";
    const reply = await this.call(request, prompt, { kind, writes: true }, (turn, { ask, watched, onRead }) =>
      write(turn, { ask, onRead, width: () => 1, asksChoices: watched && kind === "choice" }),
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
      (fork, i): GenerateRequest => ({
        ...shared,
        seed: seed === undefined ? seed : seed + i,
        ...given(fork),
        ...drafts,
      }),
    );
    const byPrefix = new Map(requests.map((each) => [each.prefix, each]));
    const read = new Map([...byPrefix].map(([prefix, each]) => [prefix, promptOf(each, tokenizer, manifest)]));
    const prompts = requests.map(({ prefix }) => read.get(prefix)!);
    const writers = requests.map((each, i) => writerOf(each, prompts[i]!.tokens, this));
    const trunk = trunkOf(prompts, manifest);

    const { written, ...usage } = await this.call(request, trunk, {}, async (turn, { onRead }) => ({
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
      replies: written.map(({ exits: _, ...reply }) => reply),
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

  async choose(request: ChooseRequest): Promise<Choice> {
    checkOptions("choose", request, SCHEMAS.choose);
    const { tokenizer, manifest } = this;
    const prompt = promptOf(request, tokenizer, manifest);
    // Two spellings of one text can give the same tokens, and then there is nothing to choose between.
    const encoded = request.options.map((option) => ({ option, tokens: tokensOf(option, tokenizer, manifest) }));
    const distinct = [...new Map(encoded.toReversed().map((each) => [String(each.tokens), each])).values()];
    for (const { tokens } of distinct) requireRoom(prompt.tokens.length + tokens.length - 1, manifest);
    return this.call(request, prompt, { kind: "choice" }, async (_, { ask }) => {
      const ranked = await choose(
        ask,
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
    const result = await this.call(request, { ...prompt, forkStart: prompt.tokens.length - 1 }, {}, async (turn) => ({
      continuations: await runJobs(turn, jobs),
    }));
    return { ...result, promptTokens: result.promptTokens + sum(continuations.map(({ length }) => length)) };
  }

  /** Makes a call to the depth that is planned for it, and gives its cases to whoever asked for them. */
  private async call<T>(
    request: Request & Pick<GenerateRequest, "onCase">,
    prompt: Prompt,
    asking: Asking,
    work: (turn: Turn, means: Means) => Promise<T>,
  ): Promise<T & Usage> {
    const { onCase } = request;
    const untraced: Question[] = [];
    const cases: Case[] = [];
    const result = await this.runtime.take(request.signal, (turn) => {
      const { depth, bridged, gate } = this.exits.plan(request, asking);
      const answer = gate ? askThrough(turn, gate) : askInFull(turn);
      const ask: Ask = async (question) => {
        const answered = await answer(question);
        if (!onCase || question.kind !== asking.kind) return answered;
        const { tokenizer, exits } = this;
        if (depth < GROUP_COUNT) untraced.push(question);
        else cases.push(await caseOf(turn, question, answered.logits, { tokenizer, source: exits.source }));
        return answered;
      };
      // The cache keeps hidden states only at the exits, so no deeper call could go on from another depth.
      const cached = (request.cache ?? true) && [...EXITS, GROUP_COUNT].includes(depth);
      const watched = gate !== undefined || onCase !== undefined;
      return readThen(turn, prompt, { depth, gated: bridged, cached }, (onRead) =>
        work(turn, { ask, watched, onRead }),
      );
    });
    // After the turn, so that `onCase` may be async and may call the model.
    for (const each of cases) await onCase?.(each);
    // A shallow call has no exact state above its exit, so its questions are asked again at L2.
    if (untraced.length > 0) {
      await this.call({ ...request, depth: "L2" }, prompt, asking, async (_, { ask }) => {
        for (const question of untraced) await ask(question);
        return {};
      });
    }
    return result;
  }
}

/** Reads the prompt, then hands over to `work`, and accounts for both. */
async function readThen<T>(
  turn: Turn,
  prompt: Prompt,
  reading: Pick<Prefill, "depth" | "gated" | "cached">,
  work: (onRead: () => void) => Promise<T>,
): Promise<T & Usage> {
  const start = performance.now();
  let read: number | undefined;
  const promptTokens = prompt.tokens.length;
  const cachedTokens = await turn.prefill({
    ...reading,
    // The last token is left to the first step, which needs its logits. So a repeated prompt is a whole hit.
    tokens: prompt.tokens.slice(0, -1),
    borders: prompt.borders,
    forkStart: prompt.forkStart,
    questionStart: prompt.borders.at(-2),
    replyStart: (prompt.borders.at(-1) ?? -1) + 1,
    promptLength: promptTokens,
  });
  const result = await work(() => {
    read ??= performance.now();
  });
  const end = performance.now();
  const timings = { prefillMs: (read ?? end) - start, decodeMs: end - (read ?? end) };
  return { ...result, ...(await turn.spent()), promptTokens, cachedTokens, outputTokens: 0, ...timings };
}

/** An option that a fork leaves undefined is the request's. */
function given(fork: Fork): Fork {
  return Object.fromEntries(Object.entries(fork).filter(([, value]) => value !== undefined));
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
