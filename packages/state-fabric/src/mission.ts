import { type Amendment, amendContract, type Contract, missingForCompletion } from "@cape-r/contract-ir";
import {
  type FileChange,
  type FileEntry,
  type FileVersion,
  hashBytes,
  type Revision,
  reverseChanges,
  revisionAfter,
  sameVersion,
} from "@cape-r/workspace";
import { withBase } from "./base.js";
import { CodeIndex } from "./code-index/code-index.js";
import { FabricError } from "./errors.js";
import type { LoggedEvent, MissionEvent, Observation, Transaction } from "./events.js";
import type { Ledger } from "./ledger.js";
import { checkEnding, checkObservation } from "./observations.js";
import { issueReceipt, receiptPath, saveReceipt } from "./receipt/issue.js";
import type { Receipt } from "./receipt/receipt.js";
import { refuseHidden, refuseOutOfScope } from "./scope.js";
import { type MissionState, replay } from "./state.js";
import type { Store } from "./store.js";
import { fileAt } from "./tree.js";

/** How a mission ends. `diff` is all of its changes as one diff, which a receipt has to show. */
export type Ending = { reason?: string | undefined } & (
  | { status: "complete" | "unproven"; diff: string }
  | { status: "failed" | "abstained" | "waiting"; diff?: string | undefined }
);

type Stoppable = { signal?: AbortSignal | undefined };

/** One mission on the record. Any number of processes can read it, and one at a time can work on it. */
export class Mission {
  /** The code index of the mission's own revision, which follows its commits. It parses files as queries need them. */
  readonly index: CodeIndex;
  readonly #store: Store;
  readonly #ledger: Ledger;
  #base: Revision | undefined;
  #revision: Revision | undefined;

