import { createHash, type Hash } from "node:crypto";
import { open } from "node:fs/promises";
import type { Manifest } from "../export/manifest.js";
import { replaceFile } from "../replace-file.js";
import { EXITS } from "../runtime/sequence.js";
import { type BridgeWeights, hasIntegerMaps, slotsAbove } from "./bridge.js";
import type { IntegerMap } from "./integer-maps.js";
import type { Matrix } from "./matrix.js";

/** Writes each exit's head weights, then its state weights, as bare arrays. Returns the file's digest. */
export async function writeBridges(file: string, bridges: readonly BridgeWeights[]): Promise<string> {
  const pieces = piecesOf(bridges);
  await replaceFile(file, pieces);
  return digestOf(pieces);
}

/** Undefined if the file is missing, or is not the one with this digest. */
export async function readBridges(
  file: string,
  digest: string,
  manifest: Manifest,
): Promise<BridgeWeights[] | undefined> {
  const { hidden } = manifest;
  const matrix = (columns: number): Matrix => ({ values: new Float32Array((hidden + 1) * columns), columns });
  const map = (width: number): IntegerMap => ({
    codes: new Int8Array(hidden * width),
    scales: new Float32Array(width),
    bias: new Float32Array(width),
  });
  const bridges = EXITS.map((depth) => {
    const widths = slotsAbove(manifest, depth).map(({ width }) => width);
    const state = hasIntegerMaps(manifest) ? widths.map(map) : matrix(widths.reduce((sum, width) => sum + width, 0));
    return { head: matrix(hidden), state };
  });
  const pieces = piecesOf(bridges);
  const whole = await fill(pieces, file).catch(() => false);
  return whole && digestOf(pieces) === digest ? bridges : undefined;
}

/** One at a time, since a large hybrid's file is more than one read can take. Whether the file was long enough. */
async function fill(pieces: readonly Uint8Array[], file: string): Promise<boolean> {
  const handle = await open(file);
  try {
    for (const piece of pieces) if ((await handle.read(piece)).bytesRead < piece.length) return false;
    return true;
  } finally {
    await handle.close();
  }
}

function piecesOf(bridges: readonly BridgeWeights[]): Uint8Array[] {
  const arrays = bridges.flatMap(({ head, state }) => [
    head.values,
    ...(Array.isArray(state) ? state.flatMap(({ codes, scales, bias }) => [codes, scales, bias]) : [state.values]),
  ]);
  return arrays.map(({ buffer, byteOffset, byteLength }) => new Uint8Array(buffer, byteOffset, byteLength));
}

function digestOf(pieces: readonly Uint8Array[]): string {
  return `sha256:${pieces.reduce((hash: Hash, piece) => hash.update(piece), createHash("sha256")).digest("hex")}`;
}
