import path from "node:path";
import { textOf } from "../paths.js";
import type { Builder } from "./builder.js";

/** Not the programs beside these folders: cargo links them again, and after a failed build an old one must not be there. */
const INTERMEDIATE = /^\/(\.fingerprint|deps|build|incremental)\/(?:([^/]+)-[0-9a-f]+\/)?/;
const TARGET_FILES = /^tree\/.+\/(?:\.rustc_info\.json|CACHEDIR\.TAG)$/;

/** A build script or a macro may read any file without telling cargo, so only edits to Rust are left to it. */
export const cargo: Builder = {
  name: "cargo",
  sources: /\.rs$/,
  pick({ view, sources, paths }) {
    const profiles = [...new Set(paths.flatMap((file) => /^(tree\/.+)\/\.fingerprint\/$/.exec(file)?.[1] ?? []))];
    const manifests = [...sources.keys()].filter((file) => path.basename(file) === "Cargo.toml");
    const namesIn = (file: string): string[] =>
      [...(textOf(path.join(view.root, file)) ?? "").matchAll(/\bname\s*=\s*["']([\w-]+)/g)].map(
        ([, name = ""]) => name,
      );
    const own = new Set(manifests.flatMap(namesIn));
    const kept = paths.flatMap((file): [string, string][] => {
      const profile = profiles.find((folder) => file.startsWith(`${folder}/`));
      if (profile === undefined) {
        const isTargets = TARGET_FILES.test(file) && profiles.some((one) => one.startsWith(`${path.dirname(file)}/`));
        return isTargets ? [[file, ""]] : [];
      }
      const [, kind, name = ""] = INTERMEDIATE.exec(file.slice(profile.length)) ?? [];
      // Without its fingerprint a crate is built again.
      return kind ? [[file, kind === ".fingerprint" && own.has(name) ? name : ""]] : [];
    });
    return { paths: new Map(kept), watched: profiles.flatMap((one) => [`${one}/deps`, `${one}/.fingerprint`]) };
  },
};
