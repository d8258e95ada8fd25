// Qwen3.8-27B's real shapes with seeded weights: the memory and time at each level that fits. `--gb N` sets the
// memory to stay within, `--threads N` the threads, and `--keep DIR` a folder for the export, which later runs reuse.
// The precision is `compact` unless `--precision` names another. With `--quick` the shapes are Qwen3.5-0.8B's. See docs/models.md.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { GROUP_COUNT, groupsAt } from "@cape-r/depth-router";
import type { Precision } from "@cape-r/inference";
import { readManifest } from "../packages/inference/src/export/manifest.js";
import { availableMemory } from "../packages/inference/src/resources.js";
import { Network } from "../packages/inference/src/runtime/network.js";
import { Sequence } from "../packages/inference/src/runtime/sequence.js";
import { seededExport } from "./hybrid/seeded-export.js";
import { median, millisecondsOf, printHeading, printRow, QUICK } from "./model/measure.js";
import { HYBRIDS, temporaryFolder } from "./model/ours.js";

const text = { type: "string" } as const;
const { values } = parseArgs({
  options: {
    quick: { type: "boolean" },
    gb: text,
    threads: text,
    keep: text,
    groups: text,
    precision: { ...text, default: "compact" },
  },
});
const work = values.keep ?? temporaryFolder();
const folder = join(work, "export");
const [READ, WRITTEN] = [32, 5];

interface Measured {
  loadSeconds: number;
  readMs: number;
  writeMs: number;
  residentBytes: number;
  peakBytes: number;
}

/** Loads the embedding, the first groups and the head, and runs them as a hard exit does. */
async function run(groups: number): Promise<Measured> {
  const whole = await readManifest(folder);
  if (!whole) throw new Error(`${folder} has no export.`);
  const manifest = {
    ...whole,
    groups: whole.groups.map((group, i) => (i < groups ? group : { file: "", layers: 0, state: [] })),
  };
  process.env.ORT_DISABLE_TELEMETRY ??= "1";
  const start = performance.now();
  const network = await Network.load(folder, manifest, { threads: Number(values.threads) || undefined }, () => {});
  const loadSeconds = (performance.now() - start) / 1000;
  const sequence = new Sequence(network);
  sequence.reset(groups);
  const pass = (count: number): Promise<number> =>
    millisecondsOf(async () => {
      const logits = await network.head(
        await sequence.append(Array.from({ length: count }, (_, i) => sequence.length + i)),
      );
      if (!logits.every(Number.isFinite)) throw new Error("The logits are not finite.");
    });
  const readMs = (await pass(READ)) / READ;
  const steps = [];
  for (let step = 0; step < WRITTEN; step++) steps.push(await pass(1));
  const memory = { residentBytes: process.memoryUsage.rss(), peakBytes: 1024 * process.resourceUsage().maxRSS };
  return { loadSeconds, readMs, writeMs: median(steps), ...memory };
}

/** In a process of its own, so that the memory is that depth's alone. */
function measure(groups: number, label = ""): Measured {
  const args = [...process.execArgv, ...process.argv.slice(1), "--keep", work, "--groups", String(groups)];
  const found = JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8" })) as Measured;
  const gigabytes = [found.residentBytes, found.peakBytes].map((bytes) => (bytes / 1e9).toFixed(2));
  printRow(label, String(groups), ...gigabytes, found.loadSeconds, found.readMs, found.writeMs);
  return found;
}

if (values.groups) console.log(JSON.stringify(await run(Number(values.groups))));
else {
  const name = QUICK ? "Qwen3.5-0.8B" : "Qwen3.8-27B";
  const manifest =
    (await readManifest(folder)) ?? (await seededExport(HYBRIDS[name], values.precision as Precision, work)).manifest;
  const bytes = Object.values(manifest.files).reduce((sum, size) => sum + size);
  console.log(`The export of ${name}'s shape has ${manifest.layers} layers and ${(bytes / 1e9).toFixed(1)} GB.`);
  printHeading(
    "level",
    "groups",
    "GB resident",
    "GB at peak",
    "seconds to load",
    "ms a read token",
    "ms a written token",
  );

  // Two small runs say how many groups fit, before one is made that might not.
  const [one, two] = [measure(1), measure(2)];
  const limit = values.gb ? Number(values.gb) * 1e9 : availableMemory();
  const fit = Math.min(
    GROUP_COUNT,
    2 + Math.floor(Math.max(0, limit - two.peakBytes) / (two.residentBytes - one.residentBytes)),
  );
  const levels = new Map((["L0", "L1", "L2"] as const).map((level) => [groupsAt(level), level]));
  for (const groups of new Set([...levels.keys(), fit].filter((each) => each > 2 && each <= fit).sort((a, b) => a - b)))
    measure(groups, levels.get(groups));
  if (fit < GROUP_COUNT)
    console.log(`\nMore than ${fit} groups would not fit in ${(limit / 1e9).toFixed(1)} GB, and were not run.`);
}
