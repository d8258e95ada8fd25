import { rmSync, statSync } from "node:fs";
import { hashBytes, type Lock, tryLock, WorkspaceError } from "@cape-r/workspace";
import { FabricError } from "./errors.js";
import { Ledger } from "./ledger.js";
import { receiptPath, saveReceipt } from "./receipt/issue.js";
import { versionsSetAside } from "./set-aside.js";
import { missionLock, STORE_LOCK, type Store } from "./store.js";
import type { MissionSummary } from "./summary.js";
import { fileAt } from "./tree.js";

/** How much history a record holds, besides its one copy of the tree. */
export const HISTORY_BYTES = 100e6;
/** The latest missions stay whole, whatever they take. */
const ALWAYS_KEPT = 5;
// To measure the record reads every receipt's size, so it is done once in this many missions, and whenever one has
// added as large a part of the limit.
const STEPS = 25;

/** Keeps the record near its limit without being asked. It never takes what `undo` or an unfinished mission needs. */
export class Trimmer {
  #bytesSeen: number;

  constructor(
    private readonly store: Store,
    private readonly limit: number,
  ) {
    this.#bytesSeen = store.database.usedBytes();
  }

  /** Called when a mission or apply has been added. What fails now can wait, and must not fail that mission. */
  after(id: string): void {
    const { root, database } = this.store;
    if (Number(id) % STEPS !== 0 && database.usedBytes() - this.#bytesSeen < this.limit / STEPS) return;
    let lock: Lock | undefined;
    try {
      lock = tryLock(root, STORE_LOCK);
      if (lock) this.#trim();
      this.#bytesSeen = database.usedBytes();
    } catch (error) {
      const isOfFiles = error instanceof WorkspaceError || "syscall" in Object(error);
      if (!(error instanceof FabricError || isOfFiles)) throw error;
    } finally {
      lock?.release();
    }
  }

  #trim(): void {
    const { root, database, log, snapshots, blobs } = this.store;
    const missions = log.summaries(-1);
    const receipts = new Map(missions.map((mission) => [mission, receiptBytes(root, mission)]));
    const history = (): number =>
      [...receipts.values()].reduce((sum, bytes) => sum + bytes, database.usedBytes() - snapshots.latestBytes());
    if (history() <= this.limit) return;

    // A receipt that was saved with all of its files loses nothing by leaving them to the record.
    for (const mission of missions.slice(1)) {
      if ((receipts.get(mission) ?? 0) < this.limit / STEPS) continue;
      saveReceipt(this.store, Ledger.load(this.store, mission.id).state);
      receipts.set(mission, receiptBytes(root, mission));
    }
    if (history() <= this.limit) return;

    const undoable = this.#undoable();
    const old = missions.slice(ALWAYS_KEPT).filter(({ status }) => status !== "running" && status !== "waiting");
    // Going well under the limit makes this rare. Each round sweeps the whole store, so each takes a quarter.
    const perRound = Math.ceil(old.length / 4);
    while (old.length > 0 && history() > this.limit / 2) {
      for (const mission of old.splice(-perRound)) {
        if (this.#shed(mission, undoable)) receipts.delete(mission);
      }
      // SQLite uses the freed pages again, so the file need not be rewritten.
      database.transaction(() => {
        snapshots.sweep();
        blobs.sweep();
      });
    }
  }

  /** Forgets a mission. Of one that can be undone, it forgets only the receipt and the tree that it started from. */
  #shed(mission: MissionSummary, undoable: ReadonlySet<string>): boolean {
    const { root, log } = this.store;
    const receipt = receiptPath(root, mission);
    if (undoable.has(mission.id) && !receipt && !log.hasSnapshot(mission.id)) return false;
    const lock = tryLock(root, missionLock(mission.id));
    if (!lock) return false;
    try {
      // Another process may have written or undone it since it was looked at.
      if (log.summary(mission.id)?.events !== mission.events) return false;
      if (log.writing().some(({ id }) => id === mission.id)) return false;
      if (receipt) rmSync(receipt, { force: true });
      if (undoable.has(mission.id)) log.dropSnapshot(mission.id);
      else log.remove(mission.id);
      return true;
    } finally {
      lock.release();
    }
  }

  /** The changes that `undo` can take back: now, after later ones, or when git brings back a branch or a stash. */
  #undoable(): Set<string> {
    const { root, log } = this.store;
    const landed = log.landed().map(({ id }) => ({ id, changes: Ledger.load(this.store, id).state.changes }));
    const reachable = versionsSetAside(root, [
      ...new Set(landed.flatMap(({ changes }) => changes.map(({ path }) => path))),
    ]);
    for (const [path, hashes] of reachable) {
      const file = fileAt(root, path);
      hashes.add(file ? hashBytes(file.bytes) : undefined);
    }
    const undoable = new Set<string>();
    for (const { id, changes } of landed) {
      const isOverwritten = changes.some(({ path, after }) => !reachable.get(path)?.has(after?.hash));
      // The last one stays even so, or a bare `undo` would pass over it to an older change.
      if (isOverwritten && undoable.size > 0) continue;
      undoable.add(id);
      if (!isOverwritten) for (const { path, before } of changes) reachable.get(path)?.add(before?.hash);
    }
    return undoable;
  }
}

export function receiptBytes(root: string, mission: MissionSummary): number {
  const file = receiptPath(root, mission);
  return file ? statSync(file).size : 0;
}
