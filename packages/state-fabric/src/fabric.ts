import { type Contract, type Evidence, isHidden, parseContract, unsetLimits } from "@cape-r/contract-ir";
import {
  type FileChange,
  isLocked,
  type Recovery,
  type Revision,
  readVersion,
  realRoot,
  recover,
  revisionAfter,
  sameVersion,
  snapshot,
  WorkspaceError,
  withLock,
} from "@cape-r/workspace";
import { withBase } from "./base.js";
import { CodeIndex } from "./code-index/code-index.js";
import { FabricError } from "./errors.js";
import type { Base } from "./events.js";
import { type Collected, collect, type GcOptions, withCopyOfRecord } from "./gc.js";
import { beginWrite, Ledger } from "./ledger.js";
import { Mission } from "./mission.js";
import { checkObservation } from "./observations.js";
import { saveReceipt } from "./receipt/issue.js";
import { refuseOutOfScope } from "./scope.js";
import { missionLock, openStore, requireWritable, type Store } from "./store.js";
import type { MissionSummary } from "./summary.js";
import { HISTORY_BYTES, Trimmer } from "./trim.js";

/** What a mission starts with. */
export interface MissionOptions {
  /** A parsed contract, or anything that `parseContract` takes. */
  contract: Contract | object | string;
  /** Any JSON that is needed to resume, such as which model to load. It comes back as `state.settings`. */
  settings?: unknown;
  signal?: AbortSignal | undefined;
}

/** An edit that the validator has accepted. */
export interface ApplyOptions extends Omit<MissionOptions, "settings"> {
  changes: readonly FileChange[];
  evidence: readonly Evidence[];
  diff: string;
  /** Whether to read the whole tree for a receipt. By default that is done only if the contract has criteria. */
  receipt?: boolean | undefined;
}

/** Which change to take back. */
export interface UndoOptions {
  /** By default the last change that is still in the tree. */
  id?: string | undefined;
  /** Gives the mission that would be taken back, or throws `stale` or `nothing-to-undo`, and changes nothing. */
  dryRun?: boolean | undefined;
  signal?: AbortSignal | undefined;
}

/** How a record is opened. */
export interface OpenOptions {
  /** The size past which old missions are dropped unasked, not counting one copy of the tree. The default is 100 MB. */
  historyBytes?: number | undefined;
  signal?: AbortSignal | undefined;
}

/**
 * Opens a tree's record, creating it if need be, after putting right whatever a crash left half done. One that cannot
 * be written can still be read.
 */
export async function openFabric(root: string, options: OpenOptions = {}): Promise<Fabric> {
  const base = realRoot(root);
  // The tree comes first: its journal needs no database, so it is whole again even if the record is damaged.
  const recovery = await recover(base, options);
  const store = await openStore(base);
  try {
    if (!store.unwritable) await settleWrites(store);
    return new Fabric(store, recovery, options.historyBytes);
  } catch (error) {
    store.database.close();
    throw error;
  }
}

/** Opens the record for one `recordApply`, as the `write` of the validator's `apply`. No changes leave no record. */
export async function applyOnRecord(
  root: string,
  options: ApplyOptions,
): Promise<Pick<Mission, "id" | "state" | "receiptFile"> | undefined> {
  if (options.changes.length === 0) return undefined;
  const fabric = await openFabric(root, options);
  return fabric.recordApply(options).finally(() => fabric.close());
}

/** The record of one tree. */
export class Fabric {
  readonly #store: Store;
  readonly #trimmer: Trimmer;

  /** @internal Use `openFabric`. */
  constructor(
    store: Store,
    /** What was done on opening about a write that had been cut short. */
    readonly recovery: Recovery | undefined,
    historyBytes: number = HISTORY_BYTES,
  ) {
    this.#store = store;
    this.#trimmer = new Trimmer(store, historyBytes);
  }

  /** The tree's real, absolute path. */
  get root(): string {
    return this.#store.root;
  }

  /** Records the tree as it is, uncommitted work included, and starts a mission from it. */
  async startMission({ settings, signal, ...options }: MissionOptions): Promise<Mission> {
    const contract = parseContract(options.contract);
    requireWritable(this.#store);
    const mission = await withBase(this.#store, { contract, signal }, (base, revision) => {
      const ledger = Ledger.begin(this.#store, () => [
        { type: "started", kind: "mission", contract, unsetLimits: unsetLimits(contract), settings, base },
      ]);
      return new Mission(this.#store, ledger, revision);
    });
    this.#trimmer.after(mission.id);
    return mission;
  }

