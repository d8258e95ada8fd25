import { OWN_GRADLE_HOME } from "../gradle.js";
import type { Builder } from "./builder.js";

/** These hold the results of tasks, or hashes that are trusted by a file's time. */
const BY_PROJECT = /\/(?:build-cache-\d+|fileHashes|journal-\d+|fileContent|javaCompile)\//;

/** Compiled build scripts and Gradle's generated jars, which are filed by hash. With the project's own output, it would skip the tests. */
export const gradle: Builder = {
  name: "gradle",
  sources: /./,
  pick({ paths }) {
    const kept = paths.filter((file) => file.startsWith(`home/${OWN_GRADLE_HOME}/caches/`) && !BY_PROJECT.test(file));
    return { paths: new Map(kept.map((file) => [file, ""])), watched: [] };
  },
};
