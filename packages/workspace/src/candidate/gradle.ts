import path from "node:path";
import { isWithin, namesIn, realPath, statOf } from "./paths.js";

/** A check's own Gradle home, under its home folder. Gradle locks and writes all over one, so it never gets the user's. */
export const OWN_GRADLE_HOME = ".cape-r/gradle";

/** Without this, Gradle asks a repository again about a changing version that it cached a day ago. */
const OFFLINE = "gradle.startParameter.offline = true\n";

/** The user's Gradle home, if there is one. */
export function findGradleHome(home: string): string | undefined {
  return realPath(process.env.GRADLE_USER_HOME || path.join(home, ".gradle"));
}

/** The parts of a Gradle home that hold dependencies and toolchains. */
export const gradleParts = (gradle: string): string[] =>
  ["caches/modules-2", "wrapper/dists", "jdks"].map((part) => path.join(gradle, part));

/** The files, by their path in a check's home folder, that set its Gradle up. */
export function gradleFiles(isOffline: boolean): Record<string, string> {
  return isOffline ? { [`${OWN_GRADLE_HOME}/init.d/cape-r-offline.gradle`]: OFFLINE } : {};
}

/** The links that bring the user's distributions and JDKs into a check's Gradle home, and the settings that are granted. */
export function gradleLinks(gradle: string, granted: readonly string[]): Record<string, string> {
  const inside = (folder: string): string[] => namesIn(folder).map((name) => path.join(folder, name));
  // The wrapper opens a lock file beside the distribution for writing.
  const distributions = inside(path.join(gradle, "wrapper/dists")).flatMap(inside).flatMap(inside);
  const installed = [...distributions, ...inside(path.join(gradle, "jdks"))].filter(
    (file) => file.endsWith(".ok") || statOf(file)?.isDirectory(),
  );
  const settings = [...inside(gradle), ...inside(path.join(gradle, "init.d"))].filter(
    (file) =>
      /\.(?:properties|gradle|kts)$/.test(file) && granted.some((grant) => isWithin(realPath(grant) ?? grant, file)),
  );
  return Object.fromEntries(
    [...installed, ...settings].map((file) => [path.join(OWN_GRADLE_HOME, path.relative(gradle, file)), file]),
  );
}

/** Gradle 6.2 and later read a second dependency cache, and neither lock nor write it. */
export function gradleEnvironment(gradle: string | undefined, home: string): Record<string, string> {
  const caches = gradle && path.join(gradle, "caches");
  return {
    GRADLE_USER_HOME: path.join(home, OWN_GRADLE_HOME),
    ...(caches && statOf(path.join(caches, "modules-2")) && { GRADLE_RO_DEP_CACHE: caches }),
  };
}
