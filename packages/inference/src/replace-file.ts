import { randomUUID } from "node:crypto";
import { rename, rm, writeFile } from "node:fs/promises";

/** Writes beside the file and renames, so that a reader finds the old content or the new, never a part. */
export async function replaceFile(file: string, content: string | Uint8Array | Uint8Array[]): Promise<void> {
  const partial = `${file}.partial-${randomUUID()}`;
  try {
    await writeFile(partial, content, { flush: true });
    await rename(partial, file);
  } finally {
    await rm(partial, { force: true });
  }
}
