import { GROUP_COUNT } from "@cape-r/depth-router";
import type { Manifest } from "../export/manifest.js";
import { requireMemory } from "../resources.js";
import { cuts } from "../runtime/cuts.js";
import type { Network } from "../runtime/network.js";
import { EXITS, Sequence } from "../runtime/sequence.js";
import { joined, type Tensors } from "../runtime/tensors.js";
import { EDGE } from "../runtime/upper-state.js";
import { type BridgeWeights, hasIntegerMaps, inputsOf, normalised, slotsAbove, turnKeys } from "./bridge.js";
import { toIntegerMap } from "./integer-maps.js";
import { joinColumns, type Matrix, type Products } from "./matrix.js";
import { Ridge } from "./ridge.js";

const PENALTY = 0.02;
/** A float for its sum while it is fitted, and a byte once it is solved. */
const BYTES_PER_MAP_WEIGHT = 5;

/** Fits the bridges of every exit at once, to what the whole network does with some texts. */
export class Fit {
  private readonly sequence: Sequence;
  private readonly ridges: Ridge[];

  constructor(
    private readonly network: Network,
    products: Products,
  ) {
    const { manifest } = network;
    const columns = EXITS.flatMap((depth) => slotsAbove(manifest, depth)).reduce((sum, { width }) => sum + width, 0);
    if (hasIntegerMaps(manifest))
      requireMemory(columns * manifest.hidden * BYTES_PER_MAP_WEIGHT, "Fitting the bridges");
    this.sequence = new Sequence(network);
    this.ridges = EXITS.map(() => new Ridge(products));
  }

  async read(tokens: readonly number[]): Promise<void> {
    const { sequence } = this;
    const { manifest } = this.network;
    const { hidden } = manifest;
    const top = new Float32Array(tokens.length * hidden);
    const passes: Tensors[] = [];
    sequence.reset(GROUP_COUNT);
    for (const end of cuts(0, tokens.length, [])) {
      const start = sequence.length;
      const scanInputs: Tensors = [];
      top.set(await sequence.append(tokens.slice(start, end), end - start, scanInputs), start * hidden);
      passes.push(scanInputs);
    }
    // The first tokens are never bridged, and their outsized states would pull the fit their way.
    const head = normalised(top.subarray(EDGE * hidden), hidden);
    for (const [i, depth] of EXITS.entries()) {
      const inputs = inputsOf(sequence.hiddenAt(depth, EDGE, tokens.length), hidden);
      const state = stateAbove(sequence, depth, manifest, passes);
      await this.ridges[i]!.add(
        inputs,
        head,
        ...(hasIntegerMaps(manifest) || state.length === 0 ? state : [joinColumns(state)]),
      );
    }
  }

  /** The weights at each exit. */
  async solve(): Promise<BridgeWeights[]> {
    const integer = hasIntegerMaps(this.network.manifest);
    const bridges = [];
    for (const ridge of this.ridges) {
      const solved = ridge.solveEach(PENALTY);
      const head = (await solved.next()).value!;
      const maps = [];
      if (integer) for await (const weights of solved) maps.push(toIntegerMap(weights));
      const state = integer ? maps : ((await solved.next()).value ?? { values: new Float32Array(0), columns: 0 });
      bridges.push({ head, state });
    }
    return bridges;
  }
}

/**
 * What the state bridge at `depth` should predict for the tokens of an exact sequence, slot by slot. `passes` are the
 * scan inputs of each pass that read them.
 */
export function stateAbove(
  { groups, length }: Sequence,
  depth: number,
  manifest: Manifest,
  passes: readonly Tensors[] = [],
): Matrix[] {
  const slots = slotsAbove(manifest, depth);
  const rows = groups.flatMap((group, at) => {
    if (at < depth) return [];
    const scanned = (manifest.groups[at]!.scan?.inputs ?? []).map(({ width }, i) =>
      joined(passes.map((pass) => pass[at]![i]!)).subarray(EDGE * width),
    );
    return [...group.copyState(EDGE, length), ...scanned];
  });
  turnKeys(manifest, slots, rows, EDGE, -1);
  return slots.map(({ width }, i) => ({ values: rows[i]!, columns: width }));
}
