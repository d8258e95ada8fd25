import { join } from "node:path";
import { GROUP_COUNT } from "@cape-r/depth-router";
import { SCAN_TOKENS } from "../blocks/delta-scan.js";
import { headOf, type Manifest, masksPast } from "../export/manifest.js";
import type { GroupState } from "./group-state.js";
import { positionFeeds, type Run } from "./positions.js";
import { type Feed, Session, type SessionOptions } from "./session.js";

/** What one call has run. */
export interface Spent {
  /** How many of the model's own layers its deepest token went through. */
  layers: number;
  /** The layers run, summed over the prompt's tokens. What came from the cache or from a bridge counts for nothing. */
  layersRead: number;
  /** The same over the tokens written or scored, refused drafts among them. */
  layersWritten: number;
}

/** Which groups a pass goes through, and how many of its last hidden states are wanted. */
interface Route {
  from: number;
  to: number;
  wanted: number;
  /** The forks whose tokens it holds. By default they are one sequence, which has every row before `position`. */
  runs?: readonly (Run & { promptLength: number })[];
  /** If given, it gets each group's scan inputs for the tokens. */
  scanInputs?: Float32Array[][];
}

/** A narrower pass is bound by memory, and int4 reads fewer bytes. On AVX2 the two are level here, and seven bits are more exact. */
const WIDE_PASS = 4;

/** The exported graphs, loaded. It keeps count of its work, and no other state. */
export class Network {
  /** Tokens times layers, for all that it has run. */
  work = 0;
  /** Since the call began. */
  spent: Spent = { layers: 0, layersRead: 0, layersWritten: 0 };
  /** The caller's own exit heads, by the group that each follows. */
  heads?: ReadonlyMap<number, (hidden: Float32Array) => Promise<Float32Array>>;
  private promptLength = 0;

  private constructor(
    readonly manifest: Manifest,
    private readonly sessions: Map<string, Session>,
    private readonly checkAbort: () => void,
  ) {}

  /** `checkAbort` is called between graphs, the only moments at which it is safe to stop. */
  static async load(
    folder: string,
    manifest: Manifest,
    options: SessionOptions,
    checkAbort: () => void,
  ): Promise<Network> {
    const network = new Network(manifest, new Map(), checkAbort);
    // A model of fewer than 16 layers has groups with nothing in them.
    const groups = manifest.groups
      .filter(({ layers }) => layers > 0)
      .flatMap(({ file, wide }) => (wide ? [file, wide] : file));
    try {
      for (const file of [manifest.embedding, ...groups, headOf(manifest)]) {
        checkAbort();
        network.sessions.set(file, await Session.open(join(folder, file), options));
      }
      // A scan has no weights to speak of, and its inputs are in main memory.
      for (const file of manifest.groups.flatMap(({ scan }) => scan?.file ?? []))
        network.sessions.set(file, await Session.open(join(folder, file), { threads: options.threads, arena: true }));
      return network;
    } catch (error) {
      await network.release();
      throw error;
    }
  }

  beginCall(promptLength: number): void {
    this.promptLength = promptLength;
    this.spent = { layers: 0, layersRead: 0, layersWritten: 0 };
  }

  async embed(tokens: readonly number[]): Promise<Float32Array> {
    return (await this.run(this.manifest.embedding, { input: [Int32Array.from(tokens), [1, tokens.length]] })).output!;
  }

