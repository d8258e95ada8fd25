import { damaged } from "../errors.js";
import type { StoredTensor } from "./checkpoint.js";
import type { GgufHeader } from "./gguf-header.js";

/** How `llama-gguf-split` ends a part's name. llama.cpp too finds the other parts by it. */
const PART = /-\d{5}-of-(\d{5})(?=\.gguf$)/i;

/** The names of all the files of a GGUF model, in order, from that of any one. */
export function partsOf(file: string): string[] {
  const count = PART.exec(file)?.[1];
  if (!Number(count)) return [file];
  const nameOf = (part: number): string => file.replace(PART, `-${String(part).padStart(5, "0")}-of-${count}`);
  return Array.from({ length: Number(count) }, (_, i) => nameOf(i + 1));
}

/** The name that a model would have in one piece. */
export function wholeName(file: string): string {
  return file.replace(PART, "");
}

/** One file for each model among `files`. A vision projector or a draft head is published beside a model, and is none. */
export function modelsAmong(files: readonly string[]): string[] {
  const ggufs = files.filter((file) => /\.gguf$/i.test(file) && !/(^|[/._-])mmproj[._-]|(^|\/)mtp-/i.test(file));
  return [
    ...new Map(
      ggufs
        .toSorted()
        .toReversed()
        .map((file) => [wholeName(file), file]),
    ).values(),
  ].sort();
}

/** The tensors of all the parts, once their headers show that they belong together. */
export function joinParts(parts: readonly GgufHeader[]): StoredTensor[] {
  const tensors = parts.flatMap((part) => part.tensors);
  for (const [i, { file, metadata }] of parts.entries()) {
    // Merging leaves a count of 0 behind.
    const [number, count] = [Number(metadata["split.no"] ?? 0) + 1, Number(metadata["split.count"]) || 1];
    if (number !== i + 1 || count !== parts.length) {
      const ending = [number, count].map((each) => String(each).padStart(5, "0")).join("-of-");
      throw damaged(file, `is part ${number} of ${count}, so its name should end in -${ending}.gguf`);
    }
  }
  const stranger = parts.find(({ metadata }) => parts.length > 1 && metadata["split.tensors.count"] !== tensors.length);
  if (stranger) throw damaged(stranger.file, "was not split from the same file as its other parts");
  return tensors;
}
