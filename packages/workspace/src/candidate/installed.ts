import path from "node:path";
import { layerKey } from "./layers.js";
import { namesIn, statOf } from "./paths.js";

/** The root-relative folders of packages that the user has installed in the root or beside these manifests. */
export function installedFolders(root: string, manifests: readonly string[]): string[] {
  const holdsPackages = (folder: string): boolean =>
    ["node_modules", "vendor"].includes(path.basename(folder)) || isVirtualEnvironment(path.join(root, folder));
  return [...new Set([".", ...manifests.map((file) => path.dirname(file))])]
    .flatMap((folder) => namesIn(path.join(root, folder)).map((name) => path.join(folder, name)))
    .filter(holdsPackages);
}

/** Changes when a package is added, removed or installed again, but not when a test run leaves its caches there. */
export function installedKey(folder: string): string {
  const identity = (file: string): unknown => {
    const stats = statOf(file);
    return [file, stats?.ino, stats?.birthtimeMs];
  };
  return layerKey(packagesIn(folder).sort().map(identity));
}

const isVirtualEnvironment = (folder: string): boolean => statOf(path.join(folder, "pyvenv.cfg")) !== undefined;

function packagesIn(folder: string): string[] {
  const inside = (one: string): string[] =>
    namesIn(one).flatMap((name) => (name.startsWith(".") || name === "__pycache__" ? [] : path.join(one, name)));
  if (isVirtualEnvironment(folder))
    return inside(path.join(folder, "lib")).flatMap((python) => inside(path.join(python, "site-packages")));
  // npm's scopes and Composer's vendors have their packages a level down.
  const isGroup = (one: string): boolean => path.basename(folder) === "vendor" || path.basename(one).startsWith("@");
  return inside(folder).flatMap((one) => [one, ...(isGroup(one) ? inside(one) : [])]);
}
