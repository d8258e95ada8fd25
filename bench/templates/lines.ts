// Templates that remove or add whole statements.
import { identifiersIn } from "../../packages/executor/src/locate/names.js";
import { declarationsOf } from "../../packages/executor/src/locate/target.js";
import {
  beginsStatement,
  indentOf,
  type Statement,
  statementAt,
} from "../../packages/executor/src/proposers/search/statements.js";
import { masked } from "../../packages/executor/src/source/code.js";
import { lineAt } from "../../packages/executor/src/source/files.js";
import { type Mutation, type Site, siteOf } from "./site.js";

/** Longer statements are seldom needed twice as they are. */
const MOST_BORROWED_LINES = 8;
/** How many statements are each tried at every place. */
const MOST_BORROWED = 6;

/** Removes a statement, or the first branch of several. */
export function* dropStatement(site: Site): Iterable<Mutation> {
  const { lines, starts, statements } = layoutOf(site);
  for (const { at, lines: own } of statements) {
    const start = starts[at] ?? 0;
    yield { start, end: starts[at + own.length] ?? site.code.length, text: "" };
    const indent = indentOf(lines[at] ?? "");
    const second = new RegExp(`\\n${indent}(?:\\} )?(?:else |el)(?=if\\b)`).exec(own.join("\n"));
    if (second) yield { start: start + indent.length, end: start + second.index + second[0].length, text: "" };
  }
}

/**
 * Inserts one or two statements from elsewhere in the file, since what a fix adds is often there already. They must bring
 * a name of the goal that the target lacks, the rarer the better, and use no variable that the target does not have.
 */
export function* borrowStatement(site: Site, goal: string): Iterable<Mutation> {
  const { starts, lines, statements } = layoutOf(site);
  for (const [rank, borrowed] of donorsFor(site, goal).slice(0, MOST_BORROWED).entries()) {
    const from = indentOf(borrowed[0] ?? "").length;
    for (const { at } of statements) {
      const indent = indentOf(lines[at] ?? "");
      const text = borrowed.map((line) => `${line.trim() && indent + line.slice(from)}\n`).join("");
      yield { start: starts[at] ?? 0, end: starts[at] ?? 0, text, odds: 1 / (1 + rank) };
    }
  }
}

function donorsFor({ target, code, variables }: Site, goal: string): string[][] {
  const { file } = target;
  const [lines, bare] = [file.text.split("\n"), masked(file, file.text).split("\n")];
  const had = identifiersIn(code);
  const wanted = [...identifiersIn(goal)].filter((name) => !had.has(name));
  const names = bare.map(identifiersIn);
  const uses = new Map(wanted.map((name) => [name, names.filter((line) => line.has(name)).length]));
  const worthOf = ({ at, lines: own }: Statement): number =>
    wanted
      .filter((name) => names.slice(at, at + own.length).some((line) => line.has(name)))
      .reduce((sum, name) => sum + 1 / (uses.get(name) ?? 1), 0);

  const donors = declarationsOf(file).flatMap((home) => {
    const [first, last] = [lineAt(file, home.start), lineAt(file, home.end)];
    const runs = bare.slice(first, last).flatMap((_, line) => runsAt(bare, first + line));
    const worthy = runs.filter((run) => run.every((statement) => worthOf(statement) > 0));
    const foreign = worthy.length > 0 ? [...siteOf(home).variables.keys()].filter((name) => !variables.has(name)) : [];
    return worthy.flatMap((run) => {
      const [from, to] = [run[0]?.at ?? 0, Math.max(...run.map(({ at, lines }) => at + lines.length))];
      const fits =
        to - from <= MOST_BORROWED_LINES &&
        !foreign.some((name) => names.slice(from, to).some((line) => line.has(name)));
      return fits ? { lines: lines.slice(from, to), worth: run.reduce((sum, each) => sum + worthOf(each), 0) } : [];
    });
  });
  const distinct = new Map(donors.map((donor) => [donor.lines.map((line) => line.trim()).join("\n"), donor]));
  return [...distinct.values()].sort((a, b) => b.worth - a.worth).map((donor) => donor.lines);
}

/** The statement that begins at a line, alone and with the one that follows it. */
function runsAt(lines: readonly string[], at: number): Statement[][] {
  if (!beginsStatement(lines[at] ?? "")) return [];
  const first = statementAt(lines, at);
  let next = at + first.lines.length;
  while (lines[next]?.trim() === "") next++;
  const follows = indentOf(lines[next] ?? "") === indentOf(lines[at] ?? "");
  return follows ? [[first], [first, statementAt(lines, next)]] : [[first]];
}

/** A site's lines, their offsets, and its statements at any depth, but for the declaration itself. */
function layoutOf({ code, target, words }: Site): { lines: string[]; starts: number[]; statements: Statement[] } {
  const lines = code.split("\n");
  const starts = [0, ...[...code.matchAll(/\n/g)].map(({ index }) => index + 1)];
  const begun = new Set(words.filter(({ kind }) => kind === "code").map(({ start }) => start));
  const statements = lines.flatMap((line, at) => {
    const isCode = begun.has((starts[at] ?? 0) + indentOf(line).length);
    return isCode && beginsStatement(line) && (at > 0 || target.kind !== "declaration") ? statementAt(lines, at) : [];
  });
  return { lines, starts, statements };
}
