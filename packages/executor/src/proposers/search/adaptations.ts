// Other uses for the lines of an edit that failed. A small model often writes the right test, and puts it in the wrong way.
import { type Language, languageOf } from "@cape-r/syntax";
import {
  type Change,
  codeOf,
  declaration,
  isFunction,
  MAX_TARGET_CHARACTERS,
  type Target,
} from "../../locate/target.js";
import { masked, uncommented } from "../../source/code.js";
import type { SourceFile } from "../../source/files.js";
import { lacksDeclaration } from "./loose-ends.js";
import { outlineOf } from "./outline.js";
import { changesWith, type Hunk, hunksOf } from "./parts.js";
import { indentOf, statementsIn } from "./statements.js";

/** The first line of an `if` or a `while`, in three pieces. */
interface Branching {
  opening: string;
  condition: string;
  closing: string;
}

type Spelling = Record<"or" | "and", [operator: string, constant: string]>;

const OPENING = /^\s*(?:\} )?(?:(?:else )?if|elif|while)\b\s*/;
/** What binds less tightly than either way of joining, and what binds less tightly than `and`. */
const LOOSE = { or: /\?(?!\.)|:=|(?<![=!<>])=(?!=)|\b(?:if|lambda)\b/, and: /\|\||\bor\b/ };
/** Each way of joining, and a constant that settles it. A linter among the criteria would refuse a plain `true`. */
const SPELLING: Partial<Record<Language, Spelling>> = {
  python: { or: ["or", "__name__"], and: ["and", "not __name__"] },
  go: { or: ["||", 'len("") < 1'], and: ["&&", 'len("") > 0'] },
  rust: { or: ["||", "line!() > 0"], and: ["&&", "line!() < 1"] },
};
const OTHER_SPELLING: Spelling = { or: ["||", "Math.PI > 0"], and: ["&&", "Math.PI < 0"] };
const BRANCH = /^[\s}]*(?:async |\w+: )?(?:if|elif|else|case|default|except|catch|for|while)\b/;
const REFUSES = /\b(?:raise|throw)\b/;

/** An edit that is made by rule. If the tests do as well with its `control`, they cannot tell that it is right. */
export interface Adaptation {
  edit: Change[];
  control?: Change[];
}

export function adaptationsOf(edit: readonly Change[]): Adaptation[] {
  return edit.flatMap(hunksOf).flatMap((hunk) => [
    // Without its declaration a name throws, and a test that expects an error would pass by that.
    ...joined(hunk).filter((each) => !lacksDeclaration(each.edit, edit)),
    ...hoisted(hunk, edit).map((each) => ({ edit: [each] })),
  ]);
}

/**
 * Asked about one more case, the model writes a condition for that case alone. So it is joined to the one it replaced.
 * The two may never hold together, or never fail together, so the control has a constant for the new one.
 */
function joined({ change, at, removed, added }: Hunk): Adaptation[] {
  const { file } = change.target;
  const [old, fresh] = [removed, added].map(([line = ""]) => branchingIn(file, line));
  if (!old || !fresh || holds(old, fresh) || holds(fresh, old)) return [];
  const language = languageOf(file.path);
  const spelling = (language && SPELLING[language]) ?? OTHER_SPELLING;
  return (["or", "and"] as const).map((word) => {
    const isLoose = (code: string): boolean => LOOSE.or.test(code) || (word === "and" && LOOSE.and.test(code));
    const operandOf = (code: string): string => (isLoose(outermost(file, code)) ? `(${code})` : code);
    const [operator, constant] = spelling[word];
    const joinedTo = (other: string): Change[] => {
      const line = `${old.opening}${operandOf(old.condition)} ${operator} ${operandOf(other)}${old.closing}`;
      return changesWith([{ change, at, removed: removed.slice(0, 1), added: [line] }]);
    };
    return { edit: joinedTo(fresh.condition), control: joinedTo(constant) };
  });
}

/** Whether one condition has all of another among its operands. Joined, they would say nothing new. */
function holds(whole: Branching, part: Branching): boolean {
  const operandsOf = ({ condition }: Branching): string =>
    `\n${condition.replace(/&&|\|\||\b(?:and|or)\b/g, "\n").replace(/[ \t()]/g, "")}\n`;
  return operandsOf(whole).includes(operandsOf(part));
}

