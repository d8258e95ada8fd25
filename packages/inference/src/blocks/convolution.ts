import type { Graph, Value } from "../onnx/graph.js";
import { silu } from "./feed-forward.js";
import type { Scope } from "./scope.js";

/** A causal convolution along the tokens, channel by channel, followed by SiLU. Its result has an axis of forks. */
export function convolve(scope: Scope, x: Value, channels: number, kernel: number): Value {
  const { graph, wide } = scope.part;
  const filters = scope.parameter("conv1d.weight", [channels, 1, kernel]);
  return scope.recurrent("window", [channels, kernel - 1], (window, byFork) => {
    if (wide) {
      const tokens = graph.op("Concat", [flip(graph, window), byFork(x, channels)], { axis: 1 });
      return [convolveAsImage(graph, tokens, filters, channels, kernel), windowOf(graph, tokens, kernel)];
    }
    const inputs = [flip(graph, byFork(x, channels)), filters, "", window];
    const attributes = { ndim: 1, activation: "silu" };
    const [result, next] = graph.opWithOutputs(2, "com.microsoft:CausalConvWithState", inputs, attributes);
    return [flip(graph, result), next];
  });
}

/**
 * The same for `tokens`, `[forks, tokens, channels]`, that begin with those of the window.
 *
 * On x64, ONNX Runtime has a blocked kernel for images, and drops the transposes around it. Over 128 tokens that is six
 * times as fast as the operator. Without that kernel it is still three times as fast, but four times slower over one.
 */
export function convolveAsImage(graph: Graph, tokens: Value, filters: Value, channels: number, kernel: number): Value {
  const second = graph.integers([1]);
  const image = graph.op("Transpose", [graph.op("Unsqueeze", [tokens, second])], { perm: [0, 3, 1, 2] });
  const convolved = graph.op("Conv", [image, graph.reshape(filters, [channels, 1, 1, kernel])], { group: channels });
  return silu(graph, graph.op("Squeeze", [graph.op("Transpose", [convolved], { perm: [0, 2, 3, 1] }), second]));
}

/** The window that follows `tokens`. */
export function windowOf(graph: Graph, tokens: Value, kernel: number): Value {
  return flip(graph, graph.slice(tokens, 1, 1 - kernel));
}

/** A window has a row for each channel, and everything else one for each token. */
function flip(graph: Graph, x: Value): Value {
  return graph.op("Transpose", [x], { perm: [0, 2, 1] });
}
