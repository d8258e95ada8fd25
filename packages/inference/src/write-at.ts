import type { FileHandle } from "node:fs/promises";

/** Writes all of `data` at `position`. A nearly full disk takes part of a write, and fails only on the next one. */
export async function writeAt(
  file: FileHandle,
  position: number,
  data: Uint8Array | Int8Array | Float32Array,
): Promise<void> {
  for (let done = 0; done < data.byteLength; ) {
    done += (await file.write(data, done, data.byteLength - done, position + done)).bytesWritten;
  }
}
