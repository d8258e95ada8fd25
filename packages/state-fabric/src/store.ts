import { accessSync, constants, lstatSync, mkdtempSync, readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import {
  dataFolder,
  isLocked,
  type Lock,
  realRoot,
  type WorkspaceError,
  whyUnwritable,
  withLock,
} from "@cape-r/workspace";
import { Blobs } from "./blobs.js";
import { SourceCache } from "./code-index/source-cache.js";
import { Database, damaged, SUFFIXES } from "./database.js";
import { missionBusy } from "./errors.js";
import { EventLog } from "./event-log.js";
import { MIGRATIONS } from "./schema.js";
import { Snapshots } from "./snapshots.js";

/** Held while contents are in the store that nothing refers to yet, and by whatever sweeps such contents away. */
export const STORE_LOCK = "store";

export const RECORD = "record.db";
const MISSION_LOCK = "mission-";

/** Held by the one process that works on a mission. */
export function missionLock(id: string): string {
  return MISSION_LOCK + id;
}

/** The parts of one tree's record. */
export interface Store {
  root: string;
  database: Database;
  log: EventLog;
  blobs: Blobs;
  snapshots: Snapshots;
  sources: SourceCache;
  /** The missions that this process is working on. */
  claims: Set<Lock>;
  /** Set if the record can only be read. Whatever would change it throws this. */
  unwritable: WorkspaceError | undefined;
}

export async function openStore(root: string): Promise<Store> {
  const unwritable = whyUnwritable(root);
  const file = join(unwritable ? join(root, ".cape-r") : dataFolder(root), RECORD);
  const open = async (): Promise<Database> => {
    if (unwritable && !canRead(file)) throw unwritable;
    const stats = lstatSync(file, { throwIfNoEntry: false });
    if (!stats) await Database.create(file, MIGRATIONS);
    else if (stats.isFile() && stats.size === 0) throw damaged(file, "it has been emptied");
    return unwritable ? Database.read(file, MIGRATIONS) : Database.open(file, MIGRATIONS);
  };
  // SQLite does not wait its turn when two processes switch a new database to write-ahead logging.
  const database = await (unwritable ? open() : withLock(root, "open", open));
  const blobs = new Blobs(root, database);
  const snapshots = new Snapshots(root, database, blobs);
  return {
    root,
    database,
    log: new EventLog(database),
    blobs,
    snapshots,
    sources: new SourceCache(root),
    claims: new Set(),
    unwritable,
  };
}

/** Whether anything has been recorded for this tree. Unlike `openFabric`, it creates nothing. */
export function hasRecord(root: string): boolean {
  const folder = join(realRoot(root), ".cape-r");
  const stats = lstatSync(folder, { throwIfNoEntry: false });
  // What hides a record counts as one, so that opening it says what is wrong.
  return stats !== undefined && (!stats.isDirectory() || !canRead(folder) || exists(join(folder, RECORD)));
}

/**
 * Moves the record into a new folder under `.cape-r/saved/`, and gives that folder. It works on a damaged record, but
 * not while a mission is running, whose write could then never be undone.
 */
export async function resetRecord(
  root: string,
  { signal }: { signal?: AbortSignal } = {},
): Promise<string | undefined> {
  if (!hasRecord(root)) return undefined;
  const move = (): string => {
    const locks = readdirSync(dataFolder(root, "locks"));
    const busy = locks.find((name) => name.startsWith(MISSION_LOCK) && isLocked(root, name));
    if (busy) throw missionBusy(busy.slice(MISSION_LOCK.length));
    const folder = mkdtempSync(join(dataFolder(root, "saved"), "record-"));
    // The database goes last: a log left behind without it would be replayed into the next one.
    for (const name of SUFFIXES.map((suffix) => RECORD + suffix).reverse()) {
      const file = join(dataFolder(root), name);
      if (exists(file)) renameSync(file, join(folder, name));
    }
    return folder;
  };
  return withLock(root, "open", move, signal);
}

export function requireWritable({ unwritable }: Store): void {
  if (unwritable) throw unwritable;
}

function canRead(path: string): boolean {
  try {
    accessSync(path, constants.R_OK);
    return true;
  } catch {
    return false;
  }
}

function exists(file: string): boolean {
  return lstatSync(file, { throwIfNoEntry: false }) !== undefined;
}
