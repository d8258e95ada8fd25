// Other uses for the lines of an edit that failed. A small model often writes the right test, and puts it in the wrong way.
import { languageOf } from "@cape-r/syntax";
import { type Change, codeOf, declaration, MAX_TARGET_CHARACTERS, type Target } from "../../locate/target.js";
import { masked } from "../../source/code.js";
import type { SourceFile } from "../../source/files.js";
import { outlineOf } from "./outline.js";
import { type Hunk, hunksOf } from "./parts.js";
import { indentOf, statementsIn } from "./statements.js";

/** The first line of an `if` or a `while`, in three pieces. */
interface Branching {
  opening: string;
  condition: string;
  closing: string;
}

const OPENING = /^\s*(?:\} )?(?:(?:else )?if|elif|while)\b\s*/;
/** What binds less tightly than either way of joining, and what binds less tightly than `and`. */
const LOOSE = { or: /\?(?!\.)|:=|(?<![=!<>])=(?!=)|\b(?:if|lambda)\b/, and: /\|\||\bor\b/ };
const REFUSES = /\b(?:raise|throw)\b/;

export function adaptationsOf(edit: readonly Change[]): Change[][] {
  return edit.flatMap(hunksOf).flatMap((hunk) => [...joined(hunk), ...hoisted(hunk)].map((change) => [change]));
}

/** Asked about one more case, the model writes a condition for that case alone. So it is joined to the one it replaced. */
function joined({ change: { target }, at, removed, added }: Hunk): Change[] {
  const { file } = target;
  const [old, fresh] = [removed, added].map(([line = ""]) => branchingIn(file, line));
  if (!old || !fresh) return [];
  // A condition and its opposite would pass some tests by switching the branch off.
  const bare = ({ condition }: Branching): string => condition.replace(/\bnot\b|[!=<>()\s]/g, "");
  if (bare(fresh) === bare(old) || fresh.condition.includes(old.condition)) return [];
  return (["or", "and"] as const).map((word) => {
    const isLoose = (code: string): boolean => LOOSE.or.test(code) || (word === "and" && LOOSE.and.test(code));
    const operands = [old, fresh].map(({ condition }) =>
      isLoose(outermost(file, condition)) ? `(${condition})` : condition,
    );
    const operator = languageOf(file.path) === "python" ? word : { or: "||", and: "&&" }[word];
    const line = old.opening + operands.join(` ${operator} `) + old.closing;
    return { target, code: codeOf(target).split("\n").with(at, line).join("\n") };
  });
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
function hoisted({ change: { target }, added }: Hunk): Change[] {
  const { file } = target;
  const guards = statementsIn(added).filter(({ lines }) => {
    const code = masked(file, lines.join("\n"));
    return /^\s*if\b/.test(code) && REFUSES.test(code) && !/\belse\b|\belif\b/.test(code);
  });
  return guards.flatMap(({ lines }) =>
    functionsAround(target).flatMap((outer) => {
      const [code, { head }] = [codeOf(outer), outlineOf(outer)];
      const body = code.slice(head.length);
      const [from, to] = [lines[0], /^.*\S/m.exec(body)?.[0]].map((line = "") => indentOf(line)) as [string, string];
      const guard = lines.map((line) => (line.startsWith(from) && line ? to + line.slice(from.length) : line));
      return head ? { target: outer, code: `${head}${guard.join("\n")}\n${body}` } : [];
    }),
  );
}

function functionsAround({ file, start, end }: Target): Target[] {
  return file.symbols
    .filter(({ kind }) => kind === "function" || kind === "method")
    .map((symbol) => declaration(file, symbol))
    .filter((outer) => outer.start <= start && end <= outer.end && outer.end - outer.start <= MAX_TARGET_CHARACTERS);
}
