import { statfs } from "node:fs/promises";
import { freemem, totalmem } from "node:os";
import { InferenceError } from "./errors.js";

function size(bytes: number): string {
  return bytes < 1e9 ? `${Math.ceil(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}

export async function requireDisk(folder: string, bytes: number, purpose: string): Promise<void> {
  const { bavail, bsize } = await statfs(folder);
  if (bavail * bsize >= bytes) return;
  throw new InferenceError(
    "not-enough-disk",
    `${purpose} needs ${size(bytes)} in ${folder}, which has ${size(bavail * bsize)} free. ` +
      "Free some space, or move the caches with CAPE_CACHE and HF_HOME.",
  );
}

export function requireMemory(bytes: number, purpose: string): void {
  const available = availableMemory();
  if (available >= bytes) return;
  throw new InferenceError(
    "not-enough-memory",
    `${purpose} needs about ${size(bytes)} of memory, and ${size(available)} is available. ` +
      "Close other programs, or use a smaller model.",
  );
}

/**
 * The bytes that a model may take now. The figures for "free" memory leave out file caches that the system would give up,
 * except Linux's own. So a container's limit and the other systems are judged by their whole size.
 */
export function availableMemory(): number {
  const machine = process.platform === "linux" ? freemem() : totalmem();
  return Math.min(machine, wholeMemory());
}

/** The machine's bytes of memory, or its container's limit. */
export function wholeMemory(): number {
  return Math.min(totalmem(), process.constrainedMemory() || totalmem());
}
