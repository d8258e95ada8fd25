import { attention } from "../blocks/attention.js";
import { decoderLayer } from "../blocks/decoder-layer.js";
import { deltaNet } from "../blocks/delta-net.js";
import { deltaScan } from "../blocks/delta-scan.js";
import { zeroCentredNorm } from "../blocks/norm.js";
import type { Architecture } from "./architecture.js";

/** The hybrid of Qwen3.5 and Qwen3.8: three Gated DeltaNet layers, then one of gated attention, repeated. */
export const qwen3_5: Architecture = {
  norm: zeroCentredNorm,
  layer: (scope, x, index) =>
    decoderLayer(scope, x, zeroCentredNorm, (h) =>
      scope.config.deltaNet?.layers.includes(index)
        ? deltaNet(scope.at("linear_attn"), h, scope.config.deltaNet)
        : attention(scope.at("self_attn"), h, { headNorm: zeroCentredNorm, gated: true }),
    ),
  scan(scope, index) {
    if (scope.config.deltaNet?.layers.includes(index)) deltaScan(scope.at("linear_attn"), scope.config.deltaNet);
  },
};
