import path from "node:path";
import { textOf } from "../paths.js";
import type { Builder, Written } from "./builder.js";

/** Not the programs beside these folders: cargo links them again, and after a failed build an old one must not be there. */
const INTERMEDIATE = /^\/(\.fingerprint|deps|build|incremental)\/(?:([^/]+)-[0-9a-f]+\/(.*))?/;
const TARGET_FILES = /^tree\/.+\/(?:\.rustc_info\.json|CACHEDIR\.TAG)$/;
/** Rust that is no part of a build script. */
const PLAIN_SOURCE = /(?:^|\/)(?:src|tests|benches|examples)\/(?!(?:.*\/)?build[./])/;

// The origins of the project's own output.
const CRATE = "crate";
const SCRIPT = "build script";
const SCRIPT_WITH_CRATES = "build script that uses the project's crates";

/** A build script or a macro may read any file without telling cargo, so only edits to Rust are left to it. */
export const cargo: Builder = {
  name: "cargo",
  sources: /\.rs$/,
  goesByTime: true,
  pick(written) {
    const { paths } = written;
    const profiles = [...new Set(paths.flatMap((file) => /^(tree\/.+)\/\.fingerprint\/$/.exec(file)?.[1] ?? []))];
    const scripts = scriptsByPackage(written);
    const kept = paths.flatMap((file): [string, string][] => {
      const profile = profiles.find((folder) => file.startsWith(`${folder}/`));
      if (profile === undefined) {
        const isTargets = TARGET_FILES.test(file) && profiles.some((one) => one.startsWith(`${path.dirname(file)}/`));
        return isTargets ? [[file, ""]] : [];
      }
      const [, kind, name = "", inside = ""] = INTERMEDIATE.exec(file.slice(profile.length)) ?? [];
      const script = scripts.get(name);
      if (!kind || !script) return kind ? [[file, ""]] : [];
      // Without its fingerprint a crate is built again, and a script is run again.
      if (kind === ".fingerprint") return [[file, inside.startsWith("run-build-script") ? script : CRATE]];
      return [[file, kind === "build" && inside.startsWith("out/") ? script : ""]];
    });
    return { paths: new Map(kept), watched: profiles.flatMap((one) => [`${one}/deps`, `${one}/.fingerprint`]) };
  },
  // Cargo runs a changed script in the folder that the old one filled, where a file that it no longer makes would be found.
  isOutdated({ files }) {
    const mayBeScript = files.some((file) => !PLAIN_SOURCE.test(file));
    return (origin) => (origin === SCRIPT ? mayBeScript : origin === SCRIPT_WITH_CRATES && files.length > 0);
  },
};

/** The project's own packages, each with the origin of what its build script would write. */
function scriptsByPackage({ view, sources }: Written): Map<string, string> {
  const manifests = [...sources.keys()]
    .filter((file) => path.basename(file) === "Cargo.toml")
    .map((file) => textOf(path.join(view.root, file)) ?? "");
  const namesIn = (manifest: string): string[] =>
    [...manifest.matchAll(/\bname\s*=\s*["']([\w-]+)/g)].map(([, name = ""]) => name);
  const own = new Set(manifests.flatMap(namesIn));
  const usesOwn = (table: string): boolean =>
    /^\[.*build.dependencies/.test(table) && table.split(/[^\w-]+/).some((word) => own.has(word));
  return new Map(
    manifests.flatMap((manifest) => {
      const origin = manifest.split(/^[ \t]*(?=\[)/m).some(usesOwn) ? SCRIPT_WITH_CRATES : SCRIPT;
      return namesIn(manifest).map((name): [string, string] => [name, origin]);
    }),
  );
}
