// What the compiler knows but leaves out of its typings. ts-morph fixes the compiler's version, and the tests use each.
import { ts } from "ts-morph";
import type { Tree } from "../compiler/trees.js";

interface Compiler {
  matchFiles(...args: unknown[]): string[];
}

interface Program {
  getFileIncludeReasons(): Map<string, { file?: string }[]>;
}

/** Lists a tree's files as a config's `include` and `exclude` ask. */
export function directoryReader(tree: Tree, root: string): ts.ParseConfigHost["readDirectory"] {
  return (folder, extensions, exclude, include, depth) =>
    (ts as typeof ts & Compiler).matchFiles(
      ...[folder, extensions, exclude, include, true, root, depth, tree.entriesOf, tree.realpath],
    );
}

/** The files that import or reference one. */
export function importersOf(program: ts.Program, { fileName }: ts.SourceFile): ts.SourceFile[] {
  const reasons = (program as ts.Program & Program).getFileIncludeReasons().get(fileName) ?? [];
  return reasons.flatMap(({ file }) => (file && program.getSourceFile(file)) || []);
}
