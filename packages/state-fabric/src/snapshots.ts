import { setImmediate } from "node:timers/promises";
import {
  type FileChange,
  type FileEntry,
  type Revision,
  readVersion,
  revisionAfter,
  revisionOf,
  snapshot,
} from "@cape-r/workspace";
import type { Blobs } from "./blobs.js";
import { type Database, damaged } from "./database.js";
import { FabricError } from "./errors.js";

/** A larger file is recorded by its hash alone, unless a mission changes it. */
export const MAX_STORED_BYTES = 4 << 20;
const BATCH_MS = 100;

export interface TakeOptions {
  hidden?: ((path: string) => boolean) | undefined;
  /** Changes to lay over the tree. Their contents must be in the store already. */
  over?: readonly FileChange[] | undefined;
  signal?: AbortSignal | undefined;
}

type Files = ReadonlyMap<string, FileEntry>;
type Row = [path: string, hash: string, mode: FileEntry["mode"], size: number, stamp: string | null];

/** The revisions that the user's tree has been at. */
export class Snapshots {
  #latest: { id: number; files: Files } | undefined;

  constructor(
    private readonly root: string,
    private readonly database: Database,
    private readonly blobs: Blobs,
  ) {}

  /** Records the tree as it is now. The caller holds the store's lock. */
  async take({ hidden, over = [], signal }: TakeOptions): Promise<{ id: number; revision: Revision }> {
    const head = this.#head();
    const previous = this.latest().files;
    const seen = await snapshot(this.root, { hidden, previous: { files: previous }, signal });
    const revision = revisionAfter(await this.#storeContents(seen, previous, signal), over);
    const id = this.database.transaction(() => {
      const id =
        head?.revision === revision.id
          ? head.id
          : this.database.run("INSERT INTO snapshots (revision) VALUES (?)", revision.id);
      this.#saveDifference(id, previous, revision.files);
      return id;
    });
    this.#latest = { id, files: revision.files };
    return { id, revision };
  }

  /** The files of the last snapshot, which serve as a stat cache. */
  latest(): { files: Files } {
    const known = this.#latest;
    return known && known.id === this.#head()?.id ? known : { files: this.#select("until IS NULL") };
  }

  /** What the contents of the last snapshot take in the store. */
  latestBytes(): number {
    const sql =
      "SELECT total(size) AS bytes FROM (SELECT DISTINCT hash, size FROM files WHERE until IS NULL AND size <= ?)";
    return this.database.get<{ bytes: number }>(sql, MAX_STORED_BYTES)?.bytes ?? 0;
  }

  has(id: number): boolean {
    return this.database.get("SELECT 1 FROM snapshots WHERE id = ?", id) !== undefined;
  }

  /** A snapshot taken earlier, which must still be the revision that it was. */
  load(id: number, revision: string): Revision {
    if (!this.has(id)) {
      const message = `Revision ${revision.slice(0, 12)} was dropped to keep the record small, and its receipt with it.`;
      throw new FabricError("no-receipt", `${message} \`cape-r diff\` and \`cape-r undo\` still work.`);
    }
    const loaded = revisionOf(this.#select("since <= ? AND (until IS NULL OR until > ?)", id, id));
    if (loaded.id !== revision) throw damaged(this.database.file, `revision ${revision.slice(0, 12)} has lost files`);
    return loaded;
  }

  /** Drops the snapshots that no mission started from. While any mission is left, the latest stays as the stat cache. */
  sweep(): void {
    this.#latest = undefined;
    this.database.exec(`
      DELETE FROM snapshots WHERE id NOT IN (SELECT snapshot FROM missions WHERE snapshot IS NOT NULL)
        AND (id < (SELECT max(id) FROM snapshots) OR NOT EXISTS (SELECT 1 FROM missions WHERE snapshot IS NOT NULL));
      DELETE FROM files WHERE NOT EXISTS (
        SELECT 1 FROM snapshots WHERE id >= files.since AND (files.until IS NULL OR id < files.until));
    `);
  }

  #head(): { id: number; revision: string } | undefined {
    return this.database.get("SELECT id, revision FROM snapshots ORDER BY id DESC LIMIT 1");
  }

  #select(condition: string, ...values: number[]): Files {
    // One JSON value crosses from SQLite several times faster than a row for each file.
    const sql = `SELECT json_group_array(json_array(path, hash, mode, size, stamp)) AS rows FROM files WHERE ${condition}`;
    const rows: Row[] = JSON.parse(this.database.get<{ rows: string }>(sql, ...values)?.rows ?? "[]");
    const files = new Map<string, FileEntry>();
    for (const [path, hash, mode, size, stamp] of rows)
      files.set(path, { hash, mode, size, stamp: stamp ?? undefined });
    return files;
  }

  /** Stores what is new, in batches that leave room for Ctrl-C. A file that changes meanwhile counts as it is stored. */
  async #storeContents(revision: Revision, previous: Files, signal: AbortSignal | undefined): Promise<Revision> {
    const waiting: [string, string][] = [];
    for (const [path, { hash, size }] of revision.files) {
      if (previous.get(path)?.hash !== hash && size <= MAX_STORED_BYTES) waiting.push([path, hash]);
    }
    const moved: Pick<FileChange, "path" | "after">[] = [];
    while (waiting.length > 0) {
      const deadline = performance.now() + BATCH_MS;
      this.database.transaction(() => {
        for (let next = waiting.pop(); next; next = performance.now() < deadline ? waiting.pop() : undefined) {
          const [path, hash] = next;
          if (this.blobs.has(hash)) continue;
          const after = readVersion(this.root, path);
          if (!after || this.blobs.put(after.bytes) !== hash) moved.push({ path, after });
        }
      });
      await setImmediate();
      signal?.throwIfAborted();
    }
    return revisionAfter(revision, moved);
  }

  #saveDifference(id: number, previous: Files, files: Files): void {
    const close = (path: string): number =>
      this.database.run("UPDATE files SET until = ? WHERE path = ? AND until IS NULL", id, path);
    for (const path of previous.keys()) if (!files.has(path)) close(path);
    for (const [path, entry] of files) {
      const known = previous.get(path);
      if (known === entry) continue;
      const { hash, mode, size, stamp = null } = entry;
      if (known?.hash === hash && known.mode === mode) {
        this.database.run("UPDATE files SET stamp = ? WHERE path = ? AND until IS NULL", stamp, path);
        continue;
      }
      if (known) close(path);
      this.database.run("INSERT INTO files VALUES (?, ?, NULL, ?, ?, ?, ?)", path, id, hash, mode, size, stamp);
    }
  }
}
