import { type CacheStats, PrefixCache, type PrefixCacheOptions } from "@cape-r/hspc-cache";
import { Bridge } from "../bridges/bridge.js";
import { readBridges, writeBridges } from "../bridges/bridge-file.js";
import { Fit } from "../bridges/fit.js";
import { Products } from "../bridges/matrix.js";
import type { Export } from "../export/export-model.js";
import { serve } from "../thread.js";
import type { Query } from "./forks.js";
import { inspect, type Probe, type Probed } from "./inspect.js";
import { Network, type Spent } from "./network.js";
import { type Prefill, Reader, type Step } from "./reader.js";
import { EXITS, Sequence, type Tensors } from "./sequence.js";
import type { SessionOptions } from "./session.js";

export interface Setup extends Export {
  session: SessionOptions;
  cache: Omit<PrefixCacheOptions, "recurrent">;
  /** Shared with the main thread, which sets it to stop the present call. A message would wait behind that call. */
  aborted: Int32Array;
}

let network: Network;
let products: Products;
let cache: PrefixCache<Tensors, Tensors>;
let reader: Reader;
let fit: Fit | undefined;

const api = {
  async load({ folder, manifest, session, aborted, ...setup }: Setup): Promise<void> {
    network = await Network.load(folder, manifest, session, () => {
      if (Atomics.load(aborted, 0)) throw new Error("Stopped.");
    });
    products = await Products.open(session);
    const sequence = new Sequence(network);
    cache = await PrefixCache.open({ ...setup.cache, recurrent: sequence.recurrent });
    reader = new Reader(network, sequence, cache);
  },
  prefill: (request: Prefill): Promise<number> => reader.prefill(request),
  step: (request: Step, logits: number): Promise<Float32Array> => reader.step(request, logits),
  forkLogits: (queries: Query[]): Promise<Float32Array> => reader.forkLogits(queries),
  exitLogits: (request: Step, depth: number): Promise<Float32Array> => reader.exitLogits(request, depth),
  inspect: (probe: Probe): Promise<Probed> => inspect(network, probe),
  goOn: (): Promise<Float32Array> => reader.goOn(),
  spent: async (): Promise<Spent> => network.spent,
  keep: (): Promise<void> => reader.keep(),

  /** Whether the file was sound. */
  async useBridges(file: string, digest: string): Promise<boolean> {
    const { manifest } = network;
    const weights = await readBridges(file, digest, manifest);
    if (!weights) return false;
    const at = new Map(EXITS.map((depth, i) => [depth, new Bridge(manifest, depth, weights[i]!, products)]));
    reader.bridges = { digest, at };
    return true;
  },
  async startFit(): Promise<void> {
    fit = new Fit(network, products);
  },
  fitTo: (tokens: readonly number[]): Promise<void> => fit!.read(tokens),
  /** Returns the file's digest. */
  saveFit: async (file: string): Promise<string> => writeBridges(file, await fit!.solve()),
  async endFit(): Promise<void> {
    fit = undefined;
  },

  stats: async (): Promise<CacheStats & { layerTokens: number }> => ({ ...cache.stats, layerTokens: network.work }),
  async release(): Promise<void> {
    // Either is missing if loading failed.
    await network?.release();
    await products?.release();
  },
};
export type RuntimeApi = typeof api;

serve(api);
