import { lstatSync, readdirSync, readFileSync, type Stats } from "node:fs";
import { join } from "node:path";
import { decodeText } from "@cape-r/syntax";
import { type FileVersion, readVersion } from "@cape-r/workspace";

const SMALL_BYTES = 64 << 10;

/** What is at a root-relative path, without following a link there. */
export function statIn(root: string, path: string): Stats | undefined {
  try {
    return lstatSync(join(root, path), { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** The file or link at a root-relative path. */
export function versionNow(root: string, path: string): FileVersion | null {
  const entry = statIn(root, path);
  return entry?.isFile() || entry?.isSymbolicLink() ? readVersion(root, path) : null;
}

/** The text at a root-relative path. Empty unless it is a small text file that can be read. */
export function smallText(root: string, path: string, mostBytes = SMALL_BYTES): string {
  const stats = statIn(root, path);
  try {
    return stats?.isFile() && stats.size <= mostBytes ? (decodeText(readFileSync(join(root, path)))?.text ?? "") : "";
  } catch {
    return "";
  }
}

/** The files under a root-relative folder, ignored and hidden ones too, read only as far as they are asked for. */
export function* filesUnder(root: string, start = ""): Generator<string> {
  const folders = [start];
  for (const folder of folders) {
    try {
      for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
        const path = folder === "" ? entry.name : `${folder}/${entry.name}`;
        if (!entry.isDirectory()) yield path;
        else if (entry.name !== ".git" && entry.name !== ".cape-r") folders.push(path);
      }
    } catch {
      // A folder that cannot be listed has nothing to show.
    }
  }
}
