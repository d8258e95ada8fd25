import path from "node:path";
import { OWN_REPOSITORY } from "../maven.js";
import { statOf } from "../paths.js";
import type { Builder, Edits } from "./builder.js";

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
  // Maven compiles the whole of an edited module in any case. Its older compilers miss a change in a module's jar.
  isOutdated(edits, modules) {
    const reached = reachedBy(edits, modules);
    return (module) => reached?.has(module) ?? true;
  },
};

/** The edited modules and all that may depend on them, or `undefined` if that may be any. */
function reachedBy({ files, sources, text }: Edits, compiled: ReadonlySet<string>): Set<string> | undefined {
  const poms = [...sources.keys()]
    .filter((file) => path.basename(file) === "pom.xml")
    .sort((a, b) => b.length - a.length)
    .map((file) => {
      const own = text(file).replace(/<!--.*?-->|<(parent|dependencyManagement)>.*?<\/\1>/gs, "");
      const idsIn = (part: string): string[] =>
        [...part.matchAll(/<artifactId>\s*(.*?)\s*</gs)].map(([, id = ""]) => id);
      const [id = "$"] = idsIn(own.replace(/<(dependencies|build|profiles|reporting)>.*<\/\1>/gs, ""));
      return { module: path.dirname(`tree/${file}`), id, named: idsIn(own).filter((other) => other !== id) };
    });
  const reached = new Set(files.map((file) => poms.find(({ module }) => `tree/${file}`.startsWith(`${module}/`))));
  for (const pom of reached) {
    // One that compiles nothing may be a parent, whose dependencies every module inherits.
    if (!pom || !compiled.has(pom.module) || pom.id.includes("$")) return undefined;
    for (const other of poms) if (other.named.some((id) => id === pom.id || id.includes("$"))) reached.add(other);
  }
  return new Set([...reached].flatMap((pom) => pom?.module ?? []));
}

/** One that was installed on this machine may be installed again, under the same version. */
function isRemote(file: string): boolean {
  return statOf(file) !== undefined && !statOf(path.join(file, "../../maven-metadata-local.xml"));
}
