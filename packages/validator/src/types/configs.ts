import { createRequire } from "node:module";
import { ts } from "ts-morph";
import { DECLARATIONS_ONLY, readConfig } from "../compiler/host.js";
import { configsAbove, type Tree } from "../compiler/trees.js";
import { directoryReader } from "./internals.js";

/** How a project has some of its files checked. */
export interface Config {
  path: string;
  fileNames: string[];
  options: ts.CompilerOptions;
  /** Why the options are not known, if they are not. */
  problem?: ts.Diagnostic;
}

/** A config that is extended cannot be read, or cannot be found. */
const NO_BASE = [5083, 6053];
/** What a config that is silent meant before TypeScript 6, the version that ts-morph bundles. */
const OLD_DEFAULTS: ts.CompilerOptions = { strict: false, types: ["*"], noUncheckedSideEffectImports: false };
/** These reach code on disk or concern the files that are emitted, and one program here stands for all the references. */
const OVERRIDES: ts.CompilerOptions = {
  ...DECLARATIONS_ONLY,
  composite: false,
  incremental: false,
  rootDir: "/",
  libReplacement: false,
};

/** The configs that may check a file: those above it, nearest first, each followed by those that it references. */
export function* configsFor(tree: Tree, root: string, file: string): Generator<Config> {
  const seen = new Set<string>();
  function* from(path: string): Generator<Config> {
    const parsed = !seen.has(path) && readConfig(tree, root, path, directoryReader(tree, root));
    seen.add(path);
    if (!parsed) return;
    const options = { ...(!hasNewDefaults(tree, path) && OLD_DEFAULTS), ...parsed.options, ...OVERRIDES };
    // A spread leaves out the config's own source, from which the compiler learns where it lies.
    Object.defineProperty(options, "configFile", { value: parsed.options.configFile });
    const problem = parsed.errors.find(({ code }) => NO_BASE.includes(code));
    if (parsed.fileNames.length > 0) yield { path, fileNames: parsed.fileNames, options, problem };
    for (const reference of parsed.projectReferences ?? []) yield* from(ts.resolveProjectReferencePath(reference));
  }
  for (const path of configsAbove(tree, root, file)) yield* from(path);
}

/** Where no compiler is installed, the older defaults are taken, since they object to less. */
function hasNewDefaults(tree: Tree, config: string): boolean {
  const folders = createRequire(config).resolve.paths("typescript") ?? [];
  const manifest = folders.map((folder) => `${folder}/typescript/package.json`).find(tree.fileExists);
  const [, major] = /"version":\s*"(\d+)/.exec((manifest && tree.readFile(manifest)) ?? "") ?? [];
  return Number(major) >= 6;
}
