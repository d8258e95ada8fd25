import { posix } from "node:path";
import type { TestFailure } from "@cape-r/contract-ir";
import { isTest, nameOf } from "../protection/files.js";
import type { Failure } from "./runner.js";

/** Past this, reading test files for a title would cost more than a place is worth. */
const MOST_SEARCHED = 500;

/** What tells apart the files that a path could mean. */
export interface Clues {
  /** Where the runner was: a folder, the name of a package, or a Go import path. */
  readonly origin?: string;
  /** A test that the file declares. */
  readonly test?: string;
}

/** The file, from the root, that a runner means by a path from its own folder or the end of one. */
export type FindFile = (path: string, clues?: Clues) => string | undefined;

/** The files of a candidate. */
export interface Files {
  /** Asked for only when a test fails. Ignored files need not be among them. */
  paths(): Iterable<string>;
  has(path: string): boolean;
  text(path: string): string;
}

/** Places failures in a tree. */
export class Paths {
  #byName: Map<string, string[]> | undefined;

  /** `folder` is where the command goes before it runs its tests, if it does. */
  constructor(
    private readonly files: Files,
    private readonly folder?: string,
  ) {}

  readonly find: FindFile = (path, { origin, test } = {}) => {
    if (posix.isAbsolute(path)) return undefined;
    const origins = [origin, this.folder].filter((one): one is string => Boolean(one));
    const beside = origins.map((folder) => posix.join(folder, path)).find((file) => this.files.has(file));
    if (beside) return beside;
    const all = (this.#index().get(nameOf(path)) ?? []).filter((file) => file.endsWith(`/${path}`));
    const near = all.filter((file) => origins.some((one) => this.#isAt(file.slice(0, -path.length - 1), one)));
    if (near.length === 0 && this.files.has(path)) return path;
    const left = near.length > 0 ? near : all;
    const declaring = test && left.length > 1 ? left.filter((file) => this.#lineOf(test, file)) : [];
    const [only, other] = declaring.length > 0 ? declaring : left;
    return other === undefined || near.length > 0 ? only : undefined;
  };

  /** A failure whose files are named from the root. One that came with no file gets that of the test with its title. */
  place({ origin, ...failure }: Failure): TestFailure {
    const { name, file, thrownAt } = failure;
    const found = file === undefined ? undefined : this.find(file, { origin, test: name });
    const folder = file && found?.slice(0, -file.length - 1);
    const thrownIn = thrownAt && this.find(thrownAt.file, { origin: folder || origin });
    return {
      ...failure,
      ...(file === undefined ? this.#declaration(name) : found && { file: found }),
      // A file that did not load is named after itself.
      ...(found && name === file && { name: found }),
      ...(thrownAt && thrownIn && { thrownAt: { ...thrownAt, file: thrownIn } }),
    };
  }

  #index(): Map<string, string[]> {
    if (this.#byName) return this.#byName;
    const byName = new Map<string, string[]>();
    for (const path of this.files.paths()) {
      const same = byName.get(nameOf(path)) ?? [];
      byName.set(nameOf(path), same);
      same.push(path);
    }
    this.#byName = byName;
    return byName;
  }

  #isAt(folder: string, origin: string): boolean {
    if (folder.startsWith(`${origin}/`) || origin.endsWith(`/${folder}`)) return true;
    return /"name"\s*:\s*"([^"]+)"/.exec(this.files.text(`${folder}/package.json`))?.[1] === origin;
  }

  /** Where a file has a test's title in quotes, or a function of its name. It is 0 if it has neither. */
  #lineOf(test: string, file: string): number {
    const title = test.split(/ > |::/).at(-1) ?? "";
    const spellings = [...["'", '"', "`"].map((quote) => `(${quote}${title}${quote}`), ` ${title.split("/")[0]}(`];
    const text = this.files.text(file);
    const at = spellings.map((spelling) => text.indexOf(spelling)).find((index) => index >= 0);
    return at === undefined ? 0 : text.slice(0, at).split("\n").length;
  }

  #declaration(test: string): { file: string; line: number } | undefined {
    const files = test === "" ? [] : [...this.#index().values()].flat().filter(isTest);
    const places = files.length > MOST_SEARCHED ? [] : files.map((file) => ({ file, line: this.#lineOf(test, file) }));
    const [only, other] = places.filter(({ line }) => line > 0);
    return other ? undefined : only;
  }
}
