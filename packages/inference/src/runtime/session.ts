import { availableParallelism } from "node:os";
import { dirname } from "node:path";
import type * as Ort from "onnxruntime-node";
import { damaged, InferenceError, outOfMemory } from "../errors.js";
import type { Provider } from "./provider.js";

let ort: typeof Ort;

/** Only on first use, so that a system which it has no build for can still import this package, and be told. */
export async function loadOnnxRuntime(): Promise<void> {
  ort ??= await import("onnxruntime-node").catch((error: Error) => {
    const problem = `ONNX Runtime does not load on ${process.platform} ${process.arch} (${error.message.split("\n")[0]}).`;
    const advice = "It has builds for Linux, Windows and Apple silicon. Elsewhere, use a model on a server.";
    throw new InferenceError("provider-missing", `${problem} ${advice}`, { cause: error });
  });
  // It would print each failure as well as throwing it.
  ort.env.logLevel = "fatal";
}

export interface SessionOptions {
  threads?: number;
  provider?: Provider;
  /** Keeps a run's buffers for the next. It suits a graph whose buffers are bounded, and much of whose time is in them. */
  arena?: boolean;
}

/** An input, which is passed to ONNX Runtime without a copy. */
export type Feed = [data: Float32Array | Uint8Array | Int8Array | Int32Array | BigInt64Array, shape: readonly number[]];

/** One loaded graph. This module is the only one that touches ONNX Runtime. */
export class Session {
  private constructor(private readonly session: Ort.InferenceSession) {}

  static async open(file: string, options: SessionOptions): Promise<Session> {
    try {
      return new Session(await create(file, options));
    } catch (error) {
      throw explain(error as Error, file, options.provider ?? "cpu");
    }
  }

  /** A graph that has no file. It runs on the CPU, where its inputs are. */
  static async fromBytes(graph: Uint8Array, { threads, arena }: SessionOptions): Promise<Session> {
    return new Session(await create(graph, { threads, arena }));
  }

  /** The same for a file, whose failure is left for the caller to explain. */
  static async onCpu(file: string, { threads }: SessionOptions): Promise<Session> {
    return new Session(await create(file, { threads }));
  }

  get inputs(): readonly string[] {
    return this.session.inputNames;
  }

  /** Runs the graph on those of `feeds` that it takes. Outputs that are not `wanted` are not copied. */
  async run(feeds: Record<string, Feed>, wanted?: (output: string) => boolean): Promise<Record<string, Float32Array>> {
    const inputs: Record<string, Ort.Tensor> = {};
    for (const name of this.session.inputNames)
      inputs[name] = new ort.Tensor(...(feeds[name] as [Float32Array, number[]]));
    const outputs = await (wanted
      ? this.session.run(inputs, this.session.outputNames.filter(wanted))
      : this.session.run(inputs));
    return Object.fromEntries(Object.entries(outputs).map(([name, tensor]) => [name, tensor.data as Float32Array]));
  }

  release(): Promise<void> {
    return this.session.release();
  }
}

async function create(graph: string | Uint8Array, options: SessionOptions): Promise<Ort.InferenceSession> {
  await loadOnnxRuntime();
  return ort.InferenceSession.create(graph as string, settings(options));
}

function settings({ threads, provider = "cpu", arena = false }: SessionOptions): Ort.InferenceSession.SessionOptions {
  return {
    executionProviders: [provider === "directml" ? "dml" : provider],
    intraOpNumThreads: threads ?? availableParallelism(),
    logSeverityLevel: 4,
    // Shapes change with every token, so a plan for them would never be used again.
    enableMemPattern: false,
    // Each graph would keep an arena as large as its longest attention, and the allocator is as fast.
    enableCpuMemArena: arena,
    // Each graph has threads of its own. Left to spin after their turn, they take the cores from the next graph's.
    extra: { session: { force_spinning_stop: "1", intra_op: { spin_duration_us: "1000" } } },
  };
}

function explain(error: Error, file: string, provider: Provider): InferenceError {
  const cause = error.message.split("\n")[0]?.slice(0, 300);
  const advice = "Use the cpu provider, or install a build of onnxruntime-node and the drivers for that one.";
  return (
    outOfMemory(error) ??
    (provider === "cpu"
      ? damaged(dirname(file), `holds a graph that does not load (${cause})`)
      : new InferenceError("provider-missing", `The ${provider} provider cannot run here (${cause}). ${advice}`))
  );
}
