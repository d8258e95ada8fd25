import { link, open, rename, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Precision } from "@cape-r/inference";
import type { Part } from "../../packages/inference/src/blocks/scope.js";
import type { Checkpoint, StoredTensor } from "../../packages/inference/src/checkpoint/checkpoint.js";
import { openSafetensors } from "../../packages/inference/src/checkpoint/safetensors.js";
import type { Export } from "../../packages/inference/src/export/export-model.js";
import { MANIFEST } from "../../packages/inference/src/export/manifest.js";
import { partsOf, planExport } from "../../packages/inference/src/export/plan.js";
import { writeExport } from "../../packages/inference/src/export/write-export.js";
import { writeParts } from "../../packages/inference/src/export/write-parts.js";
import { type TinyConfig, writeCheckpoint } from "../../packages/inference/test/random-checkpoint.js";

/** The published vocabulary is a whole number of these. */
const SEED_VOCABULARY = 512;
const kindOf = (name: string): string => name.replace(/layers\.\d+/g, "layers");

/**
 * A hybrid's export at its full size, for a fraction of the work. The exporter lays out every graph, but converts only
 * one tensor of each kind, and 512 rows of the vocabulary. Those bytes are then repeated. Files that come out equal are
 * hard links, and each is still loaded by itself, into memory of its own.
 */
export async function seededExport(config: TinyConfig, precision: Precision, work: string): Promise<Export> {
  const small = { ...config, num_hidden_layers: 4, vocab_size: SEED_VOCABULARY };
  const holds = (name: string): boolean => !/layers\.([12]|3\.mlp)/.test(name);
  const source = writeCheckpoint(join(work, "source"), small, { dtype: "BF16", holds });
  const seed = await openSafetensors(source, ["model.safetensors"]);

  const seeds = partsOf(planExport(grown(seed, 4, SEED_VOCABULARY), precision));
  for (const { weights } of seeds) {
    const { conversions } = weights;
    conversions.push(...conversions.splice(0).filter(({ tensor }) => holds(tensor.name)));
  }
  await writeParts(seeds, source, "seed", {});

  const folder = join(work, "export");
  const plan = planExport(grown(seed, config.num_hidden_layers, config.vocab_size), precision);
  for (const { weights } of partsOf(plan)) weights.conversions.length = 0;
  const manifest = await writeExport(folder, plan, { name: "seeded", digest: "seeded" }, {});
  const written = new Map<string, string>();
  for (const part of partsOf(plan)) {
    const file = join(folder, part.graph.dataFile);
    const layout = JSON.stringify(weightsOf(part));
    const equal = written.get(layout);
    if (equal) await link(equal, `${file}.link`).then(() => rename(`${file}.link`, file));
    else await fill(file, part, seeds, source);
    written.set(layout, file);
    manifest.files[part.graph.dataFile] = (await stat(file)).size;
  }
  await writeFile(join(folder, MANIFEST), JSON.stringify(manifest));
  return { folder, manifest };
}

/** The seed with more layers and words, which all have its tensors. */
function grown(seed: Checkpoint, layers: number, vocabulary: number): Checkpoint {
  const all = Array.from({ length: layers }, (_, layer) => layer);
  const tensors = [...seed.tensors].flatMap(([key, tensor]): [string, StoredTensor][] => {
    if (!key.startsWith("layers."))
      return [[key, tensor.shape.length === 2 ? { ...tensor, shape: tensor.shape.with(0, vocabulary) } : tensor]];
    const at = (name: string, layer: number): string => name.replace(/layers\.\d+/, `layers.${layer}`);
    return all.map((layer) => [at(key, layer), { ...tensor, name: at(tensor.name, layer) }]);
  });
  const deltaNet = seed.config.deltaNet && { ...seed.config.deltaNet, layers: all.filter((layer) => layer % 4 < 3) };
  return { ...seed, config: { ...seed.config, layers, vocabulary, deltaNet }, tensors: new Map(tensors) };
}

function weightsOf({ graph }: Part): { kind: string; offset: number; length: number }[] {
  return [...graph.initializers.values()].flatMap(({ name, data }) =>
    data instanceof Uint8Array ? [] : [{ kind: kindOf(name), ...data }],
  );
}

/** Gives each of a part's weights the bytes of the first of its kind among the seeds, as often as they fit. */
async function fill(file: string, part: Part, seeds: readonly Part[], seedFolder: string): Promise<void> {
  const converted = seeds.flatMap((seed) => weightsOf(seed).map((each) => ({ ...each, file: seed.graph.dataFile })));
  const weights = weightsOf(part);
  const target = await open(file, "r+");
  for (const [i, { kind, offset, length }] of weights.entries()) {
    const from = converted.find((each) => each.kind === kind);
    if (!from || length % from.length !== 0) throw new Error(`No seed fits ${kind}.`);
    const source = await open(join(seedFolder, from.file));
    const { buffer } = await source.read(Buffer.allocUnsafe(from.length), 0, from.length, from.offset);
    await source.close();
    // ONNX Runtime holds equal weights of one graph only once, so each gets a first byte of its own.
    buffer[0] = weights.slice(0, i).filter((each) => each.kind === kind).length;
    for (let at = 0; at < length; at += from.length) await target.write(buffer, 0, from.length, offset + at);
  }
  await target.close();
}
