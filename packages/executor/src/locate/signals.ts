// What is known of each place and of each of its lines, as numbers. suspects.ts weighs them.
import { posix } from "node:path";
import { linesOf } from "../source/files.js";
import type { Clues } from "./clues.js";
import { makesNamed } from "./generated.js";
import { identifiersIn, isNamed, shortName } from "./names.js";
import { holdsRules, type Place } from "./places.js";
import type { Graph, Mention } from "./references.js";
import { refuses, threwIn } from "./trace.js";
import { matches, termsIn } from "./words.js";

export interface PlaceSignals {
  /** Its most suspicious line, beside the most suspicious of all. */
  heat: number;
  /** Its heat again, if the goal reports no symptom. What broke then was mostly tested before, so the tests tell more. */
  bareHeat: number;
  /** How surely the failing tests run a line of it that the most similar passing tests do not. */
  contrast: number;
  /** The logarithm of its number of tokens, up to `AMPLE_TOKENS`. */
  size: number;
  /** Whether the goal names its class, or the function that it is in. */
  ownerNamed: number;
  /** How well its name matches the goal. */
  nameWords: number;
  /** How well its code matches the goal, the failing tests and their messages. */
  codeWords: number;
  /** How well its name and its file's match the names of the failing tests' files. */
  testFile: number;
  /** Whether it is a class of errors, or the constructor of one. That is hot because the failure raised it. */
  isError: number;
}

export interface LineSignals {
  contrast: number;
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
  /** For a table or a regular expression, the lines that read it. */
  readers: readonly Mention[];
  signals: PlaceSignals;
  lines: { line: number; signals: LineSignals }[];
}

/** Later failures mostly repeat the words of the first. */
const FAILURES_READ = 5;
/** As many as "make the failing tests pass again" has, less its filler. */
const BARE_GOAL_WORDS = 4;
/** An alias or a one-line wrapper has little room for a fault, but past about ten lines more length says nothing. */
const AMPLE_TOKENS = 100;
const ERROR_CLASS = /^[A-Z]\w*(?:Error|Exception)$/;

const tokensIn = (text: string): number => text.match(/\w+|[^\s\w]/g)?.length ?? 0;
const highest = (values: readonly number[]): number => values.reduce((a, b) => Math.max(a, b), 0);

export function observe(
  places: readonly Place[],
  graph: Graph,
  clues: Clues,
  codeNames: readonly string[],
): Observed[] {
  const failures = clues.failures.slice(0, FAILURES_READ);
  const reports = failures.map(({ name, message }) => `${name.replace(/^.*?::/, "")} ${message}`);
  const anywhere = termsIn([clues.goal, ...reports, ...clues.tests.map(({ code }) => code)].join(" "));
  const inGoal = identifiersIn(clues.goal);
  const textsOf = ({ target }: Place, lines: readonly number[]): string[] =>
    lines.map((line) => linesOf(target.file)[line - 1] ?? "");
  const wholeOf = (place: Place): string => textsOf(place, place.lines).join(" ");
  const match = (query: ReadonlySet<string>, textOf: (place: Place) => string): number[] =>
    matches(query, places.map(textOf).map(termsIn));
  const nameWords = match(termsIn(clues.goal), ({ target }) => target.symbol?.name ?? "");
  const codeWords = match(anywhere, wholeOf);
  const testFile = match(
    termsIn(clues.implicated.map((path) => posix.basename(path)).join(" ")),
    ({ target }) => `${posix.basename(target.file.path)} ${target.name}`,
  );
  const named = places.filter(({ target }) => isNamed(target, codeNames));
  const isBare = termsIn(clues.goal).size <= BARE_GOAL_WORDS && named.length === 0;
  const isTested = (place: Place): boolean => graph.uses.get(place)?.distance === 1;
  const onFailingLine = identifiersIn(clues.tests.map(({ failed }) => failed).join("\n"));
  const atFailure = places.filter((place) => isTested(place) && onFailingLine.has(shortName(place.target)));
  const heats = places.map((place) => heatOf(place, graph, clues, codeNames));
  const top = highest(heats.map((heat) => highest([...heat.values()]))) || 1;

  return places.map((place, index) => {
    const { target, role } = place;
    const heat = heats[index] ?? new Map<number, number>();
    const [lines, most] = [[...heat.keys()], highest([...heat.values()])];
    const texts = textsOf(place, lines);
    const words = matches(anywhere, texts.map(termsIn));
    const contrasts = lines.map((line) => graph.traced?.contrast.get(target.file.path)?.get(line) ?? 0);
    const [outermost = "", member] = target.symbol?.name.split(".") ?? [];
    return {
      place,
      isPassed: isTested(place) ? atFailure.length > 0 && !atFailure.includes(place) : named.includes(place),
      readers: holdsRules(place) && graph.run(place).length === 0 ? (graph.mentions.get(place) ?? []) : [],
      signals: {
        heat: most / top,
        bareHeat: isBare ? most / top : 0,
        contrast: highest(contrasts),
        size: Math.log(1 + Math.min(AMPLE_TOKENS, tokensIn(wholeOf(place)))),
        ownerNamed: Number(member !== undefined && inGoal.has(outermost)),
        nameWords: nameWords[index] ?? 0,
        codeWords: codeWords[index] ?? 0,
        testFile: testFile[index] ?? 0,
        isError: Number(ERROR_CLASS.test(shortName(target))),
      },
      lines: lines.map((line, at) => ({
        line,
        signals: {
          contrast: contrasts[at] ?? 0,
          threw: Number(threwIn(target, clues, [line])),
          size: Math.log(1 + tokensIn(texts[at] ?? "")),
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
function heatOf(place: Place, graph: Graph, clues: Clues, codeNames: readonly string[]): Map<number, number> {
  const { target, lines } = place;
  const { path } = target.file;
  const run = graph.run(place);
  if (run.length > 0) return new Map(run.map((line) => [line, graph.traced?.heat.get(path)?.get(line) ?? 0]));

  const { distance = Number.POSITIVE_INFINITY, read = 0 } = graph.uses.get(place) ?? {};
  const isPointedAt =
    threwIn(target, clues, lines) ||
    refuses(target, clues) ||
    makesNamed(place, codeNames) ||
    (isNamed(target, codeNames) && (clues.adds || !graph.traced || clues.named.includes(path)));
  const isInNamedFile = clues.named.includes(path) || clues.suggested.includes(path);
  // Set by judgement: half for what a test uses or a named file holds, and less with each reference further.
  const nearness = 0.5 / (isInNamedFile ? 1 : distance);
  return new Map(lines.map((line) => [line, isPointedAt ? 1 : graph.isTraced(path) ? read : nearness]));
}
