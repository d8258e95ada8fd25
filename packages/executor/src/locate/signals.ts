// What is known of each place and of each of its lines, as numbers. suspects.ts weighs them.
import { posix } from "node:path";
import { linesOf } from "../source/files.js";
import type { Clues } from "./clues.js";
import { identifiersIn, isNamed, shortName } from "./names.js";
import { isConstructor, type Place } from "./places.js";
import type { Graph } from "./references.js";
import { refuses, threwIn } from "./trace.js";
import { matches, termsIn } from "./words.js";

export interface PlaceSignals {
  /** Its most suspicious line, beside the most suspicious of all. */
  heat: number;
  /** Its least suspicious line. Where that is as hot as the rest, the failing tests took no turn of their own there. */
  evenHeat: number;
  /** The logarithm of how many of its lines run. */
  size: number;
  /** Whether the goal spells its name as code, shared among the names that it spells so. */
  named: number;
  /** How well its name matches the goal and the failing tests' titles. */
  nameWords: number;
  /** How well its code matches the failing tests' code. */
  codeWords: number;
  /** How well its name and its file's match the names of the failing tests' files. */
  testFile: number;
  isConstructor: number;
  isLoose: number;
}

export interface LineSignals {
  /** Beside the most suspicious line of its place. */
  heat: number;
  threw: number;
  /** The logarithm of its number of tokens. */
  size: number;
  /** How well it matches the goal, the failing tests and their messages. */
  words: number;
  isHeading: number;
}

export interface Observed {
  place: Place;
  /** Whether the failing tests ask nothing of it any more: only the goal names it, or they fail at a use of something else. */
  isPassed: boolean;
  signals: PlaceSignals;
  lines: { line: number; signals: LineSignals }[];
}

/** Later failures mostly repeat the words of the first. */
const FAILURES_READ = 5;

const highest = (values: readonly number[]): number => values.reduce((a, b) => Math.max(a, b), 0);

export function observe(
  places: readonly Place[],
  graph: Graph,
  clues: Clues,
  codeNames: readonly string[],
): Observed[] {
  const failures = clues.failures.slice(0, FAILURES_READ);
  const said = termsIn([clues.goal, ...failures.map(({ name }) => name.replace(/^.*?::/, ""))].join(" "));
  const tested = termsIn(clues.tests.map(({ code }) => code).join(" "));
  const anywhere = new Set([...said, ...tested, ...termsIn(failures.map(({ message }) => message).join(" "))]);
  const textsOf = ({ target }: Place, lines: readonly number[]): string[] =>
    lines.map((line) => linesOf(target.file)[line - 1] ?? "");
  const match = (query: ReadonlySet<string>, textOf: (place: Place) => string): number[] =>
    matches(query, places.map(textOf).map(termsIn));
  const nameWords = match(said, ({ target }) => target.name);
  const codeWords = match(tested, (place) => textsOf(place, place.lines).join(" "));
  const testFile = match(
    termsIn(clues.implicated.map((path) => posix.basename(path)).join(" ")),
    ({ target }) => `${posix.basename(target.file.path)} ${target.name}`,
  );
  const named = places.filter(({ target }) => isNamed(target, codeNames));
  const names = new Set(named.map(({ target }) => shortName(target))).size;
  const isTested = (place: Place): boolean => graph.uses.get(place)?.distance === 1;
  const onFailingLine = identifiersIn(clues.tests.map(({ failed }) => failed).join("\n"));
  const atFailure = places.filter((place) => isTested(place) && onFailingLine.has(shortName(place.target)));
  const heats = places.map((place) => heatOf(place, graph, clues, named.includes(place)));
  const top = highest(heats.map((heat) => highest([...heat.values()]))) || 1;

  return places.map((place, index) => {
    const { target, role } = place;
    const heat = heats[index] ?? new Map<number, number>();
    const [lines, most] = [[...heat.keys()], highest([...heat.values()])];
    const texts = textsOf(place, lines);
    const words = matches(anywhere, texts.map(termsIn));
    const isOnlyRead = role === "value" && graph.run(place).length === 0;
    return {
      place,
      isPassed: isTested(place) ? atFailure.length > 0 && !atFailure.includes(place) : named.includes(place),
      signals: {
        heat: most / top,
        evenHeat: [...heat.values()].reduce((a, b) => Math.min(a, b), most) / top,
        size: isOnlyRead ? 0 : Math.log(Math.max(1, lines.length)),
        named: named.includes(place) ? 1 / names : 0,
        nameWords: nameWords[index] ?? 0,
        codeWords: codeWords[index] ?? 0,
        testFile: testFile[index] ?? 0,
        isConstructor: Number(isConstructor(target.name)),
        isLoose: Number(role === "loose"),
      },
      lines: lines.map((line, at) => ({
        line,
        signals: {
          heat: (heat.get(line) ?? 0) / (most || 1),
          threw: Number(threwIn(target, clues, [line])),
          size: Math.log(1 + (texts[at]?.match(/\w+|[^\s\w]/g)?.length ?? 0)),
          words: words[at] ?? 0,
          isHeading: Number(role === "function" && line === place.lines[0]),
        },
      })),
    };
  });
}

/**
 * How suspicious each line is that had a part in the failure. A table is as suspicious as the line that reads it, and
 * a function that refuses its arguments as any can be. Without coverage, what points to a place stands in for it.
 */
function heatOf(place: Place, graph: Graph, clues: Clues, isNamedInGoal: boolean): Map<number, number> {
  const { target, lines } = place;
  const { path } = target.file;
  const run = graph.run(place);
  if (run.length > 0) return new Map(run.map((line) => [line, graph.traced?.heat.get(path)?.get(line) ?? 0]));

  const { distance = Number.POSITIVE_INFINITY, read = 0 } = graph.uses.get(place) ?? {};
  const isPointedAt =
    threwIn(target, clues, lines) ||
    refuses(target, clues) ||
    (isNamedInGoal && (clues.adds || !graph.traced || clues.named.includes(path)));
  const isInNamedFile = clues.named.includes(path) || clues.suggested.includes(path);
  // Set by judgement: half for what a test uses or a named file holds, and less with each reference further.
  const nearness = 0.5 / (isInNamedFile ? 1 : distance);
  return new Map(lines.map((line) => [line, isPointedAt ? 1 : graph.isTraced(path) ? read : nearness]));
}
