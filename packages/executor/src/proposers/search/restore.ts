// What a rewrite drops in passing, often on the very lines that it mends, where no choice of hunks could keep it.
import { isDeepStrictEqual } from "node:util";
import { alignLines } from "@cape-r/syntax";
import { identifiersIn } from "../../locate/names.js";
import { type Change, codeOf, isNew, type Target } from "../../locate/target.js";
import { masked } from "../../source/code.js";
import { inContext } from "./edit.js";
import { outlineOf } from "./outline.js";
import { indentOf } from "./statements.js";

/** A line of code, with the comment at its end, and the comments and blank lines above it. */
interface Line {
  above: string[];
  code: string;
  comment: string;
}

/** A parameter's name, after any modifiers that make it a property too. */
const PARAMETER = /^(?:(?:public|protected|private|override|readonly)\s+(?=[\p{IDS}_$]))*([\p{IDC}$]*)/u;

/** A change with the old comments and docstring, and the old types and defaults of the parameters that it keeps. */
export function restored(change: Change): Change {
  const { target } = change;
  if (isNew(target) || !target.file.lex) return change;
  const code = withComments(target, withHead(target, change.code));
  return code === change.code || code === codeOf(target) ? change : { target, code };
}

function withHead(target: Target, code: string): string {
  if (target.symbol?.kind === "class" || target.kind !== "declaration") return code;
  const { file, start } = inContext(target, code);
  const [was, now] = [outlineOf(target), outlineOf({ ...target, file, start, end: start + code.length })];
  const docstring = now.signature && now.head === now.signature ? was.head.slice(was.signature.length) : "";
  const documented = now.signature + docstring + code.slice(now.signature.length);

  const nameOf = (parameter: string): string => PARAMETER.exec(parameter)?.[1] ?? "";
  const old = parametersOf(target, codeOf(target), was.opening);
  return parametersOf(target, documented, now.opening).reduceRight((text, { at, whole, value }) => {
    const namesake = old.find((each) => nameOf(whole) && nameOf(each.whole) === nameOf(whole));
    // One that has become optional cannot have a default as well.
    if (!namesake || value || whole.includes(`${nameOf(whole)}?`)) return text;
    const full = whole === nameOf(whole) ? namesake.whole : whole + namesake.value;
    return text.slice(0, at) + full + text.slice(at + whole.length);
  }, documented);
}

/** What is listed in the brackets after a function's name. `value` is a default, with its equals sign. */
function parametersOf({ file }: Target, code: string, opening: string): { at: number; whole: string; value: string }[] {
  // Angle brackets hold commas only where they close.
  const plain = masked(file, code).replace(/(?<=\w)<[^()=;]*>/g, (list) => list.replaceAll(",", " "));
  const name = opening.replace(/\($/, "");
  const [lead] = /^(?:<[^()]*>|[\s=]|async|function)*\(/.exec(plain.slice(name.length)) ?? [];
  if (!name || !lead) return [];
  let [from, depth] = [name.length + lead.length, 0];
  const parameters = [];
  for (let at = from; at < plain.length && depth >= 0; at++) {
    depth += Number("([{".includes(plain.charAt(at))) - Number(")]}".includes(plain.charAt(at)));
    if (depth > 0 || (depth === 0 && plain[at] !== ",")) continue;
    const start = from + plain.slice(from, at).search(/\S|$/);
    const whole = code.slice(start, at).trimEnd();
    const equals = plain.slice(start, at).search(/ ?=(?!>)/);
    parameters.push({ at: start, whole, value: equals < 0 ? "" : whole.slice(equals) });
    from = at + 1;
  }
  return parameters;
}

/** Each lost comment goes back to its line, or to the one that took its place. That of a line that is gone goes too. */
function withComments(target: Target, code: string): string {
  const isLost = (text: string): boolean => text.trim() !== "" && !code.includes(text.trim());
  const hasLost = ({ above, comment }: Line): boolean => [...above, comment].some(isLost);
  const old = linesOf(target, codeOf(target));
  if (!old.some(hasLost)) return code;

  const fresh = linesOf(target, code);
  const bare = (lines: readonly Line[]): string[] => lines.map((line) => line.code.trim());
  const origins = alignLines(bare(old), bare(fresh));
  for (const [at, line] of old.entries()) {
    const heir = hasLost(line) && heirOf(at, old, fresh, origins);
    if (!heir) continue;
    const moved = (text: string): string => text && indentOf(heir.code) + text.replace(indentOf(line.code), "");
    if (line.above.some(isLost)) heir.above = line.above.map(moved);
    if (isLost(line.comment)) heir.comment = line.comment;
  }
  const result = fresh
    .flatMap(({ above, code, comment }) => [...above, code + comment])
    .slice(0, -1)
    .join("\n");
  // Inside a string or JSX, a comment would be text.
  return isDeepStrictEqual(bare(linesOf(target, result)), bare(fresh)) ? result : code;
}

/** An old line itself, or else the likest of those that are new between its nearest neighbours that are kept. */
function heirOf(at: number, old: readonly Line[], fresh: readonly Line[], origins: Int32Array): Line | undefined {
  if (origins.includes(at)) return fresh[origins.indexOf(at)];
  const from = origins.findLastIndex((origin) => origin >= 0 && origin < at) + 1;
  const to = origins.findIndex((origin) => origin > at);
  const words = identifiersIn(old[at]?.code ?? "");
  const likeness = ({ code }: Line): number => [...identifiersIn(code)].filter((word) => words.has(word)).length;
  const [likest] = fresh.slice(from, to).sort((a, b) => likeness(b) - likeness(a));
  const isOnlyHeir = to - from === 1 && (origins[to] ?? 0) - (origins[from - 1] ?? -1) === 2;
  return likest && (isOnlyHeir || 2 * likeness(likest) >= words.size) ? likest : undefined;
}

/** The last has no code, and holds the comments that come after all the rest. */
function linesOf(target: Target, text: string): Line[] {
  const { file, start: offset } = inContext(target, text);
  const comments = file.lex?.(file.text).filter(({ kind }) => kind === "comment" || kind === "directive") ?? [];
  const marks = text.split("");
  for (const { start, end } of comments) if (start >= offset) marks.fill(" ", start - offset, end - offset);
  const lines: Line[] = [];
  const above: string[] = [];
  let at = 0;
  for (const line of text.split("\n")) {
    const { length } = marks
      .slice(at, at + line.length)
      .join("")
      .trimEnd();
    at += line.length + 1;
    if (length === 0) above.push(line);
    else lines.push({ above: above.splice(0), code: line.slice(0, length), comment: line.slice(length) });
  }
  return [...lines, { above, code: "", comment: "" }];
}
