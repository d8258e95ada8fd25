import { lineAt, type SourceFile } from "../source/files.js";
import { bareOf } from "./bare.js";
import { type Clues, isWritten } from "./clues.js";
import type { Spectrum } from "./spectrum.js";
import { codeOf, declaration, type Target, wholeFile } from "./target.js";
import { windowsOf } from "./windows.js";

/** A place that may need the edit. Only the ratios of weights mean anything. */
export interface Suspect extends Target {
  weight: number;
}

/** What each kind of clue adds to a declaration's weight. */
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
/** What the most suspicious line adds. */
const TRACED = 8;
/** What a function keeps of its weight if no failing test runs it. */
const NOT_RUN = 0.15;
/** What a plain value keeps: it runs whenever its neighbours do, and is seldom at fault. */
const DATA = 0.3;
const DONE = 0.1;
/** The share of its weight that a declaration passes to those that it uses. */
const CALLEE_SHARE = { ofFault: 0.5, ofFeature: 0.2 };
const CALL_DEPTH = 3;
/** A longer target takes a small model minutes to write, and it seldom comes out whole. */
export const MAX_TARGET_CHARACTERS = 3000;

const REFUSES_ARGUMENTS = /TypeError: ([\w.]+)\(\) (?:got an unexpected keyword|takes \d|takes from)/;
const IDENTIFIER = /[\p{L}_$#][\p{L}\p{N}_$]*/gu;

function identifiersIn(text: string): Set<string> {
  return new Set(text.match(IDENTIFIER));
}

/** The words of a goal that are spelled as code: dotted, in backticks, called, or with a capital or `_` inside. */
export function codeNamesIn(goal: string): string[] {
  const words = [...goal.matchAll(/(`?)([\p{L}_$][\p{L}\p{N}_$]*(?:(?:\.|#|::)[\p{L}_$][\p{L}\p{N}_$]*)*)(\(?)/gu)];
  return words.flatMap(([, quoted, name = "", called]) =>
    quoted || called || /[._#:]|\p{Ll}\p{Lu}/u.test(name) ? name.replace(/#|::/g, ".") : [],
  );
}

function wordsOf(goal: string): Set<string> {
  return identifiersIn(goal.replace(/\S*[./]\S+/g, ""));
}

/**
 * A request for a feature says where it goes, often without spelling that as code: "let total take a coupon". So does
 * a failure that names what cannot yet take its arguments.
 */
export function functionsToExtend(files: readonly SourceFile[], { adds, goal, summary, places }: Clues): string[] {
  // Where the project's own code passes those arguments, the caller is as likely to be wrong.
  const inOwnCode = places.some(({ file }) => files.some(({ path }) => path === file));
  if (!adds || (inOwnCode && REFUSES_ARGUMENTS.test(summary))) return [];
  const refusing = REFUSES_ARGUMENTS.exec(summary)?.[1];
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
export function rankSuspects(files: readonly SourceFile[], clues: Clues, spectrum: Spectrum): Suspect[] {
  const codeNames = [...codeNamesIn(clues.goal), ...functionsToExtend(files, clues)];
  const weigh = weigher(clues, codeNames);
  const declarations = files.flatMap(declarationsOf).map((target) => ({ ...target, weight: weigh(target) }));
  const suspects = withCallees(declarations, clues.adds ? CALLEE_SHARE.ofFeature : CALLEE_SHARE.ofFault);
  const heatOf = heatIn(spectrum);
  const inTests = identifiersIn(clues.tests.map(({ path, code }) => bareOf(path, code)).join("\n"));
  for (const suspect of suspects) {
    // Whoever names a declaration most likely means it, and not what it uses.
    if (isNamed(suspect, codeNames)) suspect.weight *= 2;
    // What the mission has just written is named in the goal, but the next step is more likely elsewhere.
    const isDone = isWritten(clues, suspect) && !inTests.has(shortName(suspect));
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

  const words = identifiersIn(`${clues.goal} ${clues.summary} ${clues.tests.map(({ code }) => code).join(" ")}`);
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

/** A target's most suspicious line, beside the most suspicious of all. */
function heatIn(spectrum: Spectrum): (target: Target) => number {
  const highest = (scores: Iterable<number>): number => [...scores].reduce((a, b) => Math.max(a, b), 0);
  const top = highest([...spectrum.values()].map((lines) => highest(lines.values())));
  return ({ file, start, end }) => {
    const lines = spectrum.get(file.path);
    let heat = 0;
    for (let line = lineAt(file, start); lines && line <= lineAt(file, end); line++)
      heat = Math.max(heat, lines.get(line) ?? 0);
    return heat && heat / top;
  };
}

function threwIn({ file, start, end }: Target, { places }: Clues): boolean {
  return places.some((at) => at.file === file.path && at.line >= lineAt(file, start) && at.line <= lineAt(file, end));
}

/** A class gives way to its members, since the less there is to write, the better it is written. */
export function declarationsOf(file: SourceFile): Target[] {
  const parents = new Set(file.symbols.map(({ name }) => name.slice(0, Math.max(0, name.lastIndexOf(".")))));
  return file.symbols
    .filter(({ name, kind }) => kind === "function" || kind === "method" || !parents.has(name))
    .map((symbol) => declaration(file, symbol));
}

export function shortName({ name }: Target): string {
  const [last = "", owner = last] = name.split(".").reverse();
  return ["constructor", "__init__"].includes(last) ? owner : last;
}

function isNamed({ name }: Target, codeNames: readonly string[]): boolean {
  return codeNames.some((named) => `.${name}`.endsWith(`.${named}`) || named.endsWith(`.${name}`));
}

function weigher(clues: Clues, codeNames: readonly string[]): (target: Target) => number {
  const inGoal = wordsOf(clues.goal);
  const inFailure = identifiersIn(clues.summary.replace(/\S*[./]\w+:\d+/g, ""));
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

/** A test that fails in one function may owe that to any that the function uses. */
function withCallees(suspects: Suspect[], share: number): Suspect[] {
  const byName = new Map<string, Suspect[]>();
  for (const suspect of suspects) byName.set(shortName(suspect), [...(byName.get(shortName(suspect)) ?? []), suspect]);
  let callers = suspects.filter(({ weight }) => weight > WEIGHTS.inNamedFile + WEIGHTS.reachable);
  for (let depth = 0; depth < CALL_DEPTH; depth++) {
    const raised = new Set<Suspect>();
    for (const caller of callers) {
      for (const callee of [...identifiersIn(codeOf(caller))].flatMap((name) => byName.get(name) ?? [])) {
        if (callee.weight >= caller.weight * share) continue;
        callee.weight = caller.weight * share;
        raised.add(callee);
      }
    }
    callers = [...raised];
  }
  return suspects;
}
