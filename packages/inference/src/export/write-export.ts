import { mkdir, readdir, rename, rm, stat, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { Checkpoint } from "../checkpoint/checkpoint.js";
import type { Watch } from "../progress.js";
import { requireDisk } from "../resources.js";
import { TOKENIZER_CONFIG, TOKENIZER_DEFINITION } from "../text/tokenizer.js";
import { FORMAT_VERSION, MANIFEST, type Manifest } from "./manifest.js";
import { type Plan, partsOf } from "./plan.js";
import { dataBytes, writeParts } from "./write-parts.js";

const TOKENIZER_ALLOWANCE = 30e6;

/**
 * Writes an export beside `folder` and renames it into place once it is whole and on disk, so that whatever happens
 * there is either a complete model or none. The caller holds the folder's lock.
 */
export async function writeExport(
  folder: string,
  plan: Plan,
  identity: Pick<Manifest, "name" | "digest">,
  watch: Watch,
): Promise<Manifest> {
  const parent = dirname(folder);
  const prefix = `.${basename(folder)}.partial-`;
  for (const name of await readdir(parent)) {
    if (name.startsWith(prefix)) await rm(join(parent, name), { recursive: true, force: true });
  }
  const parts = partsOf(plan);
  await requireDisk(parent, dataBytes(parts) + TOKENIZER_ALLOWANCE, `Exporting ${identity.name}`);

  const partial = join(parent, prefix + crypto.randomUUID());
  await mkdir(partial);
  try {
    const { tokenizer } = plan.head.checkpoint;
    await writeFile(join(partial, TOKENIZER_DEFINITION), JSON.stringify(tokenizer.definition), { flush: true });
    await writeFile(join(partial, TOKENIZER_CONFIG), JSON.stringify(tokenizer.config), { flush: true });
    await writeParts(parts, partial, identity.name, watch);

    const names = [
      TOKENIZER_DEFINITION,
      TOKENIZER_CONFIG,
      ...parts.flatMap(({ graph }) => [graph.file, graph.dataFile]),
    ];
    const sizes = await Promise.all(names.map(async (name) => [name, (await stat(join(partial, name))).size]));
    const manifest = describe(plan, identity, Object.fromEntries(sizes));
    await writeFile(join(partial, MANIFEST), `${JSON.stringify(manifest, null, 2)}\n`, { flush: true });
    await rm(folder, { recursive: true, force: true });
    await rename(partial, folder);
    return manifest;
  } finally {
    await rm(partial, { recursive: true, force: true });
  }
}

function describe(plan: Plan, identity: Pick<Manifest, "name" | "digest">, files: Manifest["files"]): Manifest {
  const { config, tokenizer }: Checkpoint = plan.head.checkpoint;
  return {
    formatVersion: FORMAT_VERSION,
    ...identity,
    architecture: config.architecture,
    precision: plan.head.precision,
    layers: config.layers,
    hidden: config.hidden,
    vocabulary: config.vocabulary,
    context: config.context,
    queriesPerKey: config.heads / config.keyValueHeads,
    rope: { theta: config.rope.theta, dimensions: config.rope.dimensions, interleaved: config.rope.interleaved },
    endTokens: [...new Set(tokenizer.endTokens)],
    embedding: plan.embedding.graph.file,
    groups: plan.groups.map(({ graph, twin, scan, layers, state, scanInputs }) => ({
      file: graph.file,
      wide: twin?.graph.file,
      layers,
      state,
      scan: scan && { file: scan.graph.file, inputs: scanInputs },
    })),
    head: plan.head.graph.file,
    wideHead: plan.head.twin?.graph.file,
    files,
  };
}
