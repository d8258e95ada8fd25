import type { TokenizerFiles } from "../text/tokenizer.js";
import type { EncodingName } from "./encodings.js";

/** A model's shape, read from its own files and never guessed from its name. */
export interface Config {
  architecture: string;
  layers: number;
  hidden: number;
  feedForward: number;
  vocabulary: number;
  context: number;
  heads: number;
  keyValueHeads: number;
  headSize: number;
  normEpsilon: number;
  /** Whether the output head is the embedding. */
  tied: boolean;
  rope: { theta: number; dimensions: number; interleaved: boolean };
  deltaNet?: DeltaNetConfig;
  /** Whether a hybrid's constants are folded into its weights: norms hold their `1 +`, and `A_log` is `-exp` of itself. */
  folded?: boolean;
}

export interface DeltaNetConfig {
  /** The layers that use it in place of attention. */
  layers: number[];
  keyHeads: number;
  valueHeads: number;
  keySize: number;
  valueSize: number;
  kernel: number;
  /** Whether value head `i` has key head `i % keyHeads`. Otherwise neighbouring value heads share one. */
  tiled?: boolean;
}

/** Where a tensor lies on disk. Its values are read only while they are converted, a few rows at a time. */
export interface StoredTensor {
  name: string;
  file: string;
  offset: number;
  shape: number[];
  encoding: EncodingName;
}

/** A model as it was published, whatever the file format. */
export interface Checkpoint {
  path: string;
  config: Config;
  /** By their names in `transformers`, without the `model.` in front. */
  tensors: Map<string, StoredTensor>;
  tokenizer: TokenizerFiles;
}

export function elementCount(shape: readonly number[]): number {
  return shape.reduce((count, size) => count * size, 1);
}
