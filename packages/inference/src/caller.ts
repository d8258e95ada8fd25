import { type Gate, type GateKind, GROUP_COUNT, groupsAt, parseLevel } from "@cape-r/depth-router";
import type { Calibration } from "./calibration/calibration-file.js";
import { choose } from "./decoding/choose.js";
import { Constraint } from "./decoding/constraint.js";
import { Drafter } from "./decoding/drafter.js";
import { type Ask, askInFull, askThrough } from "./decoding/exits.js";
import { decode } from "./decoding/generate.js";
import { createSampler } from "./decoding/sample.js";
import { score } from "./decoding/score.js";
import type { Manifest } from "./export/manifest.js";
import {
  type Choice,
  type ChooseRequest,
  checkOptions,
  type GenerateRequest,
  type Generation,
  type Request,
  SCHEMAS,
  type ScoreRequest,
  type Scores,
  type Usage,
} from "./requests.js";
import type { Runtime } from "./runtime/runtime.js";
import type { Turn } from "./runtime/turn.js";
import { promptOf, requireRoom, tokensOf } from "./text/prompt.js";
import { ReplyText } from "./text/reply-text.js";
import type { Prompt, Tokenizer } from "./text/tokenizer.js";

const DEFAULT_MAX_TOKENS = 1024;

/** How a call gets its logits. Calibration passes its own, to watch the exits. */
type Asker = (turn: Turn) => Ask;

/** How deep a call reads, whether tokens may go on above that, and who says if they do. */
interface DepthPlan {
  depth: number;
  gated: boolean;
  asker: Asker;
}

/** Makes the three kinds of call, each to the depth that its request and the calibration allow. */
export class Caller {
  calibration?: Calibration;
  private readonly endTokens: ReadonlySet<number>;

  constructor(
    private readonly manifest: Manifest,
    private readonly runtime: Runtime,
    private readonly tokenizer: Tokenizer,
    private readonly gate: Gate,
  ) {
    this.endTokens = new Set([...manifest.endTokens, tokenizer.endToken ?? []].flat());
  }

  async generate(request: GenerateRequest, observer?: Asker): Promise<Generation> {
    checkOptions("generate", request, SCHEMAS.generate);
    const { tokenizer, endTokens, manifest } = this;
    const { grammar, stop = [], speculate = true, maxTokens = DEFAULT_MAX_TOKENS } = request;
    const prompt = promptOf(request, tokenizer, manifest);
    const constraint = grammar === undefined ? undefined : new Constraint(grammar, tokenizer, endTokens);
    const text = new ReplyText(
      tokenizer,
      stop,
      request.onText,
      prompt.tokens.slice(-1).filter((token) => tokenizer.piece(token)),
    );

    // A token gate is certified for the likeliest token, which a sampler or a grammar may pass over.
    const kind = request.temperature || constraint ? undefined : "token";
    const reply = await this.call(request, prompt, kind, (turn, ask, onRead) =>
      decode(turn, {
        ask: observer?.(turn) ?? ask,
        prompt: prompt.tokens,
        maxTokens: Math.min(maxTokens, manifest.context - prompt.tokens.length),
        endTokens,
        sample: createSampler(request),
        text,
        drafter: speculate ? new Drafter(prompt.tokens) : undefined,
        constraint,
        onRead,
      }),
    );
    text.finish();
    return { text: text.text, ...reply, outputTokens: reply.tokens.length };
  }

  async score(request: ScoreRequest): Promise<Scores> {
    checkOptions("score", request, SCHEMAS.score);
    const { tokenizer, manifest } = this;
    const prompt = promptOf(request, tokenizer, manifest);
    const continuation = tokensOf(request.continuation, tokenizer, manifest);
    requireRoom(prompt.tokens.length + continuation.length - 1, manifest);
    // No gate here: a score is wanted for its unlikely tokens too, and an exit knows little of those.
    const result = await this.call(request, prompt, undefined, async (turn) => ({
      positions: await score(turn, tokenizer, prompt.tokens, continuation, request.top ?? 0),
    }));
    return { ...result, promptTokens: result.promptTokens + continuation.length };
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
