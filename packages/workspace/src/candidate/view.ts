import { randomUUID } from "node:crypto";
import os from "node:os";
import path from "node:path";
import { cleanEnvironment, type Grants } from "./environment.js";
import { gitDataOutside } from "./git-folders.js";
import { findGradleHome, gradleParts } from "./gradle.js";
import { findMavenCache, type MavenCache } from "./maven.js";
import { isWithin, realPath, statOf } from "./paths.js";
import { findToolchains } from "./toolchains.js";

const PRIVATE_FOLDERS = [
  "/home",
  "/root",
  "/tmp",
  "/var/tmp",
  "/run",
  "/mnt",
  "/media",
  "/etc/ssh",
  "/etc/ssl/private",
];

/** What a check may see of the machine. Both isolations are built from it, which is why they agree. */
export interface View {
  root: string;
  home: string;
  /** Whether the caller hides anything. If not, the tree need not be walked. */
  hides: boolean;
  /** Whether a root-relative POSIX path is left out of the candidate. */
  isHidden(file: string): boolean;
  /** The same for two views only if they hide the same paths. */
  hiddenKey: string;
  /** Two views share layers only if this is the same. */
  sharing: string;
  /** Git's data outside the root. A check gets a throwaway version, as it does of the root. */
  git: string[];
  /** Folders that look empty, but for what `readable` and `caches` bring back. */
  masked: string[];
  readable: string[];
  /** Those of `readable` that the caller named. */
  granted: string[];
  caches: string[];
  /** Those of `readable` that package managers download into. */
  downloads: string[];
  maven: MavenCache | undefined;
  /** The user's Gradle home. */
  gradle: string | undefined;
  network: boolean;
  env: Record<string, string>;
}

export interface ViewOptions {
  /** Whether a root-relative POSIX path is left out. Without it, the sandbox does not walk the tree. */
  hidden?: (file: string) => boolean;
  /** Names the rules behind `hidden`. With it, later calls ask `hidden` only about folders that have changed. */
  hiddenKey?: string;
  grants?: Grants;
  /** Keeps what is installed and built for these candidates from all others, for a tree that holds a stranger's code. */
  keepApart?: boolean;
}

export function viewOf(root: string, { hidden, hiddenKey, grants = {}, keepApart }: ViewOptions): View {
  const home = realPath(os.homedir()) ?? os.homedir();
  const masked = [...new Set([...PRIVATE_FOLDERS, home, os.tmpdir()].map(realPath))].filter(
    (folder): folder is string => folder !== undefined && folder !== "/" && statOf(folder)?.isDirectory() === true,
  );
  const { readable, caches, downloads } = findToolchains(root, home, (file) =>
    masked.some((folder) => isWithin(folder, file)),
  );
  const granted = (grants.read ?? []).map((file) =>
    path.resolve(
      root,
      file.replace(/^~(?=$|\/)/, () => home),
    ),
  );
  return {
    root,
    home,
    hides: hidden !== undefined,
    isHidden: (file) =>
      file === ".cape-r" || file.endsWith("/.cape-r") || (!isGitData(file) && hidden?.(file) === true),
    hiddenKey: hidden ? `rules ${hiddenKey ?? randomUUID()}` : "nothing",
    sharing: keepApart ? randomUUID() : "all",
    git: gitDataOutside(root, home),
    masked,
    readable: [...readable, ...granted, ...(grants.network ? ["/etc/resolv.conf"] : [])].filter(realPath),
    granted: granted.filter(realPath),
    caches,
    downloads,
    maven: findMavenCache(home),
    gradle: findGradleHome(home),
    network: grants.network ?? false,
    env: cleanEnvironment(grants),
  };
}

/** A rule such as `config` or `.*` is about the project's files, and must not take git apart. */
function isGitData(file: string): boolean {
  return `/${file}/`.includes("/.git/");
}

/** All of a view that bears on what a command makes of it. */
export function viewKey({ sharing, hiddenKey, granted, downloads, maven, gradle, network, env }: View): unknown {
  return [sharing, hiddenKey, granted, downloads, maven?.folder, gradle, network, Object.entries(env).sort()];
}

export const isModules = (cache: string): boolean => path.basename(cache) === "node_modules";

/** The caches of Maven and Gradle. A check is led to them by their real paths, so its home folder has no links to them. */
export function jvmCaches({ maven, gradle }: View): string[] {
  return [...(maven ? [maven.folder] : []), ...(gradle ? gradleParts(gradle) : [])];
}

/** Whether an absolute path is kept from a sandboxed check. */
export function isWithheld(view: View, file: string): boolean {
  const linked = view.caches.flatMap((folder) => realPath(folder) ?? []);
  const shown = [view.root, ...view.git, ...view.readable, ...view.caches, ...linked, ...jvmCaches(view)];
  return (
    view.masked.some((folder) => folder !== file && isWithin(folder, file)) &&
    !shown.some((folder) => isWithin(folder, file) || isWithin(file, folder))
  );
}
