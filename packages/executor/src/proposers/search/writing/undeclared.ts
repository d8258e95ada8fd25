import { languageOf } from "@cape-r/syntax";
import { masked } from "../../../source/code.js";
import type { SourceFile } from "../../../source/files.js";
import { importFor, namesIn } from "../imports.js";

/** A call of a function or of one of the object's own methods, or a constant. */
const USE = /(?:(?<![\w$.])|(?<=\b(?:this|self|cls)\.))(?:[A-Za-z_$][\w$]*(?=\()|[A-Z][A-Z\d_]{2,}\b)/g;
const DECLARED = /\b(?:def|function|func|fn|class|const|let|var|import|as) ([\w$]+)|([\w$]+) :?= /g;
/** Keywords and built-ins that can stand before a parenthesis. One that is left out costs only a short reply. */
const BUILT_IN = new Set(
  `if elif for while switch catch return typeof await async function func super import require not and or in assert
  abs all any bin bool bytes callable chr dict divmod enumerate filter float format frozenset getattr hasattr hash hex
  int isinstance issubclass iter len list map max min next object oct open ord pow print range repr reversed round set
  setattr slice sorted str sum tuple type zip append cap copy delete make new panic string Some Ok Err`.split(/\s+/),
);

/** Whether new code seems to use something that neither it, its file, an import nor the language supplies. */
export function usesUndeclared(file: SourceFile, code: string, files: readonly SourceFile[]): boolean {
  const plain = masked(file, code);
  const declared = new Set([...plain.matchAll(DECLARED)].map(([, name, assigned]) => name ?? assigned));
  const isScript = /script/.test(languageOf(file.path) ?? "");
  const isBuiltIn = (name: string): boolean =>
    BUILT_IN.has(name) || (isScript ? name in globalThis : /(?:Error|Exception)$/.test(name));
  // What comes before the first parenthesis is the declaration's own name.
  return [...plain.slice(plain.indexOf("(") + 1).matchAll(USE)].some(
    ([name]) => !declared.has(name) && !namesIn(file).has(name) && !isBuiltIn(name) && !importFor(name, file, files),
  );
}
