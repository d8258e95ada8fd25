import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { foldersAbove } from "../paths.js";
import type { FileChange } from "../versions.js";
import { ensureParents, layVersion, removedBy } from "./lay-changes.js";
import { statOf } from "./paths.js";

/** Makes `layer` the folder that, laid over the root, makes the changes and hides those paths. */
export function buildLayer(
  root: string,
  layer: string,
  changes: readonly FileChange[],
  hidden: readonly string[],
): string {
  fs.mkdirSync(layer);
  const absent = new Set([...hidden, ...removedBy(root, changes)]);
  let whiteout: string | undefined;
  for (const file of absent) {
    if (foldersAbove(file).some((above) => absent.has(above))) continue;
    ensureParents(root, layer, file);
    // To overlayfs, device 0:0 means "not here". Node cannot make one, so the rest are hard links to the first.
    const destination = path.join(layer, file);
    if (whiteout !== undefined && (statOf(whiteout)?.nlink ?? 0) < 30_000) fs.linkSync(whiteout, destination);
    else execFileSync("mknod", [destination, "c", "0", "0"], { stdio: "pipe" });
    whiteout = destination;
  }
  for (const { path: file, after } of changes) if (after) layVersion(root, layer, file, after);
  return layer;
}