  /** A mission or apply by its id, or the latest. */
  mission(id?: string): Mission {
    return new Mission(this.#store, Ledger.load(this.#store, this.#summary(id).id));
  }

  /** One mission at a glance, by default the latest. It reads no events. */
  status(id?: string): MissionSummary | undefined {
    const summary = this.#store.log.summary(id);
    return summary && this.#withLiveness(summary);
  }

  /** Missions and applies, newest first. */
  history({ limit = -1 }: { limit?: number | undefined } = {}): MissionSummary[] {
    return this.#store.log.summaries(limit).map((summary) => this.#withLiveness(summary));
  }

  /** Writes a judged edit to the tree and records it, so that a kill at any point leaves the two in agreement. */
  async recordApply({ changes, evidence, diff, receipt, signal, ...options }: ApplyOptions): Promise<Mission> {
    const store = this.#store;
    const contract = parseContract(options.contract);
    requireWritable(store);
    refuseOutOfScope(contract, changes);
    checkObservation({ type: "evidence", evidence });
    const begin = (base?: Base, tree?: Revision): Ledger =>
      store.database.durably(() =>
        Ledger.begin(store, (id) => [
          { type: "started", kind: "apply", contract, base },
          { type: "transaction", action: { kind: "EDIT", edit: diff }, ok: true, evidence, diff },
          {
            type: "committed",
            changes: store.blobs.store(id, changes),
            revision: tree && revisionAfter(tree, changes).id,
          },
          beginWrite(store.root, changes),
        ]),
      );
    const write = async (base?: Base, tree?: Revision): Promise<Mission> => {
      const ledger = begin(base, tree);
      try {
        await ledger.write(false, signal);
        saveReceipt(store, ledger.state);
      } finally {
        ledger.release();
      }
      return new Mission(store, ledger);
    };
    // The write happens under the snapshot's lock, or two applies at once would each claim a tree that never existed.
    const mission = await ((receipt ?? contract.criteria.length > 0)
      ? withBase(store, { contract, signal }, write)
      : write());
    this.#trimmer.after(mission.id);
    return mission;
  }

  /** Of the missions and applies whose changes are in the tree, the one that wrote last. */
  lastWritten(): MissionSummary | undefined {
    return this.#store.log.lastLanded();
  }

  /**
   * Takes back a mission's change, by default the last that is still in the tree, all files or none, and gives that
   * mission. It throws workspace's `stale` if any of those files has changed since.
   */
  async undo({ id, dryRun, signal }: UndoOptions = {}): Promise<Mission> {
    const store = this.#store;
    if (dryRun) return requireUnchanged(this.mission(this.#toUndo(id)));
    requireWritable(store);
    const undo = async (): Promise<Mission> => {
      await settleWrites(store);
      const ledger = Ledger.load(store, this.#toUndo(id));
      ledger.claim();
      try {
        await ledger.write(true, signal);
      } finally {
        ledger.release();
      }
      return new Mission(this.#store, ledger);
    };
    return withLock(store.root, "undo", undo, signal);
  }

  /** The code index of the tree as it is now, without what the contract hides. A mission has its own, `mission.index`. */
  async index(options: Partial<Omit<MissionOptions, "settings">> = {}): Promise<CodeIndex> {
    const contract = options.contract === undefined ? undefined : parseContract(options.contract);
    const hidden = contract && ((path: string): boolean => isHidden(contract, path));
    const { files } = await snapshot(this.root, {
      hidden,
      previous: this.#store.snapshots.latest(),
      signal: options.signal,
    });
    return new CodeIndex(this.#store.sources, {
      files: () => files,
      read: (path) => readVersion(this.root, path)?.bytes,
    });
  }

  /** Bounds the store by forgetting the oldest missions. One that a process is working on always stays. */
  gc({ dryRun, ...options }: GcOptions = {}): Promise<Collected> {
    if (!dryRun) return collect(this.#store, options);
    // How much fits in a size shows only when SQLite has rewritten its file.
    return withCopyOfRecord(this.root, async (root) => {
      const copy = await openFabric(root, options);
      return copy.gc(options).finally(() => copy.close());
    });
  }

  /** Lets go of the record and of every mission. One that is still running can be resumed. */
  close(): void {
    for (const claim of this.#store.claims) claim.release();
    this.#store.sources.close();
    this.#store.database.close();
  }

  #summary(id: string | undefined): MissionSummary {
    const found = this.#store.log.summary(id);
    if (found) return found;
    const missing = id === undefined ? `Nothing is on record for ${this.root}.` : `There is no mission ${id}.`;
    throw new FabricError("no-mission", `${missing} \`cape-r log\` lists what there is.`);
  }

  #toUndo(id: string | undefined): string {
    const target = id === undefined ? this.lastWritten() : this.#summary(id);
    if (target?.tree === "written") return target.id;
    const none = id === undefined ? "No recorded change" : `No change of mission ${id}`;
    throw new FabricError("nothing-to-undo", `${none} is in the tree, so there is nothing to undo.`);
  }

  #withLiveness(summary: MissionSummary): MissionSummary {
    const abandoned = summary.status === "running" && !isLocked(this.root, missionLock(summary.id));
    return abandoned ? { ...summary, status: "interrupted" } : summary;
  }
}

function requireUnchanged(mission: Mission): Mission {
  const changed = mission.changes().find(({ path, after }) => !sameVersion(readVersion(mission.root, path), after));
  if (!changed) return mission;
  const message = `${changed.path} has changed since mission ${mission.id} wrote it. Take that change back first.`;
  throw new WorkspaceError("stale", message, changed.path);
}

/** Brings the record into line with the tree, for every write whose process died before it could. */
async function settleWrites(store: Store): Promise<void> {
  for (const { id } of store.log.writing()) {
    const ledger = Ledger.load(store, id);
    try {
      ledger.claim();
      await ledger.settle();
      saveReceipt(store, ledger.state);
    } catch (error) {
      // A live writer settles its own.
      if (!(error instanceof FabricError && error.code === "mission-busy")) throw error;
    } finally {
      ledger.release();
    }
  }
}
