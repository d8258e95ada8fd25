/** A value in a graph, by name. The empty name stands for an optional input that is left out. */
export type Value = string;

export type DataType = "float32" | "uint8" | "int8" | "int32" | "int64";

/** A size, or the name of a size that changes from call to call. */
export type Dimension = number | string;

/** A bare number is an integer. */
export type Attribute = number | number[] | string | { float: number };

export interface Port {
  name: Value;
  type: DataType;
  shape: Dimension[];
}

export interface Node {
  /** An operator of the standard, or `domain:Operator`. */
  operator: string;
  inputs: Value[];
  outputs: Value[];
  attributes: Record<string, Attribute>;
}

export interface Initializer extends Port {
  shape: number[];
  /** The bytes themselves, or where they lie in the graph's data file. */
  data: Uint8Array | { offset: number; length: number };
}

const BYTES: Record<DataType, number> = { float32: 4, uint8: 1, int8: 1, int32: 4, int64: 8 };

// ONNX Runtime maps a tensor straight from the file when it starts on a page.
const PAGE = 4096;

/** An ONNX graph under construction. Weights are given a place in its data file, to be filled later. */
export class Graph {
  readonly inputs: Port[] = [];
  readonly outputs: Port[] = [];
  readonly nodes: Node[] = [];
  readonly initializers = new Map<Value, Initializer>();
  dataBytes = 0;
  private readonly outputNames = new Map<Value, string>();

  constructor(readonly name: string) {}

  get file(): string {
    return `${this.name}.onnx`;
  }

  get dataFile(): string {
    return `${this.name}.onnx.data`;
  }

  /** Declares an input, once however often it is asked for. */
  input(name: string, shape: Dimension[], type: DataType = "float32"): Value {
    if (!this.inputs.some((port) => port.name === name)) this.inputs.push({ name, type, shape });
    return name;
  }

  output(name: string, value: Value, shape: Dimension[], type: DataType = "float32"): void {
    // Naming the value itself saves a copy at each step. An input, or a value with a name already, has to be copied.
    const named = this.outputNames.has(value) || this.inputs.some((port) => port.name === value);
    this.outputNames.set(named ? this.op("Identity", [value]) : value, name);
    this.outputs.push({ name, type, shape });
  }

  /** What a value is called in the file. */
  nameOf(value: Value): string {
    return this.outputNames.get(value) ?? value;
  }

  op(operator: string, inputs: Value[], attributes: Node["attributes"] = {}): Value {
    return this.opWithOutputs(1, operator, inputs, attributes)[0];
  }

  opWithOutputs<N extends number>(
    count: N,
    operator: string,
    inputs: Value[],
    attributes: Node["attributes"],
  ): Values<N> {
    const outputs = Array.from({ length: count }, (_, i) => `${operator.split(":").at(-1)}_${this.nodes.length}_${i}`);
    this.nodes.push({ operator, inputs, outputs, attributes });
    return outputs as Values<N>;
  }

  reshape(x: Value, shape: number[]): Value {
    return this.op("Reshape", [x, this.integers(shape)]);
  }

  /** Cuts `x` along its last axis. */
  split<const Sizes extends number[]>(x: Value, sizes: Sizes): Values<Sizes["length"]> {
    return this.opWithOutputs<Sizes["length"]>(sizes.length, "Split", [x, this.integers(sizes)], { axis: -1 });
  }

  /** The part of `x` from `start` to `end` along one axis. As for an array, a negative position counts from the end. */
  slice(x: Value, axis: number, start: number, end = 2 ** 31): Value {
    return this.op("Slice", [x, ...[start, end, axis].map((each) => this.integers([each]))]);
  }

  integers(values: number[]): Value {
    return this.constant(`[${values}]`, "int64", [values.length], BigInt64Array.from(values, BigInt));
  }

  scalar(value: number): Value {
    return this.constant(`(${value})`, "float32", [], Float32Array.of(value));
  }

  byte(value: number): Value {
    return this.constant(`byte(${value})`, "uint8", [], Uint8Array.of(value));
  }

  floats(name: Value, shape: number[], values: Float32Array): Value {
    return this.constant(name, "float32", shape, values);
  }

  /** Reserves room for a weight in the data file, and returns its offset there. */
  reserve(name: Value, type: DataType, shape: number[]): number {
    const offset = Math.ceil(this.dataBytes / PAGE) * PAGE;
    const length = shape.reduce((bytes, size) => bytes * size, BYTES[type]);
    this.initializers.set(name, { name, type, shape, data: { offset, length } });
    this.dataBytes = offset + length;
    return offset;
  }

  /** A tensor that is kept in the graph's own file. */
  constant(name: Value, type: DataType, shape: number[], values: ArrayBufferView): Value {
    this.initializers.set(name, {
      name,
      type,
      shape,
      data: new Uint8Array(values.buffer, values.byteOffset, values.byteLength),
    });
    return name;
  }
}

/** Exactly `N` values when `N` is known, so that they can be taken apart by position. */
export type Values<N extends number, Built extends Value[] = []> = number extends N
  ? Value[]
  : Built["length"] extends N
    ? Built
    : Values<N, [...Built, Value]>;
