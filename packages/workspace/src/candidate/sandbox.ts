import path from "node:path";
import type { Home } from "./home.js";
import { isWithin, realPath, statOf } from "./paths.js";
import { jvmCaches, type View } from "./view.js";

/** How the candidate is mounted: as a layer over the root, or, where overlays do not work, from a copy's folder. */
export type Backing = { layer: string } | { copy: string };

interface Mount {
  at: string;
  args: string[];
}

const SECRET_FILES = ["/etc/shadow", "/etc/shadow-", "/etc/gshadow", "/etc/gshadow-"];

/** Bubblewrap's arguments, up to the command. */
export function sandboxArguments(view: View, backing: Backing, home: Home): string[] {
  const standIn = { at: home.path, args: ["--bind", home.folder, home.path] };
  const mounts = [...masks(view), standIn, ...shown(view, home.overlays), ...candidate(view, backing)];
  // A mount covers what was mounted below it earlier, so the shallow ones go first. The sort is stable.
  mounts.sort((a, b) => a.at.split("/").length - b.at.split("/").length);
  return [
    ...["--unshare-all", ...(view.network ? ["--share-net"] : []), "--cap-drop", "ALL"],
    ...["--die-with-parent", "--new-session", "--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"],
    ...mounts.flatMap((mount) => mount.args),
    ...["--chdir", view.root, "--"],
  ];
}

function masks(view: View): Mount[] {
  const cargo = process.env.CARGO_HOME;
  const files = [
    ...SECRET_FILES,
    ...(cargo ? ["credentials", "credentials.toml"].map((f) => path.join(cargo, f)) : []),
    ...(view.gradle ? [path.join(view.gradle, "gradle.properties")] : []),
  ];
  const exposed = files.filter(
    (file) => statOf(file)?.isFile() && ![...view.masked, ...view.granted].some((top) => isWithin(top, file)),
  );
  return [
    ...view.masked.map((at) => ({ at, args: ["--tmpfs", at] })),
    ...exposed.map((at) => ({ at, args: ["--ro-bind", "/dev/null", at] })),
  ];
}

/** Each is mounted at its real path alone. Bound under a second name, a folder above the root would show the original. */
function shown(view: View, overlays: boolean): Mount[] {
  const isMasked = (file: string): boolean =>
    view.masked.some((top) => isWithin(top, file)) && ![view.root, ...view.git].some((top) => isWithin(top, file));
  const realOf = (files: string[]): string[] => [...new Set(files.flatMap((file) => realPath(file) ?? []))];
  const writable = [...view.caches, ...(overlays && view.maven ? [view.maven.folder] : [])];
  const caches = realOf(writable).filter((at) => !isWithin(view.root, at) && !isWithin(at, view.root));
  const readable = realOf([...view.readable, ...jvmCaches(view)]).filter(isMasked);
  const isCovered = (file: string): boolean =>
    [...readable, ...caches].some((top) => top !== file && isWithin(top, file));
  const spellings = [...new Set([...view.readable, ...view.caches])].filter((file) => realPath(file) !== file);
  const links = spellings.filter((file) => !spellings.some((top) => top !== file && isWithin(top, file)));
  return [
    ...readable.filter((at) => !isCovered(at)).map((at) => ({ at, args: ["--ro-bind", at, at] })),
    // Without overlays a build cache is better empty than read-only.
    ...caches
      .filter((at) => overlays || path.basename(at) === "node_modules")
      .map((at) => ({ at, args: overlays ? ["--overlay-src", at, "--tmp-overlay", at] : ["--ro-bind", at, at] })),
    ...links
      .filter((at) => isMasked(at) && !isCovered(at))
      .map((at) => ({ at, args: ["--symlink", realPath(at) ?? at, at] })),
  ];
}

function candidate(view: View, backing: Backing): Mount[] {
  const trees = [view.root, ...view.git];
  if ("copy" in backing) {
    const bind = (source: string, at: string): Mount => ({ at, args: ["--bind", source, at] });
    return trees.flatMap((at) => [bind(backing.copy + at, at), bind(backing.copy + at, backing.copy + at)]);
  }
  return trees.map((at) => {
    if (!statOf(at)?.isDirectory()) return { at, args: ["--ro-bind", at, at] };
    const sources = at === view.root ? [at, backing.layer] : [at];
    return { at, args: [...sources.flatMap((source) => ["--overlay-src", source]), "--tmp-overlay", at] };
  });
}
