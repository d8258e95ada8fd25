import { randomUUID } from "node:crypto";
import {
  dataFolder,
  type FileChange,
  type Lock,
  recover,
  redeemTicket,
  reverseChanges,
  tryLock,
  writeChanges,
} from "@cape-r/workspace";
import { FabricError, missionBusy } from "./errors.js";
import type { MissionEvent, StoredChange } from "./events.js";
import { type MissionState, replay } from "./state.js";
import { missionLock, requireWritable, type Store } from "./store.js";
import { foldersHolding } from "./tree.js";

/** Marks the write tickets that belong to the record. */
export const TICKET = "record-";

/** One mission's log, as this process sees it. Only the process that has claimed it can add to it. */
export class Ledger {
  #claim: { lock: Lock; since: number } | undefined;

  private constructor(
    private readonly store: Store,
    public state: MissionState,
  ) {}

  static load(store: Store, id: string): Ledger {
    return new Ledger(store, replay(id, store.log.read(id)));
  }

  /** Starts a log, and has claimed it before any other process can see it. */
  static begin(store: Store, events: (id: string) => MissionEvent[]): Ledger {
    let lock: Lock | undefined;
    try {
      return store.database.transaction(() => {
        const id = store.log.create();
        lock = claimLock(store.root, id);
        const ledger = new Ledger(store, store.log.append(id, undefined, events(id)));
        ledger.#hold(lock);
        return ledger;
      });
    } catch (error) {
      lock?.release();
      throw error;
    }
  }

  /** Makes this the only process that works on the mission, and catches up with what others have recorded. */
  claim(): void {
    if (this.#claim) return;
    requireWritable(this.store);
    const { id, events } = this.state;
    this.#hold(claimLock(this.store.root, id));
    try {
      if (!this.store.log.summary(id))
        throw new FabricError("no-mission", `Mission ${id} has been removed. Start a new one.`);
      this.state = replay(id, this.store.log.read(id, events), this.state);
    } catch (error) {
      this.release();
      throw error;
    }
  }

  release(): void {
    this.#claim?.lock.release();
    this.#claim = undefined;
    this.store.claims.delete(this);
  }

  /** Adds events, in one transaction with whatever `events` stores while it makes them. */
  append(events: () => readonly MissionEvent[]): void {
    this.claim();
    this.#keepRecord();
    const now = performance.now();
    const spentMs = this.#claim && this.state.status === "running" ? Math.round(now - this.#claim.since) : 0;
    const { database, log } = this.store;
    this.state = database.transaction(() => log.append(this.state.id, this.state, events(), spentMs));
    if (this.#claim) this.#claim.since = now;
  }

  async untimed<T>(work: () => Promise<T>): Promise<T> {
    const start = performance.now();
    try {
      return await work();
    } finally {
      const now = performance.now();
      if (this.#claim) this.#claim.since = Math.min(now, this.#claim.since + now - start);
    }
  }

  /**
   * Writes the mission's changes to the tree, or takes them back. The record and the tree cannot change in one step,
   * so the log names a ticket first, and then learns from the ticket what happened, now or after a crash.
   */
  async write(undo: boolean, signal?: AbortSignal): Promise<void> {
    const { root, blobs, database } = this.store;
    this.#keepRecord();
    const began = (): MissionEvent[] => [undo ? beginUndo() : beginWrite(root, this.state.changes)];
    if (!this.state.writing) database.durably(() => this.append(began));
    try {
      const changes = blobs.load(this.state.changes);
      await writeChanges(root, undo ? reverseChanges(changes) : changes, {
        ticket: this.state.writing?.ticket,
        keepFolders: undo ? this.state.folders : [],
        signal,
      });
    } catch (error) {
      if (await this.settle((error as Error).message)) return;
      throw error;
    }
    this.#redeem();
  }

  /** Records how a write that was begun has ended, and says whether it reached the tree. */
  async settle(reason = "It was interrupted, and no file was changed."): Promise<boolean> {
    if (!this.state.writing) return false;
    await recover(this.store.root);
    return this.#redeem(reason);
  }

  /** Puts the record back if it was removed under the mission, whose change could otherwise never be undone. */
  #keepRecord(): void {
    const { root, database } = this.store;
    if (!this.#claim || !database.isRemoved) return;
    dataFolder(root);
    database.putBack();
    this.#claim.lock.release();
    this.#claim.lock = claimLock(root, this.state.id);
  }

  #hold(lock: Lock): void {
    this.#claim = { lock, since: performance.now() };
    this.store.claims.add(this);
  }

  #redeem(reason?: string): boolean {
    const before = this.state.tree;
    redeemTicket(this.store.root, this.state.writing?.ticket ?? TICKET, (landed) => {
      const ended = { type: "write-ended", landed, reason: landed ? undefined : reason } as const;
      this.store.database.durably(() => this.append(() => [ended]));
    });
    return this.state.tree !== before;
  }
}

export function beginWrite(root: string, changes: readonly (FileChange | StoredChange)[]): MissionEvent {
  const made = changes.filter(({ before }) => !before).map(({ path }) => path);
  return { type: "write-began", ticket: TICKET + randomUUID(), undo: false, folders: foldersHolding(root, made) };
}

function beginUndo(): MissionEvent {
  return { type: "write-began", ticket: TICKET + randomUUID(), undo: true };
}

function claimLock(root: string, id: string): Lock {
  const lock = tryLock(root, missionLock(id));
  if (lock) return lock;
  throw missionBusy(id);
}
