import { readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { isTest, nameOf } from "./files.js";
import { isCode, Mentions } from "./mentions.js";

/** Reading this many takes a few seconds. The shallowest are read. */
const MOST_SOURCES = 20_000;
const NOT_SOURCES = /^(?:\..*|node_modules|site-packages|__pycache__|venv|dist|build|target|coverage|vendor)$/;
const RUST_TESTS = /^[ \t]*#\[cfg\(test\)\]/m;

/** A tree's source files before an edit. Each is read when it is first asked for. */
export class Sources {
  readonly #texts = new Map<string, string>();
  readonly #mentions = new Map<string, Mentions>();
  #code: string[] | undefined;

  constructor(
    private readonly root: string,
    private readonly read: (path: string) => string,
    /** The files that are laid over the disk, and whether each exists. */
    private readonly laid: ReadonlyMap<string, boolean>,
    /** The files that the criteria run or load, and that are not the program. */
    readonly scripts: ReadonlySet<string>,
  ) {}

  /** A file's text. It is empty for one that is hidden, binary or huge. */
  text(path: string): string {
    if (!this.#texts.has(path)) this.#texts.set(path, this.read(path));
    return this.#texts.get(path) as string;
  }

  json(path: string): Record<string, unknown> {
    try {
      return JSON.parse(this.text(path)) ?? {};
    } catch {
      return {};
    }
  }

  /** What a file names. A Rust source holds the program first and its tests last, so each is asked for apart. */
  mentions(path: string, part: "program" | "tests" = "program"): Mentions {
    const key = `${part} ${path}`;
    let mentions = this.#mentions.get(key);
    if (!mentions) {
      const [program = "", ...tests] = this.holdsOwnTests(path) ? this.text(path).split(RUST_TESTS) : [this.text(path)];
      mentions = new Mentions(path, part === "program" ? program : tests.join("\n"));
      this.#mentions.set(key, mentions);
    }
    return mentions;
  }

  holdsOwnTests(path: string): boolean {
    return path.endsWith(".rs") && !isTest(path) && RUST_TESTS.test(this.text(path));
  }

  /** Every file of code that the project itself wrote. */
  code(): string[] {
    if (this.#code) return this.#code;
    const code = new Set([...this.laid.keys(), ...this.scripts].filter(isCode));
    const folders = ["."];
    for (const folder of folders) {
      if (code.size >= MOST_SOURCES) break;
      const found = this.list(folder);
      for (const file of found.files.filter(isCode)) code.add(file);
      for (const below of found.folders) if (!NOT_SOURCES.test(nameOf(below))) folders.push(below);
    }
    this.#code = [...code].filter((file) => this.laid.get(file) !== false);
    return this.#code;
  }

  list(folder: string): { files: string[]; folders: string[] } {
    try {
      const entries = readdirSync(join(this.root, folder), { withFileTypes: true });
      const paths = (wanted: "isFile" | "isDirectory"): string[] =>
        entries.filter((entry) => entry[wanted]()).map(({ name }) => posix.join(folder, name));
      return { files: paths("isFile"), folders: paths("isDirectory") };
    } catch {
      return { files: [], folders: [] };
    }
  }
}
