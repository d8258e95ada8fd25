// What a part of an edit can get wrong where no test looks. A part may be only a fragment, so this reads it by pattern.
import { identifiersIn } from "../../locate/names.js";
import { type Change, codeOf } from "../../locate/target.js";
import { masked } from "../../source/code.js";
import { beginsStatement, indentOf, LEAVES, statementAt } from "./statements.js";

type Edit = readonly Change[];

/** Each of these matches the names that some code declares. */
const VARIABLES =
  /(?<=\b(?:const|let|var) )(?:(?! of | in )[^=;\n])*|^[ \t]*[\w$][\w$, ]*(?=(?::[^=\n]*)?=(?![=>]).*(?<!,)$)|[\w$]+(?= :=)/gm;
const IMPORTS = /(?<=\b(?:import|use) )(?:\{[^}]*|\([^)]*|.*)/g;
const FUNCTIONS =
  /(?<=\b(?:def|function|class|fn|func) )[\w$]+(?:\([^)]*)?|^[ \t]*(?:(?:async|static|private) )*(?!if|while|switch)[\w$#]+\([^()]*\)(?=[^()\n]*\{$)|\([^()]*\)(?= =>)/gm;

/** Whether a part of an edit uses a name without the declaration that the whole, or the old code, has for it. */
export function lacksDeclaration(part: Edit, whole: Edit): boolean {
  const { old, fresh, partial } = versionsOf(part, whole);
  const declaredIn = (code: string): Set<string> => namesIn(code, VARIABLES, IMPORTS, FUNCTIONS);
  const [before, after, declared] = [declaredIn(old), declaredIn(fresh), declaredIn(partial)];
  // A name that the old code or the whole uses without declaring it comes from further out.
  const outer = new Set([...identifiersIn(old)].filter((name) => !before.has(name)));
  for (const name of identifiersIn(fresh)) if (!after.has(name)) outer.add(name);
  const used = identifiersIn(partial);
  return [...before, ...after].some((name) => used.has(name) && !declared.has(name) && !outer.has(name));
}

/** Whether a part of an edit has an unused variable or an unreachable statement that neither the whole nor the old code has. */
export function leavesDeadCode(part: Edit, whole: Edit): boolean {
  const { old, fresh, partial } = versionsOf(part, whole);
  const excused = [...unusedIn(old), ...unusedIn(fresh)];
  return (
    unusedIn(partial).some((name) => !excused.includes(name)) ||
    deadEndsIn(partial) > Math.max(deadEndsIn(old), deadEndsIn(fresh))
  );
}

/** The code of all the whole's targets, without comments, literal text and the names of members. */
function versionsOf(part: Edit, whole: Edit): Record<"old" | "fresh" | "partial", string> {
  const codeWith = (changes: Edit): string =>
    whole
      .map(({ target }) => masked(target.file, changes.find((each) => each.target === target)?.code ?? codeOf(target)))
      .join("\n")
      .replace(/(?<!\.)\.[\w$]+/g, ".");
  return { old: codeWith([]), fresh: codeWith(whole), partial: codeWith(part) };
}

function namesIn(code: string, ...patterns: RegExp[]): Set<string> {
  return identifiersIn(patterns.flatMap((pattern) => code.match(pattern) ?? []).join(" "));
}

function unusedIn(code: string): string[] {
  const words = code.split(/[^\p{L}\p{N}_$]+/u);
  return [...namesIn(code, VARIABLES)].filter((name) => words.indexOf(name) === words.lastIndexOf(name));
}

/** How many statements leave a block that goes on after them. */
function deadEndsIn(code: string): number {
  const lines = code.split("\n").filter((line) => line.trim());
  return lines.filter((line, at) => {
    const next = LEAVES.test(line) ? (lines[at + statementAt(lines, at).lines.length] ?? "") : "";
    return beginsStatement(next) && indentOf(next) === indentOf(line);
  }).length;
}
