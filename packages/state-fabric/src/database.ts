import { existsSync, lstatSync, readFileSync, renameSync, rmSync, statSync } from "node:fs";
import type Sqlite from "better-sqlite3";
import { loadDriver } from "./driver.js";
import { FabricError } from "./errors.js";

type Value = string | number | Uint8Array | null;

/** The files that SQLite keeps for one database, by what it adds to the name. */
export const SUFFIXES = ["", "-wal", "-shm", "-journal"] as const;

const APPLICATION_ID = 0x43415045; // "CAPE"
const BUSY_MS = 30_000;
const SETTINGS = "PRAGMA trusted_schema = OFF; PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 4000000";

/** The only module that talks to SQLite. Every failure leaves it as a `FabricError` that says what to do. */
export class Database {
  readonly #statements = new Map<string, Sqlite.Statement<Value[]>>();

  #connection: Sqlite.Database;
  /** Tells the file that is open from another of its name. */
  #inode: number;

  private constructor(
    readonly file: string,
    private readonly migrations: readonly string[],
    private readonly Connection: typeof Sqlite,
    private readonly isReadOnly = false,
  ) {
    [this.#connection, this.#inode] = this.#connect();
  }

  /** Opens a database and brings it up to date. Migration `n` is the SQL that leads from format `n` to `n + 1`. */
  static async open(file: string, migrations: readonly string[]): Promise<Database> {
    return Database.#opened(file, migrations, false);
  }

  /** Opens a database without writing anything, even beside it. It stays in its format, whose tables must serve. */
  static async read(file: string, migrations: readonly string[]): Promise<Database> {
    return Database.#opened(file, migrations, true);
  }

  static async #opened(file: string, migrations: readonly string[], isReadOnly: boolean): Promise<Database> {
    for (const suffix of SUFFIXES) {
      const stats = lstatSync(file + suffix, { throwIfNoEntry: false });
      if (stats && !stats.isFile()) throw damaged(file, `${file + suffix} is not an ordinary file`);
    }
    const Connection = await loadDriver();
    const database = new Database(file, migrations, Connection, isReadOnly);
    try {
      database.#migrate();
    } catch (error) {
      database.close();
      throw error;
    }
    return database;
  }

  /** Makes a database that appears whole or not at all, so that an empty file of its name can only be damage. */
  static async create(file: string, migrations: readonly string[]): Promise<void> {
    removeDatabase(draftOf(file));
    (await Database.open(draftOf(file), migrations)).close();
    publishDraft(file);
  }

  /** Whether its name no longer leads to it, as after `git clean`. What it holds can still be read. */
  get isRemoved(): boolean {
    return lstatSync(this.file, { throwIfNoEntry: false })?.ino !== this.#inode;
  }