function branchingIn(file: SourceFile, line: string): Branching | undefined {
  const keyword = OPENING.exec(line)?.[0].length;
  if (keyword === undefined) return undefined;
  const rest = outermost(file, line.slice(keyword));
  const isPython = languageOf(file.path) === "python";
  const found = (isPython ? /^()(.+?):(?!=)/ : /^(\()( +)\)(?= *(?:[{\w]|$))|^()(.+?) +\{ *$/).exec(rest);
  if (!found) return undefined;
  const start = keyword + (found[1]?.length ?? 0);
  const end = start + (found[2] ?? found[4] ?? "").length;
  return { opening: line.slice(0, start), condition: line.slice(start, end), closing: line.slice(end) };
}

/** Code with blanks for all that is inside brackets, and underscores for its literals. */
function outermost(file: SourceFile, code: string): string {
  let depth = 0;
  return masked(file, code).replace(/./gs, (character, at) => {
    if (")]}".includes(character)) depth--;
    const shown = depth > 0 ? " " : character === code[at] ? character : "_";
    if ("([{".includes(character)) depth++;
    return shown;
  });
}

/** A new check that refuses an input may come too late where it was written. It goes first in each function around it. */
function hoisted({ change, at, added }: Hunk, edit: readonly Change[]): Change[] {
  const { target } = change;
  const { file } = target;
  const guards = statementsIn(added).filter(({ lines }) => {
    const code = masked(file, lines.join("\n"));
    return /^\s*if\b/.test(code) && REFUSES.test(code) && !/\belse\b|\belif\b/.test(code);
  });
  return guards.flatMap(({ at: within, lines }) =>
    functionsAround(target).flatMap((outer) => {
      const [code, { head }] = [codeOf(outer), outlineOf(outer)];
      const [lead, rest] = [code.slice(0, target.start - outer.start), code.slice(target.end - outer.start)];
      const before = lead + [...codeOf(target).split("\n").slice(0, at), ...added.slice(0, within)].join("\n");
      const from = indentOf(lines[0] ?? "");
      if (!head || isConditional(masked(file, before).slice(head.length), from)) return [];

      const to = indentOf(/^.*\S/m.exec(code.slice(head.length))?.[0] ?? "");
      const guard = lines.map((line) => (line.startsWith(from) && line ? to + line.slice(from.length) : line));
      const start = head.length + prologueIn(file, code.slice(head.length));
      const begun = `${code.slice(0, start)}${guard.join("\n")}\n`;
      const whole = edit.map((each) => (each === change ? { target: outer, code: lead + change.code + rest } : each));
      return lacksDeclaration([{ target: outer, code: begun }], whole)
        ? []
        : { target: outer, code: begun + code.slice(start) };
    }),
  );
}

/** The length of the lines up to a body's docstring or last directive, which count only while they come first. */
function prologueIn(file: SourceFile, body: string): number {
  const inert = /^[\s;]*\n/.exec(masked(file, body))?.[0].length ?? 0;
  return /^[\s\S]*\S.*\n/.exec(uncommented(file, body).slice(0, inert))?.[0].length ?? 0;
}

/** Whether a line of some indentation, after some code, would be in one of its branches. Moved out, it would refuse more. */
function isConditional(before: string, indent: string): boolean {
  let depth = indent.length;
  for (const line of before.split("\n").reverse()) {
    if (!line.trim() || indentOf(line).length >= depth) continue;
    if (BRANCH.test(line)) return true;
    // The end of a header of several lines, whose start is at the same depth.
    depth = indentOf(line).length + Number(/^\s*[){]/.test(line));
  }
  return false;
}

function functionsAround({ file, start, end }: Target): Target[] {
  return file.symbols
    .filter(({ kind }) => isFunction(kind))
    .map((symbol) => declaration(file, symbol))
    .filter((outer) => outer.start <= start && end <= outer.end && outer.end - outer.start <= MAX_TARGET_CHARACTERS);
}
