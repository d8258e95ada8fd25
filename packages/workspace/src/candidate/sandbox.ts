import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { credentialFiles } from "./credentials.js";
import type { Home } from "./home.js";
import { isWithin, realPath, statOf } from "./paths.js";
import type { Landing, Makeup, Stage } from "./stage.js";
import { isModules, jvmCaches, type View } from "./view.js";

/** How the tree is mounted: with layers over it, lowest first, or where overlays do not work, from a copy's folder. */
export type Backing = { layers: readonly string[] } | { copy: string };

/** What goes into a sandbox besides the view. */
export interface Mounting extends Pick<Makeup, "layers" | "keeps">, Pick<Stage, "landings"> {
  backing: Backing;
  home: Home;
}

interface Mount {
  at: string;
  args: string[];
}

/** Bubblewrap's arguments, up to the command, and a folder on each file system of the sandbox that is held in memory. */
export function sandboxArguments(view: View, mounting: Mounting): { args: string[]; inMemory: string[] } {
  const mounts = [
    ...masks(view),
    standInHome(mounting),
    ...shown(view, mounting.home.overlays),
    ...stores(view, mounting),
    ...candidate(view, mounting),
  ];
  // A mount covers what was mounted below it earlier, so the shallow ones go first. The sort is stable.
  mounts.sort((a, b) => a.at.split("/").length - b.at.split("/").length);
  const args = [
    ...["--unshare-all", ...(view.network ? ["--share-net"] : []), "--cap-drop", "ALL"],
    ...["--die-with-parent", "--new-session", "--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"],
    ...mounts.flatMap((mount) => mount.args),
    ...["--chdir", view.root, "--"],
  ];
  const uncovered = [...new Map(mounts.map((mount) => [mount.at, mount])).values()];
  const by = (option: string): string[] =>
    uncovered.filter((mount) => mount.args.at(-2) === option).map(({ at }) => at);
  // The writes to all the overlays go to one file system.
  return { args, inMemory: ["/dev", ...by("--tmpfs"), ...by("--tmp-overlay").slice(0, 1)] };
}

/** Folders laid one over another, lowest first. What is written there lands in `upper`, or is thrown away. */
function overlay(at: string, sources: readonly string[], upper?: Landing): Mount {
  const lower = sources.flatMap((source) => ["--overlay-src", source]);
  if (upper?.work === undefined) return { at, args: [...lower, "--tmp-overlay", at] };
  for (const folder of [upper.folder, upper.work]) fs.mkdirSync(folder, { recursive: true });
  return { at, args: [...lower, "--overlay", upper.folder, upper.work, at] };
}

const bind = (source: string, at: string): Mount => ({ at, args: ["--bind", source, at] });

const realOf = (files: string[]): string[] => [...new Set(files.flatMap((file) => realPath(file) ?? []))];

function standInHome({ home, layers, keeps, landings }: Mounting): Mount {
  const kept = layers.map((layer) => path.join(layer, "home")).filter(statOf);
  return home.overlays
    ? overlay(home.path, [...kept, home.folder], keeps && landings.home)
    : bind(home.folder, home.path);
}

/** The user's caches that a check may write to, or that a layer adds to. No write reaches the user's own. */
function stores(view: View, { home, layers, keeps, landings }: Mounting): Mount[] {
  const isApart = (at: string): boolean => !isWithin(view.root, at) && !isWithin(at, view.root);
  const downloads = realOf([...view.downloads, ...(home.overlays && view.maven ? [view.maven.folder] : [])]);
  const caches = realOf(view.caches);
  return [...new Set([...caches, ...downloads])].filter(isApart).flatMap((at): Mount | [] => {
    const name = `${path.basename(at)}-${createHash("sha256").update(at).digest("hex").slice(0, 8)}`;
    const own = path.join(landings.stores.folder, name);
    const isKept = keeps === "setup" ? downloads.includes(at) : keeps === "build" && path.basename(at) === "go-build";
    if (home.overlays) {
      const kept = layers.map((layer) => path.join(layer, "stores", name)).filter(statOf);
      const isWritten = isKept || kept.length > 0 || caches.includes(at) || at === view.maven?.folder;
      const upper = { folder: own, work: `${landings.stores.work}/${name}` };
      return isWritten ? overlay(at, [at, ...kept], isKept ? upper : undefined) : [];
    }
    // Without overlays a build cache is better empty than read-only, and a setup that can download starts from nothing.
    if (isModules(at)) return { at, args: ["--ro-bind", at, at] };
    if (keeps === "setup" && isKept && view.network) fs.mkdirSync(own, { recursive: true });
    return statOf(own) ? bind(own, at) : [];
  });
}

function masks(view: View): Mount[] {
  const settled = [...view.masked, ...realOf(view.granted), view.root];
  const exposed = credentialFiles(view).filter((file) => !settled.some((top) => isWithin(top, file)));
  return [
    ...view.masked.map((at) => ({ at, args: ["--tmpfs", at] })),
    ...exposed.map((at) => ({ at, args: ["--ro-bind", "/dev/null", at] })),
  ];
}

/** Each is mounted at its real path alone. Bound under a second name, a folder above the root would show the original. */
function shown(view: View, overlays: boolean): Mount[] {
  const isMasked = (file: string): boolean =>
    view.masked.some((top) => isWithin(top, file)) && ![view.root, ...view.git].some((top) => isWithin(top, file));
  const caches = realOf(view.caches).filter((at) => (overlays || isModules(at)) && !isWithin(at, view.root));
  const readable = realOf([...view.readable, ...jvmCaches(view)]).filter(isMasked);
  const isCovered = (file: string): boolean =>
    [...readable, ...caches].some((top) => top !== file && isWithin(top, file));
  const spellings = [...new Set([...view.readable, ...view.caches])].filter((file) => realPath(file) !== file);
  const links = spellings.filter((file) => !spellings.some((top) => top !== file && isWithin(top, file)));
  return [
    ...readable.filter((at) => !isCovered(at)).map((at) => ({ at, args: ["--ro-bind", at, at] })),
    ...links
      .filter((at) => isMasked(at) && !isCovered(at))
      .map((at) => ({ at, args: ["--symlink", realPath(at) ?? at, at] })),
  ];
}

function candidate(view: View, { backing, keeps, landings }: Mounting): Mount[] {
  const trees = [view.root, ...view.git];
  if ("copy" in backing)
    return trees.flatMap((at) => [bind(backing.copy + at, at), bind(backing.copy + at, backing.copy + at)]);
  return trees.map((at) => {
    if (at === view.root) return overlay(at, [at, ...backing.layers], keeps && landings.tree);
    return statOf(at)?.isDirectory() ? overlay(at, [at]) : { at, args: ["--ro-bind", at, at] };
  });
}