  /**
   * Takes hidden states that stand at `position` through the groups `from` to `to`, advancing each group's state.
   * Returns the last `wanted` of them.
   */
  async forward(
    input: Float32Array,
    position: number,
    states: readonly GroupState[],
    { from, to, wanted, scanInputs, ...route }: Route,
  ): Promise<Float32Array> {
    const count = input.length / this.manifest.hidden;
    const { runs = [{ shared: position, rows: [], count, promptLength: this.promptLength }] } = route;
    // WebGPU crashes on an empty tensor, so a first pass gets one row that its mask hides.
    const padding = position === 0 && masksPast(this.manifest) ? 1 : 0;
    const positions = positionFeeds(this.manifest, position + padding, runs);
    const read = runs
      .map(({ shared, rows, count, promptLength }) => Math.min(count, promptLength - shared - rows.length))
      .reduce((sum, tokens) => sum + Math.max(0, tokens), 0);
    let hidden = input;
    for (let group = from; group < to; group++) {
      const { file, wide = file, layers, scan } = this.manifest.groups[group]!;
      const state = states[group]!;
      // The top layer skips the rows before `first`. In a very small model its output may be an exit's, and is kept whole.
      const first: Feed = [BigInt64Array.of(BigInt(group === GROUP_COUNT - 1 ? count - wanted : 0)), [1]];
      const feeds = { input: this.asFeed(hidden), ...positions, first, ...state.past(position, padding) };
      const fetched = scan && !scanInputs ? (output: string): boolean => !output.startsWith("scan.") : undefined;
      const outputs: Record<string, Float32Array> =
        layers === 0 ? { output: hidden } : await this.run(count < WIDE_PASS ? file : wide, feeds, fetched);
      scanInputs?.push(scan?.inputs.map(({ name }) => outputs[`scan.${name}`]!) ?? []);
      state.advance(position, outputs);
      hidden = outputs.output!;
      this.account(group, count, read);
    }
    return hidden.subarray(-wanted * this.manifest.hidden);
  }

  /** A group's recurrent state after `count` more tokens, from their scan inputs alone. No layer runs. */
  async scan(
    group: number,
    past: Float32Array[],
    rows: readonly Float32Array[],
    count: number,
  ): Promise<Float32Array[]> {
    const { scan, state } = this.manifest.groups[group]!;
    const slots = state.filter(({ kind }) => kind === "recurrent");
    let recurrent = past;
    for (let start = 0; scan && start < count; start += SCAN_TOKENS) {
      const feeds: Record<string, Feed> = {};
      for (const [i, { name, shape }] of slots.entries()) feeds[`past.${name}`] = [recurrent[i]!, shape];
      for (const [i, { name, width, last }] of scan.inputs.entries()) {
        const part = last
          ? rows[i]!.subarray(-last * width)
          : rows[i]!.subarray(start * width, (start + SCAN_TOKENS) * width);
        feeds[`scan.${name}`] = [part, [part.length / width, width]];
      }
      const outputs = await this.run(scan.file, feeds);
      recurrent = slots.map(({ name }) => outputs[`next.${name}`]!);
    }
    return recurrent;
  }

  /** The logits for each of the hidden states, one row after another. They have been through `depth` groups. */
  async head(hidden: Float32Array, depth = GROUP_COUNT): Promise<Float32Array> {
    const top = (await this.heads?.get(depth)?.(hidden)) ?? hidden;
    return (await this.run(headOf(this.manifest), { input: this.asFeed(top) })).output!;
  }

  async release(): Promise<void> {
    for (const session of this.sessions.values()) await session.release();
    this.sessions.clear();
  }

  private account(group: number, count: number, read: number): void {
    const { groups } = this.manifest;
    const { layers } = groups[group]!;
    const reached = groups.slice(0, group + 1).reduce((sum, each) => sum + each.layers, 0);
    this.work += count * layers;
    this.spent.layers = Math.max(this.spent.layers, reached);
    this.spent.layersRead += read * layers;
    this.spent.layersWritten += (count - read) * layers;
  }

  private asFeed(hidden: Float32Array): Feed {
    return [hidden, [1, hidden.length / this.manifest.hidden, this.manifest.hidden]];
  }

  private run(file: string, ...args: Parameters<Session["run"]>): Promise<Record<string, Float32Array>> {
    this.checkAbort();
    return this.sessions.get(file)!.run(...args);
  }
}
