import { existsSync } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import type { Checkpoint } from "./checkpoint/checkpoint.js";
import { openGguf } from "./checkpoint/gguf.js";
import { modelsAmong, partsOf, wholeName } from "./checkpoint/gguf-parts.js";
import { OPTIONAL_FILES, openSafetensors, REQUIRED_FILES, weightFiles } from "./checkpoint/safetensors.js";
import { InferenceError } from "./errors.js";
import { MANIFEST } from "./export/manifest.js";
import type { Fetching } from "./hub/fetch-gguf.js";
import { fetchModel } from "./hub/fetch-model.js";
import { DEFAULT_MODEL, parseHubName } from "./hub/name.js";

/** A model on this machine: already exported, or as it was published. */
export type Source =
  | { kind: "export"; folder: string }
  | { kind: "checkpoint"; name: string; files: string[]; open(): Promise<Checkpoint> };

/** Finds the model that a user named, downloading it if need be. A path that exists beats a hub name. */
export async function locate(model: string | undefined, watch: Fetching): Promise<Source> {
  const named = model || process.env.CAPE_MODEL || DEFAULT_MODEL;
  const path = resolve(named.replace(/^~(?=$|[/\\])/, homedir));
  if (existsSync(path)) return onDisk(path);

  const hubName = parseHubName(named);
  if (!hubName) {
    const forms = "a .gguf file, a model's folder, or a hub name such as owner/model or owner/model/file.gguf";
    throw new InferenceError("model-not-found", `There is no model at ${path}. Give ${forms}.`);
  }
  const fetched = await fetchModel(hubName, watch);
  return fetched.endsWith(".gguf") ? gguf(fetched) : safetensors(fetched, basename(hubName.repository));
}

async function onDisk(path: string): Promise<Source> {
  if (!(await stat(path)).isDirectory()) {
    if (!/\.(safetensors|json)$/i.test(path)) return gguf(path);
    const alone = path.endsWith(".safetensors") && !/-\d+-of-\d+\./.test(basename(path));
    return alone ? safetensors(dirname(path), basename(dirname(path)), [basename(path)]) : onDisk(dirname(path));
  }
  const names = await readdir(path);
  if (names.includes(MANIFEST) && !names.includes("config.json")) return { kind: "export", folder: path };
  const ggufs = modelsAmong(names);
  if (ggufs.length === 0 || names.some((name) => name.endsWith(".safetensors")))
    return safetensors(path, basename(path));
  if (ggufs.length === 1) return gguf(join(path, ...ggufs));
  throw new InferenceError("model-not-found", `${path} holds several models. Name one: ${ggufs.join(", ")}.`);
}

function gguf(file: string): Source {
  const files = partsOf(file);
  const missing = files.find((part) => !existsSync(part));
  if (missing) {
    const message = `${file} is one of ${files.length} parts, and ${basename(missing)} is missing.`;
    throw new InferenceError("model-not-found", `${message} Put them all in one folder.`);
  }
  return { kind: "checkpoint", name: basename(wholeName(file), ".gguf"), files, open: () => openGguf(file) };
}

async function safetensors(folder: string, name: string, only?: string[]): Promise<Source> {
  const weights = only ?? (await weightFiles(folder));
  const files = [...REQUIRED_FILES, ...OPTIONAL_FILES, ...weights].map((file) => join(folder, file)).filter(existsSync);
  return { kind: "checkpoint", name, files, open: () => openSafetensors(folder, weights) };
}
