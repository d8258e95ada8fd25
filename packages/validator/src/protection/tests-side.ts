import { posix } from "node:path";
import { foldersAbove } from "@cape-r/workspace";
import { onlyReadsFiles } from "./commands.js";
import { isRunnerConfig, isTest, nameOf } from "./files.js";
import { isCode, Mentions } from "./mentions.js";
import { SetUp } from "./set-up.js";
import * as sign from "./signs.js";
import type { Sources } from "./sources.js";

/** Code here is neither the program nor its tests. A script that rewrites the golden files does not make them data. */
const TOOLING = /(?:^|\/)(?:scripts?|tools?|bench(?:marks?)?|examples?|docs?)\//;
const ENTRY = /(?:^|\/)(?:main|app|index|cli|server|lib|__main__|__init__)\.\w+$/;
/** A test that reads one of these checks that it is up to date. */
const PROJECT_FILE =
  /(?:^|\/)(?:\.[^/]*|(?:readme|change(?:log|s)|licen[cs]e|[tj]sconfig|requirements)[^/]*|dockerfile|makefile|version|package(?:-lock)?\.json|(?:pyproject|cargo)\.toml|setup\.cfg|go\.(?:mod|sum)|docs?\/.*\.(?:mdx?|rst|png|svg|jpe?g|gif))$/i;
/** Written by people, as code is. A test that loads one is more likely trying it out than comparing with it. */
const AUTHORED = /\.(?:html?|s?css|sql|graphql|proto|j2|jinja2?|hbs|ejs|tmpl|tf)$/;

/**
 * Finds what only the tests use, wherever it lies: a file that serves a test, and that the program neither names nor
 * publishes. The rest of the tree is read only for a file whose own name or text could be that of such a thing.
 */
export class TestsSide {
  readonly #roles = new Map<string, string | undefined>();
  readonly #setUp: SetUp;

  constructor(private readonly sources: Sources) {
    this.#setUp = new SetUp(sources);
  }

  /** What an existing file is to the tests, if it is on their side. It reads on from the file's name. */
  roleOf(path: string): string | undefined {
    if (!this.#roles.has(path)) {
      // Files that import each other are each judged by their other users.
      this.#roles.set(path, "is being judged");
      const role = isCode(path) ? this.#codeRole(path) : this.#dataRole(path);
      // The program may pick a data file by a name that it makes up, but hardly one called "expected".
      const mustBeNamed = isCode(path) || sign.isNamedForTests(nameOf(path));
      this.#roles.set(path, role && !this.isUsedByProgram(path, mustBeNamed) ? role : undefined);
    }
    return this.#roles.get(path);
  }

  /** Whether the program publishes a file or names it, or failing that may reach it through its folder. */
  isUsedByProgram(path: string, mustBeNamed: boolean): boolean {
    const { sources } = this;
    const uses = (file: string): boolean =>
      mustBeNamed ? sources.mentions(file).names(path) : sources.mentions(file).mayRead(path);
    const isProgram = (file: string): boolean =>
      !this.#isTest(file) && !this.roleOf(file) && (!TOOLING.test(file) || this.#testsUsing(file).length > 0);
    return this.#isPublished(path) || this.#mayMention(path).some((file) => uses(file) && isProgram(file));
  }

