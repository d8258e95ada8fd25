import { headOf, type Manifest } from "./manifest.js";

// The kernels keep each block's sum beside its scale, which counts most at int4: a group of 0.98 GB took 1.4 GB.
const PACKED_SIZE = { int4: 1.4, other: 1.2 };
const PROCESS_BYTES = 400e6;

/** What a process takes that has loaded graphs with so many bytes of weights. */
export function memoryFor(weights: number, precision?: Manifest["precision"]): number {
  return weights * PACKED_SIZE[precision === "int4" ? "int4" : "other"] + PROCESS_BYTES;
}

/** The same for a whole export. Its embedding is mapped from its file and mostly never touched. */
export function memoryOf(manifest: Manifest): number {
  const { files, groups, precision } = manifest;
  const graphs = [...groups.flatMap(({ file, wide }) => (wide ? [file, wide] : file)), headOf(manifest)];
  const weights = graphs.reduce((sum, file) => sum + (files[`${file}.data`] ?? 0), 0);
  return memoryFor(weights, precision);
}

/** A dual export is also an int4 one. */
export function withoutTwins(manifest: Manifest): Manifest {
  if (manifest.precision !== "dual") return manifest;
  const groups = manifest.groups.map(({ wide: _, ...group }) => group);
  return { ...manifest, precision: "int4", groups, wideHead: undefined };
}
