import { type FileChange, type FileVersion, hashBytes, readVersion } from "@cape-r/workspace";
import { type Database, damaged } from "./database.js";
import type { StoredChange, StoredVersion } from "./events.js";

/** File contents by hash. Each is stored once, however many revisions have it. */
export class Blobs {
  constructor(
    private readonly root: string,
    private readonly database: Database,
  ) {}

  has(hash: string): boolean {
    return this.size(hash) !== undefined;
  }

  /** `undefined` if it is not stored. */
  size(hash: string): number | undefined {
    return this.database.get<{ size: number }>("SELECT length(bytes) AS size FROM blobs WHERE hash = ?", hash)?.size;
  }

  put(bytes: Uint8Array): string {
    const hash = hashBytes(bytes);
    // An empty array would be bound as NULL.
    this.database.run("INSERT INTO blobs VALUES (?, coalesce(?, x'')) ON CONFLICT DO NOTHING", hash, bytes);
    return hash;
  }

  get(hash: string): Buffer | undefined {
    const row = this.database.get<{ bytes: unknown }>("SELECT bytes FROM blobs WHERE hash = ?", hash);
    if (!row) return undefined;
    if (Buffer.isBuffer(row.bytes) && hashBytes(row.bytes) === hash) return row.bytes;
    throw damaged(this.database.file, "a stored file does not match its hash");
  }

  /** Stores both sides of some changes, for as long as the mission is kept. */
  store(mission: string, changes: readonly FileChange[]): StoredChange[] {
    const side = (version: FileVersion | null): StoredVersion | null => {
      if (!version) return null;
      const hash = this.put(version.bytes);
      this.database.run("INSERT INTO mission_blobs VALUES (?, ?) ON CONFLICT DO NOTHING", mission, hash);
      return { hash, mode: version.mode, permissions: version.permissions };
    };
    return changes.map(({ path, before, after }) => ({
      path,
      before: side(before && !after ? this.#withPermissions(path, before) : before),
      after: side(after),
    }));
  }

  load(changes: readonly StoredChange[]): FileChange[] {
    const side = (version: StoredVersion | null): FileVersion | null => {
      if (!version) return null;
      const { hash, mode, permissions } = version;
      const bytes = this.get(hash);
      if (!bytes) throw damaged(this.database.file, "a stored file is missing");
      return permissions === undefined ? { bytes, mode } : { bytes, mode, permissions };
    };
    return changes.map(({ path, before, after }) => ({ path, before: side(before), after: side(after) }));
  }

  /** Drops the contents that no snapshot and no mission needs. */
  sweep(): void {
    this.database.run(
      "DELETE FROM blobs WHERE hash NOT IN (SELECT hash FROM files UNION SELECT hash FROM mission_blobs)",
    );
  }

  /** Once a file is deleted, only the record knows which permissions `undo` should give it. */
  #withPermissions(path: string, version: FileVersion): FileVersion {
    const permissions = version.permissions ?? readVersion(this.root, path)?.permissions;
    return permissions === undefined ? version : { ...version, permissions };
  }
}
