import { open } from "node:fs/promises";
import { damaged } from "../errors.js";
import { elementCount, type StoredTensor } from "./checkpoint.js";
import { decodeValues, storedBytes } from "./encodings.js";

async function readRange(file: string, position: number, length: number): Promise<{ bytes: Buffer; size: number }> {
  const handle = await open(file);
  try {
    const { size } = await handle.stat();
    const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(length, size - position)));
    const { bytesRead } = await handle.read(bytes, 0, bytes.length, position);
    return { bytes: bytes.subarray(0, bytesRead), size };
  } finally {
    await handle.close();
  }
}

/** A file's first bytes, and its whole size. */
export interface FileStart {
  start: Buffer;
  size: number;
}

/** Up to `length` bytes from the start of a file of weights. */
export async function readStart(file: string, length: number): Promise<FileStart> {
  const { bytes, size } = await readRange(file, 0, length);
  if (bytes.toString("latin1", 0, 23) === "version https://git-lfs") {
    throw damaged(file, "is a Git LFS pointer, not the weights (`git lfs pull` fetches them)");
  }
  return { start: bytes, size };
}

/** Refuses a file that ends before its last tensor does. */
export function requireWhole(file: string, size: number, tensors: readonly StoredTensor[]): void {
  const end = tensors.reduce(
    (last, { offset, encoding, shape }) => Math.max(last, offset + storedBytes(encoding, elementCount(shape))),
    0,
  );
  if (end > size) throw damaged(file, `is truncated: it has ${size} of ${end} bytes`);
}

/** `count` of a tensor's values from `first` on, both being whole blocks of its encoding. */
export async function readValues(tensor: StoredTensor, first: number, count: number): Promise<Float32Array> {
  const { file, offset, encoding } = tensor;
  const length = storedBytes(encoding, count);
  const { bytes } = await readRange(file, offset + storedBytes(encoding, first), length);
  if (bytes.length < length) throw damaged(file, `is truncated inside ${tensor.name}`);
  return decodeValues(encoding, bytes);
}
