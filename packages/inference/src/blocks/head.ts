import { COMPACT } from "../export/storage.js";
import type { Value } from "../onnx/graph.js";
import { lookUp } from "./embedding.js";
import { linear, multiply } from "./linear.js";
import type { Scope } from "./scope.js";

const SHORTLIST = 32;

/**
 * The logits for each position.
 *
 * The head is the largest matrix, and its errors go straight into the choice of token, yet only a few of its rows can
 * matter. So at int4 a rough copy scores the whole vocabulary, and its best tokens are scored again from 8-bit rows.
 * An integer product is exact enough as it is.
 */
export function head(scope: Scope, x: Value): Value {
  const { graph, precision, wide } = scope.part;
  const { vocabulary, hidden, tied } = scope.config;
  const name = tied ? "embed_tokens" : "lm_head";
  const matrix = scope.tensor(`${name}.weight`, [vocabulary, hidden]);
  const isExact = wide || precision === "int8" || precision === "fp32";
  if (isExact || hidden % COMPACT.blockSize !== 0 || vocabulary < SHORTLIST) {
    return linear(scope, x, hidden, { [name]: vocabulary });
  }
  const rough = multiply(scope, x, hidden, [matrix], COMPACT);
  const [, best] = graph.opWithOutputs(2, "TopK", [rough, graph.integers([SHORTLIST])], { sorted: 0 });
  const exact = graph.op("MatMul", [lookUp(scope, matrix, best), graph.reshape(x, [1, -1, hidden, 1])]);
  return graph.op("ScatterElements", [rough, best, graph.reshape(exact, [1, -1, SHORTLIST])], { axis: -1 });
}
