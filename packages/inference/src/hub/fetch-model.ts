import { existsSync } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { modelsAmong, partsOf, wholeName } from "../checkpoint/gguf-parts.js";
import { OPTIONAL_FILES, REQUIRED_FILES, SHARD_INDEX, WEIGHTS, weightFiles } from "../checkpoint/safetensors.js";
import { readTransformersConfig } from "../checkpoint/transformers-config.js";
import { InferenceError } from "../errors.js";
import { RepositoryCache } from "./cache.js";
import { describeFile, listFiles } from "./client.js";
import { download } from "./download.js";
import { type Fetching, fetchGguf } from "./fetch-gguf.js";
import { type HubName, isSegment, pinOf } from "./name.js";

/** The path of a hub model's `.gguf` file, or of its folder. Once it is in the cache, the network is not asked. */
export async function fetchModel(name: HubName, watch: Fetching): Promise<string> {
  const cache = new RepositoryCache(name.repository);
  const cached = await findCached(name, cache);
  if (cached) return cached;

  if (name.file) {
    const revision = pinOf(name, name.file)?.commit ?? name.revision;
    const { path, commit } = await fetchGguf(name, name.file, revision, cache, watch);
    await cache.remember(revision, commit);
    return path;
  }
  const { commit, files } = await listFiles(name, watch.signal);
  if (!files.includes(WEIGHTS) && !files.includes(SHARD_INDEX)) {
    const file = chooseGguf(name, files);
    const { path } = await fetchGguf(name, file, commit, cache, watch);
    await cache.remember(name.revision, commit);
    await cache.rememberChoice(commit, file);
    return path;
  }

  const missing = REQUIRED_FILES.filter((file) => !files.includes(file));
  if (missing.length > 0) {
    const message = `${name.repository} lacks ${missing.join(" and ")}. Name a repository that holds a whole model.`;
    throw new InferenceError("model-not-found", message);
  }

  const fetchFile = async (file: string): Promise<void> => {
    const remote = await describeFile({ ...name, revision: commit }, file, watch.signal);
    await download(remote, cache.blob(remote.digest), watch);
    await cache.name(remote.digest, remote.commit, file);
  };
  // The weights come last, so that a snapshot which has them has everything.
  const small = [...REQUIRED_FILES, ...OPTIONAL_FILES, SHARD_INDEX].filter((file) => files.includes(file));
  for (const file of small) await fetchFile(file);
  // A model that cannot be exported is refused before its weights are fetched.
  await readTransformersConfig(join(cache.snapshot(commit), "config.json"));
  for (const file of await weightFiles(cache.snapshot(commit))) await fetchFile(file);
  await cache.remember(name.revision, commit);
  return cache.snapshot(commit);
}

async function findCached(name: HubName, cache: RepositoryCache): Promise<string | undefined> {
  const pin = name.file && pinOf(name, name.file);
  if (pin && name.file) return findPinned(cache, name.file, pin.digest);
  const commit = await cache.commitOf(name.revision);
  if (!commit) return undefined;
  const snapshot = cache.snapshot(commit);
  const has = (file: string): boolean => existsSync(join(snapshot, file));
  if (name.file) return partsOf(name.file).every(has) ? join(snapshot, name.file) : undefined;
  if ([...REQUIRED_FILES, ...(await weightFiles(snapshot))].every(has)) return snapshot;
  // A snapshot holds only what was asked for, so its one GGUF file need not be the repository's only one.
  const gguf = (await cache.choiceAt(commit)) ?? (await readdir(snapshot).catch(() => [])).find(isUsualGguf);
  return gguf && partsOf(gguf).every(has) ? join(snapshot, gguf) : undefined;
}

/** A pinned file is known by its digest, whichever commit it was fetched at. */
async function findPinned(cache: RepositoryCache, file: string, digest: string): Promise<string | undefined> {
  if (!existsSync(cache.blob(digest))) return undefined;
  const blob = await stat(cache.blob(digest));
  for (const commit of await readdir(cache.snapshot("")).catch(() => [])) {
    const path = join(cache.snapshot(commit), file);
    if ((await stat(path).catch(() => undefined))?.ino === blob.ino) return path;
  }
  return undefined;
}

function isUsualGguf(file: string): boolean {
  return /q4_k_m\.gguf$/i.test(wholeName(file));
}

function chooseGguf({ repository }: HubName, files: string[]): string {
  const ggufs = modelsAmong(files).filter((name) => name.endsWith(".gguf"));
  // The parts of a large model often have a folder to themselves.
  const usable = ggufs.filter((name) => name.split("/").every(isSegment));
  const file =
    usable.length === 1 ? usable[0] : (usable.filter(isSegment).find(isUsualGguf) ?? usable.find(isUsualGguf));
  if (file) return file;
  const message =
    ggufs.length === 0
      ? `${repository} has neither safetensors nor GGUF weights. Name a repository that has.`
      : `${repository} holds several models. Name one, as in ${repository}/${ggufs[0]}.`;
  throw new InferenceError("model-not-found", message);
}
