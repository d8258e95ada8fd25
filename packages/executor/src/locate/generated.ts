// The signal of names that no declaration supplies: a Python module may make them in a loop as it loads.
import { languageOf } from "@cape-r/syntax";
import { linesOf } from "../source/files.js";
import { lastPartOf, ownerOf, type Place } from "./places.js";

const MAKES_NAMES = /\b(?:globals|locals|vars)\(\)|\b(?:setattr|exec)\(/;

/** Whether a place is the top-level code of a module that makes a name which the goal gives, as in `shop.units.metre`. */
export function makesNamed({ target: { file }, role, lines }: Place, codeNames: readonly string[]): boolean {
  if (role !== "loose" || languageOf(file.path) !== "python") return false;
  const module = `.${file.path.replace(/(?:\/__init__)?\.py$/, "").replaceAll("/", ".")}`;
  const isUndeclaredMember = (named: string): boolean =>
    !languageOf(named) &&
    module.endsWith(`.${ownerOf(named)}`) &&
    file.symbols.every(({ name }) => name !== lastPartOf(named));
  return codeNames.some(isUndeclaredMember) && lines.some((line) => MAKES_NAMES.test(linesOf(file)[line - 1] ?? ""));
}
