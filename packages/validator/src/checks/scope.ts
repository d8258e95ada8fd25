import { posix } from "node:path";
import { type Contract, isHidden, scopeRefusal } from "@cape-r/contract-ir";
import { type Edit, mapPaths, type PathUse } from "@cape-r/edit-ir";
import { type FileChange, foldersAbove, resolvePath } from "@cape-r/workspace";
import type { Protection } from "../protection/protection.js";
import { statIn } from "../tree.js";
import type { Reason } from "../verdict.js";

/** Everything that decides whether a path may be written. */
export interface Bounds {
  root: string;
  contract: Contract;
  protection: Protection;
}

/**
 * The second check: each path that the edit names is in scope and not protected. It comes before any file is read,
 * so no later message can quote a hidden one. The edit that it returns names each file by its real path.
 */
export function checkScope(bounds: Bounds, edit: Edit, over: readonly FileChange[]): { edit: Edit; reasons: Reason[] } {
  // What a mission or an earlier operation has put at a path replaces any link that the disk still has there.
  const overlaid = new Set(over.map((change) => change.path));
  const located = new Map<string, string | Reason>();
  const resolved = mapPaths(edit, (path, use) => {
    const followsLink = use.followsLink && !overlaid.has(posix.relative(bounds.root, posix.resolve(bounds.root, path)));
    const key = `${use.writes} ${followsLink} ${path}`;
    const found = located.get(key) ?? locate(bounds, path, { ...use, followsLink });
    located.set(key, found);
    if (typeof found === "string" && use.writes && !use.followsLink) overlaid.add(found);
    return typeof found === "string" ? found : path;
  });
  const refusals = [...located.values()].filter((found) => typeof found !== "string");
  const reasons = [...new Map(refusals.map((reason) => [reason.message, reason])).values()];
  return { edit: resolved, reasons: reasons.length > 0 ? reasons : throughRemovedLinks(bounds.root, edit, resolved) };
}

/** The real path that a spelling stands for, or why it may not be used. */
export function locate(bounds: Bounds, path: string, { writes, followsLink }: PathUse): string | Reason {
  const { root, contract } = bounds;
  const entry = resolvePath(root, path, { follow: false });
  const isFollowed =
    entry.ok && followsLink && !isHidden(contract, entry.path) && statIn(root, entry.path)?.isSymbolicLink();
  const target = isFollowed ? resolvePath(root, path) : entry;
  if (!target.ok) return { code: "out-of-scope", message: target.message, path: path.slice(0, 500) };
  const asLink = isFollowed && writes ? bounds.protection.ofPath(entry.path) : undefined;
  if (asLink) return asLink;
  return ((writes || isHidden(contract, target.path)) && writeRefusal(bounds, target.path)) || target.path;
}

function writeRefusal({ contract, protection }: Bounds, path: string): Reason | undefined {
  const message = scopeRefusal(contract, path);
  return message === undefined ? protection.ofPath(path) : { code: "out-of-scope", message, path };
}

/** Paths are resolved on the tree as it is, so one that leads through a link that the edit removes would land elsewhere. */
function throughRemovedLinks(root: string, edit: Edit, resolved: Edit): Reason[] {
  const removed = resolved.ops.filter(({ op }) => op === "delete" || op === "move").map(({ path }) => path);
  const links = new Set(removed.filter((path) => statIn(root, path)?.isSymbolicLink()));
  const reasons: Reason[] = [];
  if (links.size === 0) return reasons;
  mapPaths(edit, (path) => {
    const link = foldersAbove(posix.relative(root, posix.resolve(root, path))).find((folder) => links.has(folder));
    if (link)
      reasons.push({
        code: "exists",
        message: `${link} is a link until this edit is applied. Remove it in one edit, and write ${path} in the next.`,
        path,
      });
    return path;
  });
  return reasons;
}

/** The same check on what the edit turned out to do: the files that a rename reached, new links, and protected parts. */
export function checkScopeOfChanges(
  bounds: Bounds,
  changes: readonly FileChange[],
  over: readonly FileChange[],
): Reason[] {
  const originals = new Map(over.map(({ path, before }) => [path, before]));
  return changes.flatMap((change) => {
    const before = originals.has(change.path) ? (originals.get(change.path) ?? null) : change.before;
    return (
      writeRefusal(bounds, change.path) ??
      linkRefusal(bounds, change) ??
      bounds.protection.ofChange({ ...change, before }) ??
      []
    );
  });
}

function linkRefusal({ root, contract }: Bounds, { path, after }: FileChange): Reason | undefined {
  if (after?.mode !== "link") return undefined;
  const target = Buffer.from(after.bytes).toString();
  // `..` after a name depends on what that name is, which another link of this edit could change.
  const isPlain = target !== "" && !/(?:^|\/)(?!\.\.?\/)[^/]+\/\.\.(?:\/|$)/.test(target.slice(0, 4096));
  const found = resolvePath(root, posix.isAbsolute(target) ? target : `${posix.dirname(path)}/${target}`);
  if (isPlain && found.ok && !isHidden(contract, found.path)) return undefined;
  const message = `${path} would be a link to ${JSON.stringify(target.slice(0, 200))}, which is out of scope. Link to a file of the project, by its shortest relative path.`;
  return { code: "out-of-scope", message, path };
}
