import { posix } from "node:path";
import { foldersAbove } from "@cape-r/workspace";

// Which files a source file names. This reads patterns and loads no parser, since a hook asks before every edit, and
// since a path in a string is as much a use as an import is.

const CODE =
  /\.(?:[cm]?[jt]sx?|vue|svelte|astro|py|go|rs|java|kt|rb|php|cs|swift|c|cc|cpp|h|hpp|exs?|dart|(?:ba)?sh|bats)$/;
const COMMENT = /^\s*(?:\/\/(?!go:embed)|#(?![![])|\/?\*)/;
const LITERAL = /"([^"\n]{1,200})"|'([^'\n]{1,200})'|`([^`\n]{1,200})`|""|''/g;
const IMPORTS = /(?:\bfrom|\bimport|\brequire(?:_relative)?|\.mock)\s*\(?\s*$/;
const PYTHON_IMPORT = /^[ \t]*(?:from +(\.*)([\w.]*) +import +(\([^)]*\)|.*)|import +(.*))/gm;
const ABOUT_PATHS = /path|dir|folder|file|join|resolve|glob|open|read|load|url|walk|static/i;
/** As in `join(here, "data", "rates.json")` and `HERE / "data" / "rates.json"`. */
const PIECES = /(?:["'](?:\.\.|[\w-]+)["'] ?[,/] ?){1,8}["'][\w-]+\.\w+["']/g;
const PLACEHOLDER = /\$?\{|%[sdv]|\*|\$\w/;

/** Whether a path holds code, and so can name other files. */
export const isCode = (path: string): boolean => CODE.test(path);

/** A path as an import may spell it. */
export const moduleOf = (path: string): string =>
  path.replace(/\.(?:[cm]?[jt]sx?|json|py|rb)$/, "").replace(/(?:^|\/)(?:index|__init__)$/, "") || ".";

const tailsOf = (path: string): string[] => path.split("/").map((_, at, names) => names.slice(at).join("/"));

/** What one file names. */
export class Mentions {
  /** From the root. */
  readonly #modules = new Set<string>();
  readonly #files = new Set<string>();
  readonly #folders = new Set<string>();
  /** Ends of paths, whose start depends on an alias, a search path or a variable. */
  readonly #moduleTails = new Set<string>();
  readonly #fileTails = new Set<string>();
  readonly #packages = new Set<string>();
  /** Extensions of files whose names are made at run time. */
  readonly #extensions = new Set<string>();
  readonly #folder: string;

  constructor(
    path: string,
    private readonly text: string,
  ) {
    this.#folder = posix.dirname(path);
    for (const written of text.split("\n")) {
      if (written.length > 1000 || COMMENT.test(written)) continue;
      const isJoin = /join|resolve|["'] ?\/ ?["']/i.test(written);
      const line = isJoin ? written.replace(PIECES, (pieces) => `"${pieces.match(/[\w.-]+/g)?.join("/")}"`) : written;
      for (const { 1: double, 2: single, 3: template, index } of line.matchAll(LITERAL)) {
        const literal = double ?? single ?? template;
        if (literal && IMPORTS.test(line.slice(Math.max(0, index - 30), index))) this.#addImport(literal);
        if (literal) this.#addPath(literal, ABOUT_PATHS.test(line));
      }
      if (line.startsWith("//go:embed") || /\.(?:(?:ba)?sh|bats)$/.test(path))
        for (const word of line.split(/[\s<>()=;"']+/)) if (/\w[./]/.test(word)) this.#addPath(word, true);
    }
    if (path.endsWith(".py")) this.#addPythonImports();
  }

  imports(path: string): boolean {
    const module = moduleOf(path);
    return this.#modules.has(module) || tailsOf(module).some((tail) => this.#moduleTails.has(tail));
  }

  importsPackage(name: unknown): boolean {
    return typeof name === "string" && this.#packages.has(name);
  }

  /** Whether it imports a file or spells its path, whole or in pieces. */
  names(path: string): boolean {
    if (this.imports(path) || this.#files.has(path)) return true;
    const parent = posix.basename(posix.dirname(path));
    return tailsOf(path).some(
      (tail) => this.#fileTails.has(tail) && (tail.includes("/") || this.text.includes(parent)),
    );
  }

  /** The folders above a file in which it may pick files by a name that is not written out. */
  foldersHolding(path: string): string[] {
    return foldersAbove(path).filter((folder) => this.#folders.has(folder));
  }

  /** Whether anything in it could lead to a file, however loosely. */
  mayRead(path: string): boolean {
    const isSibling = posix.dirname(path) === this.#folder && this.#extensions.has(posix.extname(path));
    return (
      isSibling || this.names(path) || this.#fileTails.has(posix.basename(path)) || this.foldersHolding(path).length > 0
    );
  }

  #addImport(specifier: string): void {
    const plain = specifier.replace(/\?.*/, "");
    this.#packages.add(plain.split("/", plain.startsWith("@") ? 2 : 1).join("/"));
    if (plain.startsWith(".")) this.#modules.add(moduleOf(posix.join(this.#folder, plain).replace(/\/$/, "")));
    else if (/[/#]/.test(plain)) this.#moduleTails.add(moduleOf(plain.replace(/^(?:[@~][\w-]*\/|#)/, "")));
  }

  #addPythonImports(): void {
    for (const [, dots = "", module, names, whole] of this.text.matchAll(PYTHON_IMPORT)) {
      const items = (names ?? whole ?? "").split(",").flatMap((item) => /[\w.]+/.exec(item)?.[0] ?? []);
      for (const dotted of module === undefined ? items : [module, ...items.map((item) => `${module}.${item}`)]) {
        const path = dotted.replaceAll(".", "/").replace(/^\//, "");
        if (dots)
          this.#modules.add(posix.join(this.#folder, "../".repeat(dots.length - 1), path || ".").replace(/\/$/, ""));
        else this.#moduleTails.add(path);
      }
    }
  }

  #addPath(literal: string, isAboutPaths: boolean): void {
    const spelled = literal.replace(/^(?:\$?\{[^}]*\}|\$\w+|<rootDir>)?\//, "");
    const open = spelled.search(PLACEHOLDER);
    if (open >= 0) this.#extensions.add(posix.extname(spelled));
    const fixed = open < 0 ? spelled : spelled.slice(0, spelled.lastIndexOf("/", open) + 1);
    if (!/\w/.test(fixed)) return;
    if (open < 0 && /\w\.\w+$/.test(fixed) && !fixed.startsWith("./"))
      this.#fileTails.add(fixed.replace(/^(?:\.\.\/)+/, ""));
    // A path may start from the file, from its package or from the root.
    for (const start of [".", ...foldersAbove(`${this.#folder}/_`)]) {
      const path = posix.join(start, fixed).replace(/\/$/, "");
      if (open < 0 && (isAboutPaths || /[./]/.test(fixed))) this.#files.add(path);
      if (isAboutPaths || fixed.includes("/")) this.#folders.add(path);
    }
  }
}
