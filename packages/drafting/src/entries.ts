import { languageOf } from "@cape-r/syntax";
import { manifestOf, textOf } from "./manifest.js";
import type { Project } from "./project.js";

const EXTENSIONS = [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs"];
const BUILT = /^(?:dist|build|lib|out)\/(?:(?:esm|cjs|es|types|src)\/)?/;
const TEST = /(?:^|\/)(?:tests?|__tests__|examples?|fixtures)\/|\.(?:test|spec|config)\./;

/** Whether `keepsApi` can judge a file. */
export function isScript(path: string): boolean {
  return languageOf(path) === "typescript" || languageOf(path) === "javascript";
}

/** The source files through which callers reach a file, a folder, or with an empty path the whole project. */
export function entriesOf(project: Project, path: string): string[] {
  const hasExports = (file: string): boolean => isScript(file) && /\bexports?\b/.test(textOf(project.root, file));
  if (path !== "" && !path.endsWith("/")) return [path].filter(hasExports);
  const declared = declaredEntries(project, path).filter(hasExports);
  if (declared.length > 0) return declared;
  const inside = [...project.paths].filter((each) => each.startsWith(path) && !TEST.test(each));
  const members = inside
    .filter((each) => each.endsWith("/package.json") && manifestOf(project.root, each).private !== true)
    .flatMap((each) => declaredEntries(project, each.slice(0, -"package.json".length)))
    .filter(hasExports);
  if (members.length > 0) return members;
  // With no entry point, callers import the modules themselves. Each is a run of the compiler, so many are too slow.
  const modules = inside.filter(isScript);
  const exporting = modules.length > 50 ? [] : modules.filter(hasExports);
  return exporting.length <= 8 ? exporting : [];
}

function declaredEntries({ root, paths }: Project, folder: string): string[] {
  const { exports, source, module, main, types } = manifestOf(root, `${folder}package.json`);
  const sourceOf = (target: string): string[] => {
    const stem = target.replace(/^\.\//, "").replace(/(?:\.d)?\.[cm]?[jt]sx?$/, "");
    const stems = [stem.replace(BUILT, "src/"), stem, stem.replace(BUILT, ""), `${stem}/index`];
    const files = stems.flatMap((each) => EXTENSIONS.map((extension) => folder + each + extension));
    return files.filter((file) => paths.has(file)).slice(0, 1);
  };
  const named = stringsIn([exports, source, module, main, types]).flatMap(sourceOf);
  return named.length > 0 ? [...new Set(named)] : ["src/index", "index", "lib/index"].flatMap(sourceOf).slice(0, 1);
}

function stringsIn(value: unknown): string[] {
  return typeof value === "string" ? [value] : Object.values(Object(value)).flatMap(stringsIn);
}
