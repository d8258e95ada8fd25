// How the compiler that ts-morph bundles is given a tree. It only reads: no code or plugin of the project is loaded.
import { Project, ts } from "ts-morph";
import type { Tree } from "./trees.js";

/** Where ts-morph keeps its copy of the standard library's declarations. */
const LIBRARY = "/node_modules/typescript/lib";

/** Whatever the project emits, a check needs each file's whole declarations and nothing else. */
export const DECLARATIONS_ONLY: ts.CompilerOptions = {
  declaration: true,
  emitDeclarationOnly: true,
  declarationMap: false,
  removeComments: true,
  stripInternal: false,
  noEmit: false,
  noEmitOnError: false,
  outFile: undefined,
};

const libraryFiles = new Map<string, ts.SourceFile | undefined>();
let libraryHost: ts.ModuleResolutionHost | undefined;

/** `sourceFile` is asked for every file but those of the standard library. */
export function hostOf(tree: Tree, root: string, sourceFile: ts.CompilerHost["getSourceFile"]): ts.CompilerHost {
  return {
    ...tree,
    getSourceFile: (name, language) =>
      name.startsWith(`${LIBRARY}/`) ? libraryFile(name) : sourceFile(name, language),
    getDefaultLibLocation: () => LIBRARY,
    getDefaultLibFileName: (options) => `${LIBRARY}/${ts.getDefaultLibFileName(options)}`,
    getCurrentDirectory: () => root,
    getCanonicalFileName: (name) => name,
    useCaseSensitiveFileNames: () => true,
    getNewLine: () => "\n",
    writeFile: () => {},
  };
}

/** A config with all that it extends. Without `readDirectory` it lists no files. */
export function readConfig(
  tree: Tree,
  root: string,
  path: string,
  readDirectory: ts.ParseConfigHost["readDirectory"] = () => [],
): ts.ParsedCommandLine | undefined {
  return ts.getParsedCommandLineOfConfigFile(path, undefined, {
    ...tree,
    useCaseSensitiveFileNames: true,
    getCurrentDirectory: () => root,
    readDirectory,
    onUnRecoverableConfigFileDiagnostic: () => {},
  });
}

export function parse(
  name: string,
  text: string | undefined,
  language: Parameters<typeof ts.createSourceFile>[2],
): ts.SourceFile | undefined {
  return text === undefined ? undefined : ts.createSourceFile(name, text, language);
}

/** All that other files can see of one, if the compiler can say. */
export function declarationsOf(program: ts.Program, file: ts.SourceFile): string | undefined {
  // For JavaScript the compiler's declarations leave out some of what callers can reach.
  if (!/\.[cm]?tsx?$/.test(file.fileName)) return undefined;
  let text: string | undefined;
  const keep = (_: string, emitted: string): void => {
    text = emitted;
  };
  const { diagnostics } = program.emit(file, keep, undefined, true);
  return diagnostics.length === 0 ? text : undefined;
}

/** Parsing the standard library is most of a small project's cost, so it is done once. */
function libraryFile(name: string): ts.SourceFile | undefined {
  libraryHost ??= new Project({ useInMemoryFileSystem: true }).getModuleResolutionHost();
  if (!libraryFiles.has(name)) {
    const text = libraryHost.fileExists(name) ? libraryHost.readFile(name) : undefined;
    const language = { languageVersion: ts.ScriptTarget.ESNext, jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
    libraryFiles.set(name, parse(name, text, language));
  }
  return libraryFiles.get(name);
}
