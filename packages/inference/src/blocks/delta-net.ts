import type { DeltaNetConfig } from "../checkpoint/checkpoint.js";
import type { Graph, Value } from "../onnx/graph.js";
import { convolve } from "./convolution.js";
import { silu } from "./feed-forward.js";
import { linear } from "./linear.js";
import { rmsNorm } from "./norm.js";
import type { Scope } from "./scope.js";

/** Gated DeltaNet: linear attention whose memory is one matrix per head, however long the text. */
export function deltaNet(scope: Scope, x: Value, config: DeltaNetConfig): Value {
  const { graph } = scope;
  const { hidden } = scope.config;
  const { keyHeads, valueHeads, keySize, valueSize, kernel } = config;
  const keyWidth = keyHeads * keySize;
  const valueWidth = valueHeads * valueSize;
  const channels = 2 * keyWidth + valueWidth;

  const projected = linear(scope, x, hidden, { in_proj_qkv: channels, in_proj_z: valueWidth });
  const [mixed, z] = graph.split(projected, [channels, valueWidth]);
  const [q, k, v] = graph.split(convolve(scope, mixed, channels, kernel), [keyWidth, keyWidth, valueWidth]);
  const unit = (value: Value): Value => l2Normalise(graph, graph.reshape(value, [-1, keySize]));

  // These two are tiny, and an error in them compounds in the state.
  const projectedRates = linear(
    scope,
    x,
    hidden,
    { in_proj_a: valueHeads, in_proj_b: valueHeads },
    { precision: "fp32" },
  );
  const [logDecay, beta] = ratesFrom(scope, projectedRates, valueHeads);

  const [queries, writes] = graph.split(mixed, [keyWidth, keyWidth + valueWidth]);
  // A query changes no memory. It stays only in the convolution's window.
  scope.toScan("queries", queries, { width: keyWidth, last: Math.max(1, kernel - 1) });
  scope.toScan("writes", writes, { width: keyWidth + valueWidth });
  scope.toScan("rates", projectedRates, { width: 2 * valueHeads });

  const recalled = scope.recurrent("memory", [valueHeads, keySize, valueSize], (memory, byFork) => {
    // The operator lets neighbouring value heads share a key head. In any other order, each needs a copy.
    const copies = config.tiled ? valueHeads / keyHeads : 1;
    const keys = [q, k]
      .map((value) => byFork(unit(value), keyWidth))
      .map((value) => (copies > 1 ? graph.op("Concat", Array<Value>(copies).fill(value), { axis: -1 }) : value));
    const rates = [logDecay, beta].map((value) => byFork(value, valueHeads));
    return graph.opWithOutputs(2, "com.microsoft:LinearAttention", [...keys, v, memory, ...rates], {
      q_num_heads: copies * keyHeads,
      kv_num_heads: valueHeads,
      update_rule: "gated_delta",
      scale: { float: keySize ** -0.5 },
    });
  });

  const normed = rmsNorm(scope.at("norm"), graph.reshape(recalled, [-1, valueSize]), valueSize);
  const gated = graph.op("Mul", [graph.reshape(normed, [1, -1, valueWidth]), silu(graph, z)]);
  return linear(scope, gated, valueWidth, { out_proj: hidden });
}

/** Each head's decay, as a logarithm, and its write rate. */
export function ratesFrom(scope: Scope, projected: Value, heads: number): [logDecay: Value, beta: Value] {
  const { graph } = scope;
  const [a, b] = graph.split(projected, [heads, heads]);
  const step = graph.op("Softplus", [graph.op("Add", [a, scope.parameter("dt_bias", [heads])])]);
  const stored = scope.parameter("A_log", [heads]);
  const rate = scope.config.folded ? stored : graph.op("Neg", [graph.op("Exp", [stored])]);
  return [graph.op("Mul", [step, rate]), graph.op("Sigmoid", [b])];
}

export function l2Normalise(graph: Graph, x: Value): Value {
  const squares = graph.op("ReduceSumSquare", [x, graph.integers([-1])]);
  return graph.op("Div", [x, graph.op("Sqrt", [graph.op("Add", [squares, graph.scalar(1e-6)])])]);
}
