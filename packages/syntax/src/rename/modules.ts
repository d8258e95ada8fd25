import { isBuiltin } from "node:module";
import { posix } from "node:path";
import { ts } from "ts-morph";
import { exportedTargets, stringsIn } from "../subpaths.js";

interface Manifest {
  folder: string;
  fields: Record<string, unknown>;
}

const DEPENDENCIES = ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies"];
const ENTRIES = ["source", "types", "typings", "module", "main"];
const BUILT = /^(?:\.\/)?(?:dist|build|out|lib)(?:\/(?:esm?|cjs|types|src))?(?=\/|$)/;
const RESOLUTION: ts.CompilerOptions = {
  allowJs: true,
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
};

/** Where imports lead among files held in memory, with nothing installed or built. Paths start with a slash. */
export class Modules {
  readonly #host: ts.ParseConfigHost;
  /** By folder, the options of each tsconfig in it. */
  readonly #configs = new Map<string, ts.CompilerOptions[]>();
  readonly #packages = new Map<unknown, Manifest[]>();
  readonly #dependencies = new Set<string>();

  constructor(files: ReadonlyMap<string, string>) {
    this.#host = {
      fileExists: (path) => files.has(path),
      readFile: (path) => files.get(path),
      readDirectory: () => [],
      useCaseSensitiveFileNames: true,
    };
    for (const [path, text] of files) {
      if (!path.endsWith(".json")) continue;
      const [folder, fields] = [posix.dirname(path), Object(ts.parseConfigFileTextToJson(path, text).config)];
      if (path.endsWith("/package.json")) {
        this.#packages.set(fields.name, [...(this.#packages.get(fields.name) ?? []), { folder, fields }]);
        for (const name of DEPENDENCIES.flatMap((key) => Object.keys(Object(fields[key]))))
          this.#dependencies.add(name);
      } else {
        const { options } = ts.parseJsonConfigFileContent(fields, this.#host, folder, undefined, path);
        this.#configs.set(folder, [...(this.#configs.get(folder) ?? []), { ...options, ...RESOLUTION }]);
      }
    }
  }

  /** By the nearest tsconfig that knows the specifier, then as a package of the workspace, then as SvelteKit's `$lib`. */
  resolve(specifier: string, importer: string): ts.ResolvedModuleFull | undefined {
    const folders = foldersAbove(importer);
    for (const options of [...folders.flatMap((folder) => this.#configs.get(folder) ?? []), RESOLUTION]) {
      const { resolvedModule } = ts.resolveModuleName(specifier, importer, options, this.#host);
      if (resolvedModule) return resolvedModule;
    }
    const isLib = /^\$lib(?:\/|$)/.test(specifier);
    const paths = isLib ? folders.map((at) => posix.join(at, "src", specifier.slice(1))) : this.#entriesOf(specifier);
    const found = paths
      .map((path) => ts.resolveModuleName(path, importer, RESOLUTION, this.#host).resolvedModule)
      .find(Boolean);
    // The compiler would look for the entry's ".ts" in the specifier, which has none.
    return found && { ...found, resolvedUsingTsExtension: false };
  }

  /** Whether a specifier surely names code from elsewhere, and so cannot be some bundler's alias. */
  isExternal(specifier: string): boolean {
    const name = packageOf(specifier);
    const isInstalled = this.#dependencies.has(name) && !this.#packages.has(name);
    return isInstalled || isBuiltin(specifier) || /^(?:npm|jsr|bun|https?):/.test(specifier);
  }

  /** The files that a workspace package's specifier may lead to. The source of a built file comes before it. */
  #entriesOf(specifier: string): string[] {
    const name = packageOf(specifier);
    const [manifest, namesake] = this.#packages.get(name) ?? [];
    if (!manifest || namesake) return [];
    const { folder, fields } = manifest;
    const subpath = `.${specifier.slice(name.length)}`;
    const declared = subpath === "." ? stringsIn(ENTRIES.map((key) => fields[key])) : [];
    return [...exportedTargets(fields.exports, subpath), ...declared, subpath, `src/${subpath}`]
      .map((entry) => entry.replace(/\.d(\.[cm]?)ts$/, "$1js"))
      .flatMap((entry) => [entry.replace(BUILT, "src").replace(/\.[cm]?js$/, ""), entry])
      .map((entry) => posix.join(folder, entry));
  }
}

const packageOf = (specifier: string): string => specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");

/** Nearest first. */
function foldersAbove(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === path ? [] : [folder, ...foldersAbove(folder)];
}
