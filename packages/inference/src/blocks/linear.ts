import { isDeepStrictEqual } from "node:util";
import type { StoredTensor } from "../checkpoint/checkpoint.js";
import { type Care, offsetColumns, type Precision, type Scheme, schemeFor, storedColumns } from "../export/storage.js";
import type { Graph, Value } from "../onnx/graph.js";
import { integerProduct, turn } from "./integer-product.js";
import type { Scope } from "./scope.js";

interface LinearOptions {
  /** By default there is a bias if the checkpoint has one. */
  bias?: boolean;
  /** For a matrix that is too sensitive for the export's own precision. */
  precision?: Precision;
  /** By default the most. */
  care?: Care;
}

// Quantises the activations to 8 bits as well, which lets the CPU's integer kernels run.
const INT8_ARITHMETIC = 4;

/**
 * Applies the modules named in `outputs`, each of the width given, and returns their results side by side. Neighbours
 * that are stored alike run as one product, so the threads meet once.
 */
export function linear(
  scope: Scope,
  x: Value,
  inputs: number,
  outputs: Record<string, number>,
  options: LinearOptions = {},
): Value {
  const { graph, weights, precision, usual, wide } = scope.part;
  const modules = Object.entries(outputs);
  const matrices = modules.map(([name, width]) => scope.tensor(`${name}.weight`, [width, inputs]));
  const biased = options.bias ?? modules.some(([name]) => scope.has(`${name}.bias`));
  const bias = biased && weights.floats(modules.map(([name, width]) => scope.tensor(`${name}.bias`, [width])));

  const runs: { scheme?: Scheme; matrices: StoredTensor[] }[] = [];
  for (const matrix of matrices) {
    const scheme = schemeFor(matrix, options.precision ?? precision, options.care ?? "most", usual);
    if (runs.length === 0 || !isDeepStrictEqual(runs.at(-1)?.scheme, scheme)) runs.push({ scheme, matrices: [] });
    runs.at(-1)?.matrices.push(matrix);
  }
  const products =
    wide && runs[0]?.scheme
      ? [integerProduct(scope, x, inputs, matrices)]
      : runs.map(({ scheme, matrices }) => multiply(scope, x, inputs, matrices, scheme));
  const product = products.length === 1 ? products[0]! : graph.op("Concat", products, { axis: -1 });
  return bias ? graph.op("Add", [product, bias]) : product;
}

/** `x` times the stacked matrices, transposed. */
export function multiply({ part }: Scope, x: Value, inputs: number, matrices: StoredTensor[], scheme?: Scheme): Value {
  const { graph, weights } = part;
  if (!scheme) return graph.op("MatMul", [x, graph.op("Transpose", [weights.floats(matrices)])]);
  const input = scheme.offsets ? withBlockSums(graph, x, inputs, scheme) : scheme.turned ? turn(graph, x, inputs) : x;
  return graph.op("com.microsoft:MatMulNBits", [input, ...weights.quantised(matrices, scheme)], {
    K: scheme.offsets === 1 ? inputs + inputs / scheme.blockSize : storedColumns(inputs, scheme),
    N: matrices.reduce((rows, { shape }) => rows + shape[0]!, 0),
    bits: scheme.bits,
    block_size: scheme.blockSize,
    accuracy_level: INT8_ARITHMETIC,
  });
}

/** The inputs for a matrix with offset columns: `x`, then the sum of each of its blocks, once for each set of columns. */
function withBlockSums(graph: Graph, x: Value, inputs: number, scheme: Scheme): Value {
  const count = inputs / scheme.blockSize;
  const blocks = graph.reshape(x, [1, -1, count, scheme.blockSize]);
  const sums = graph.op("ReduceSum", [blocks, graph.integers([-1])], { keepdims: 0 });
  if (scheme.offsets === 1) return graph.op("Concat", [x, sums], { axis: -1 });
  const padded = graph.op("Pad", [sums, graph.integers([0, 0, 0, 0, 0, offsetColumns(inputs, scheme) - count])]);
  return graph.op("Concat", [x, padded, padded], { axis: -1 });
}
