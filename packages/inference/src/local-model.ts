import type { CacheStats } from "@cape-r/hspc-cache";
import { type CalibrateOptions, calibrate, type ModelParts } from "./calibration/calibrate.js";
import type { Calibration, GateCertificate } from "./calibration/calibration-file.js";
import { type CertifyOptions, certifyOnCases } from "./calibration/certify.js";
import { infoOf, type ModelInfo } from "./export/export-model.js";
import type {
  Choice,
  ChooseRequest,
  GenerateManyRequest,
  GenerateRequest,
  Generation,
  Generations,
  Inspection,
  InspectRequest,
  ManyScores,
  ScoreManyRequest,
  ScoreRequest,
  Scores,
} from "./requests.js";

// Agents begin to work between these sizes: on SWE-bench Verified, stock Qwen2.5-Coder-7B solves 1.8% as an agent, and
// Qwen3.5-9B solves 53%.
const PARAMETERS_TO_LEAD = 8e9;

/** A loaded model. Calls may overlap; they run one after another, off the main thread. */
export interface LocalModel {
  readonly info: ModelInfo;
  /** Whether its chat template has a think block. A `prefix` that starts with `<think>` then opens a real one. */
  readonly thinks: boolean;
  /** Whether it is large enough to lead a mission as an agent, with 8 billion parameters or more. `loadModel` sets it. */
  readonly leads?: boolean;
  /** Whether it has bridges. Without them, a gated call runs at L2. */
  readonly calibrated: boolean;
  /** Its bridges, and how each gate fared. With a bridge of your own it has no `agreement`. */
  readonly calibration: Calibration | undefined;
  /** Fits the bridges, and certifies the gates if asked. The result is kept with the model, and used from then on. */
  calibrate(options?: CalibrateOptions): Promise<Calibration>;
  /** Writes a reply. */
  generate(request: GenerateRequest): Promise<Generation>;
  /** Writes a reply, yielding it piece by piece. Leaving the loop stops the model. */
  stream(request: Omit<GenerateRequest, "onText">): AsyncIterable<string>;
  /** Reads a given reply as a prompt is read, not token by token, and says how likely each of its tokens was. */
  score(request: ScoreRequest): Promise<Scores>;
  /** Ranks given replies, best first. The probabilities are those of a model that may write nothing else. */
  choose(request: ChooseRequest): Promise<Choice>;
  /** The tokens of plain text. Chat-template tokens in it stay text. */
  encode(text: string): number[];
  decode(tokens: readonly number[]): string;
  /** The prefix cache's counts, and all the work done so far, in tokens times layers. */
  stats(): Promise<CacheStats & { layerTokens: number }>;
  /** Stops any call and frees the memory. */
  dispose(): Promise<void>;
}

/** What `loadModel` gives: a local model that also takes several continuations at once, and shows its hidden states. */
export interface LoadedModel extends LocalModel {
  /** Those of the gate in use. It is asked only where one is `open`. */
  readonly certificates: GateCertificate[];
  /** Writes several replies to one prompt, each with its own start, stops and sampling. */
  generateMany(request: GenerateManyRequest): Promise<Generations>;
  /** Scores several given replies to one prompt. */
  scoreMany(request: ScoreManyRequest): Promise<ManyScores>;
  /** Reads a prompt, and gives each token's hidden state at any groups, and its logits if asked. */
  inspect(request: InspectRequest): Promise<Inspection>;
  /** Certifies a gate on recorded cases, and uses it from then on. The result is kept in the calibration, if there is one. */
  certify(options: CertifyOptions): Promise<GateCertificate[]>;
}

export class OnnxModel implements LoadedModel {
  readonly info: ModelInfo;
  readonly thinks: boolean;
  readonly leads: boolean;
  private calibrating: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly parts: ModelParts,
    parameters: number,
  ) {
    this.info = infoOf(parts.exported);
    this.thinks = parts.tokenizer.thinks;
    this.leads = parameters >= PARAMETERS_TO_LEAD;
  }

  get calibration(): Calibration | undefined {
    const { calibration, own } = this.parts.exits;
    const copy = structuredClone(calibration);
    // Routers go by the agreement, which was measured on the fitted bridges.
    if (own.bridge.size > 0) delete copy?.agreement;
    return copy;
  }

  get certificates(): GateCertificate[] {
    return structuredClone(this.parts.exits.certificates);
  }

  get calibrated(): boolean {
    const { calibration, own } = this.parts.exits;
    return calibration !== undefined || own.bridge.size > 0;
  }

  calibrate(options: CalibrateOptions = {}): Promise<Calibration> {
    return this.afterCalibrating(() => calibrate(this.parts, options));
  }

  certify(options: CertifyOptions): Promise<GateCertificate[]> {
    return this.afterCalibrating(() => certifyOnCases(this.parts, options));
  }

  generate(request: GenerateRequest): Promise<Generation> {
    return this.parts.caller.generate(request);
  }

  generateMany(request: GenerateManyRequest): Promise<Generations> {
    return this.parts.caller.generateMany(request);
  }

  async *stream(request: Omit<GenerateRequest, "onText">): AsyncIterable<string> {
    const left = new AbortController();
    const signal = request.signal ? AbortSignal.any([request.signal, left.signal]) : left.signal;
    yield* new ReadableStream<string>({
      start: (pieces) => {
        const onText = (text: string): void => void (left.signal.aborted || pieces.enqueue(text));
        this.generate({ ...request, signal, onText })
          .then(() => pieces.close())
          .catch((error) => pieces.error(error));
      },
      cancel: () => left.abort(),
    });
  }

  score(request: ScoreRequest): Promise<Scores> {
    return this.parts.caller.score(request);
  }

  scoreMany(request: ScoreManyRequest): Promise<ManyScores> {
    return this.parts.caller.scoreMany(request);
  }

  choose(request: ChooseRequest): Promise<Choice> {
    return this.parts.caller.choose(request);
  }

  inspect(request: InspectRequest): Promise<Inspection> {
    return this.parts.caller.inspect(request);
  }

  encode(text: string): number[] {
    return this.parts.tokenizer.encode(text);
  }

  decode(tokens: readonly number[]): string {
    return this.parts.tokenizer.decode(tokens);
  }

  stats(): ReturnType<LocalModel["stats"]> {
    return this.parts.runtime.stats();
  }

  dispose(): Promise<void> {
    return this.parts.runtime.dispose();
  }

  /** Whatever changes the calibration waits for the last thing that did. */
  private afterCalibrating<T>(work: () => Promise<T>): Promise<T> {
    const done = this.calibrating.then(work);
    this.calibrating = done.catch(() => {});
    return done.then((result) => structuredClone(result));
  }
}
