import { posix } from "node:path";
import type { MissionView } from "./files.js";

/** A path as the revision spells it, however a model wrote it. The root itself is the empty path. */
export function fromRoot(mission: MissionView, path: string): string {
  if (mission.files().has(path)) return path;
  const [root, plain] = [mission.root, path].map((each) => each.replaceAll("\\", "/")) as [string, string];
  return posix
    .normalize(`./${plain.startsWith(`${root}/`) ? plain.slice(root.length) : plain}`)
    .replace(/^\.\/$|\/$|^\.$/, "");
}

/** The revision's files in a folder at any depth, or the one file of that name. */
export function filesUnder(mission: MissionView, path: string): string[] {
  return [...mission.files().keys()].filter((each) => path === "" || `${each}/`.startsWith(`${path}/`));
}

/** Paths with a line for each folder, the shallowest first. As many files are named as fit, and the rest are counted. */
export function listing(paths: readonly string[], room: number): string {
  const folders = new Map<string, string[]>();
  for (const path of paths.toSorted()) {
    const folder = path.slice(0, path.lastIndexOf("/") + 1);
    folders
      .set(folder, folders.get(folder) ?? [])
      .get(folder)
      ?.push(posix.basename(path));
  }
  const depth = (folder: string): number => folder.split("/").length;
  const ordered = [...folders].sort(([a], [b]) => depth(a) - depth(b));
  const linesWith = (most: number): string[] =>
    ordered.map(([folder, names]) => {
      const rest = names.length > most ? [`(${names.length - most} ${most > 0 ? "more" : "files"})`] : [];
      return `${folder || "./"}: ${[...names.slice(0, most), ...rest].join(" ")}`;
    });

  let most = paths.length;
  while (most > 0 && linesWith(most).join("\n").length > room) most >>= 1;
  let left = room;
  const shown = linesWith(most).filter((line) => {
    left -= line.length + 1;
    return left >= -1;
  });
  return [...shown, ...(shown.length < ordered.length ? [`(${ordered.length - shown.length} more folders)`] : [])].join(
    "\n",
  );
}