  /** @internal Missions come from a `Fabric`. */
  constructor(store: Store, ledger: Ledger, base?: Revision) {
    this.#store = store;
    this.#ledger = ledger;
    this.#base = base;
    this.index = new CodeIndex(store.sources, { files: () => this.files(), read: (path) => this.#find(path)?.bytes });
  }

  get id(): string {
    return this.state.id;
  }

  /** The real path of the tree. */
  get root(): string {
    return this.#store.root;
  }

  /** The state after the latest event that this process has seen. */
  get state(): MissionState {
    return this.#ledger.state;
  }

  /** Where the receipt was saved, if the mission has one. Until `receipt()`, it leaves bulky contents to the record. */
  get receiptFile(): string | undefined {
    return receiptPath(this.#store.root, this.state);
  }

  /** The whole log, oldest first. */
  events(): LoggedEvent[] {
    return this.#store.log.read(this.id);
  }

  /** The state as it was after the event numbered `seq`, counting from 1. */
  stateAt(seq: number): MissionState {
    const events = this.events();
    if (Number.isInteger(seq) && seq >= 1 && seq <= events.length) return replay(this.id, events.slice(0, seq));
    throw new FabricError("bad-event", `Mission ${this.id} has no event ${seq}. Give one from 1 to ${events.length}.`);
  }

  /** Adds events to the log, all or none. An accepted edit goes through `commit` instead. */
  record(...events: Observation[]): void {
    for (const event of events) checkObservation(event);
    if (events.some((event) => event.type === "transaction" && event.ok && event.action.kind === "EDIT")) {
      throw new FabricError(
        "bad-event",
        "An accepted edit has changes. Record it with mission.commit(changes, transaction).",
      );
    }
    this.#work();
    this.#ledger.append(() => events);
  }

  /**
   * Moves the mission's own revision on, in one step with the transaction that did it. The tree is not touched. It
   * throws `bad-change` for a path that the contract does not let be written, unless the change puts it back as it was.
   */
  commit(changes: readonly FileChange[], transaction?: Omit<Transaction, "ok">): void {
    const accepted = transaction ? [{ ...transaction, type: "transaction", ok: true } as const] : [];
    for (const event of accepted) checkObservation(event);
    this.#work();
    if (this.state.tree !== "unwritten") throw this.#over("has been written to the tree");
    refuseOutOfScope(
      this.state.contract,
      changes.filter((change) => !this.#takesBack(change)),
    );
    for (const { path, before } of changes) {
      // An ignored file is not part of the revision until the mission changes it.
      const known = this.files().has(path) || this.state.changes.some((change) => change.path === path);
      if (!known || sameVersion(before, this.read(path))) continue;
      throw new FabricError(
        "stale",
        `The change to ${path} does not start from the mission's revision. Call mission.refresh() and make it again.`,
      );
    }
    const revision = revisionAfter(this.#current(), changes);
    this.#ledger.append(() => [
      ...accepted,
      { type: "committed", changes: this.#store.blobs.store(this.id, changes), revision: revision.id },
    ]);
    this.#revision = revision;
  }

  /** Everything that the mission has committed, as one set of changes to the tree that it started from. */
  changes(): FileChange[] {
    return this.#store.blobs.load(this.state.changes);
  }

  /** The files of the mission's own revision, by path. */
  files(): ReadonlyMap<string, FileEntry> {
    return this.#current().files;
  }

  /** A file as the mission's own revision has it, whatever has happened to the tree, or `null` if it has none. */
  read(path: string): FileVersion | null {
    const version = this.#find(path);
    if (version !== undefined) return version;
    throw new FabricError("stale", `${path} was too large to store and has changed since. Call mission.refresh().`);
  }

  /**
   * Makes a new version of the contract. Evidence for a criterion that it changes no longer counts, and while a
   * committed change lies outside its scope, the mission can neither complete nor be written.
   */
  async amend(changes: Amendment, options: Stoppable = {}): Promise<Contract> {
    this.#work();
    const contract = amendContract(this.state.contract, changes);
    refuseHidden(contract, this.state.changes);
    const unsetLimits = this.state.unsetLimits?.filter((name) => changes.limits?.[name] === undefined);
    const amended = { type: "amended", contract, unsetLimits } as const;
    if (this.state.tree === "unwritten") await this.#rebase(contract, options, [amended]);
    else this.#ledger.append(() => [amended]);
    return this.state.contract;
  }

  /**
   * Takes in what the user has changed in the tree, and says whether there was anything. If so the revision is a new
   * one, with no evidence yet. It throws `stale` if the user changed a file that the mission has changed too.
   */
  async refresh(options: Stoppable = {}): Promise<boolean> {
    this.#work();
    const before = this.state.revision;
    if (this.state.tree === "unwritten") await this.#rebase(this.state.contract, options);
    return this.state.revision !== before;
  }

  /** Does something whose time is left out of `elapsedMs`, such as loading a model. */
  untimed<T>(work: () => Promise<T>): Promise<T> {
    return this.#ledger.untimed(work);
  }

  /** Takes over a mission that was interrupted or is waiting, and refreshes it. */
  async resume(options: Stoppable = {}): Promise<void> {
    this.#ledger.claim();
    try {
      await this.#ledger.settle();
      const { status } = this.state;
      if (status !== "running" && status !== "waiting") throw this.#over(`has ended (${status})`);
      if (this.state.tree === "unwritten") await this.#rebase(this.state.contract, options);
      this.#ledger.append(() => [{ type: "resumed" }]);
    } catch (error) {
      this.#ledger.release();
      throw error;
    }
  }

  /**
   * Writes the changes to the user's tree, all files or none, unless they are there already. It needs the proof that
   * `complete` needs, unless the mission has ended `unproven`. A write that fails throws workspace's error.
   */
  async write(options: Stoppable = {}): Promise<void> {
    this.#ledger.claim();
    try {
      await this.#ledger.settle();
      const { status, tree } = this.state;
      if (tree === "written") return;
      if (!["running", "complete", "unproven"].includes(status)) throw this.#over(`has ended (${status})`);
      refuseOutOfScope(this.state.contract, this.state.changes);
      if (status === "running") this.#demandProof("end the mission as unproven before writing it");
      await this.#ledger.write(false, options.signal);
    } finally {
      if (this.state.status !== "running") this.#ledger.release();
    }
  }

  /** Ends the mission and saves its receipt. `complete` needs all that `missingForCompletion` asks for. */
  end(ending: Ending): void {
    checkEnding(ending);
    const { status, reason, diff } = ending;
    this.#work();
    if (status === "complete") this.#demandProof("end the mission another way");
    this.#ledger.append(() => [{ type: "ended", status, reason, diff }]);
    saveReceipt(this.#store, this.state);
    this.#ledger.release();
  }

  /** The whole receipt of a finished mission, to hand to others. It is also saved as `receiptFile`. */
  async receipt(options: Stoppable = {}): Promise<Receipt> {
    if (!this.state.base && this.state.tree !== "unwritten") await this.#findBase(options);
    const receipt = issueReceipt(this.#store, this.state, "whole");
    saveReceipt(this.#store, this.state, receipt);
    return receipt;
  }

  #work(): void {
    this.#ledger.claim();
    const { status } = this.state;
    if (status === "running" || status === "waiting") return;
    this.#ledger.release();
    throw this.#over(`has ended (${status})`);
  }

  #demandProof(otherwise: string): void {
    const { contract, revision, evidence, tasks, changes, questions } = this.state;
    const changed = changes.map(({ path }) => path);
    const answered = questions.flatMap(({ question, answer }) => (answer === undefined ? [] : question));
    const [missing] = missingForCompletion({ contract, revision, evidence, tasks, changed, answered });
    if (missing) throw new FabricError("no-proof", `${missing.message}\nSettle that, or ${otherwise}.`);
  }

  #takesBack({ path, after }: FileChange): boolean {
    const before = this.state.changes.find((change) => change.path === path)?.before;
    return (
      before !== undefined &&
      before?.mode === after?.mode &&
      before?.hash === (after ? hashBytes(after.bytes) : undefined)
    );
  }

  #over(what: string): FabricError {
    return new FabricError("mission-over", `Mission ${this.id} ${what}. Start a new one.`);
  }

  #current(): Revision {
    const { base, revision } = this.state;
    if (!base) throw new FabricError("no-receipt", `Apply ${this.id} never read the tree. Call receipt() to do so.`);
    if (this.#base?.id !== base.revision) this.#base = this.#store.snapshots.load(base.snapshot, base.revision);
    if (this.#revision?.id !== revision) this.#revision = revisionAfter(this.#base, this.changes());
    return this.#revision;
  }

  /** `undefined` is a file that the revision has, but whose contents are neither in the store nor in the tree. */
  #find(path: string): FileVersion | null | undefined {
    const entry = this.files().get(path);
    if (!entry) return null;
    const stored = this.#store.blobs.get(entry.hash);
    if (stored) return { bytes: stored, mode: entry.mode };
    const bytes = fileAt(this.#store.root, path)?.bytes;
    return bytes && hashBytes(bytes) === entry.hash ? { bytes, mode: entry.mode } : undefined;
  }

  async #rebase(contract: Contract, { signal }: Stoppable, first: MissionEvent[] = []): Promise<void> {
    const changes = this.changes();
    await withBase(this.#store, { contract, known: this.state.base, signal }, (base, tree) => {
      const events = [...first];
      if (base.revision !== this.state.baseRevision) {
        this.#expect(changes, "Put it back as it was, or start a new mission.");
        events.push({ type: "rebased", base, revision: revisionAfter(tree, changes).id });
      }
      if (events.length > 0) this.#ledger.append(() => events);
      this.#base = tree;
    });
  }

  /** An apply with no criteria never read the tree, so its base is the tree as it is now, less the change. */
  async #findBase({ signal }: Stoppable): Promise<void> {
    this.#ledger.claim();
    try {
      const changes = this.changes();
      const over = this.state.tree === "written" ? reverseChanges(changes) : [];
      this.#expect(over.length > 0 ? over : changes, "Put it back to get a receipt.");
      await withBase(this.#store, { contract: this.state.contract, over, signal }, (base, tree) => {
        this.#ledger.append(() => [{ type: "rebased", base, revision: revisionAfter(tree, changes).id }]);
      });
    } finally {
      this.#ledger.release();
    }
  }

  /** Throws unless the tree has the `before` of every change. */
  #expect(changes: readonly FileChange[], next: string): void {
    const moved = changes.find(({ path, before }) => !sameVersion(before, fileAt(this.#store.root, path)));
    if (moved) throw new FabricError("stale", `${moved.path} was changed outside mission ${this.id}. ${next}`);
  }
}
