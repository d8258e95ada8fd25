import { pacer, parsing } from "../interrupt.js";
import { type Language, languageOf } from "../language.js";
import { soundSymbolsOf } from "../outline.js";
import { excerptOf, LONG_SECTION, MOST_WHOLE_CHARS, readInSections, wholeFile } from "../sections/sections.js";
import type { SyntaxProblem, SyntaxReport } from "../source.js";
import { treeSitterErrors } from "../tree-sitter/errors.js";
import { jsonErrors, tomlErrors, yamlErrors } from "./data.js";
import { goErrors } from "./go.js";
import { respelled } from "./newer.js";
import { pythonErrors } from "./python.js";

/** How a parse is stopped. */
export interface SyntaxOptions {
  signal?: AbortSignal | undefined;
}

interface File extends SyntaxOptions {
  path: string;
  language: Language;
  length: number;
}

// gofmt wants a whole file, and data parsers build small trees.
const READ_IN_SECTIONS: Language[] = ["typescript", "javascript", "python", "rust", "java"];
// Each starts an interpreter, which takes about 100 MB over this much.
const PYTHON_SECTION = 500_000;

/**
 * The syntax errors in a file, in source order, or `undefined` if no parser can judge it. Nothing in it is run. Calls
 * that are made together share one `python3` or `gofmt`.
 */
export async function syntaxErrors(
  path: string,
  source: string,
  { signal }: SyntaxOptions = {},
): Promise<SyntaxReport | undefined> {
  const text = source.replace(/^\ufeff/, "");
  const language = languageOf(path);
  if (!language) return undefined;
  const file = { path, language, length: text.length, signal };
  const isLong = text.length > MOST_WHOLE_CHARS && READ_IN_SECTIONS.includes(language);
  return (isLong && (await soundInSections(file, text))) || judged(file, text);
}

/** The report of a text that has no errors. Only the whole of any other shows which errors it has. */
async function soundInSections(file: File, text: string): Promise<SyntaxReport | undefined> {
  const { path, language, signal } = file;
  const size = language === "python" ? PYTHON_SECTION : LONG_SECTION;
  const pace = pacer(signal);
  const lines = text.split(/\r?\n/).map((line) => ({ text: line }));
  const reports = await readInSections(language, wholeFile(lines), size, async (section) => {
    await pace();
    const { text, body } = excerptOf(section);
    const found = await judged(file, text);
    const isSound = found?.errors.length === 0 && (body.start === 0 || (await soundSymbolsOf(path, text, body)));
    return isSound ? found : undefined;
  });
  return reports?.[0];
}

async function judged(file: File, text: string): Promise<SyntaxReport | undefined> {
  const found = await parsed(file, text);
  if (!found?.errors.length) return found;
  const older = respelled(file.language, text);
  return older === text ? found : parsed(file, older);
}

async function parsed(file: File, text: string): Promise<SyntaxReport | undefined> {
  const { path, language, length, signal } = file;
  switch (language) {
    case "typescript":
    case "javascript": {
      if (language === "javascript" && /^[\s/*]{2,20}@flow\b/m.test(text.slice(0, 2000))) return undefined;
      const { typescriptErrors } = await import("../typescript/errors.js");
      return report("typescript", await parsing(text, () => typescriptErrors(path, text, length)));
    }
    case "json":
    case "jsonc":
      return report(language, await jsonErrors(text, language === "jsonc"));
    case "yaml":
      return report("yaml", await yamlErrors(text));
    case "toml":
      return report("toml", await tomlErrors(text));
    case "python":
      return (
        report("python3", await pythonErrors(text, signal)) ??
        report("tree-sitter", await treeSitterErrors(language, text))
      );
    case "go":
      return (
        report("gofmt", await goErrors(text, signal)) ?? report("tree-sitter", await treeSitterErrors(language, text))
      );
    default:
      return report("tree-sitter", await treeSitterErrors(language, text));
  }
}

function report(parser: SyntaxReport["parser"], errors: SyntaxProblem[] | undefined): SyntaxReport | undefined {
  return errors && { errors: errors.sort((a, b) => a.line - b.line || a.column - b.column), parser };
}
