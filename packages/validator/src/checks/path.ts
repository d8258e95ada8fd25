import { posix } from "node:path";
import type { Edit, Op } from "@cape-r/edit-ir";
import { smallText, statIn } from "../tree.js";
import type { Reason } from "../verdict.js";

const PATHS_NAMED = 5;

/** Whether an operation makes its file if that is missing, so that a wrong path would pass unseen. */
const mayCreate = (op: Op): op is Op<"append" | "replace"> =>
  op.op === "append" || (op.op === "replace" && op.whole === true);

/**
 * Refuses a path at which there is no file, when the tree has one that was probably meant. `known` has the files that
 * exist among those that the edit names, and `listed` gives all that a message may name.
 */
export async function checkPaths(
  root: string,
  edit: Edit,
  known: ReadonlyMap<string, unknown>,
  listed: () => Promise<string[]>,
): Promise<Reason[]> {
  const [seen, missing] = [new Set(known.keys()), [] as Op[]];
  for (const op of edit.ops) {
    if (!seen.has(op.path) && op.op !== "create" && !statIn(root, op.path)) missing.push(op);
    seen.add(op.path);
    if (op.op === "move" || op.op === "copy") seen.add(op.to);
  }
  if (missing.length === 0) return [];

  const [byName, kinds] = [new Map<string, string[]>(), new Set<string>()];
  for (const path of await listed()) {
    if (!byName.get(stemOf(path))?.push(path)) byName.set(stemOf(path), [path]);
    kinds.add(kindOf(path));
  }
  return missing.flatMap((op): Reason[] => {
    const { path } = op;
    const namesakes = byName.get(stemOf(path)) ?? [];
    const nested = namesakes.filter((other) => other.endsWith(`/${path}`) || path.endsWith(`/${other}`));
    const isNewFile = op.op === "patch" && op.hunks.every(({ lines }) => lines.every((line) => /^[+\\]/.test(line)));
    // A new file is taken for a mistake only if it has no neighbour of its kind, or is the other one over again.
    const meant = mayCreate(op)
      ? nested
          .slice(0, PATHS_NAMED)
          .filter((other) => !kinds.has(kindOf(path)) || repeats(op.new, smallText(root, other)))
      : (nested.length > 0 ? nested : namesakes).slice(0, PATHS_NAMED);
    if (meant.length === 0 || isNewFile) return [];
    const otherwise = mayCreate(op) ? ' If it is a new file, send an EditIR "create" or a diff from /dev/null.' : "";
    const message = `${path} does not exist. Did you mean ${meant.join(" or ")}? Give the whole path from the root.`;
    return [{ code: "not-found", message: message + otherwise, path }];
  });
}

const stemOf = (path: string): string => posix.parse(path).name.toLowerCase();

const kindOf = (path: string): string => `${posix.dirname(path)}/*${posix.extname(path)}`;

/** Whether a text has most of the lines of a file. */
function repeats(text: string, file: string): boolean {
  const [ours, theirs] = [text, file].map((each) => each.split("\n").map((line) => line.trim()));
  const [given, telling] = [new Set(ours), (theirs ?? []).filter((line) => /\w/.test(line))];
  return telling.length > 0 && 2 * telling.filter((line) => given.has(line)).length >= telling.length;
}
