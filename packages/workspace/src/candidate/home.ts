import fs from "node:fs";
import path from "node:path";
import { gradleEnvironment, gradleFiles, gradleLinks } from "./gradle.js";
import { ensureParents } from "./lay-changes.js";
import { mavenFiles } from "./maven.js";
import { isWithin, namesIn, statOf } from "./paths.js";
import { isModules, type View } from "./view.js";

/** The folder that stands in for the user's home during one run. */
export interface Home {
  folder: string;
  /** Where the check sees it. */
  path: string;
  isConfined: boolean;
  /** Whether the user's caches are shown under overlays. */
  overlays: boolean;
}

/** Fills a stand-in home with what leads tools to the user's toolchains and caches, and gives the variables that do. */
export function furnishHome(view: View, home: Home): { env: Record<string, string>; furnished: string[] } {
  const furnished: string[] = [];
  const isOffline = home.isConfined && !view.network;
  const place = (name: string, make: (file: string) => void): void => {
    const file = path.join(home.folder, name);
    ensureParents(home.folder, home.folder, name);
    if (statOf(file)) return;
    make(file);
    furnished.push(name);
  };
  const links = {
    ...(!home.isConfined && shownLinks(view)),
    ...(view.gradle && gradleLinks(view.gradle, view.granted)),
  };
  const files = {
    ...mavenFiles(view.maven, { home: home.path, isOverlaid: home.overlays, isOffline, downloads: view.network }),
    ...gradleFiles(isOffline),
  };
  const isGranted = (name: string): boolean =>
    view.granted.some((grant) => isWithin(grant, path.join(view.home, name)));
  for (const [name, target] of Object.entries(links)) place(name, (file) => fs.symlinkSync(target, file));
  for (const [name, text] of Object.entries(files)) {
    if (name.startsWith(".cape-r/") || !isGranted(name)) place(name, (file) => fs.writeFileSync(file, text));
  }
  return { env: { HOME: home.path, ...gradleEnvironment(view.gradle, home.path) }, furnished };
}

/** What the sandbox would mount in the home folder. Go's build cache is left out, since nothing could keep a check from writing to it. */
function shownLinks(view: View): Record<string, string> {
  const inHome = (): string[] => namesIn(view.home).map((name) => path.join(view.home, name));
  const shown = [...new Set([...view.readable, ...view.caches.filter(isModules)])]
    .flatMap((file) => (file === view.home ? inHome() : file))
    .filter((file) => isWithin(view.home, file) && !isWithin(view.root, file));
  const topmost = shown.filter((one) => !shown.some((top) => top !== one && isWithin(top, one)));
  return Object.fromEntries(topmost.map((file) => [path.relative(view.home, file), file]));
}
