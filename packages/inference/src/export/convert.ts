import { open } from "node:fs/promises";
import { join } from "node:path";
import type { StoredTensor } from "../checkpoint/checkpoint.js";
import { readValues } from "../checkpoint/tensor-file.js";
import { damaged } from "../errors.js";
import { writeAt } from "../write-at.js";
import { quantise } from "./quantise.js";
import type { Scheme } from "./storage.js";
import { turned, turnRows } from "./turn.js";

/** A run of a tensor's rows, and the offsets in a data file where it belongs. It is plain data, for any thread. */
export interface Conversion {
  tensor: StoredTensor;
  first: number;
  count: number;
  file: string;
  target:
    | { values: number }
    | { stride: number; codes: number; scales: number }
    | { scheme: Scheme; codes: number; scales: number };
}

type Piece = [offset: number, data: Parameters<typeof writeAt>[2]];

export async function convert({ tensor, first, count, file, target }: Conversion, folder: string): Promise<void> {
  const values = await readValues(tensor, first, count);
  if (!allFinite(values)) throw damaged(tensor.file, `has values in ${tensor.name} that are not finite numbers`);
  if ("values" in target) return writePieces(join(folder, file), [[target.values, values]]);
  const columns = tensor.shape.at(-1) ?? 1;
  if ("stride" in target) {
    const { codes, scales } = turned(values, columns);
    const rows = scales.length;
    const column = (at: number): Piece => [
      target.codes + at * target.stride,
      codes.subarray(at * rows, (at + 1) * rows),
    ];
    const pieces: Piece[] =
      rows === target.stride ? [[target.codes, codes]] : Array.from({ length: columns }, (_, at) => column(at));
    return writePieces(join(folder, file), [...pieces, [target.scales, scales]]);
  }

  if (target.scheme.turned) turnRows(values, columns);
  const { codes, scales } = quantise(values, columns, target.scheme);
  return writePieces(join(folder, file), [
    [target.codes, codes],
    [target.scales, scales],
  ]);
}

function allFinite(values: Float32Array): boolean {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += values[i]!;
  return Number.isFinite(sum);
}

async function writePieces(file: string, pieces: Piece[]): Promise<void> {
  const handle = await open(file, "r+");
  try {
    for (const [offset, data] of pieces) await writeAt(handle, offset, data);
  } finally {
    await handle.close();
  }
}
