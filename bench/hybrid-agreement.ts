// What a trained hybrid loses by reading through its state bridge, beside two ways of doing without one. Train it with
// bench/hybrid/train.py, and name its folder in CAPE_MODEL. See docs/depth.md.
import { readFileSync } from "node:fs";
import { GROUP_COUNT, groupsAt } from "@cape-r/depth-router";
import { loadModel, type OwnExit, type Scores } from "@cape-r/inference";
import { slotsAbove } from "../packages/inference/src/bridges/bridge.js";
import { parseSamples } from "../packages/inference/src/calibration/samples.js";
import { ensureExport } from "../packages/inference/src/export/export-model.js";
import { Network } from "../packages/inference/src/runtime/network.js";
import { Sequence } from "../packages/inference/src/runtime/sequence.js";
import type { Tensors } from "../packages/inference/src/runtime/tensors.js";
import { printHeading, printRow, QUICK } from "./model/measure.js";

const LEVELS = ["L0", "L1"] as const;
// A model this small leans on little but the last tokens, so replies are short and many.
const [READ, SCORED] = [128, 16];

const options = { precision: "fp32", threads: 1 } as const;
const model = await loadModel(options);
const { agreement } = await model.calibrate();
const { folder, manifest } = await ensureExport(options);
if (manifest.layers > GROUP_COUNT) throw new Error("The baseline needs a model with at most one layer in a group.");
const network = await Network.load(folder, manifest, options, () => {});

/** Each upper layer takes the exit's state for its own input, and projects that. Nothing is fitted. */
function projected(depth: number): OwnExit {
  const { groups } = new Sequence(network);
  return {
    async bridge(hidden) {
      const rows = [];
      for (const [from, group] of [...groups.entries()].slice(depth)) {
        const scanInputs: Tensors = [];
        await network.forward(hidden, 0, groups, { from, to: from + 1, wanted: 1, scanInputs });
        rows.push(...group.copyState(0, 1), ...scanInputs.flat());
      }
      return rows.flatMap((row) => [...row]);
    },
  };
}

/** The upper layers get nothing of the tokens that are only read. */
function empty(depth: number): OwnExit {
  const zeros = new Float32Array(slotsAbove(manifest, depth).reduce((sum, { width }) => sum + width, 0));
  return { bridge: () => zeros };
}

const samples = parseSamples(readFileSync(new URL("model/fresh.txt", import.meta.url), "utf8"));
const requests = samples.slice(0, QUICK ? 2 : undefined).flatMap(({ text }) => {
  const tokens = model.encode(text);
  return Array.from({ length: Math.floor((tokens.length - READ) / SCORED) }, (_, i) => {
    const [prefix, continuation] = [
      tokens.slice(i * SCORED).slice(0, READ),
      tokens.slice(READ + i * SCORED).slice(0, SCORED),
    ];
    return { prefix, continuation, top: 1, exit: "gated", cache: false } as const;
  });
});

async function positionsAt(on: typeof model, depth: "L0" | "L1" | "L2"): Promise<Scores["positions"]> {
  const all = [];
  for (const request of requests) all.push(...(await on.score({ ...request, depth })).positions);
  return all;
}

const exact = await positionsAt(model, "L2");
function printAgreement(level: string, way: string, positions: Scores["positions"]): void {
  const same = positions.filter(({ top }, at) => top[0]?.token === exact[at]?.top[0]?.token).length;
  const right = positions.filter(({ top, token }) => top[0]?.token === token).length;
  const loss = -positions.reduce((sum, { logProbability }) => sum + logProbability, 0) / positions.length;
  printRow(level, way, (100 * same) / positions.length, (100 * right) / positions.length, loss.toFixed(3));
}

printHeading("read at", "upper state", `top token as at L2, % of ${exact.length}`, "top token right, %", "loss");
printAgreement("L2", "exact", exact);
for (const level of LEVELS) {
  printAgreement(level, "the fitted bridge", await positionsAt(model, level));
  for (const [way, exit] of Object.entries({
    "no bridge: the exit's state, projected": projected,
    "none: zeros": empty,
  })) {
    const other = await loadModel({ ...options, exits: { [groupsAt(level)]: exit(groupsAt(level)) } });
    printAgreement(level, way, await positionsAt(other, level));
    await other.dispose();
  }
}
console.log(`\nThe calibration's own check: ${JSON.stringify(agreement)}`);
await Promise.all([model.dispose(), network.release()]);
