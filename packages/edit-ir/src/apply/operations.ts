import { decodeText, encodeText } from "@cape-r/syntax";
import type { Op } from "../edit.js";
import { isBlob } from "../git/blob.js";
import { Refusal } from "../reason.js";
import { checkNoDebris } from "./debris.js";
import { unwritable } from "./document.js";
import { sidesOf, textOf } from "./hunk.js";
import { append, insert } from "./insert.js";
import { patch } from "./patch.js";
import { patchBinary, patchExactly } from "./patch-bytes.js";
import { rename } from "./rename.js";
import { replace } from "./replace.js";
import type { Tree } from "./tree.js";

/** An operation that frees or takes a path, and leaves the content alone. */
export type Relocation = Op<"move" | "copy" | "delete">;

export const isRelocation = (op: Op): op is Relocation => op.op === "move" || op.op === "copy" || op.op === "delete";

export async function perform(tree: Tree, op: Op): Promise<void> {
  checkNoDebris(tree, op);
  switch (op.op) {
    case "replace":
      if (op.whole && !tree.has(op.path)) return create(tree, { op: "create", path: op.path, content: op.new });
      return replace(tree.document(op.path), op);
    case "insert":
      return insert(tree.document(op.path), op);
    case "append":
      if (tree.has(op.path)) return append(tree.document(op.path), op);
      return create(tree, { op: "create", path: op.path, content: op.new });
    case "patch":
      return applyHunks(tree, op);
    case "patchBinary":
      tree.regular(op.path).content = patchBinary(tree.bytes(op.path), op, tree.budget);
      return;
    case "create":
      return create(tree, op);
    case "delete":
    case "move":
    case "copy":
      return relocate(tree, [op]);
    case "chmod":
      tree.regular(op.path).mode = op.mode;
      return;
    case "rename":
      return rename(tree, op);
  }
}

function create(tree: Tree, { path, content, base64, mode = "file" }: Op<"create">): void {
  const bytes = base64 ? Buffer.from(content, "base64") : encodeText({ text: content, encoding: "utf-8", bom: false });
  if (!bytes || (!base64 && content.includes("\0"))) throw unwritable(path);
  if (mode === "link" && (bytes.length === 0 || bytes.includes(0))) {
    throw new Refusal("malformed", `The link ${path} has no valid target. Give the path it leads to as its content.`);
  }
  tree.add(path, bytes, mode);
}

/** A diff that deletes a file shows what it held. Anything else in the file is work that its author never saw. */
function remove(tree: Tree, { path, content, blob }: Op<"delete">): void {
  const bytes = tree.bytes(path);
  const trim = (text: string): string =>
    text
      .replace(/^\ufeff/, "")
      .replaceAll("\r\n", "\n")
      .trimEnd();
  const text = content === undefined ? undefined : decodeText(bytes)?.text;
  const isShown = content !== undefined && text !== undefined && trim(text) === trim(content);
  if ((content ?? blob) !== undefined && !isShown && !isBlob(blob, bytes)) {
    throw new Refusal(
      "stale",
      `${path} is not what the diff deletes. Read it again, and delete it as it is now.`,
      path,
    );
  }
  tree.remove(path);
}

/** Reads every source before it writes any destination. */
export function relocate(tree: Tree, ops: readonly Relocation[]): void {
  const sources = ops
    .filter((op) => op.op !== "delete")
    .map((op) => ({ to: op.to, ...tree.entry(op.path), bytes: tree.bytes(op.path) }));
  for (const op of ops) if (op.op === "copy") tree.budget.produce(tree.bytes(op.path).length);
  for (const op of ops) {
    if (op.op === "delete") remove(tree, op);
    else if (op.op === "move") tree.remove(op.path);
  }
  for (const { to, bytes, mode, origin } of sources) tree.add(to, bytes, mode, origin);
}

function applyHunks(tree: Tree, op: Op<"patch">): void {
  const [first] = op.hunks;
  if (!tree.has(op.path) && op.hunks.length === 1 && first?.line === 1) {
    // Some diffs add a file with `@@ -0,0` alone, and no /dev/null.
    const { old, fresh } = sidesOf(first);
    if (old.texts.length === 0) {
      create(tree, { op: "create", path: op.path, content: textOf(fresh) });
      return;
    }
  }
  const entry = tree.regular(op.path);
  const exact = op.blob === undefined ? undefined : patchExactly(tree.bytes(op.path), op);
  if (!exact) patch(tree.document(op.path), op);
  else if (op.resultBlob === undefined || isBlob(op.resultBlob, exact)) entry.content = exact;
  else throw new Refusal("malformed", `The diff of ${op.path} has lost or gained lines. Send the whole of it.`);
}
