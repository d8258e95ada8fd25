import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { GcOptions } from "@cape-r/state-fabric";
import type { Outcome } from "../../command.js";
import { recoverTree, withRecord } from "./fabric.js";
import { count } from "./show.js";

export async function gc(repo: string, options: GcOptions): Promise<Outcome> {
  const { dryRun = false, signal } = options;
  const collected = await withRecord(repo, (fabric) => fabric.gc(options), signal);
  // The model's prefix cache only saves time, and is not the record's to know about.
  if (!dryRun) await rm(join(repo, ".cape-r", "prefixes"), { recursive: true, force: true });
  const { removed, bytesBefore, bytesAfter } = collected ?? { removed: [], bytesBefore: 0, bytesAfter: 0 };
  const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(1)} MB`;
  const [forgot, went] = dryRun ? ["Would forget", "would go"] : ["Forgot", "went"];
  return {
    json: { removed, bytesBefore, bytesAfter, dryRun },
    text: `${forgot} ${count(removed.length, "mission")}. The store ${went} from ${megabytes(bytesBefore)} to ${megabytes(bytesAfter)}.`,
  };
}

export async function reset(repo: string, { dryRun = false, signal }: GcOptions): Promise<Outcome> {
  const { hasRecord, resetRecord } = await import("@cape-r/state-fabric");
  await recoverTree(repo, signal);
  if (!hasRecord(repo)) return { json: { savedIn: null, dryRun }, text: "There is no record to reset." };
  if (dryRun) return { json: { savedIn: null, dryRun }, text: "Would move the record into .cape-r/saved/." };
  const savedIn = await resetRecord(repo, { signal });
  return {
    json: { savedIn, dryRun },
    text: `The record was moved to ${savedIn}. Delete that folder once you do not need it.`,
  };
}
