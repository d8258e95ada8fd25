import { type Language, languageOf } from "../language.js";
import type { SyntaxProblem, SyntaxReport } from "../source.js";
import { treeSitterErrors } from "../tree-sitter/errors.js";
import { jsonErrors, tomlErrors, yamlErrors } from "./data.js";
import { goErrors } from "./go.js";
import { respelled } from "./newer.js";
import { pythonErrors } from "./python.js";

/** The syntax errors in a file, in source order, or `undefined` if no parser can judge it. Nothing in it is run. */
export async function syntaxErrors(path: string, source: string): Promise<SyntaxReport | undefined> {
  const text = source.replace(/^\ufeff/, "");
  const language = languageOf(path);
  const found = language && (await parsed(language, path, text));
  if (!language || !found?.errors.length) return found;
  const older = respelled(language, text);
  return older === text ? found : parsed(language, path, older);
}

async function parsed(language: Language, path: string, text: string): Promise<SyntaxReport | undefined> {
  switch (language) {
    case "typescript":
    case "javascript": {
      if (language === "javascript" && /^[\s/*]{2,20}@flow\b/m.test(text.slice(0, 2000))) return undefined;
      const { typescriptErrors } = await import("../typescript/errors.js");
      return report("typescript", typescriptErrors(path, text));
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
        report("python3", await pythonErrors(text)) ?? report("tree-sitter", await treeSitterErrors(language, text))
      );
    case "go":
      return report("gofmt", await goErrors(text)) ?? report("tree-sitter", await treeSitterErrors(language, text));
    default:
      return report("tree-sitter", await treeSitterErrors(language, text));
  }
}

function report(parser: SyntaxReport["parser"], errors: SyntaxProblem[] | undefined): SyntaxReport | undefined {
  return errors && { errors: errors.sort((a, b) => a.line - b.line || a.column - b.column), parser };
}
