import { GROUP_COUNT } from "@cape-r/depth-router";
import { expect, it } from "vitest";
import { Bridge } from "../src/bridges/bridge.js";
import { readBridges, writeBridges } from "../src/bridges/bridge-file.js";
import { Fit } from "../src/bridges/fit.js";
import { Products } from "../src/bridges/matrix.js";
import { bridgeFile } from "../src/calibration/calibration-file.js";
import { ensureExport } from "../src/export/export-model.js";
import { Network } from "../src/runtime/network.js";
import { Sequence } from "../src/runtime/sequence.js";
import { EDGE } from "../src/runtime/upper-state.js";
import { TINY, writeCheckpoint } from "./random-checkpoint.js";
import { useScratch } from "./scratch.js";

const scratch = useScratch();
const model = writeCheckpoint(scratch(), { ...TINY.qwen3, num_hidden_layers: 4 });
const [OPTIONS, L0] = [{ threads: 1 }, 8];
// Fewer than the bridge has inputs, so that it can fit them all.
const tokens = Array.from({ length: 32 }, (_, i) => 40 + 3 * i);

it.each([
  ["fp32", "bridges.f32"],
  ["int7", "bridges.i8"],
])("at %s, a saved bridge predicts the keys and values that it was fitted to, from %s", async (precision, name) => {
  const exported = await ensureExport({ model, precision });
  const { folder, manifest } = exported;
  const [network, products] = [await Network.load(folder, manifest, OPTIONS, () => {}), await Products.open(OPTIONS)];
  const [fit, file] = [new Fit(network, products), bridgeFile(exported)];
  await fit.read(tokens);
  const [weights] = await readBridges(file, await writeBridges(file, await fit.solve()), manifest);
  const bridge = new Bridge(manifest, L0, weights, products, OPTIONS);

  const sequence = new Sequence(network);
  sequence.reset(GROUP_COUNT);
  await sequence.append(tokens);
  const truth = sequence.groups.slice(L0).flatMap((group) => group.copyState(EDGE, tokens.length));
  const predicted = await bridge.toState(sequence.hiddenAt(L0, EDGE, tokens.length), EDGE);
  const errors = truth.map((rows, i) => Math.hypot(...rows.map((x, j) => x - predicted[i][j])) / Math.hypot(...rows));
  expect([file.endsWith(name), errors.length > 1]).toEqual([true, true]);
  expect(Math.max(...errors)).toBeLessThan(0.1);
  await Promise.all([bridge, products, network].map((each) => each.release()));
});
