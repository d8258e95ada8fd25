import { createHash } from "node:crypto";
import { addedSyntaxErrors, alignLines } from "@cape-r/syntax";
import { identifiersIn } from "../../../locate/names.js";
import { codeOf, isNew, withCode } from "../../../locate/target.js";
import { editTo, type Move, move, type Situation } from "./strategy.js";

/** Set by judgement: a part costs no writing, so the best comes before a fresh sample, and few are worth a check. */
const PRIORITIES = [0.6, 0.4, 0.25];
/** Shorter words are in any goal. */
const SHORTEST_WORD = 4;

/** Some new lines, and the old ones that they stand in for. */
interface Hunk {
  at: number;
  removed: number;
  added: string[];
}

/**
 * New code for a target, and then parts of it on the old code. A small model's rewrite often holds the right lines and
 * ruins the rest. A part is tried only if it brings a word of the goal that the old code lacks.
 */
export async function wholeThenParts(situation: Situation, code: string | undefined): ReturnType<Move["make"]> {
  const { target, goal = "" } = situation;
  const whole = editTo(target, code);
  if (code === undefined || isNew(target)) return whole;
  const { path, text } = target.file;
  const moves: Move[] = [];
  for (const part of partsOf(codeOf(target), code, goal)) {
    const priority = PRIORITIES[moves.length];
    if (priority === undefined) break;
    if ((await addedSyntaxErrors(path, text, withCode(target, part)))?.errors.length) continue;
    const key = createHash("sha256").update(part).digest("hex").slice(0, 8);
    moves.push(move(`part ${key}`, priority, async () => editTo(target, part)));
  }
  return { ...whole, moves };
}

/** The old code with one new statement added, or with one hunk made. Those that bring most of the goal's words come first. */
export function partsOf(old: string, code: string, goal: string): string[] {
  const lines = old.split("\n");
  const had = wordsIn(old);
  const wanted = [...wordsIn(goal)].filter((word) => word.length >= SHORTEST_WORD && !had.has(word));
  const parts = hunksOf(lines, code.split("\n"))
    .flatMap((hunk) => [...statementsIn(hunk.added).map((added) => ({ at: hunk.at, removed: 0, added })), hunk])
    .map(({ at, removed, added }) => {
      const words = wordsIn(added.join("\n"));
      const brought = wanted.filter((word) => words.has(word)).length;
      return { code: lines.toSpliced(at, removed, ...added).join("\n"), brought };
    })
    .filter((part) => part.brought > 0 && part.code !== code)
    .sort((a, b) => b.brought - a.brought);
  return [...new Set(parts.map((part) => part.code))];
}

function hunksOf(old: readonly string[], fresh: readonly string[]): Hunk[] {
  const hunks: Hunk[] = [];
  let [at, start] = [0, 0];
  for (const [line, origin] of [...alignLines(old, fresh), old.length].entries()) {
    if (origin < 0) continue;
    if (line > start) hunks.push({ at, removed: origin - at, added: fresh.slice(start, line) });
    [at, start] = [origin + 1, line + 1];
  }
  return hunks;
}

/** A statement goes on while its lines are indented further, close a bracket or open another branch. */
function statementsIn(lines: readonly string[]): string[][] {
  const indentOf = (line: string): number => line.search(/\S/);
  const statements: string[][] = [];
  for (const line of lines.filter((each) => each.trim())) {
    const last = statements.at(-1);
    const goesOn = /^\s*(?:[)\]}]|(?:else|elif|except|catch|finally)\b)/.test(line);
    if (last && (goesOn || indentOf(line) > indentOf(last[0] ?? ""))) last.push(line);
    else statements.push([line]);
  }
  return statements;
}

function wordsIn(text: string): Set<string> {
  return identifiersIn(text.toLowerCase());
}
