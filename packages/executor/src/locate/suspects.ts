import type { SourceFile } from "../source/files.js";
import { type Clues, isWritten } from "./clues.js";
import { heatIn, type Spectrum } from "./coverage.js";
import { withCallees } from "./imports.js";
import { codeNamesIn, identifiersIn, isNamed, shortName, wordsOf } from "./names.js";
import { codeOf, declarationsOf, MAX_TARGET_CHARACTERS, type Suspect, type Target, wholeFile } from "./target.js";
import { lacking, threwIn } from "./trace.js";
import { windowsOf } from "./windows.js";

// The weights here were set by judgement, and none was fitted. Their order has the reasons given; their sizes have none.

/**
 * What each kind of clue adds to a declaration's weight. The user's own word counts most, then the line that threw. A
 * bare mention may be chance, and a test mentions much that works.
 */
const WEIGHTS = {
  namedAsCode: 12,
  namedAsWord: 3,
  threw: 5,
  inFailure: 2,
  inTest: 1,
  onFailingLine: 2,
  inNamedFile: 1,
  reachable: 0.2,
};
/** What the most suspicious line adds: more than a throw, which is often downstream of the fault. */
const TRACED = 8;
/** What a function keeps of its weight if no failing test runs it. */
const NOT_RUN = 0.15;
/** What a plain value keeps: it runs whenever its neighbours do, and is seldom at fault. */
const DATA = 0.3;
/** What a named declaration keeps once the mission has written it. */
const DONE = 0.1;
/** The share of its weight that a declaration passes to those that it uses. A feature mostly goes where it is asked for. */
const CALLEE_SHARE = { ofFault: 0.5, ofFeature: 0.2 };

/**
 * A request for a feature says where it goes, often without spelling that as code: "let total take a coupon". So does
 * a failure that names what cannot yet take its arguments.
 */
export function functionsToExtend(files: readonly SourceFile[], clues: Clues): string[] {
  const { adds, goal, places } = clues;
  const refusing = lacking(clues, "parameter").find(({ owner }) => owner)?.owner;
  // Where the project's own code passes those arguments, the caller is as likely to be wrong.
  const inOwnCode = places.some(({ file }) => files.some(({ path }) => path === file));
  if (!adds || (inOwnCode && refusing)) return [];
  const names = files.flatMap(({ symbols }) =>
    symbols.flatMap(({ kind, name }) => (/function|method/.test(kind) ? name : [])),
  );
  // The first word is the request's verb, and a word that fits several functions singles none out.
  const fitting = [...wordsOf(goal.replace(/^\W*\w+/, ""))].map((word) =>
    names.filter((name) => `.${name}`.endsWith(`.${word}`)),
  );
  return [...fitting.filter(({ length }) => length === 1).flat(), ...names.filter((name) => name === refusing)];
}

/** The declarations, files and stretches of lines that could be edited, likeliest first. */
export function rankSuspects(
  files: readonly SourceFile[],
  clues: Clues,
  usedInTests: ReadonlySet<string>,
  spectrum: Spectrum = new Map(),
): Suspect[] {
  const codeNames = [...codeNamesIn(clues.goal), ...functionsToExtend(files, clues)];
  const weigh = weigher(clues, codeNames);
  const declarations = files.flatMap(declarationsOf).map((target) => ({ ...target, weight: weigh(target) }));
  const share = clues.adds ? CALLEE_SHARE.ofFeature : CALLEE_SHARE.ofFault;
  const suspects = withCallees(declarations, share, WEIGHTS.inNamedFile + WEIGHTS.reachable);
  const heatOf = heatIn(spectrum);
  for (const suspect of suspects) {
    // Whoever names a declaration most likely means it, and not what it uses.
    if (isNamed(suspect, codeNames)) suspect.weight *= 2;
    // What the mission has just written is named in the goal, but the next step is more likely elsewhere.
    const isDone = isWritten(clues, suspect) && !usedInTests.has(shortName(suspect));
    if (isDone && isNamed(suspect, codeNames)) suspect.weight *= DONE;
    const heat = heatOf(suspect);
    const isData = !/[({]/.test(codeOf(suspect).replace(/\{\}/g, ""));
    if (heat > 0) suspect.weight = (suspect.weight * heat + TRACED * heat ** 2) * (isData ? DATA : 1);
    else if (spectrum.size > 0 && /function|method/.test(suspect.symbol?.kind ?? "")) suspect.weight *= NOT_RUN;
  }

  // A fault may lie outside every declaration.
  const wholes = files.map((file) => {
    const inside = suspects.filter((suspect) => suspect.file === file);
    const most = Math.max(0, ...inside.map(({ weight }) => weight));
    const threwOutside = threwIn(wholeFile(file), clues) && !inside.some((suspect) => threwIn(suspect, clues));
    const heat = heatOf(wholeFile(file));
    const ranOutside = heat > Math.max(0, ...inside.map(heatOf));
    const own = clues.named.includes(file.path) ? WEIGHTS.inNamedFile : WEIGHTS.reachable;
    const weight = own + most * 0.1 + (threwOutside ? WEIGHTS.threw : 0) + (ranOutside ? TRACED * heat ** 2 : 0);
    return { ...wholeFile(file), weight };
  });

  const words = identifiersIn(`${clues.goal} ${clues.words} ${clues.tests.map(({ code }) => code).join(" ")}`);
  const appeal = (window: Target): number => {
    const shared = [...identifiersIn(codeOf(window))].filter((word) => word.length > 3 && words.has(word)).length;
    return 0.1 + heatOf(window) ** 2 + (threwIn(window, clues) ? 1 : 0) + Math.min(shared, 5) * 0.05;
  };
  return [...suspects, ...wholes]
    .flatMap((suspect) => {
      if (suspect.end - suspect.start <= MAX_TARGET_CHARACTERS) return suspect;
      const windows = windowsOf(suspect).map((window) => ({ ...window, weight: appeal(window) }));
      const best = windows.reduce((most, { weight }) => Math.max(most, weight), 0);
      return windows.map((window) => ({ ...window, weight: (suspect.weight * window.weight) / best }));
    })
    .sort((a, b) => b.weight - a.weight);
}

function weigher(clues: Clues, codeNames: readonly string[]): (target: Target) => number {
  const inGoal = wordsOf(clues.goal);
  // The parts of a path are not names.
  const inFailure = identifiersIn(clues.words.replace(/\S*[./]\w+:\d+/g, ""));
  const inTest = identifiersIn(clues.tests.map(({ code }) => code).join("\n"));
  const onFailingLine = identifiersIn(clues.tests.map(({ failed }) => failed).join("\n"));

  return (target) => {
    const { file, symbol } = target;
    const name = shortName(target);
    const applies: Record<keyof typeof WEIGHTS, boolean> = {
      namedAsCode: isNamed(target, codeNames),
      namedAsWord: inGoal.has(name),
      threw: threwIn(target, clues),
      inFailure: inFailure.has(name),
      inTest: inTest.has(name),
      onFailingLine: onFailingLine.has(name),
      inNamedFile: clues.named.includes(file.path) || clues.suggested.includes(file.path),
      reachable: true,
    };
    const weight = Object.entries(WEIGHTS).reduce(
      (sum, [clue, adds]) => sum + (applies[clue as keyof typeof WEIGHTS] ? adds : 0),
      0,
    );
    // Most faults are in logic, not in data or in setting fields.
    const isLogic = (symbol?.kind === "function" || symbol?.kind === "method") && symbol.name.endsWith(name);
    return isLogic || applies.namedAsCode || applies.threw ? weight : weight / 2;
  };
}
