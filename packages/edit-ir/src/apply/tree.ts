import { decodeText } from "@cape-r/syntax";
import { type FileChange, type FileMode, type FileVersion, hashBytes, isSameVersion } from "../files.js";
import { type Budget, LIMITS, megabytes } from "../limits.js";
import { Refusal } from "../reason.js";
import { Document } from "./document.js";

/** A file in the middle of an edit. */
export interface Entry {
  content: Uint8Array | Document;
  mode: FileMode;
  /** What it held before the edit, under whatever name. */
  origin: Uint8Array | undefined;
}

/** The caller's files, with the operations so far laid over them. The caller's own are never changed. */
export class Tree {
  readonly #entries = new Map<string, Entry | undefined>();
  readonly #hashes = new Map<string, string>();

  constructor(
    private readonly files: ReadonlyMap<string, FileVersion>,
    readonly budget: Budget,
  ) {}

  paths(): string[] {
    return [...new Set([...this.files.keys(), ...this.#entries.keys()])].filter((path) => this.has(path));
  }

  has(path: string): boolean {
    return (this.#entries.has(path) ? this.#entries.get(path) : this.files.get(path)) !== undefined;
  }

  entry(path: string): Entry {
    if (!this.has(path)) {
      throw new Refusal("not-found", `${path} does not exist. Check the path, or create the file instead.`, path);
    }
    const file = this.files.get(path) as FileVersion;
    const entry = this.#entries.get(path) ?? { content: file.bytes, mode: file.mode, origin: file.bytes };
    this.#entries.set(path, entry);
    return entry;
  }

  bytes(path: string): Uint8Array {
    const { content } = this.entry(path);
    return content instanceof Document ? content.bytes() : content;
  }

  /** The entry of a file that is not a link. */
  regular(path: string): Entry {
    const entry = this.entry(path);
    if (entry.mode !== "link") return entry;
    throw new Refusal("encoding", `${path} is a link. Edit the file that it leads to.`, path);
  }

  document(path: string): Document {
    const entry = this.regular(path);
    if (entry.content instanceof Document) return entry.content;
    if (entry.content.length > LIMITS.fileBytes) {
      const limit = megabytes(LIMITS.fileBytes);
      throw new Refusal("too-large", `${path} is over ${limit}, too large to edit as text. Leave it alone.`, path);
    }
    const decoded = decodeText(entry.content);
    if (!decoded) {
      throw new Refusal("encoding", `${path} is a binary file, which takes no text edit. Leave it alone.`, path);
    }
    entry.content = new Document(path, decoded, this.budget);
    return entry.content;
  }

  add(path: string, bytes: Uint8Array, mode: FileMode, origin = this.files.get(path)?.bytes): void {
    if (this.has(path)) {
      throw new Refusal("exists", `${path} already exists. Edit it, choose another path, or delete it first.`, path);
    }
    this.#entries.set(path, { content: bytes, mode, origin });
  }

  remove(path: string): void {
    this.#entries.set(path, undefined);
  }

  /** A hash may name the file as it was before the edit, or as the operations so far have left it. */
  checkHash(path: string, expected: string): void {
    const original = this.files.get(path);
    if (original && !this.#hashes.has(path)) this.#hashes.set(path, hashBytes(original.bytes));
    const hash = expected.toLowerCase();
    if (hash === this.#hashes.get(path) || (this.has(path) && hash === hashBytes(this.bytes(path)))) return;
    const event = this.has(path) ? "has changed" : "was removed";
    throw new Refusal("stale", `${path} ${event} since this edit was written. Read it again, and redo the edit.`, path);
  }

  /** What differs from the caller's files, sorted by path. */
  changes(): (FileChange & Pick<Entry, "origin">)[] {
    return [...this.#entries.keys()].sort().flatMap((path) => {
      const entry = this.#entries.get(path);
      const before = this.files.get(path) ?? null;
      const after = entry ? { bytes: this.bytes(path), mode: entry.mode } : null;
      return isSameVersion(before, after) ? [] : { path, before, after, origin: entry?.origin };
    });
  }
}
