import { sidesOf, textOf } from "../apply/hunk.js";
import { isRelocation } from "../apply/operations.js";
import type { Op } from "../edit.js";
import { clip, Refusal } from "../reason.js";
import { hasColour, opensDiff, uncolour } from "./colour.js";
import { type FileDiff, readFileDiff, withoutBytes } from "./diff-file.js";
import type { Source } from "./source.js";

/** Reads unified and git diffs. The files of one patch are held back until its end, since they change together. */
export class DiffReader {
  #files: FileDiff[] = [];
  readonly #written = new Set<string>();

  #coloured: boolean | undefined;

  constructor(private readonly source: Source) {}

  read(): Op[] | undefined {
    const { source } = this;
    if (this.#coloured === undefined && opensDiff(source.peek() ?? "")) {
      this.#coloured = hasColour(source.text);
      if (this.#coloured) uncolour(source);
    }
    const line = source.peek() ?? "";
    if (/^(From|commit) [0-9a-f]{40}/.test(line) && this.#skipMessage()) return this.finish();
    if (/^diff --(cc|combined) /.test(line)) {
      throw source.malformed("a merge's combined diff cannot be applied. Make a diff against one parent.");
    }
    if (/^@@ (-\d|\.\.\. @@)/.test(line)) {
      throw source.malformed('the hunk belongs to no file. Put "--- a/path" and "+++ b/path" straight above it.');
    }
    const binary = /^Binary files .{1,500} and (?:b\/)?(.{1,500}) differ\r?$/.exec(line)?.[1];
    if (binary) throw withoutBytes(binary);

    const file = readFileDiff(source);
    if (!file) return undefined;
    // A file that this patch has written can only be edited or deleted by another patch, after it.
    const follows = file.from !== null && (file.to ?? file.from) === file.from && this.#written.has(file.from);
    const ops = follows ? this.finish() : [];
    this.#files.push(file);
    if (file.to !== null) this.#written.add(file.to);
    return ops;
  }

  /** Ends a patch. Its sources all name the tree before it, so paths are freed and taken before any text changes. */
  finish(): Op[] {
    const ops = this.#files.flatMap(opsOf);
    this.#files = [];
    this.#written.clear();
    const relocations = ops.filter(isRelocation).map((op, index) => ({ ...op, simultaneous: index > 0 }));
    return [...relocations, ...ops.filter((op) => !isRelocation(op))];
  }

  /** A commit message may quote any kind of edit, so everything up to the commit's own diff is passed over. */
  #skipMessage(): boolean {
    const { source } = this;
    if (!/^(From|Author|Merge): /.test(source.peek(1) ?? "")) return false;
    do source.take();
    while (!/^(diff --|(From|commit) [0-9a-f]{40})/.test(source.peek() ?? "diff --"));
    return true;
  }
}

function opsOf(file: FileDiff): Op[] {
  const { from, to, hunks, binary, mode, blob, resultBlob, latin1 } = file;
  if (to === null) return [deletion(file)];
  if (from === null) return creation(file, to);
  // A link's hunk is its whole target. Editing the path would edit the file that it leads to.
  if (file.link && hunks.length > 0) return [...(file.copies ? [] : [deletion(file)]), linkTo(file, to)];

  const ops: Op[] = [];
  if (from !== to) ops.push({ op: file.copies ? "copy" : "move", path: from, to });
  if (hunks.length > 0) ops.push({ op: "patch", path: to, hunks, blob, resultBlob, latin1 });
  if (binary) ops.push({ op: "patchBinary", path: to, blob, ...binary });
  if (mode && mode !== "link") ops.push({ op: "chmod", path: to, mode });
  return ops;
}

const sideOf = ({ hunks }: FileDiff, side: "old" | "fresh"): string =>
  hunks.map((hunk) => textOf(sidesOf(hunk)[side])).join("");

function deletion(file: FileDiff): Op {
  const content = file.hunks.length > 0 ? sideOf(file, "old") : undefined;
  return { op: "delete", path: file.from as string, content, blob: file.blob };
}

function linkTo(file: FileDiff, path: string): Op {
  return { op: "create", path, content: sideOf(file, "fresh").replace(/\n$/, ""), mode: "link" };
}

function creation(file: FileDiff, path: string): Op[] {
  if (sideOf(file, "old").trim() !== "") {
    throw new Refusal("malformed", `${clip(path)} is a new file, so start each of its lines with "+".`, path);
  }
  if (file.link) return [linkTo(file, path)];
  const text = sideOf(file, "fresh");
  const content = file.latin1
    ? { content: Buffer.from(text, "latin1").toString("base64"), base64: true }
    : { content: text };
  const create: Op = { op: "create", path, mode: file.mode, ...content };
  return file.binary ? [create, { op: "patchBinary", path, ...file.binary }] : [create];
}
