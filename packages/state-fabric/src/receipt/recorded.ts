import { dirname, join, resolve } from "node:path";
import { Blobs } from "../blobs.js";
import { Database } from "../database.js";
import { FabricError } from "../errors.js";
import { MIGRATIONS } from "../schema.js";
import { RECORD } from "../store.js";
import { fail } from "./mismatch.js";
import type { Receipt } from "./receipt.js";

/**
 * The receipt with the contents that it left to its record. That is the record whose folder holds one of `inputs`, or
 * the tree's own. Neither is trusted, since every content is checked against its hash.
 */
export async function withRecordedContents(
  root: string,
  receipt: Receipt,
  inputs: readonly string[],
): Promise<Receipt> {
  const contents = { ...receipt.contents };
  const missing = (): string[] => receipt.inRecord?.filter((hash) => !(hash in contents)) ?? [];
  for (const folder of [...inputs.map((file) => dirname(dirname(resolve(file)))), join(root, ".cape-r")]) {
    if (missing().length === 0) break;
    let database: Database | undefined;
    try {
      database = await Database.read(join(folder, RECORD), MIGRATIONS);
      const blobs = new Blobs(root, database);
      for (const hash of missing()) {
        const bytes = blobs.get(hash);
        if (bytes) contents[hash] = bytes.toString("base64");
      }
    } catch (error) {
      if (!(error instanceof FabricError || "syscall" in Object(error))) throw error;
    } finally {
      database?.close();
    }
  }
  return { ...receipt, contents };
}

/** Fails if the receipt has left this version to a record that is not at hand. */
export function requireCarried({ contents, inRecord }: Receipt, path: string, hash: string): void {
  if (hash in contents || !inRecord?.includes(hash)) return;
  const advice = "Ask its author for the whole receipt, which `cape-r receipt ID --json` prints.";
  fail("tree-differs", `This copy of the receipt leaves ${path} in its author's record. ${advice}`, path);
}
