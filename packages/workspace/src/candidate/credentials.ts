import path from "node:path";
import { mavenHomes } from "./maven.js";
import { namesIn, realPath, statOf } from "./paths.js";
import type { View } from "./view.js";

const SYSTEM_FILES = ["/etc/shadow", "/etc/shadow-", "/etc/gshadow", "/etc/gshadow-"];

/** The real paths of the system's secrets, and of the files beside the caches that a check is led to which may hold one. */
export function credentialFiles({ home, gradle }: View): string[] {
  const inEach = (folders: (string | undefined)[], names: string[]): string[] =>
    folders.flatMap((folder) => (folder ? names.map((name) => path.join(folder, name)) : []));
  const scripts = gradle ? namesIn(path.join(gradle, "init.d")).map((name) => `init.d/${name}`) : [];
  const files = [
    ...SYSTEM_FILES,
    ...inEach([process.env.CARGO_HOME, path.join(home, ".cargo")], ["credentials", "credentials.toml"]),
    ...inEach(mavenHomes(home), ["settings.xml", "settings-security.xml", "../.mavenrc"]),
    ...inEach([gradle], ["gradle.properties", "init.gradle", "init.gradle.kts", ...scripts]),
  ];
  return [...new Set(files.flatMap((file) => realPath(file) ?? []))].filter((file) => statOf(file)?.isFile());
}
