import { cpSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { dataFolder, tryLock, withLock } from "@cape-r/workspace";
import { sizeOnDisk } from "./database.js";
import { TICKET } from "./ledger.js";
import { receiptName } from "./receipt/issue.js";
import { missionLock, requireWritable, STORE_LOCK, type Store } from "./store.js";
import type { MissionSummary } from "./summary.js";
import { receiptBytes } from "./trim.js";

const NOT_THE_RECORD = ["prefixes", "saved", "journal"];

/** How much of the record to keep. */
export interface GcOptions {
  /** How many of the latest missions to keep, with their revisions and receipts. The default is 20. */
  keep?: number | undefined;
  /** Goes on forgetting, oldest first, until the record, its receipts and the code index take no more than this. */
  maxBytes?: number | undefined;
  /** Says what would be forgotten, and changes nothing. */
  dryRun?: boolean | undefined;
  signal?: AbortSignal | undefined;
}

/** The ids of the missions that were forgotten, and the size of the store before and after. */
export interface Collected {
  removed: string[];
  bytesBefore: number;
  bytesAfter: number;
}

export function collect(store: Store, { keep = 20, maxBytes = Infinity, signal }: GcOptions): Promise<Collected> {
  requireWritable(store);
  // Receipts from before a reset do not count, since no mission is left to forget them with.
  const size = (): number =>
    store.log
      .summaries(-1)
      .reduce(
        (sum, mission) => sum + receiptBytes(store.root, mission),
        sizeOnDisk(store.database.file) + sizeOnDisk(store.sources.file),
      );
  const forgetUnlessAborted = async (missions: MissionSummary[]): Promise<string[]> => {
    // SQLite's work is synchronous, so a signal is heard only here. Only the second turn is sure to follow a poll.
    await setImmediate();
    await setImmediate();
    signal?.throwIfAborted();
    return forget(store, missions.reverse());
  };
  const work = async (): Promise<Collected> => {
    const bytesBefore = size();
    const missions = store.log.summaries(-1);
    const removed = await forgetUnlessAborted(missions.splice(keep));
    await store.sources.retain(store.snapshots.latest().files);
    // The index can be rebuilt, so it goes before any mission does.
    if (size() > maxBytes) await store.sources.retain(new Map());
    // Each round rewrites the whole file, so each takes a quarter of what is left.
    while (size() > maxBytes && missions.length > 0) {
      removed.push(...(await forgetUnlessAborted(missions.splice(-Math.ceil(missions.length / 4)))));
    }
    sweepTickets(store);
    return { removed, bytesBefore, bytesAfter: size() };
  };
  return withLock(store.root, STORE_LOCK, work, signal);
}

/** Lends a temporary folder that holds a copy of a tree's record, and none of its files. */
export async function withCopyOfRecord<T>(root: string, work: (copy: string) => Promise<T>): Promise<T> {
  const copy = mkdtempSync(join(tmpdir(), "cape-r-gc-"));
  try {
    const filter = (path: string): boolean => !NOT_THE_RECORD.includes(basename(path));
    cpSync(join(root, ".cape-r"), join(copy, ".cape-r"), { recursive: true, filter });
    return await work(copy);
  } finally {
    rmSync(copy, { recursive: true, force: true });
  }
}

function forget({ root, database, log, snapshots, blobs }: Store, missions: readonly MissionSummary[]): string[] {
  const removed: string[] = [];
  for (const mission of missions) {
    const lock = tryLock(root, missionLock(mission.id));
    if (!lock) continue;
    try {
      rmSync(join(dataFolder(root, "receipts"), receiptName(mission)), { force: true });
      log.remove(mission.id);
      removed.push(mission.id);
    } finally {
      lock.release();
    }
  }
  database.transaction(() => {
    snapshots.sweep();
    blobs.sweep();
  });
  database.compact();
  return removed;
}

/** A process killed just after it recorded a write leaves that write's ticket behind. */
function sweepTickets({ root, log }: Store): void {
  const folder = dataFolder(root, "tickets");
  const tickets = readdirSync(folder).filter((name) => name.startsWith(TICKET));
  if (log.writing().length === 0) for (const name of tickets) rmSync(join(folder, name), { force: true });
}
