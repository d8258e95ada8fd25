import { ts } from "ts-morph";
import { positionsIn } from "../positions.js";
import type { SyntaxProblem } from "../source.js";
import { tooTangled } from "../timeout.js";
import { bounded, parse } from "./parse.js";

// TypeScript leaves these to its checker, but an engine refuses to load a file that has one.
const EARLY_ERRORS = new Set([
  ...[1013, 1014, 1030, 1248], // a misplaced rest parameter or modifier
  ...[1104, 1105, 1107, 1115, 1116], // break or continue with nowhere to go
  ...[1123, 1155, 1182], // a declaration without its value
  ...[1163, 1308], // yield or await in the wrong kind of function
  ...[1184, 1232, 1233, 1258, 1473, 1474], // import or export below the top level
  ...[2451, 2392, 2528], // a second let, const, constructor or default export
  ...[2364, 2779, 5076], // an impossible assignment, or ?? mixed with ||
]);
// The checker is far slower than the parser, and a longer file is nearly always generated.
const MAX_CHECKED_LENGTH = 100_000;

const OPTIONS: ts.CompilerOptions = {
  allowJs: true,
  noLib: true,
  noResolve: true,
  types: [],
  jsx: ts.JsxEmit.Preserve,
  module: ts.ModuleKind.Preserve,
  target: ts.ScriptTarget.Latest,
};

// To list a file's syntax errors, a program need not hold it. One for each section would keep their trees in memory.
let empty: ts.Program | undefined;

function emptyProgram(): ts.Program {
  empty ??= ts.createProgram([], OPTIONS, hostOf(undefined));
  return empty;
}

/** `fileLength` is that of the whole file, where `text` is a section of it. */
export function typescriptErrors(path: string, text: string, fileLength: number): SyntaxProblem[] {
  const file = parse(path, text);
  if (!file) return [tooTangled()];

  // Only a program reports TypeScript's own syntax in a JavaScript file.
  const isChecked = fileLength <= MAX_CHECKED_LENGTH;
  const program = isChecked ? ts.createProgram([file.fileName], OPTIONS, hostOf(file)) : emptyProgram();
  const diagnostics: ts.Diagnostic[] = [...(bounded(text, () => program.getSyntacticDiagnostics(file)) ?? [])];
  if (isChecked) {
    const checked = bounded(text, () => program.getSemanticDiagnostics(file)) ?? [];
    diagnostics.push(...checked.filter(({ code }) => EARLY_ERRORS.has(code)));
  }
  const position = positionsIn(text);
  return diagnostics.map(({ messageText, start = 0 }) => ({
    message: ts.flattenDiagnosticMessageText(messageText, " "),
    ...position(start),
  }));
}

function hostOf(file: ts.SourceFile | undefined): ts.CompilerHost {
  return {
    getSourceFile: (name) => (name === file?.fileName ? file : undefined),
    fileExists: (name) => name === file?.fileName,
    readFile: () => undefined,
    writeFile: () => {},
    getDefaultLibFileName: () => "lib.d.ts",
    getCurrentDirectory: () => "/",
    getCanonicalFileName: (name) => name,
    useCaseSensitiveFileNames: () => true,
    getNewLine: () => "\n",
  };
}
