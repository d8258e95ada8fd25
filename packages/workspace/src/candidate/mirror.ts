import fs from "node:fs";
import path from "node:path";
import { pacer } from "./pace.js";
import { ensureFolder, ifPresent, namesIn, remove, statOf } from "./paths.js";
import { mayNameTheTree, type Placement, retargetBytes, retargetLink } from "./retarget.js";
import type { Stack } from "./stack.js";
import { clockTickMs, NO_STAMP, settledStampOf, stampOf } from "./stamp.js";
import { touchedSince } from "./touched.js";

/** The stamps that a folder, its files and their copies had when they were last made equal. */
interface FolderRecord {
  source: number;
  copy: number;
  files: string[];
  sources: number[];
  copies: number[];
  folders: string[];
  leftOut: string[];
}

/** Whatever no longer matches its stamp is copied again, so a state that is old or lost costs time and nothing else. */
export interface MirrorState {
  /** Nothing in the copy that is older than this has been touched since. 0 trusts no folder. */
  syncedAt: number;
  records: Map<string, FolderRecord>;
}

export interface MirrorJob {
  placement: Placement;
  /** What the trees are read from. */
  stack: Stack;
  previous: MirrorState | undefined;
  isLeftOut(file: string): boolean;
  signal: AbortSignal | undefined;
}

/** Makes the copy of each tree equal to it, touching only what differs. `compared` counts the files that took a closer look. */
export async function mirror(job: MirrorJob): Promise<{ state: MirrorState; compared: number }> {
  const { placement, stack, previous } = job;
  const pace = pacer(job.signal);
  const intact = previous?.syncedAt ? await intactFolders(placement.prefix, stack, previous, pace) : new Set<string>();
  const records = new Map<string, FolderRecord>();
  const pending: string[] = [];
  let compared = 0;
  for (const tree of placement.trees) {
    const source = statOf(tree);
    if (source && !source.isDirectory()) copyFile(tree, tree, source, placement);
    else pending.push(tree);
  }
  for (const tree of pending) ensureFolder(placement.prefix + tree);
  for (let folder = pending.pop(); folder !== undefined; folder = pending.pop()) {
    await pace();
    let record = previous?.records.get(folder);
    if (!record || !intact.has(folder) || record.copy !== stampOf(statOf(placement.prefix + folder))) {
      record = await mirrorFolder(job, folder, record, pace);
      compared += record.files.length + 1;
    }
    records.set(folder, record);
    for (const inner of record.folders) pending.push(inner);
  }
  return { state: { syncedAt: Date.now() - clockTickMs(fs.lstatSync(placement.prefix)), records }, compared };
}

/** The folders in which no file has changed, on either side. `find` looks through the copy while this process does the tree. */
async function intactFolders(
  prefix: string,
  stack: Stack,
  { syncedAt, records }: MirrorState,
  pace: () => Promise<void>,
): Promise<Set<string>> {
  const search = touchedSince(prefix, syncedAt);
  const intact = new Set<string>();
  for (const [folder, { source, files, sources }] of records) {
    await pace();
    const { locate, stamp } = stack.at(folder);
    const isSame = (name: string, index: number): boolean => sources[index] === stampOf(statOf(locate(name)));
    if (source === stamp(stampOf) && files.every(isSame)) intact.add(folder);
  }
  const touched = await search;
  if (!touched || syncedAt > Date.now()) return new Set();
  for (const file of touched)
    for (const folder of [file, path.dirname(file)]) intact.delete(folder.slice(prefix.length));
  return intact;
}

async function mirrorFolder(
  { placement, stack, isLeftOut }: MirrorJob,
  folder: string,
  old: FolderRecord | undefined,
  pace: () => Promise<void>,
): Promise<FolderRecord> {
  const { prefix } = placement;
  const { names, locate, stamp } = stack.at(folder);
  const known = new Map(old?.files.map((name, index) => [name, [old.sources[index], old.copies[index]]]));
  const record: FolderRecord = {
    source: stamp(settledStampOf),
    copy: 0,
    files: [],
    sources: [],
    copies: [],
    folders: [],
    leftOut: [],
  };
  const extra = new Set(namesIn(prefix + folder));
  for (const name of names()) {
    const file = `${folder}/${name}`;
    const origin = locate(name);
    const source = statOf(origin);
    if (isLeftOut(file)) record.leftOut.push(file);
    else if (source?.isDirectory()) {
      ensureFolder(prefix + file);
      record.folders.push(file);
      extra.delete(name);
    } else if (source?.isFile() || source?.isSymbolicLink()) {
      const settled = settledStampOf(source);
      const [wasSource, wasCopy] = known.get(name) ?? [];
      let copy = extra.delete(name) ? statOf(prefix + file) : undefined;
      if (!copy || wasSource !== stampOf(source) || wasCopy !== stampOf(copy)) {
        if (copy) remove(prefix + file);
        copy = ifPresent(() => copyFile(file, origin, source, placement));
        await pace();
      }
      record.files.push(name);
      record.sources.push(copy ? settled : NO_STAMP);
      record.copies.push(stampOf(copy));
    }
  }
  for (const name of extra) remove(`${prefix}${folder}/${name}`);
  return { ...record, copy: stampOf(statOf(prefix + folder)) };
}

function copyFile(file: string, origin: string, source: fs.Stats, placement: Placement): fs.Stats {
  const destination = placement.prefix + file;
  if (source.isSymbolicLink()) {
    fs.symlinkSync(retargetLink(file, fs.readlinkSync(origin), placement), destination);
    return fs.lstatSync(destination);
  }
  if (mayNameTheTree(file, source.size)) {
    fs.writeFileSync(destination, retargetBytes(fs.readFileSync(origin), placement), { mode: source.mode, flag: "wx" });
  } else fs.copyFileSync(origin, destination, fs.constants.COPYFILE_FICLONE | fs.constants.COPYFILE_EXCL);
  // Incremental builds must see in the copy what they would see in the tree.
  fs.utimesSync(destination, source.atimeMs / 1000, source.mtimeMs / 1000);
  return fs.lstatSync(destination);
}
