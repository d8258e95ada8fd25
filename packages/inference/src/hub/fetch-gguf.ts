import type { Checkpoint } from "../checkpoint/checkpoint.js";
import { ggufCheckpoint } from "../checkpoint/gguf.js";
import { MAX_HEADER_BYTES, parseGgufHeader } from "../checkpoint/gguf-header.js";
import { partsOf } from "../checkpoint/gguf-parts.js";
import type { FileStart } from "../checkpoint/tensor-file.js";
import { InferenceError } from "../errors.js";
import { planExport } from "../export/plan.js";
import type { Watch } from "../progress.js";
import type { RepositoryCache } from "./cache.js";
import { describeFile, type RemoteFile } from "./client.js";
import { abandon, download, downloadStart } from "./download.js";
import { type HubName, pinOf } from "./name.js";

/** How a model is fetched. */
export interface Fetching extends Watch {
  /** Is shown what a GGUF file's header says, and may throw before the weights are downloaded. */
  vet?(checkpoint: Checkpoint): void;
}

/** Downloads every part of a GGUF model, unless their headers show that it cannot be exported. */
export async function fetchGguf(
  name: HubName,
  file: string,
  revision: string,
  cache: RepositoryCache,
  watch: Fetching,
): Promise<{ path: string; commit: string }> {
  const parts: (RemoteFile & { file: string })[] = [];
  for (const part of partsOf(file)) {
    // A branch may move meanwhile, so the first part's commit holds for the rest.
    const remote = await describeFile({ ...name, revision: parts[0]?.commit ?? revision }, part, watch.signal);
    const pin = pinOf(name, part)?.digest;
    if (pin && pin !== remote.digest) {
      const message = `The hub offers ${remote.name} with the digest ${remote.digest}, not the pinned ${pin}.`;
      throw new InferenceError("digest-mismatch", `${message} Name a model yourself, or upgrade CAPE-R.`);
    }
    parts.push({ ...remote, file: part });
  }
  if (!pinOf(name, file)) await requireSupported(parts, cache, watch);

  const paths = [];
  for (const part of parts) {
    await download(part, cache.blob(part.digest), watch);
    paths.push(await cache.name(part.digest, part.commit, part.file));
  }
  return { path: paths[0]!, commit: parts[0]!.commit };
}

async function requireSupported(parts: readonly RemoteFile[], cache: RepositoryCache, watch: Fetching): Promise<void> {
  const starts: FileStart[] = [];
  for (const part of parts) starts.push(await downloadStart(part, cache.blob(part.digest), MAX_HEADER_BYTES, watch));
  let checkpoint: Checkpoint;
  try {
    checkpoint = ggufCheckpoint(parts.map(({ name }, i) => parseGgufHeader(name, starts[i]!)));
    // A plan reads no weight, and finds a tensor that is missing or of another shape.
    planExport(checkpoint, "fp32");
  } catch (error) {
    // No digest has vouched for these bytes, so another try must fetch them afresh.
    for (const { digest } of parts) await abandon(cache.blob(digest), watch);
    throw error;
  }
  // Memory may be short only for now, so what has come of the file is kept.
  watch.vet?.(checkpoint);
}