  /** Writes a removed database back under its name, whose folder must exist. */
  putBack(): void {
    if (existsSync(this.file)) {
      const message = `The record ${this.file} was removed while in use, and another has taken its place.`;
      throw new FabricError("record-unavailable", `${message} This mission cannot go on. Start it again.`);
    }
    removeDatabase(draftOf(this.file));
    this.run("VACUUM INTO ?", draftOf(this.file));
    this.close();
    publishDraft(this.file);
    this.#statements.clear();
    [this.#connection, this.#inode] = this.#connect();
    this.exec(`${SETTINGS}; PRAGMA journal_mode = WAL`);
  }

  get<Row>(sql: string, ...values: Value[]): Row | undefined {
    return guarded(this.file, () => this.#prepare(sql).get(...values) as Row | undefined);
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    return guarded(this.file, () => this.#prepare(sql).all(...values) as Row[]);
  }

  /** Runs a statement and gives the id of the last row inserted. */
  run(sql: string, ...values: Value[]): number {
    return guarded(this.file, () => Number(this.#prepare(sql).run(...values).lastInsertRowid));
  }

  exec(sql: string): void {
    guarded(this.file, () => this.#connection.exec(sql));
  }

  transaction<T>(work: () => T): T {
    return guarded(this.file, () => this.#connection.transaction(work).immediate());
  }

  /** Any commit survives a kill. One made in here also survives a power cut. */
  durably<T>(work: () => T): T {
    this.exec("PRAGMA synchronous = FULL");
    try {
      return work();
    } finally {
      this.exec("PRAGMA synchronous = NORMAL");
    }
  }

  /** What it holds, without the free pages that SQLite will fill before the file grows. */
  usedBytes(): number {
    const sql =
      "SELECT (page_count - freelist_count) * page_size AS bytes FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
    return this.get<{ bytes: number }>(sql)?.bytes ?? 0;
  }

  /** Gives free pages back to the file system. */
  compact(): void {
    this.exec("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)");
  }

  close(): void {
    this.#connection.close();
  }

  #connect(): [Sqlite.Database, inode: number] {
    const { file, isReadOnly: readonly } = this;
    return guarded(file, () => {
      const source = readonly && !existsSync(`${file}-wal`) ? imageOf(file) : file;
      return [new this.Connection(source, { timeout: BUSY_MS, readonly }), statSync(file).ino];
    });
  }

  #prepare(sql: string): Sqlite.Statement<Value[]> {
    const statement = this.#statements.get(sql) ?? this.#connection.prepare<Value[]>(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  #migrate(): void {
    const { migrations } = this;
    this.exec(SETTINGS);
    if (this.#version(migrations.length) === migrations.length || this.isReadOnly) return;
    this.exec("PRAGMA journal_mode = WAL");
    this.transaction(() => {
      for (const migration of migrations.slice(this.#version(migrations.length))) this.exec(migration);
      this.exec(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${migrations.length}`);
    });
  }

  #version(newest: number): number {
    const found = this.get<{ version: number; application: number; objects: number }>(
      `SELECT user_version AS version, application_id AS application, (SELECT count(*) FROM sqlite_schema) AS objects
       FROM pragma_user_version, pragma_application_id`,
    );
    if (!found || found.objects === 0) return 0;
    if (found.application !== APPLICATION_ID || found.version < 1) throw damaged(this.file, "it is another program's");
    if (found.version <= newest) return found.version;
    throw new FabricError(
      "newer-format",
      `${this.file} is in format ${found.version}, and this version of CAPE-R reads up to ${newest}. Upgrade CAPE-R.`,
    );
  }
}

/**
 * A database that has no write-ahead log, to be read in memory. On disk SQLite would have to make a log first. Bytes 18
 * and 19 of the header say whether it uses one.
 */
function imageOf(file: string): Buffer {
  const bytes = readFileSync(file);
  return bytes.length > 20 ? bytes.fill(1, 18, 20) : bytes;
}

function draftOf(file: string): string {
  return `${file}.new`;
}

/** A log that an earlier database of this name left behind would be replayed into the new one. */
function publishDraft(file: string): void {
  removeDatabase(file);
  renameSync(draftOf(file), file);
}

function removeDatabase(file: string): void {
  for (const suffix of SUFFIXES) rmSync(file + suffix, { force: true });
}

/** The bytes that a database takes on disk. */
export function sizeOnDisk(file: string): number {
  return SUFFIXES.reduce((sum, suffix) => sum + (existsSync(file + suffix) ? statSync(file + suffix).size : 0), 0);
}

export function damaged(file: string, cause: string): FabricError {
  return new FabricError(
    "damaged-record",
    `The record ${file} is damaged: ${cause}. Your own files are untouched. ` +
      "Run `cape-r gc --reset` to set it aside and start a new one; receipts are kept, but earlier changes can no longer be undone.",
  );
}

function guarded<T>(file: string, operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    if (!(error instanceof Error) || error.name !== "SqliteError") throw error;
    const kind = (error as Error & { code: string }).code.split("_")[1] ?? "";
    const advice = ADVICE[kind];
    if (!advice) throw damaged(file, error.message);
    throw new FabricError("record-unavailable", `Cannot use the record ${file}: ${error.message}. ${advice}`);
  }
}

const WRITABLE = "Make it and its folder writable, and try again.";
const ADVICE: Record<string, string> = {
  FULL: "Free some disk space, or run `cape-r gc`, and try again.",
  IOERR: "Check that the disk works and has room, and try again.",
  BUSY: "Another process is holding it. Wait for that to end, and try again.",
  LOCKED: "Another process is holding it. Wait for that to end, and try again.",
  NOMEM: "Free some memory and try again.",
  TOOBIG: "Record something smaller.",
  READONLY: WRITABLE,
  CANTOPEN: WRITABLE,
  PERM: WRITABLE,
};
