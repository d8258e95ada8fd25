import { resolve } from "node:path";
import { type Contract, isHidden } from "@cape-r/contract-ir";
import {
  type FileChange,
  type FileVersion,
  type Revision,
  resolvePath,
  revisionAfter,
  snapshot,
  uncommittedWork,
} from "@cape-r/workspace";
import { fileAt } from "../tree.js";
import { altered, fail } from "./mismatch.js";
import type { Receipt } from "./receipt.js";
import { contentsOf, isVersion, versionsByPath } from "./versions.js";

const MAX_NAMED = 5;

interface TreeOptions {
  contract: Contract;
  changes: readonly FileChange[];
  inputs?: readonly string[] | undefined;
  signal?: AbortSignal | undefined;
}

/** Checks that a tree is one that the receipt describes, and gives the changes that take it to the base revision. */
export async function checkTree(root: string, receipt: Receipt, options: TreeOptions): Promise<FileChange[]> {
  const hidden = (path: string): boolean => isHidden(options.contract, path);
  const tree = await snapshot(root, { hidden, signal: options.signal });
  const listed = versionsByPath(receipt);
  const inputs = (options.inputs ?? [])
    .map((file) => resolvePath(root, resolve(file)))
    .flatMap((found) => (found.ok && tree.files.has(found.path) ? found.path : []));
  const restoring = restore(root, receipt, tree, inputs);

  // An input may belong to the base revision, as a committed contract does, or have been put there for this check.
  const spare = inputs.filter((path) => !listed.has(path));
  const over = [[], ...spare.map((path) => [path]), spare]
    .map((paths) => [...restoring, ...paths.map((path) => ({ path, before: fileAt(root, path), after: null }))])
    .find((changes) => isBase(receipt, tree, changes));
  const start = revisionAfter(tree, over ?? restoring);

  const sinceCommit = receipt.commit && (await uncommittedWork(root, start, { hidden, commit: receipt.commit }));
  const unlisted = sinceCommit ? sinceCommit.files.map(({ path }) => path).filter((path) => !listed.has(path)) : [];
  if (!over) {
    const strays = unlisted.filter((path) => !spare.includes(path));
    if (strays.length > 0) differs(receipt, `The tree differs from the receipt's in ${named(strays)}.`, strays[0]);
    if (!sinceCommit) differs(receipt, "The tree is not the one that the receipt started from.");
    const causes = "Check out submodules and line endings (core.autocrlf) as its author did, or ask for the original.";
    return fail("tree-differs", `The tree is the receipt's commit, but not the tree that it started from. ${causes}`);
  }
  if (unlisted.length > 0) altered(`it does not say that ${named(unlisted)} differed from its commit`, unlisted[0]);
  if (revisionAfter(start, options.changes).id !== receipt.revisions.final)
    altered("its changes do not lead to its final revision");
  return over;
}

/** The changes that give each of the receipt's own files its base version. */
function restore(root: string, receipt: Receipt, tree: Revision, inputs: readonly string[]): FileChange[] {
  const committed = new Map(receipt.uncommitted.map(({ path, before }) => [path, before]));
  const changes: FileChange[] = [];
  for (const [path, { base, known }] of versionsByPath(receipt)) {
    const here = fileAt(root, path);
    const original = committed.get(path);
    const isKnown =
      known.some((version) => isVersion(here, version)) ||
      (original !== undefined && (inputs.includes(path) || isVersion(asGitStores(here), original)));
    if (!isKnown) differs(receipt, `${path} is not a version that the receipt knows.`, path);
    // A file that this tree ignores is no part of its revision, whatever it holds.
    const before = tree.files.has(path) ? here : null;
    const isHere = isVersion(here, base);
    if (isHere && before === here) continue;
    if (!isHere && base && !(base.hash in receipt.contents) && !receipt.inRecord?.includes(base.hash)) {
      const message = `The receipt does not carry ${path}, as with a very large file. Copy it into the tree.`;
      fail("tree-differs", message, path);
    }
    changes.push({ path, before, after: isHere ? here : contentsOf(receipt, path, base) });
  }
  return changes;
}

/** An ignored file that the work changed was not part of the base revision. */
function isBase({ revisions, uncommitted }: Receipt, tree: Revision, over: readonly FileChange[]): boolean {
  const carried = new Set(uncommitted.map(({ path }) => path));
  const withoutIgnored = over.filter(({ path, before }) => before || carried.has(path));
  return [over, withoutIgnored].some((changes) => revisionAfter(tree, changes).id === revisions.base);
}

/** A receipt knows a committed file by git's copy, which has LF where a checkout may have CRLF. */
function asGitStores(file: FileVersion | null): FileVersion | null {
  if (!file) return null;
  const text = Buffer.from(file.bytes).toString("latin1").replaceAll("\r\n", "\n");
  return { ...file, bytes: Buffer.from(text, "latin1") };
}

function named(paths: readonly string[]): string {
  const more = paths.length > MAX_NAMED ? ` and ${paths.length - MAX_NAMED} more` : "";
  return paths.slice(0, MAX_NAMED).join(", ") + more;
}

function differs({ commit }: Receipt, what: string, path?: string): never {
  const advice = commit
    ? `Check out ${commit.slice(0, 12)}, with no other changes.`
    : "Use a copy of the tree that it started from.";
  return fail("tree-differs", `${what} ${advice}`, path);
}
