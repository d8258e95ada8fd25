import { posix } from "node:path";
import { exportedTargets, mappedTargets } from "@cape-r/syntax";
import { parse } from "jsonc-parser";
import { ancestors, type Resolver, type View } from "./view.js";

const EXTENSIONS = [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs", ".d.ts", ".json"];
const MAX_EXTENDS = 8;

type Json = { [key: string]: unknown };

/** Follows relative imports, tsconfig's `paths` and `baseUrl`, `#imports`, and packages that are in the tree. */
export function scriptResolver(view: View): Resolver {
  const parsed = new Map<string, Json>();
  const json = (path: string): Json => {
    if (!parsed.has(path)) parsed.set(path, asObject(parse(view.text(path))));
    return parsed.get(path) as Json;
  };
  const packages = new Map(view.named("package.json").map((path) => [json(path).name, path]));

  /** TypeScript names a source by its output, and most tools let the extension or `index` be left out. */
  const file = (folder: string, target: string): string | undefined => {
    const path = posix.join(folder, target).replace(/\/$/, "");
    const stem = path.replace(/\.[cm]?jsx?$/, "");
    return view.first([
      path,
      ...[stem, posix.join(path, "index")].flatMap((base) => EXTENSIONS.map((end) => base + end)),
    ]);
  };
  /** A package's entry is usually built, and so ignored. Its source has the same name under `src`. */
  const firstFile = (folder: string, targets: readonly string[]): string | undefined =>
    targets
      .flatMap((target) => [target, target.replace(/^(\.\/)?(dist|build|lib|out)\//, "src/")])
      .map((target) => file(folder, target))
      .find(Boolean);

  /** A folder with a manifest, as in `require("..")`, stands for its `main`. */
  const viaPath = (folder: string, target: string): string | undefined => {
    const manifest = view.first([posix.join(folder, target, "package.json")]);
    return (manifest && firstFile(posix.dirname(manifest), strings(json(manifest).main))) ?? file(folder, target);
  };

  const viaConfig = (config: string | undefined, specifier: string): string | undefined => {
    let baseUrl: string | undefined;
    let aliases: { folder: string; paths: unknown } | undefined;
    for (let depth = 0, at = config; at && depth < MAX_EXTENDS; depth++) {
      const folder = posix.dirname(at);
      const options = asObject(json(at).compilerOptions);
      if (typeof options.baseUrl === "string") baseUrl ??= posix.join(folder, options.baseUrl);
      if (options.paths) aliases ??= { folder, paths: options.paths };
      at = firstFile(folder, strings(json(at).extends).reverse());
    }
    const aliased = aliases && firstFile(baseUrl ?? aliases.folder, mappedTargets(aliases.paths, specifier));
    return aliased ?? (baseUrl && file(baseUrl, specifier));
  };

  const viaPackage = (specifier: string): string | undefined => {
    const parts = specifier.split("/");
    const manifest = packages.get(parts.splice(0, specifier.startsWith("@") ? 2 : 1).join("/"));
    if (!manifest) return undefined;
    const { exports, main, module } = json(manifest);
    const subpath = [".", ...parts].join("/");
    const entries = parts.length === 0 ? strings([module, main]) : [];
    return firstFile(posix.dirname(manifest), [
      ...exportedTargets(exports, subpath),
      ...entries,
      subpath,
      `src/${subpath}`,
    ]);
  };

  return (path, imports) => {
    const nearest = (...names: string[]): string | undefined =>
      view.first(ancestors(path).flatMap((folder) => names.map((name) => posix.join(folder, name))));
    return imports.flatMap(({ specifier }) => {
      if (/^\.\.?(\/|$)/.test(specifier)) return viaPath(posix.dirname(path), specifier.replace(/\?.*/s, "")) ?? [];
      const manifest = specifier.startsWith("#") ? nearest("package.json") : undefined;
      const own = manifest && firstFile(posix.dirname(manifest), mappedTargets(json(manifest).imports, specifier));
      return own ?? viaConfig(nearest("tsconfig.json", "jsconfig.json"), specifier) ?? viaPackage(specifier) ?? [];
    });
  };
}

/** Every string in a value, which covers lists of fallbacks and every export condition. */
function strings(value: unknown): string[] {
  return typeof value === "string" ? [value] : Object.values(asObject(value)).flatMap(strings);
}

function asObject(value: unknown): Json {
  return typeof value === "object" && value !== null ? (value as Json) : {};
}
