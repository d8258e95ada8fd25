import path from "node:path";
import { OWN_REPOSITORY } from "../maven.js";
import { statOf } from "../paths.js";
import type { Builder } from "./builder.js";

const CREATED =
  /^(tree(?:\/.+)?)\/target\/maven-status\/maven-compiler-plugin\/(compile|testCompile)\/.+\/createdFiles\.lst$/;
const BOOKKEEPING = /^(?:maven-status|generated-sources\/annotations|generated-test-sources\/test-annotations)\//;

/** Only what the compiler made is kept: no resource, jar or report, which Maven would not remove with its source. */
export const maven: Builder = {
  name: "maven",
  sources: /\.java$/,
  pick({ view, paths, text, isInTree }) {
    const written = new Set(paths);
    const kept = new Map<string, string>();
    const modules = new Set<string>();
    for (const list of paths) {
      const [, module, goal] = CREATED.exec(list) ?? [];
      if (module === undefined || isInTree(`${module}/target`)) continue;
      modules.add(module);
      const folder = `${module}/target/${goal === "compile" ? "classes" : "test-classes"}`;
      for (const name of text(list).split("\n"))
        if (name && written.has(`${folder}/${name}`)) kept.set(`${folder}/${name}`, module);
    }
    for (const file of paths) {
      const [, module = "", inTarget = ""] = /^(.+?)\/target\/(.+)/.exec(file) ?? [];
      if (modules.has(module) && BOOKKEEPING.test(inTarget)) kept.set(file, module);
      // The releases that a check's own repository has copied from the user's.
      const artifact = file.startsWith(`home/${OWN_REPOSITORY}/`) && file.slice(`home/${OWN_REPOSITORY}/`.length);
      const isRelease = artifact && /\.(?:jar|pom)$/.test(artifact) && !artifact.includes("-SNAPSHOT/");
      if (isRelease && view.maven && isRemote(path.join(view.maven.folder, artifact))) kept.set(file, "");
    }
    return { paths: kept, watched: [...modules].map((module) => `${module}/target`) };
  },
  // Maven compiles the whole of an edited module in any case, and then those that depend on it.
  isOutdated({ files }, modules) {
    const nearestFirst = [...modules].sort((a, b) => b.length - a.length);
    const edited = files.map((file) => nearestFirst.find((module) => `tree/${file}`.startsWith(`${module}/`)));
    return (module) => edited.includes(module) || edited.includes(undefined);
  },
};

/** One that was installed on this machine may be installed again, under the same version. */
function isRemote(file: string): boolean {
  return statOf(file) !== undefined && !statOf(path.join(file, "../../maven-metadata-local.xml"));
}
