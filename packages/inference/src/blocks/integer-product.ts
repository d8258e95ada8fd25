import type { StoredTensor } from "../checkpoint/checkpoint.js";
import { factorsOf, hadamard } from "../export/turn.js";
import type { Graph, Value } from "../onnx/graph.js";
import type { Scope } from "./scope.js";

const ZERO_CODE = 128;
const TOP_CODE = 127;
/** So that a token of all zeros is not divided by zero. */
const LEAST_RANGE = 1e-28;

/**
 * `x` times the stacked matrices, transposed, as one product of whole numbers. Unlike the int4 kernel it has no blocks
 * to unpack, which makes a pass over many tokens about twice as fast. ONNX Runtime computes equal nodes once, so
 * products that share `x` also share its rounding.
 */
export function integerProduct(
  { part: { graph, weights } }: Scope,
  x: Value,
  inputs: number,
  matrices: StoredTensor[],
): Value {
  return timesTurned(graph, rounded(graph, x, inputs), weights.turned(matrices));
}

/** `x` turned, as codes and a scale for each token. */
export function rounded(graph: Graph, x: Value, inputs: number): [codes: Value, scale: Value] {
  const input = turn(graph, x, inputs);
  // Each token has a scale of its own, so its result does not depend on its neighbours in the pass.
  // Two passes that only read are quicker than one that writes every value's magnitude.
  const [high, low] = ["ReduceMax", "ReduceMin"].map((reduce) => graph.op(reduce, [input, graph.integers([-1])]));
  const largest = graph.op("Max", [high!, graph.op("Neg", [low!]), graph.scalar(LEAST_RANGE)]);
  const scale = graph.op("Mul", [largest, graph.scalar(1 / TOP_CODE)]);
  const scales = graph.reshape(scale, [-1]);
  const zeros = graph.op("Expand", [graph.byte(ZERO_CODE), graph.op("Shape", [scales])]);
  return [graph.op("QuantizeLinear", [input, scales, zeros], { axis: 1 }), scale];
}

/** It takes no bias, since the operator would multiply that too by each token's scale. */
export function timesTurned(
  graph: Graph,
  [codes, scale]: [Value, Value],
  [matrix, columnScales]: [Value, Value],
): Value {
  return graph.op("com.microsoft:MatMulIntegerToFloat", [codes, matrix, scale, columnScales, graph.byte(ZERO_CODE)]);
}

export function turn(graph: Graph, x: Value, columns: number): Value {
  const { inner, outer } = factorsOf(columns);
  const matrix = (size: number): Value => graph.floats(`hadamard-${size}`, [size, size], hadamard(size));
  const within = graph.op("MatMul", [graph.reshape(x, [-1, inner]), matrix(inner)]);
  const across = graph.op("MatMul", [matrix(outer), graph.reshape(within, [-1, outer, columns / outer])]);
  return graph.reshape(across, [1, -1, columns]);
}
