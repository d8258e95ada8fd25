// Types can only be compared inside one program, so this builds one that holds both versions of the project.
import { posix } from "node:path";
import { ts } from "ts-morph";
import { DECLARATIONS_ONLY, hostOf, parse, readConfig } from "../compiler/host.js";
import { configsAbove, type Tree, type Trees } from "../compiler/trees.js";

/** Starts the name of a file's new version, which sits beside the old one. */
export const AFTER = "\u0001after.";

export interface BothVersions {
  readonly program: ts.Program;
  readonly before: ts.SourceFile | undefined;
  readonly after: ts.SourceFile | undefined;
}

export function compileBoth(trees: Trees, entry: string): BothVersions {
  const [before, after] = [sideOf(trees.before, trees.root, entry), sideOf(trees.after, trees.root, entry)];
  const sideFor = (name: string): Side => (name.includes(AFTER) ? after : before);
  const read = (name: string): string | undefined => sideFor(name).tree.readFile(name.replace(AFTER, ""));

  const resolve = (specifier: string, from: string, mode: ts.ResolutionMode): ts.ResolvedModuleFull | undefined => {
    const { tree, options, cache } = sideFor(from);
    const found = ts.resolveModuleName(specifier, from, options, tree, cache, undefined, mode).resolvedModule;
    if (!found) return undefined;
    const file = tree.realpath(found.resolvedFileName);
    if (trees.owns(file)) {
      const resolvedFileName = tree === trees.after ? afterName(file) : file;
      return { resolvedFileName, extension: found.extension, isExternalLibraryImport: false };
    }
    // An edit must not get a file from outside the tree quoted in a message.
    const escapes = /^[./]|\/\.\.\//.test(specifier) && !file.startsWith(`${trees.root}/`);
    return escapes && trees.owns(from.replace(AFTER, "")) ? undefined : found;
  };

  const host: ts.CompilerHost = {
    ...hostOf(trees.before, trees.root, (name, language) => parse(name, read(name), language)),
    resolveModuleNameLiterals: (literals, from, _, options, file) =>
      literals.map((literal) => ({
        resolvedModule: resolve(literal.text, from, ts.getModeForUsageLocation(file, literal, options)),
      })),
  };
  const program = ts.createProgram([entry, afterName(entry)], before.options, host);
  return { program, before: program.getSourceFile(entry), after: program.getSourceFile(afterName(entry)) };
}

function afterName(path: string): string {
  return posix.join(posix.dirname(path), AFTER + posix.basename(path));
}

interface Side {
  readonly tree: Tree;
  readonly options: ts.CompilerOptions;
  readonly cache: ts.ModuleResolutionCache;
}

function sideOf(tree: Tree, root: string, entry: string): Side {
  const configured = configuredOptions(tree, root, entry);
  const options: ts.CompilerOptions = {
    types: ["node"],
    ...configured,
    // The project's callers may be strict even where it is not.
    strict: true,
    strictNullChecks: true,
    // The most forgiving way to find modules: it takes what any other setting would.
    module: ts.ModuleKind.Preserve,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    target: ts.ScriptTarget.ESNext,
    jsx: configured.jsx ?? ts.JsxEmit.Preserve,
    allowJs: true,
    resolveJsonModule: true,
    ...DECLARATIONS_ONLY,
    noResolve: false,
    noLib: false,
    libReplacement: false,
  };
  return { tree, options, cache: ts.createModuleResolutionCache(root, (name) => name, options) };
}

/** From the config nearest to the entry. Where that only lists references, as Vite's does, from those too. */
function configuredOptions(tree: Tree, root: string, entry: string): ts.CompilerOptions {
  for (const path of configsAbove(tree, root, entry)) {
    const config = readConfig(tree, root, path);
    if (!config) continue;
    if (config.options.paths || !config.projectReferences) return config.options;
    const referenced = config.projectReferences.map(
      (each) => readConfig(tree, root, ts.resolveProjectReferencePath(each))?.options,
    );
    return { ...referenced.find((options) => options?.paths), ...config.options };
  }
  return {};
}
