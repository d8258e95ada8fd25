import type { FileChange } from "@cape-r/workspace";
import { ts } from "ts-morph";
import { declarationsOf, hostOf, parse } from "../compiler/host.js";
import { SCRIPT, type Tree, type Trees, treesOf } from "../compiler/trees.js";
import { addedErrors, describe } from "./added.js";
import { type Config, configsFor } from "./configs.js";
import { importersOf } from "./internals.js";

/** What the compiler makes of some changes. */
export interface TypeCheck {
  /** The errors that they add, each as one line. */
  errors: string[];
  /** Why that could not be told, or not for every file. */
  unchecked?: string;
}

/** Finds the type errors that changes add to a tree. What it has parsed for one set of changes serves the next. */
export class Checker {
  /** For each config, since options change how a file is parsed and bound. */
  readonly #parsed = new Map<string, Map<string, ts.SourceFile | undefined>>();

  constructor(
    private readonly root: string,
    private readonly hidden: (path: string) => boolean,
  ) {}

  /** Undefined if the project checks none of the changed files. */
  check(changes: readonly FileChange[]): TypeCheck | undefined {
    const trees = treesOf(this.root, [], changes, this.hidden);
    const programs = new Map<string, ts.Program>();
    const programOf = (config: Config): ts.Program => {
      const program = programs.get(config.path) ?? this.#compile(config, trees.after, trees.root);
      programs.set(config.path, program);
      return program;
    };
    const used = new Map<string, Config>();
    for (const file of trees.changed.filter((path) => SCRIPT.test(path))) {
      const config = configOf(trees, file, programOf);
      if (config) used.set(config.path, config);
    }
    if (used.size === 0) return undefined;

    const known = [...used.values()].filter(({ problem }) => !problem);
    const errors = known.flatMap((config) => this.#errorsUnder(config, programOf(config), trees));
    const { problem } = [...used.values()].find((config) => config.problem) ?? {};
    return {
      errors: [...new Set(errors.map((error) => describe(error, trees.root)))],
      ...(problem && { unchecked: describe(problem, trees.root) }),
    };
  }

  #errorsUnder(config: Config, after: ts.Program, trees: Trees): ts.Diagnostic[] {
    const before = this.#compile(config, trees.before, trees.root);
    const changed = trees.changed.flatMap((path) => after.getSourceFile(path) ?? []);
    const errorsIn = (file: ts.SourceFile): ts.Diagnostic[] => addedErrors(before, after, file);
    const own = changed.flatMap(errorsIn);
    if (own.length > 0) return own;

    // Most edits change only a body, and then no other file need be checked.
    const redeclared = changed.filter((file) => {
      const [old, declared] = [before.getSourceFile(file.fileName), declarationsOf(after, file)];
      return !old || declared === undefined || declared !== declarationsOf(before, old);
    });
    return dependentsOf(after, redeclared)
      .filter(({ fileName }) => trees.owns(fileName))
      .flatMap(errorsIn);
  }

  #compile({ path, fileNames, options }: Config, tree: Tree, root: string): ts.Program {
    const parsed = this.#parsed.get(path) ?? new Map<string, ts.SourceFile | undefined>();
    this.#parsed.set(path, parsed);
    const host = hostOf(tree, root, (name, language) => {
      // An edit must not get a file from outside the tree quoted in a message.
      const isReadable = tree.realpath(name).startsWith(`${root}/`) || /\.d\.[cm]?ts$|\/node_modules\//.test(name);
      const text = isReadable ? tree.readFile(name) : undefined;
      if (parsed.get(name)?.text !== text) parsed.set(name, parse(name, text, language));
      return parsed.get(name);
    });
    // JSDoc in TypeScript holds no types, and is much of what there is to parse in a package's declarations.
    const jsDocParsingMode = ts.JSDocParsingMode.ParseForTypeErrors;
    const getDirectories = (folder: string): string[] => tree.entriesOf(folder).directories;
    return ts.createProgram(fileNames, options, { ...host, jsDocParsingMode, getDirectories });
  }
}

/** The nearest config that lists a file, or else that imports it, if that has it checked. */
function configOf({ root, after }: Trees, file: string, programOf: (config: Config) => ts.Program): Config | undefined {
  const text = after.readFile(file);
  if (text === undefined) return undefined;
  const checks = ({ options }: Config): boolean =>
    /\.[cm]?tsx?$/.test(file) || options.checkJs || text.includes("@ts-check");
  const others: Config[] = [];
  for (const config of configsFor(after, root, file)) {
    if (config.fileNames.includes(file)) return checks(config) ? config : undefined;
    others.push(config);
  }
  return others.find((config) => checks(config) && programOf(config).getSourceFile(file));
}

/** All that can see what some files declare. */
function dependentsOf(program: ts.Program, files: readonly ts.SourceFile[]): readonly ts.SourceFile[] {
  const isGlobal = (file: ts.SourceFile): boolean =>
    !ts.isExternalModule(file) || /\bdeclare (?:global|module)\b/.test(file.text);
  if (files.some(isGlobal)) return program.getSourceFiles();
  const found = new Set(files);
  for (const file of found) for (const importer of importersOf(program, file)) found.add(importer);
  return [...found];
}
