import type { Checkpoint, Config, StoredTensor } from "../checkpoint/checkpoint.js";
import type { EncodingName } from "../checkpoint/encodings.js";
import { damaged } from "../errors.js";
import type { ScanInput, StateSlot } from "../export/manifest.js";
import type { Precision } from "../export/storage.js";
import type { Weights } from "../export/weights.js";
import type { Graph, Value } from "../onnx/graph.js";

/** One graph's share of an export. */
export interface Part {
  checkpoint: Checkpoint;
  precision: Precision;
  /** Whether it is a group's second graph, for passes over many tokens. */
  wide?: boolean;
  /** How most of the checkpoint is stored. */
  usual?: EncodingName;
  graph: Graph;
  weights: Weights;
  /** What the graph remembers of earlier tokens. */
  state: StateSlot[];
  /** What it can give of each token for the group's scan. */
  scanInputs: ScanInput[];
}

type ByFork = (x: Value, width: number) => Value;

/** A module of the model, such as `layers.3.mlp`: it finds its own tensors and names its own state. */
export class Scope {
  readonly graph: Graph;
  readonly config: Config;

  constructor(
    readonly part: Part,
    private readonly prefix = "",
  ) {
    this.graph = part.graph;
    this.config = part.checkpoint.config;
  }

  at(name: string): Scope {
    return new Scope(this.part, `${this.prefix}${name}.`);
  }

  is(module: string): boolean {
    return this.prefix === `${module}.`;
  }

  has(name: string): boolean {
    return this.part.checkpoint.tensors.has(this.prefix + name);
  }

  /** A tensor of the checkpoint, which must have the shape that the config implies. */
  tensor(name: string, shape: number[]): StoredTensor {
    const { tensors, path } = this.part.checkpoint;
    const tensor = tensors.get(this.prefix + name);
    if (!tensor) throw damaged(path, `lacks the tensor ${this.prefix}${name}`);
    if (String(tensor.shape) !== String(shape)) {
      throw damaged(tensor.file, `has ${tensor.name} of shape [${tensor.shape}], where its config implies [${shape}]`);
    }
    return tensor;
  }

  /** A small tensor, kept at full precision. */
  parameter(name: string, shape: number[]): Value {
    return this.part.weights.floats([this.tensor(name, shape)]);
  }

  /** State with a row per token. The graph reads the earlier rows and returns only those that it `adds`. */
  rows(name: string, width: number, adds: Value): Value {
    const slot = this.prefix + name;
    this.part.state.push({ name: slot, kind: "rows", shape: [width] });
    this.graph.output(`next.${slot}`, adds, ["tokens", width]);
    return this.graph.input(`past.${slot}`, ["past", width]);
  }

  /** Offers a value with a row per token to the group's scan. */
  toScan(name: string, value: Value, size: Omit<ScanInput, "name">): void {
    this.part.scanInputs.push({ name: this.prefix + name, ...size });
    this.graph.output(`scan.${this.prefix}${name}`, value, [1, "tokens", size.width]);
  }

  /** In a scan, the rows that were offered under this name. */
  scanInput(name: string, width: number): Value {
    return this.graph.input(`scan.${this.prefix}${name}`, [`${name} rows`, width]);
  }

  /**
   * State of a fixed size, which `step` replaces with its second result. Each fork in a pass has its own, along the
   * first axis, and `byFork` deals a pass's tokens out to them in equal runs.
   */
  recurrent(name: string, size: number[], step: (past: Value, byFork: ByFork) => [Value, Value]): Value {
    const { graph } = this;
    const slot = this.prefix + name;
    this.part.state.push({ name: slot, kind: "recurrent", shape: [1, ...size] });
    const past = graph.input(`past.${slot}`, ["forks", ...size]);
    const forks = graph.op("Shape", [past], { end: 1 });
    const [result, next] = step(past, (x, width) =>
      graph.op("Reshape", [x, graph.op("Concat", [forks, graph.integers([-1, width])], { axis: 0 })]),
    );
    graph.output(`next.${slot}`, next, ["forks", ...size]);
    return result;
  }
}
