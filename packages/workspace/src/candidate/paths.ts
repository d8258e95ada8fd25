import fs from "node:fs";
import path from "node:path";

/** Whether `file` is `folder` or lies under it. Both are absolute and normalised. */
export function isWithin(folder: string, file: string): boolean {
  return file === folder || file.startsWith(folder.endsWith(path.sep) ? folder : folder + path.sep);
}

/** The folders above an absolute path, nearest first. */
export function ancestorsOf(file: string): string[] {
  const parent = path.dirname(file);
  return parent === file ? [] : [parent, ...ancestorsOf(parent)];
}

/** The result of a file operation, or `undefined` if the file is missing or closed to this user. */
export function ifPresent<T>(operation: () => T): T | undefined {
  try {
    return operation();
  } catch (error) {
    const { code = "" } = error as NodeJS.ErrnoException;
    if (["ENOENT", "ENOTDIR", "EISDIR", "EACCES", "EPERM", "ELOOP", "ENAMETOOLONG"].includes(code)) return undefined;
    throw error;
  }
}

export const realPath = (file: string): string | undefined => ifPresent(() => fs.realpathSync.native(file));

export const statOf = (file: string): fs.Stats | undefined =>
  ifPresent(() => fs.lstatSync(file, { throwIfNoEntry: false }));

export const namesIn = (folder: string): string[] => ifPresent(() => fs.readdirSync(folder)) ?? [];

export const textOf = (file: string): string | undefined => ifPresent(() => fs.readFileSync(file, "utf8"));

/** Removes a file or folder, even one that a check has made read-only. Links are not followed. */
export function remove(file: string): void {
  try {
    fs.rmSync(file, { recursive: true, force: true });
  } catch {
    unlock(file);
    fs.rmSync(file, { recursive: true, force: true, maxRetries: 3 });
  }
  // If the last thing that Node 20 looked at was a pipe, it follows no links in imports until it has looked at another.
  statOf(path.dirname(file));
}

/** Removes a path under a folder that a check has written to, unless a link on the way would lead elsewhere. */
export function removeInside(folder: string, name: string): void {
  const file = path.join(folder, name);
  if (realPath(path.dirname(file)) === path.dirname(file)) remove(file);
}

function unlock(file: string): void {
  if (!statOf(file)?.isDirectory()) return;
  fs.chmodSync(file, 0o700);
  for (const name of namesIn(file)) unlock(path.join(file, name));
}

/** Makes `file` a real folder, replacing a file or link that stands there. */
export function ensureFolder(file: string, mode = 0o755): void {
  const stat = statOf(file);
  if (stat?.isDirectory()) {
    if ((stat.mode & 0o700) !== 0o700) fs.chmodSync(file, mode | 0o700);
    return;
  }
  if (stat) fs.unlinkSync(file);
  fs.mkdirSync(file, mode | 0o700);
}

/** The first bytes of a plain file as text, or all of them. Anything else gives none. */
export function startOf(file: string, bytes?: number): string {
  const stats = statOf(file);
  if (!stats?.isFile()) return "";
  const buffer = Buffer.alloc(bytes ?? stats.size);
  const descriptor = fs.openSync(file, "r");
  try {
    return buffer.toString("utf8", 0, fs.readSync(descriptor, buffer));
  } finally {
    fs.closeSync(descriptor);
  }
}
