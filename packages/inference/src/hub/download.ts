import { createHash } from "node:crypto";
import { constants, createReadStream, existsSync } from "node:fs";
import { mkdir, open, rename, rm, stat } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { type FileStart, readStart } from "../checkpoint/tensor-file.js";
import { explainFileError, InferenceError } from "../errors.js";
import { exclusively } from "../lock.js";
import type { Watch } from "../progress.js";
import { requireDisk } from "../resources.js";
import { writeAt } from "../write-at.js";
import { backOff, idleTimeoutMs, type RemoteFile, request } from "./client.js";

/** Downloads a file to `path`, going on from where an earlier try stopped. It appears only once its digest is right. */
export async function download(remote: RemoteFile, path: string, watch: Watch): Promise<void> {
  // A file that was damaged in the cache would otherwise get its name back each time that the user deleted it.
  if (remote.size !== undefined && existsSync(path) && (await sizeOf(path)) !== remote.size)
    await rm(path, { force: true });
  if (existsSync(path)) return;
  await mkdir(dirname(path), { recursive: true });
  await exclusively(path, watch, async () => {
    if (existsSync(path)) return;
    const partial = partialOf(path);
    await requireDisk(dirname(path), (remote.size ?? 0) - (await sizeOf(partial)), `Downloading ${remote.name}`);
    await transferAll(remote, partial, watch);
    // A process that was suspended has lost its lock, and another may have finished the file.
    if (existsSync(path)) return rm(partial, { force: true });
    const digest = await digestLike(remote.digest, partial, watch.signal);
    if (digest !== remote.digest) {
      await rm(partial);
      const message = `${remote.name} arrived with the digest ${digest}, not ${remote.digest}, and was discarded.`;
      throw new InferenceError("digest-mismatch", `${message} Run the command again.`);
    }
    await rename(partial, path);
  });
}

/** The first `length` bytes of a file. Its download goes on from them, so they are not fetched twice. */
export async function downloadStart(
  remote: RemoteFile,
  path: string,
  length: number,
  watch: Watch,
): Promise<FileStart> {
  const { size = 0 } = remote;
  if (size <= length || existsSync(path)) return download(remote, path, watch).then(() => readStart(path, length));
  await mkdir(dirname(path), { recursive: true });
  return exclusively(path, watch, async () => {
    if (existsSync(path)) return readStart(path, length);
    await transferAll(remote, partialOf(path), watch, length);
    return { ...(await readStart(partialOf(path), length)), size };
  });
}

/** Deletes what has come of a file that will not be finished. */
export function abandon(path: string, watch: Watch): Promise<void> {
  return exclusively(path, watch, () => rm(partialOf(path), { force: true }));
}

function partialOf(path: string): string {
  return `${path}.incomplete`;
}

async function transferAll(remote: RemoteFile, partial: string, watch: Watch, upTo?: number): Promise<void> {
  let furthest = await sizeOf(partial);
  for (let failures = 0; ; ) {
    try {
      return await transfer(remote, partial, watch, upTo);
    } catch (error) {
      watch.signal?.throwIfAborted();
      const explained = explainFileError(error);
      if (explained instanceof InferenceError) throw explained;
      const reached = await sizeOf(partial);
      failures = reached > furthest ? 0 : failures + 1;
      furthest = Math.max(furthest, reached);
      await backOff(remote.name, error, failures, watch.signal);
    }
  }
}

async function transfer(
  remote: RemoteFile,
  partial: string,
  { signal, onProgress }: Watch,
  upTo?: number,
): Promise<void> {
  const stalled = new AbortController();
  const timer = setTimeout(() => stalled.abort(new Error("the server stopped sending")), idleTimeoutMs());
  const file = await open(partial, constants.O_WRONLY | constants.O_CREAT);
  try {
    let done = await sizeOf(partial);
    const end = upTo ?? remote.size;
    if (end !== undefined && done >= end) return;
    const isPart = upTo !== undefined || (done > 0 && end !== undefined);
    const response = await request(remote.name, remote.url, {
      headers: isPart ? { range: `bytes=${done}-${upTo ? upTo - 1 : ""}` } : {},
      signal: AbortSignal.any([stalled.signal, ...(signal ? [signal] : [])]),
    });
    if (response.status !== 206) {
      await file.truncate(0);
      done = 0;
    }
    for await (const chunk of response.body ?? []) {
      timer.refresh();
      // At its own place and not at the end, so that a second writer can only repeat the same bytes.
      await writeAt(file, done, chunk);
      done += chunk.length;
      onProgress?.({ step: "download", name: basename(remote.name), done, total: remote.size ?? done });
      // A server may ignore the range, and send everything.
      if (upTo !== undefined && done >= upTo) break;
    }
    if (done < (end ?? 0)) throw new Error("the connection closed early");
    await file.sync();
  } finally {
    clearTimeout(timer);
    await file.close();
  }
}

async function sizeOf(file: string): Promise<number> {
  return (await stat(file).catch(() => undefined))?.size ?? 0;
}

/** A file's digest, of the same kind as `expected`. */
async function digestLike(expected: string, file: string, signal?: AbortSignal): Promise<string> {
  const hash =
    expected.length === 64 ? createHash("sha256") : createHash("sha1").update(`blob ${await sizeOf(file)}\0`);
  for await (const chunk of createReadStream(file, { highWaterMark: 1 << 22, signal })) hash.update(chunk);
  return hash.digest("hex");
}
