import type { MessagePort } from "node:worker_threads";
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
import { OwnGraph } from "./own-graph.js";
import { type OwnPart, OwnParts } from "./own-parts.js";
import { type Prefill, Reader, type Step } from "./reader.js";
import { EXITS, Sequence } from "./sequence.js";
import type { Feed, SessionOptions } from "./session.js";
import type { Tensors } from "./tensors.js";

export interface Setup extends Export {
  session: SessionOptions;
  cache: Omit<PrefixCacheOptions, "recurrent">;
  /** Shared with the main thread, which sets it to stop the present call. A message would wait behind that call. */
  aborted: Int32Array;
}

let network: Network;
let products: Products;
let cache: PrefixCache<Tensors, Tensors>;
let sequence: Sequence;
let reader: Reader;
let own: OwnParts;
let options: SessionOptions;
/** The ONNX files that serve as gates. */
const graphs: OwnGraph[] = [];
const fitted: Bridge[] = [];
let fit: Fit | undefined;

const api = {
  async load({ folder, manifest, session, aborted, ...setup }: Setup): Promise<void> {
    network = await Network.load(folder, manifest, session, () => {
      if (Atomics.load(aborted, 0)) throw new Error("Stopped.");
    });
    products = await Products.open(session);
    options = session;
    own = new OwnParts(manifest, session);
    sequence = new Sequence(network);
    cache = await PrefixCache.open({ ...setup.cache, recurrent: sequence.recurrent });
    reader = new Reader(network, sequence, cache);
  },
  prefill: (request: Prefill): Promise<number> => reader.prefill(request),
  step: (request: Step, logits: number): Promise<Float32Array> => reader.step(request, logits),
  forkLogits: (queries: Query[]): Promise<Float32Array> => reader.forkLogits(queries),
  async exit(request: Step, depth: number): Promise<{ logits: Float32Array; hidden: Float32Array }> {
    const logits = await reader.exitLogits(request, depth);
    return { logits, hidden: sequence.hiddenAt(depth, sequence.length - 1, sequence.length).slice() };
  },
  inspect: (probe: Probe): Promise<Probed> => inspect(network, probe),
  goOn: (): Promise<Float32Array> => reader.goOn(),
  spent: async (): Promise<Spent> => network.spent,
  keep: (): Promise<void> => reader.keep(),

  /** Returns their digests. */
  async useOwnParts(parts: OwnPart[], port: MessagePort): Promise<string[]> {
    await own.open(parts, port);
    network.heads = own.heads;
    reader.bridges = own.over();
    return own.digests;
  },
  /** Returns the number by which it is run. */
  openGraph: async (file: string, inputs: string[]): Promise<number> =>
    graphs.push(await OwnGraph.open(file, inputs, options)) - 1,
  runGraph: (graph: number, feeds: Record<string, Feed>): Promise<Float32Array> => graphs[graph]!.run(feeds),

  /** Whether the file was sound. */
  async useBridges(file: string, digest: string): Promise<boolean> {
    const { manifest } = network;
    const weights = await readBridges(file, digest, manifest);
    if (!weights) return false;
    const at = new Map<number, Bridge>();
    for (const [i, depth] of EXITS.entries())
      at.set(depth, new Bridge(manifest, depth, weights[i]!, products, options));
    reader.bridges = own.over({ digest, at });
    for (const old of fitted.splice(0, fitted.length, ...at.values())) await old.release();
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
    // Any of the first three is missing if loading failed.
    for (const each of [network, products, own, ...graphs, ...fitted]) await each?.release();
  },
};
export type RuntimeApi = typeof api;

serve(api);
