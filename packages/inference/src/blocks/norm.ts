import type { Value } from "../onnx/graph.js";
import type { Scope } from "./scope.js";

/** Normalises the last axis of `x`, which is `width` wide. */
export type Norm = (scope: Scope, x: Value, width?: number) => Value;

function scaledBy(scope: Scope, x: Value, scale: Value): Value {
  return scope.graph.op("RMSNormalization", [x, scale], { epsilon: { float: scope.config.normEpsilon } });
}

export const rmsNorm: Norm = (scope, x, width = scope.config.hidden) =>
  scaledBy(scope, x, scope.parameter("weight", [width]));

/** RMSNorm that scales by `1 + w`. */
export const zeroCentredNorm: Norm = (scope, x, width = scope.config.hidden) =>
  scope.config.folded
    ? rmsNorm(scope, x, width)
    : scaledBy(scope, x, scope.graph.op("Add", [scope.parameter("weight", [width]), scope.graph.scalar(1)]));
