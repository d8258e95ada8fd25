import { cp, mkdtemp, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";

/** Lends a temporary copy of a tree, without the record of any earlier mission. */
export async function withCopy<T>(root: string, work: (copy: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), "cape-r-trial-"));
  try {
    const copy = join(folder, basename(root));
    const filter = (path: string): boolean => basename(path) !== ".cape-r";
    await cp(await realpath(root), copy, { recursive: true, verbatimSymlinks: true, filter });
    return await work(copy);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
