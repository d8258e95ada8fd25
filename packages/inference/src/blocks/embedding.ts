import type { StoredTensor } from "../checkpoint/checkpoint.js";
import { schemeFor } from "../export/storage.js";
import type { Value } from "../onnx/graph.js";
import type { Scope } from "./scope.js";

export function embedding(scope: Scope, tokens: Value): Value {
  const { vocabulary, hidden } = scope.config;
  return lookUp(scope, scope.tensor("embed_tokens.weight", [vocabulary, hidden]), tokens);
}

/** Some rows of a table. The others are never read from disk, so it can afford 8 bits even in an int4 export. */
export function lookUp({ part }: Scope, table: StoredTensor, rows: Value): Value {
  const { graph, weights, precision } = part;
  const scheme = schemeFor(table, precision === "fp32" ? "fp32" : "int8");
  if (!scheme) return graph.op("Gather", [weights.floats([table]), rows]);
  const [codes, scales] = weights.quantised([table], scheme, { flat: true });
  return graph.op("com.microsoft:GatherBlockQuantized", [codes, rows, scales], {
    bits: scheme.bits,
    block_size: scheme.blockSize,
    gather_axis: 0,
    quantize_axis: 1,
  });
}
