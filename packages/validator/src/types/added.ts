import { ts } from "ts-morph";

/** The compiler's advice to install some declarations. They may be missing only here. */
const NOT_INSTALLED = [2580, 2581, 2582, 2591, 2592, 2593, 2688, 2875, 7016, 7026];
const NO_MODULE = 2307;
/** What follows from missing declarations: an unknown global, or a value with no type. */
const CONSEQUENCES = [2304, 2503, 2552, 2584, 7006, 7019, 7031, 18046];

/** A file's errors that its old version lacks, and that are not the fault of a package that is not installed. */
export function addedErrors(before: ts.Program, after: ts.Program, file: ts.SourceFile): ts.Diagnostic[] {
  const errors = after.getSemanticDiagnostics(file).filter(({ category }) => category === ts.DiagnosticCategory.Error);
  if (errors.length === 0) return [];
  const lacksTypes = [...errors, ...after.getOptionsDiagnostics()].some(isNotInstalled);
  const believed = errors.filter(
    (error) => !isNotInstalled(error) && !(lacksTypes && CONSEQUENCES.includes(error.code)),
  );

  const oldFile = before.getSourceFile(file.fileName);
  const old = new Set(oldFile ? before.getSemanticDiagnostics(oldFile) : []);
  const unmatched = (some: ts.Diagnostic[], ...keys: ((error: ts.Diagnostic) => string)[]): ts.Diagnostic[] =>
    some.filter((error) => {
      const twin = [...old].find((each) => each.code === error.code && keys.every((key) => key(each) === key(error)));
      return !(twin && old.delete(twin));
    });
  // An old error may have moved. Its line may have been edited too, or a type that its message spells out.
  return unmatched(unmatched(unmatched(believed, lineOf, messageOf), lineOf), messageOf);
}

/** One line, with paths from the root. */
export function describe(error: ts.Diagnostic, root: string): string {
  const { file, start = 0, code } = error;
  const place = file ? `${file.fileName}:${file.getLineAndCharacterOfPosition(start).line + 1}: ` : "";
  return `${place}${messageOf(error)} (TS${code})`.replaceAll(`${root}/`, "");
}

function isNotInstalled({ code, file, start = 0 }: ts.Diagnostic): boolean {
  return NOT_INSTALLED.includes(code) || (code === NO_MODULE && file?.text[start + 1] !== ".");
}

function messageOf({ messageText }: ts.Diagnostic): string {
  return typeof messageText === "string" ? messageText : messageText.messageText;
}

function lineOf({ file, start = 0 }: ts.Diagnostic): string {
  return file?.text.slice(file.text.lastIndexOf("\n", start) + 1, file.getLineEndOfPosition(start)).trim() ?? "";
}
