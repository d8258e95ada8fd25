import fs from "node:fs";
import path from "node:path";
import { ancestorsOf, isWithin, realPath } from "./paths.js";

/** The folders that a copy holds, and the prefix under which it holds them: `/a/b` is copied to `<prefix>/a/b`. */
export interface Placement {
  prefix: string;
  trees: readonly string[];
}

/** Files in which installers and git write down where the tree is. */
const NAMES_THE_TREE =
  /\.pth$|\.egg-link$|\/_+editable[^/]*\.py$|\/(pyvenv\.cfg|CMakeCache\.txt|\.git|gitdir|commondir|config|config\.worktree)$|\/\.?bin\/[^/]+$/;

export function mayNameTheTree(file: string, size: number): boolean {
  return size < 1 << 20 && NAMES_THE_TREE.test(file);
}

/** Text with each mention of a copied folder turned into a mention of its copy. */
export function retargetText(text: string, { prefix, trees }: Placement): string {
  const names = trees.map((tree) => tree.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");
  // After `://` comes a host, which may have the root's name, as in `http://app:3000`.
  return text.replace(new RegExp(`(?<![\\w.~)}-]|:/)(?:${names})(?![\\w.-])`, "g"), (tree) => prefix + tree);
}

/** The same for a file's bytes, whatever its encoding. A binary file is left alone. */
export function retargetBytes(bytes: Buffer, { prefix, trees }: Placement): Buffer {
  if (bytes.includes(0)) return bytes;
  const raw = (text: string): string => Buffer.from(text).toString("latin1");
  return Buffer.from(retargetText(bytes.toString("latin1"), { prefix: raw(prefix), trees: trees.map(raw) }), "latin1");
}

/** What the copy of the link at `file` must point to, so that no link leads back into the user's tree. */
export function retargetLink(file: string, target: string, { prefix, trees }: Placement): string {
  const destination = path.resolve(path.dirname(file), target);
  if (trees.some((tree) => isWithin(tree, destination))) return path.isAbsolute(target) ? prefix + destination : target;
  const existing = [destination, ...ancestorsOf(destination)].find(realPath) ?? destination;
  const real = path.join(realPath(existing) ?? existing, path.relative(existing, destination));
  return trees.some((tree) => isWithin(tree, real) || isWithin(real, tree)) ? prefix + real : destination;
}

/** Undoes both for a file or link that is taken out of a copy, so that it names the tree again. */
export function restoreTargets(file: string, stats: fs.Stats, { prefix }: Placement): void {
  if (stats.isSymbolicLink()) {
    const target = fs.readlinkSync(file);
    if (!isWithin(prefix, target)) return;
    fs.unlinkSync(file);
    fs.symlinkSync(target.slice(prefix.length) || "/", file);
  } else if (stats.isFile() && mayNameTheTree(file, stats.size)) {
    const [text, raw] = [fs.readFileSync(file, "latin1"), Buffer.from(prefix).toString("latin1")];
    if (!text.includes(raw) || text.includes("\0")) return;
    fs.unlinkSync(file);
    fs.writeFileSync(file, text.replaceAll(raw, ""), { encoding: "latin1", mode: stats.mode });
    fs.utimesSync(file, stats.atime, stats.mtime);
  }
}

/**
 * Python imports this at start-up. An environment outside the root is not copied, so its editable installs still
 * name the user's tree; this turns them to the copy, then runs the `sitecustomize` that it stands in front of.
 */
export function pythonStartup(root: string, prefix: string): string {
  return `import os, sys

def _retarget(path, root=${JSON.stringify(root)}, prefix=${JSON.stringify(prefix)}):
    real = os.path.realpath(path) if os.path.isabs(path) else path
    return prefix + real if real == root or real.startswith(root + os.sep) else path

sys.path[:] = [_retarget(p) for p in sys.path if p != os.path.dirname(__file__)]
for _name, _module in list(sys.modules.items()):
    if _name.startswith("__editable__"):
        _mapping = getattr(_module, "MAPPING", {})
        _mapping.update({name: _retarget(path) for name, path in _mapping.items()})
        for _paths in getattr(_module, "NAMESPACES", {}).values():
            _paths[:] = map(_retarget, _paths)

_this = sys.modules.pop("sitecustomize")
try:
    import sitecustomize
except ImportError:
    sys.modules["sitecustomize"] = _this
`;
}
