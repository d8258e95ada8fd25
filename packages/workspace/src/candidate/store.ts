import { createHash } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { CandidateError } from "./error.js";
import { ifPresent, namesIn, realPath, remove, statOf, textOf } from "./paths.js";

const KEPT_TREES = 8;
const KEPT_MS = 7 * 24 * 3600_000;
/** macOS gives a socket's path 104 bytes, and this leaves half of them for its name. Its own TMPDIR takes about 50. */
const LONGEST_TMPDIR = 52;
// The folder's name carries the format's version, so two versions never read each other's files.
const STORE_NAME = `cape-r-v1-${process.getuid?.() ?? "user"}`;

/** The folder, open to this user alone, that holds all that is kept between validations. */
export function storeFolder(): string {
  const folder = path.join(realPath(os.tmpdir()) ?? os.tmpdir(), STORE_NAME);
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  const stat = fs.lstatSync(folder);
  if (!stat.isDirectory() || stat.uid !== (process.getuid?.() ?? stat.uid)) {
    throw new CandidateError("no-candidate", `${folder} is not this user's folder. Remove it, or set TMPDIR.`);
  }
  if (stat.mode & 0o077) fs.chmodSync(folder, 0o700);
  return folder;
}

/** The private folder for what is kept about one tree. Anything in it may be discarded between calls. */
export function cacheFolder(root: string): string {
  const store = storeFolder();
  const folder = path.join(store, `tree-${createHash("sha256").update(root).digest("hex").slice(0, 12)}`);
  const isNew = fs.mkdirSync(folder, { recursive: true }) !== undefined;
  // The file's time says when the tree was last used. Writing it again would make ext4 wait for the disk.
  const [note, now] = [path.join(folder, "root"), new Date()];
  if (!ifPresent(() => fs.utimesSync(note, now, now) ?? true)) fs.writeFileSync(note, root);
  if (isNew) prune(store);
  return folder;
}

/** A new empty folder for one run. The caller removes it; if the caller is killed, a later prune does. */
export function scratchFolder(): string {
  return fs.mkdtempSync(path.join(storeFolder(), `run-${process.pid}-`));
}

/** A new temporary folder for an unconfined check. The caller removes it. */
export function shortTemporaryFolder(scratch: string): string {
  const inScratch = path.join(scratch, "tmp");
  const short = inScratch.length > LONGEST_TMPDIR && ifPresent(() => fs.mkdtempSync("/tmp/cape-r-"));
  if (short) return short;
  fs.mkdirSync(inScratch);
  return inScratch;
}

/** Sole use of a folder whose path and content outlast the process. */
export interface Lease {
  folder: string;
  release(): void;
}

/** Takes the first of a tree's copies that nobody is using. A token changes hands by rename, which has one winner. */
export function leaseCopy(root: string): Lease {
  const cache = cacheFolder(root);
  for (let index = 0; ; index++) {
    const folder = path.join(cache, `copy-${index}`);
    const [free, mine] = [path.join(folder, "free"), path.join(folder, `held-${process.pid}`)];
    if (fs.mkdirSync(folder, { recursive: true }) !== undefined) fs.writeFileSync(free, "");
    const token = namesIn(folder).find((name) => name === "free" || (name.startsWith("held-") && !isLive(name)));
    if (token === undefined || !ifPresent(() => fs.renameSync(path.join(folder, token), mine) ?? true)) continue;
    // Two copies are kept; any more were needed only by a burst of concurrent checks.
    return { folder, release: () => (index < 2 ? ifPresent(() => fs.renameSync(mine, free)) : discard(folder)) };
  }
}

/** Whether the process that `held-<pid>` or `run-<pid>-...` names still exists. */
function isLive(name: string): boolean {
  try {
    return process.kill(Number(name.split("-")[1]), 0);
  } catch {
    return false;
  }
}

/** Removes a folder in such a way that nobody finds half of it. */
export function discard(folder: string): void {
  const bin = scratchFolder();
  ifPresent(() => fs.renameSync(folder, path.join(bin, "discarded")));
  remove(bin);
}

function prune(store: string): void {
  const names = namesIn(store);
  for (const name of names) if (name.startsWith("run-") && !isLive(name)) remove(path.join(store, name));
  const trees = names
    .filter((name) => name.startsWith("tree-"))
    .map((name) => path.join(store, name))
    .map((folder) => ({ folder, usedAt: (statOf(path.join(folder, "root")) ?? statOf(folder))?.mtimeMs ?? 0 }))
    .sort((a, b) => b.usedAt - a.usedAt);
  for (const [rank, { folder, usedAt }] of trees.entries()) {
    const root = textOf(path.join(folder, "root"));
    const idleMs = Date.now() - usedAt;
    const unwanted = root ? !statOf(root) || rank >= KEPT_TREES || idleMs > KEPT_MS : idleMs > KEPT_MS;
    if (unwanted && !isInUse(folder)) discard(folder);
  }
}

function isInUse(tree: string): boolean {
  return namesIn(tree).some((name) => isHeld(path.join(tree, name)));
}

/** Whether a live process has a token in a copy's or a layer's folder. */
export function isHeld(folder: string): boolean {
  return namesIn(folder).some((name) => name.startsWith("held-") && isLive(name));
}
