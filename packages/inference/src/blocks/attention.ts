import type { Value } from "../onnx/graph.js";
import { linear } from "./linear.js";
import type { Norm } from "./norm.js";
import type { Scope } from "./scope.js";

interface AttentionOptions {
  /** The query, key and value projections must have a bias. */
  bias?: true;
  /** Applied to each head's query and key, before they are turned. */
  headNorm?: Norm;
  /** `q_proj` holds a query and an output gate for each head. It needs `headNorm`. */
  gated?: boolean;
}

/** Causal grouped-query attention with rotary positions. */
export function attention(scope: Scope, x: Value, { bias, headNorm, gated }: AttentionOptions = {}): Value {
  const { graph } = scope;
  const { hidden, heads, keyValueHeads, headSize } = scope.config;
  const width = heads * headSize;
  const sizes = {
    q_proj: gated ? 2 * width : width,
    k_proj: keyValueHeads * headSize,
    v_proj: keyValueHeads * headSize,
  };
  const projected = linear(scope, x, hidden, sizes, { bias });
  const [packed, k, v] = graph.split(projected, [sizes.q_proj, sizes.k_proj, sizes.v_proj]);
  const [q, gate] = gated ? graph.split(graph.reshape(packed, [-1, 2 * headSize]), [headSize, headSize]) : [packed];

  const positioned = (name: string, value: Value, count: number): Value => {
    if (!headNorm) return rotate(scope, value, count);
    const normed = headNorm(scope.at(name), graph.reshape(value, [-1, headSize]), headSize);
    return rotate(scope, graph.reshape(normed, [1, -1, count * headSize]), count);
  };
  const perHead = (value: Value, size: number): Value[] =>
    graph.split(graph.reshape(value, [-1, keyValueHeads * size]), Array<number>(keyValueHeads).fill(size));
  // A node costs about as much as a head's products in a pass of one token, so there are none that change nothing.
  const resized = (value: Value, size: number): Value =>
    heads === keyValueHeads ? value : graph.reshape(value, [-1, size]);

  const sharedWidth = width / keyValueHeads;
  const keys = perHead(positioned("k_norm", k, keyValueHeads), headSize);
  const values = perHead(v, headSize);
  const results = perHead(positioned("q_norm", q, heads), sharedWidth).map((queries, head) =>
    resized(attend(scope.at(String(head)), resized(queries, headSize), keys[head]!, values[head]!), sharedWidth),
  );

  let joined = graph.reshape(graph.op("Concat", results, { axis: -1 }), [1, -1, width]);
  if (gate) joined = graph.op("Mul", [joined, graph.op("Sigmoid", [graph.reshape(gate, [1, -1, width])])]);
  return linear(scope, joined, width, { o_proj: hidden });
}

function rotate({ graph, config }: Scope, x: Value, heads: number): Value {
  const { dimensions, interleaved } = config.rope;
  const angles = ["cos", "sin"].map((name) => graph.input(name, [1, "tokens", dimensions / 2]));
  return graph.op("RotaryEmbedding", [x, ...angles], {
    num_heads: heads,
    rotary_embedding_dim: dimensions,
    interleaved: Number(interleaved),
  });
}

/**
 * One key-value head, with all the queries that share it.
 *
 * The Node binding passes inputs without copying but copies every output, so a fused operator that returns the whole
 * past would copy it for each token. Here the past is only read, and is scored apart from the new tokens.
 */
function attend(scope: Scope, queries: Value, keys: Value, values: Value): Value {
  const { graph } = scope;
  const { headSize } = scope.config;
  const pastKeys = scope.rows("keys", headSize, keys);
  const pastValues = scope.rows("values", headSize, values);
  const mask = graph.input("mask", ["queries", "tokens"]);
  // It hides the rows of other forks. With none to hide, it is a single zero.
  const pastMask = graph.input("pastMask", ["masked queries", "masked rows"]);

  const scaled = { transB: 1, alpha: { float: headSize ** -0.5 } };
  const scores = [
    graph.op("Gemm", [queries, pastKeys, pastMask], scaled),
    graph.op("Gemm", [queries, keys, mask], scaled),
  ];
  const weights = graph.op("Softmax", [graph.op("Concat", scores, { axis: 1 })]);
  const [onPast, onNew] = graph.opWithOutputs(2, "Split", [weights, graph.input("lengths", [2], "int64")], { axis: 1 });
  return graph.op("Gemm", [onNew, values, graph.op("MatMul", [onPast, pastValues])]);
}
