import { currentEvidence } from "@cape-r/state-fabric";
import type { Step } from "../proposer.js";
import type { SourceFile } from "../source/files.js";
import { newDeclarations, newFiles } from "./additions.js";
import { isAssertion } from "./assertions.js";
import type { Clues } from "./clues.js";
import { type Spectrum, traceFailure } from "./coverage.js";
import { makesNamed } from "./generated.js";
import { codeNamesIn, functionsNamedIn, isNamed } from "./names.js";
import type { Place } from "./places.js";
import { Graph } from "./references.js";
import { type Observed, observe } from "./signals.js";
import { spectrumOf, suspectsIn, weigh } from "./suspects.js";
import { idOf, type Suspect } from "./target.js";
import { lacking, refuses, threwIn } from "./trace.js";
import { isOnlyType } from "./types.js";

// All set by judgement. The first three bound the parsing, the look-ups and the agenda, in a repository of any size.
/** Of the files that are only imported, or only share words with the goal. Those that run or are used have no bound. */
const MAX_FILES = 60;
const MAX_NAMES = 5;
const MAX_SUSPECTS = 8;
/** A suspect this much less likely than the first would never get a turn. */
const LEAST_SHARE = 0.03;
/** But a new option goes through a function and those that it calls, which the search writes together. */
const ALWAYS_KEPT = 3;
/** With so little code and no test that passes, tracing would tell nothing new. */
const LITTLE_CODE = 1200;

/** Where the model may edit. */
export interface Findings {
  /** Likeliest first. */
  suspects: Suspect[];
  /** Empty without coverage. */
  spectrum: Spectrum;
  /** The files that were looked at. */
  files: SourceFile[];
}

/** The places that could have had a part in the failure, each with its signals, and those for what is missing. */
interface Survey {
  observed: Observed[];
  /** Their weights are beside that of the likeliest place that exists. */
  missing: Suspect[];
  files: SourceFile[];
  isTraced: boolean;
}

/** Ranks places by coverage, references, the failure's trace and the goal's words. */
export async function findSuspects(step: Step, clues: Clues): Promise<Findings> {
  const { observed, missing, files, isTraced } = await survey(step, clues);
  const places = weigh(observed, clues, isTraced);
  const top = places[0]?.weight ?? 1;
  const ranked = missing.map((suspect) => ({ ...suspect, weight: suspect.weight * top }));
  for (const place of places.slice(0, MAX_SUSPECTS)) ranked.push(...(await suspectsIn(place)));
  const suspects = ranked
    .sort((a, b) => b.weight - a.weight)
    .filter((suspect, rank) => rank === ranked.findIndex((other) => idOf(other) === idOf(suspect)))
    .filter(({ weight, kind }, rank) => weight >= top * LEAST_SHARE || (rank < ALWAYS_KEPT && kind === "declaration"));
  return { suspects: suspects.slice(0, MAX_SUSPECTS), spectrum: isTraced ? spectrumOf(places) : new Map(), files };
}

export async function survey(step: Step, clues: Clues): Promise<Survey> {
  const { mission, validator } = step;
  const tests = new Set(clues.tests.map(({ path }) => path));
  const editable = (path: string): boolean =>
    validator.writable(path) && (!tests.has(path) || clues.named.includes(path));
  const graph = new Graph(step, editable);
  const open = async (paths: readonly string[], most = MAX_FILES): Promise<void> => {
    for (const path of paths.filter(editable).slice(0, most)) await graph.open(path);
  };
  await open(await pathsFromClues(step, clues));

  const evidence = currentEvidence(mission.state);
  const failed = evidence.find(({ outcome }) => outcome !== "passed");
  const somePass = typeof failed?.tests === "object" && failed.tests.passed > 0;
  const size = graph.files.reduce((sum, { text }) => sum + text.length, 0);
  const isPlain = (size > 0 && size <= LITTLE_CODE && !somePass) || lacking(clues, "module", "import").length > 0;
  const traced = failed && !isPlain ? await traceFailure(step, failed) : undefined;
  if (traced && [...traced.loaded.keys(), ...traced.heat.keys()].some(editable)) graph.traced = traced;
  await open([...(graph.traced?.heat.keys() ?? [])], Infinity);

  const codeNames = [...codeNamesIn(clues.goal), ...(clues.adds ? functionsNamedIn(clues.goal, graph.files) : [])];
  const isPointedAt = (place: Place): boolean =>
    place.role === "loose"
      ? clues.named.includes(place.target.file.path) || makesNamed(place, codeNames)
      : isNamed(place.target, codeNames) || threwIn(place.target, clues) || refuses(place.target, clues);
  await graph.walk(clues, isPointedAt);

  const missing = [...(await newFiles(mission, clues)), ...(await newDeclarations(step, graph.files, clues))].filter(
    ({ file }) => editable(file.path),
  );
  // Only now is it worth parsing every file.
  if (graph.files.length + missing.length === 0) await open(await pathsFromWords(step, clues));

  const failsAtRunTime = failed && evidence.every(({ diagnostics }) => !diagnostics);
  const canMend = (place: Place): boolean =>
    !isAssertion(place.target, clues) &&
    (place.role !== "shell" || threwIn(place.target, clues, place.lines)) &&
    (!failsAtRunTime || clues.named.includes(place.target.file.path) || !isOnlyType(place.target));
  const all = graph.places.filter(canMend);
  // What never ran is no suspect, unless something is missing there, or the goal names it with its file.
  const involved = all.filter(
    (place) =>
      graph.uses.has(place) || (isPointedAt(place) && (clues.adds || clues.named.includes(place.target.file.path))),
  );
  const places = graph.traced && involved.length > 0 ? involved : all;
  return { observed: observe(places, graph, clues, codeNames), missing, files: graph.files, isTraced: !!graph.traced };
}

/** The files that the clues name, then those that they import, nearest first. */
async function pathsFromClues({ mission, signal }: Step, clues: Clues): Promise<string[]> {
  const found = [...clues.named];
  const names = codeNamesIn(clues.goal).filter((name) => !clues.named.some((path) => path.endsWith(name)));
  for (const name of names.slice(0, MAX_NAMES)) {
    found.push(...(await mission.index.find(name, { signal })).map(({ path }) => path));
  }
  const starts = [...new Set([...found, ...clues.implicated])].slice(0, MAX_FILES);
  const reached = [];
  for (const path of starts) reached.push(...(await mission.index.reach(path, { signal })));
  return [...new Set([...starts, ...reached.sort((a, b) => a.distance - b.distance).map(({ path }) => path)])];
}

/** The files whose code matches the goal's words or the failure's, or whose folder or name is short for one of them. */
async function pathsFromWords({ mission, signal }: Step, clues: Clues): Promise<string[]> {
  const matches = await mission.index.search(`${clues.goal} ${clues.words}`, { signal });
  return [...new Set([...clues.suggested, ...matches.map(({ path }) => path), ...mission.index.files()])];
}
