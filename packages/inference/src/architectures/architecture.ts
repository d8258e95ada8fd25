import type { Norm } from "../blocks/norm.js";
import type { Scope } from "../blocks/scope.js";
import type { Value } from "../onnx/graph.js";

/** What sets one family of models apart. The embedding, the head and the cut into groups are the same for all. */
export interface Architecture {
  /** The norm in front of the output head. */
  norm: Norm;
  layer(scope: Scope, x: Value, index: number): Value;
  /** Advances the layer's recurrent state alone, if it has any. */
  scan?(scope: Scope, index: number): void;
}
