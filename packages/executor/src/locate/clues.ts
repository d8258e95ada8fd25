import { type MissionView, textOf } from "../source/files.js";
import { excerptOf, type TestExcerpt, usesIn, wholeFiles } from "./excerpts.js";
import { pathsIn, suggestedBy } from "./names.js";
import { asksForMore } from "./novelty.js";
import { codeOf, type Target } from "./target.js";
import { lacking, missingNames, type Trace, traceOf } from "./trace.js";

/** What the goal and the failures say about where to look. */
export interface Clues extends Trace {
  goal: string;
  /** Whether the code is to do something new, and not only to be mended. */
  adds: boolean;
  /** What each file that the mission has changed held at first. */
  originals: ReadonlyMap<string, string>;
  /** Files that the goal names. */
  named: string[];
  /** Files with a folder or a name that is one of the goal's words, or the start of one. */
  suggested: string[];
  /** Files that a failing check names, in its command or its output. */
  implicated: string[];
  tests: TestExcerpt[];
  /** For new behaviour, the failing tests' whole files if they are short. They say more of it than a goal does. */
  specification?: TestExcerpt[];
}

/** Set by judgement: a second test tells a rule from one example, and a third mostly repeats them. */
const TESTS_SHOWN = 2;

export async function gatherClues(mission: MissionView, writable: (path: string) => boolean): Promise<Clues> {
  const { contract, questions } = mission.state;
  const trace = traceOf(mission, writable);
  const goal = [contract.goal, ...questions.map(({ answer }) => answer ?? "")].join("\n");
  const paths = [...mission.files().keys()];
  const files = trace.failures.flatMap(({ file, thrownAt }) => [thrownAt?.file ?? "", file ?? ""]);
  const implicated = pathsIn([...files, ...trace.commands, trace.words].join("\n"), paths);
  const excerpts = trace.failures.slice(0, TESTS_SHOWN).flatMap((failure) => excerptOf(mission, failure) ?? []);
  // A test file that does not load has no failing line, but it shows how what it lacks is to be used.
  const isUnloaded = lacking(trace, "module", "import").length > 0;
  const importers = isUnloaded ? implicated.filter((path) => !writable(path)).slice(0, 1) : [];
  const uses = importers.map((path) => usesIn(mission, path, missingNames(trace)));
  const tests = uses.length > 0 ? uses : excerpts;
  const originals = new Map(
    mission.changes().map(({ path, before }) => [path, (before && textOf(before.bytes)) ?? ""]),
  );
  const adds = await asksForMore(mission, { goal, tests, originals }, writable);
  return {
    ...{ ...trace, goal, implicated, tests, originals, adds },
    specification: adds ? wholeFiles(mission, [...tests, ...excerpts]) : undefined,
    named: pathsIn(goal, paths),
    suggested: suggestedBy(goal, mission.index.files()),
  };
}

/** Whether the mission has written some of a target's code. */
export function isWritten({ originals }: Clues, target: Target): boolean {
  return originals.get(target.file.path)?.includes(codeOf(target)) === false;
}

/** Whether a target is yet to be given the new behaviour. What the mission has written already can only need mending. */
export function addsTo(clues: Clues, target: Target): boolean {
  return clues.adds && !isWritten(clues, target);
}
