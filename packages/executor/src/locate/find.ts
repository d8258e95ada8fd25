import { currentEvidence } from "@cape-r/state-fabric";
import type { Step } from "../proposer.js";
import type { MissionView } from "../source/files.js";
import { readSource, type SourceFile } from "../source/files.js";
import { newDeclarations, newFiles } from "./additions.js";
import type { Clues } from "./clues.js";
import { type Spectrum, traceFailure } from "./coverage.js";
import { withImported } from "./imports.js";
import { codeNamesIn, namesUsedIn } from "./names.js";
import { functionsToExtend, rankSuspects } from "./suspects.js";
import { idOf, type Suspect } from "./target.js";
import { isOnlyType } from "./types.js";

// All set by judgement. The first three bound the parsing, the look-ups and the agenda, in a repository of any size.
const MAX_FILES = 60;
const MAX_NAMES = 5;
const MAX_SUSPECTS = 8;
/** A suspect this much less likely than the first would never get a turn. */
const LEAST_SHARE = 0.08;
/** With such a lead, or so little code, tracing the tests would tell nothing new. */
const CLEAR_LEAD = 4;
const LITTLE_CODE = 1200;

/** Where the model may edit. */
export interface Findings {
  /** Likeliest first. */
  suspects: Suspect[];
  spectrum: Spectrum;
  /** The files that were looked at. */
  files: SourceFile[];
}

/** Ranks places by the goal's words, the failure's trace, imports and, when those leave doubt, coverage. */
export async function findSuspects(step: Step, clues: Clues): Promise<Findings> {
  const { mission, validator, signal } = step;
  const tests = new Set(clues.tests.map(({ path }) => path));
  const editable = (path: string): boolean =>
    validator.writable(path) && (!tests.has(path) || clues.named.includes(path));
  const sources = new Map<string, SourceFile | undefined>();
  const open = async (paths: readonly string[]): Promise<SourceFile[]> => {
    for (const path of paths.filter(editable).slice(0, MAX_FILES)) {
      if (!sources.has(path)) sources.set(path, await readSource(mission, path));
    }
    return [...sources.values()].flatMap((file) => file ?? []);
  };

  let files = await open(await pathsFromClues(mission, clues, signal));
  const missing = [...(await newFiles(mission, clues)), ...newDeclarations(files, clues)].filter(({ file }) =>
    editable(file.path),
  );
  const usedInTests = await namesUsedIn(clues.tests);
  let spectrum: Spectrum = new Map();
  const failing = currentEvidence(mission.state).find(({ outcome }) => outcome !== "passed");
  // Where some tests pass, coverage also tells which lines of one declaration to doubt.
  const somePass = typeof failing?.tests === "object" && failing.tests.passed > 0;
  if (failing && missing.length === 0 && isInDoubt(files, clues, usedInTests, somePass)) {
    const traced = [...(await traceFailure(step, failing))].filter(([path]) => editable(path));
    const heat = ([, lines]: (typeof traced)[number]): number => [...lines.values()].reduce((a, b) => Math.max(a, b));
    spectrum = new Map(traced.sort((a, b) => heat(b) - heat(a)));
    files = await open([...spectrum.keys()]);
  }
  // Only now is it worth parsing every file.
  if (files.length + missing.length === 0) files = await open(await pathsFromWords(mission, clues, signal));

  const failsAtRunTime = failing && currentEvidence(mission.state).every(({ diagnostics }) => !diagnostics);
  const canMend = (suspect: Suspect): boolean =>
    !failsAtRunTime || clues.named.includes(suspect.file.path) || !isOnlyType(suspect);
  const existing = rankSuspects(files, clues, usedInTests, spectrum).filter(canMend);
  const ranked = [...missing, ...existing].sort((a, b) => b.weight - a.weight);
  const suspects = ranked
    .slice(0, 2 * MAX_SUSPECTS)
    .filter((suspect, rank) => rank === ranked.findIndex((other) => idOf(other) === idOf(suspect)))
    .filter(({ weight }) => weight >= (ranked[0]?.weight ?? 0) * LEAST_SHARE);
  return { suspects: suspects.slice(0, MAX_SUSPECTS), spectrum, files };
}

function isInDoubt(
  files: readonly SourceFile[],
  clues: Clues,
  usedInTests: ReadonlySet<string>,
  somePass: boolean,
): boolean {
  // Coverage shows what failing tests run, and a feature's tests fail for what nothing runs yet.
  if (functionsToExtend(files, clues).length > 0) return false;
  const size = files.reduce((sum, { text }) => sum + text.length, 0);
  if (files.length > 0 && size <= LITTLE_CODE && !somePass) return false;
  const [first, second] = rankSuspects(files, clues, usedInTests);
  const isShort = first && first.end - first.start <= LITTLE_CODE && first.kind === "declaration";
  return !isShort || codeNamesIn(clues.goal).length === 0 || first.weight < CLEAR_LEAD * (second?.weight ?? 0);
}

/** The files that the clues name, then those that they import, nearest first. */
async function pathsFromClues(mission: MissionView, clues: Clues, signal: AbortSignal): Promise<string[]> {
  const starts = [...clues.named];
  const names = codeNamesIn(clues.goal).filter((name) => !clues.named.some((path) => path.endsWith(name)));
  for (const name of names.slice(0, MAX_NAMES)) {
    starts.push(...(await mission.index.find(name, { signal })).map(({ path }) => path));
  }
  starts.push(...clues.implicated);
  return withImported(mission, [...new Set(starts)].slice(0, MAX_FILES), signal);
}

/** The files whose code matches the goal's words or the failure's, or whose folder or name is short for one of them. */
async function pathsFromWords(mission: MissionView, clues: Clues, signal: AbortSignal): Promise<string[]> {
  const matches = await mission.index.search(`${clues.goal} ${clues.words}`, { signal });
  return [...new Set([...clues.suggested, ...matches.map(({ path }) => path), ...mission.index.files()])];
}