  #codeRole(path: string): string | undefined {
    const loader = this.#setUp.loaderOf(path);
    if (loader) return `is set-up that ${loader} loads`;
    const text = this.sources.text(path);
    const hasOwnTest = (): boolean => this.#testsUsing(path).some((user) => sign.isTestOf(user, path));
    if (sign.declaresTests(text) && this.#runsCode(path, path) && !hasOwnTest()) return "is an existing test";
    // Go and Java use a file of the same package without naming it.
    if (/\.(?:go|java|kt)$/.test(path) && sign.importsFramework(text) && !/\bfunc main\(|testing\.Testing\(/.test(text))
      return "is a helper of the tests";

    const user = sign.isNamedForTests(path) ? this.#userOfNamedHelper(path) : this.#userOfHelper(path);
    return user && `is a helper that only tests use, such as ${user}`;
  }

  /** Where all the rest is tests, a module is the program whatever it is called. */
  #userOfNamedHelper(path: string): string | undefined {
    const hasProgram = this.sources.code().some((file) => file !== path && !this.#isTest(file));
    return hasProgram ? this.#testsUsing(path).find((user) => !sign.isTestOf(user, path)) : undefined;
  }

  /** A module that has a test of its own, or is all that its tests run, is their subject and not their helper. */
  #userOfHelper(path: string): string | undefined {
    const { sources } = this;
    const serves = ENTRY.test(path) ? undefined : sign.serviceOf(path, sources.text(path));
    const users = serves ? this.#testsUsing(path) : [];
    if (users.some((user) => sign.isTestOf(user, path))) return undefined;
    return users.find(
      (user) =>
        serves?.(sources.text(user)) &&
        sources.mentions(user).imports(path) &&
        (this.#runsCode(user, path) || this.#runsCode(path, path)),
    );
  }

  #dataRole(path: string): string | undefined {
    const isNamed = sign.isNamedForTests(path);
    if (!isNamed && (PROJECT_FILE.test(path) || this.sources.text(path).startsWith("#!"))) return undefined;
    // A test that runs no code has the data itself for its subject.
    const isJudgedBy = (user: string): boolean =>
      this.#runsCode(user, path) && (!AUTHORED.test(path) || sign.comparesWith(this.sources.text(user), nameOf(path)));
    const user = this.#testsUsing(path).find((each) => isNamed || isJudgedBy(each));
    return user && `is data that only tests read, such as ${user}`;
  }

  /** The tests, and the files on their side, that name a file or a folder of data that holds it. */
  #testsUsing(path: string): string[] {
    const { sources } = this;
    const holdsData = (folder: string): boolean =>
      sign.isNamedForTests(folder) || (!isCode(path) && !sources.code().some((file) => file.startsWith(`${folder}/`)));
    const uses = (mentions: Mentions): boolean =>
      mentions.names(path) ||
      mentions.foldersHolding(path).some(holdsData) ||
      (!isCode(path) && sign.isNamedForTests(path) && mentions.mayRead(path));
    return this.#mayMention(path).filter((file) =>
      sources.holdsOwnTests(file)
        ? uses(sources.mentions(file, "tests"))
        : uses(sources.mentions(file)) && (this.#isTest(file) || this.roleOf(file)),
    );
  }

  /** The files with any piece of a path in their text. This spares most from being searched. */
  #mayMention(path: string): string[] {
    const { name, ext } = posix.parse(path);
    const folders = foldersAbove(path).map(nameOf);
    const pieces = !isCode(path) ? [name, ...folders, ext] : sign.isNamedForTests(path) ? [name, ...folders] : [name];
    const isThere = (text: string): boolean => ENTRY.test(path) || pieces.some((piece) => text.includes(piece));
    return this.sources.code().filter((file) => file !== path && isThere(this.sources.text(file)));
  }

  #isPublished(path: string): boolean {
    return this.#manifestsAbove(path).some((manifest) => {
      const { main, module, exports, bin } = this.sources.json(manifest);
      return new Mentions(manifest, JSON.stringify({ main, module, exports, bin }, null, 1)).names(path);
    });
  }

  /** Whether a test or helper runs any of the project's code, apart from one file. */
  #runsCode(user: string, apartFrom: string): boolean {
    const { sources } = this;
    const text = sources.text(user);
    if (/\.(?:ba)?sh$/.test(user)) return !onlyReadsFiles(text);
    // Other languages, another process and a build's output are reached without a source's name.
    if (!/\.(?:[cm]?[jt]sx?|py)$/.test(user) || /child_process|subprocess|execa|["']\.[./]*(?:dist|build)\//.test(text))
      return true;
    const mentions = sources.mentions(user);
    return (
      this.#manifestsAbove(user).some((manifest) => mentions.importsPackage(sources.json(manifest).name)) ||
      sources.code().some((file) => file !== apartFrom && file !== user && mentions.names(file))
    );
  }

  #manifestsAbove(path: string): string[] {
    return [".", ...foldersAbove(path)].map((folder) => posix.join(folder, "package.json"));
  }

  #isTest(path: string): boolean {
    return isTest(path) || this.sources.scripts.has(path) || isRunnerConfig(path, new Set());
  }
}
