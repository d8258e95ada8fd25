import { posix } from "node:path";
import type { TestFailure } from "@cape-r/contract-ir";
import { currentEvidence } from "@cape-r/state-fabric";
import type { MissionView } from "../source/files.js";
import { readText, textOf } from "../source/files.js";
import { missingNamesIn } from "./additions.js";
import { codeOf, type Target } from "./target.js";

/** A failing test's source, from its heading to the line that failed. */
export interface TestExcerpt {
  path: string;
  code: string;
  /** The line that failed, if one is known. */
  failed?: string;
}

/** What the goal and the failures say about where to look. */
export interface Clues {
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
  failures: TestFailure[];
  /** The lines at which errors were raised or reported. */
  places: { file: string; line: number }[];
  tests: TestExcerpt[];
  /** For new behaviour, the failing tests' whole files if they are short. They say more of it than a goal does. */
  specification?: TestExcerpt[];
  /** The failures in a few lines. */
  summary: string;
}

const TESTS_SHOWN = 2;
const EXCERPT_LINES = 12;
const EXCERPT_CHARACTERS = 700;
const USES_CHARACTERS = 900;
const SPECIFICATION_CHARACTERS = 1600;
const SHORTEST_STEM = 4;
const ASKS_FOR_MORE =
  /^\W*(?:\w+ )?(?:(?:add|create|implement|support|allow|accept|let|give|extend|teach|write)\b|ajout|cré|implément|permet|écri)|^\W*new\b|\b(?:a new|une? nouve\w+|option(?:al)?)\b/i;
const ASKS_FOR_A_FIX = /^\W*(?:fix|repair|mend|corrig|répar)/i;
const WRONG_ARGUMENTS = /unexpected keyword argument|takes .* positional arguments? but|Expected \d+ arguments/;
export const TEST_HEADING =
  /^\s*(?:await )?(?:(?:t\.)?(?:it|test)(?:\.\w+)*\s*\(|(?:async )?def test|func Test|fn |@Test)/;

export function gatherClues(mission: MissionView, writable: (path: string) => boolean): Clues {
  const { contract, questions } = mission.state;
  const failing = currentEvidence(mission.state).filter(({ outcome }) => outcome !== "passed");
  const failures = failing.flatMap((evidence) => evidence.failures ?? failureIn(evidence.summary, mission, writable));
  const goal = [contract.goal, ...questions.map(({ answer }) => answer ?? "")].join("\n");
  const paths = [...mission.files().keys()];
  const summary = failing.map((evidence) => evidence.summary).join("\n");
  const files = failures.flatMap(({ file, thrownAt }) => [thrownAt?.file ?? "", file ?? ""]);
  const implicated = pathsIn([...files, ...failing.map(({ command }) => command), summary].join("\n"), paths);
  const excerpts = failures.slice(0, TESTS_SHOWN).flatMap((failure) => excerptOf(mission, failure) ?? []);
  // A test file that does not load has no failing line, but it shows how what it lacks is to be used.
  const isUnloaded = /Cannot find module|No module named|export named|Named export|cannot import name/.test(summary);
  const importers = isUnloaded ? implicated.filter((path) => !writable(path)).slice(0, 1) : [];
  const uses = importers.map((path) => usesIn(mission, path, missingNamesIn(summary)));
  const tests = uses.length > 0 ? uses : excerpts;
  const isFeature = ASKS_FOR_MORE.test(goal) && !ASKS_FOR_A_FIX.test(goal);
  return {
    ...{ goal, failures, implicated, summary, tests },
    adds: isFeature || WRONG_ARGUMENTS.test(summary),
    specification: isFeature
      ? wholeFiles(
          mission,
          [...tests, ...excerpts].filter(({ path }) => !holdsSource(path)),
        )
      : undefined,
    originals: new Map(mission.changes().map(({ path, before }) => [path, (before && textOf(before.bytes)) ?? ""])),
    named: pathsIn(goal, paths),
    suggested: suggestedBy(goal, mission.index.files()),
    places: failing.flatMap(({ failures, summary }) =>
      failures ? failures.flatMap(({ thrownAt }) => thrownAt ?? []) : placesIn(summary, mission),
    ),
  };
}

/** Rust keeps tests beside the code that they test. */
function holdsSource(path: string): boolean {
  return path.endsWith(".rs") && !/(?:^|\/)tests\//.test(path);
}

function wholeFiles(mission: MissionView, tests: readonly TestExcerpt[]): TestExcerpt[] | undefined {
  const paths = [...new Set(tests.map(({ path }) => path))];
  const files = paths.map((path) => ({ path, code: readText(mission, path)?.text ?? "" }));
  const size = files.reduce((sum, { code }) => sum + code.length, 0);
  return size > 0 && size <= SPECIFICATION_CHARACTERS ? files : undefined;
}

function placesIn(summary: string, mission: MissionView): Clues["places"] {
  return [...summary.matchAll(/(?<=^|\s)([^\s:]+):(\d+)/g)]
    .map(([, file = "", line]) => ({ file, line: Number(line) }))
    .filter(({ file }) => mission.files().has(file));
}

function suggestedBy(goal: string, paths: readonly string[]): string[] {
  const words = goal.toLowerCase().match(/\p{L}+/gu) ?? [];
  const starts = new Set(words.flatMap((word) => [...word].slice(0, 32).map((_, end) => word.slice(0, end + 1))));
  const isStem = (part: string): boolean => part.length >= SHORTEST_STEM && starts.has(part);
  return paths.filter((path) =>
    path
      .toLowerCase()
      .split(/[/._-]/)
      .some(isStem),
  );
}

/** The paragraphs of a test file that mention any of some names, or all of them if none is known. */
function usesIn(mission: MissionView, path: string, names: readonly string[]): TestExcerpt {
  const paragraphs = (readText(mission, path)?.text ?? "").split(/\n{2,}/);
  const kept = paragraphs.filter((text) => names.length === 0 || names.some((name) => text.includes(name)));
  const code = `${kept.join("\n\n").trimEnd()}\n`.slice(0, USES_CHARACTERS);
  return { path, code: code.slice(0, code.lastIndexOf("\n")) };
}

/** A plain script lists no failures, but its crash names places. One that may not be edited is taken for the test. */
function failureIn(summary: string, mission: MissionView, writable: (path: string) => boolean): TestFailure {
  const places = placesIn(summary, mission);
  const test = places.findLast(({ file }) => !writable(file));
  return { name: "", message: summary, ...test, thrownAt: places.findLast(({ file }) => writable(file)) };
}

/** The paths that a text mentions, in full or, if it gives no folder, by their last part. */
function pathsIn(text: string, paths: readonly string[]): string[] {
  const plain = text.replaceAll("\\", "/");
  const words = new Set(plain.match(/[\p{L}\p{N}_@./+-]+/gu)?.map((word) => word.replace(/^\.\/|(?<!\.)\.$/g, "")));
  return paths.filter((path) => {
    const name = posix.basename(path);
    return (
      words.has(path) || (name.includes(".") && words.has(name)) || (/[ ()[\]]/.test(path) && plain.includes(path))
    );
  });
}

function excerptOf(mission: MissionView, { file, line }: TestFailure): TestExcerpt | undefined {
  const lines = file && line ? readText(mission, file)?.text.split("\n") : undefined;
  if (!file || !line || !lines) return undefined;
  const above = lines.slice(Math.max(0, line - EXCERPT_LINES), line);
  const heading = above.findLastIndex((text) => TEST_HEADING.test(text));
  // An assertion that is spread over several lines is reported at its first.
  const indent = (text = ""): number => text.search(/\S/);
  const below = lines.slice(line, line + EXCERPT_LINES);
  const inside = below.findIndex((text) => indent(text) <= indent(above.at(-1)) && !/^\s*[)\]}]/.test(text));
  const code = [...above.slice(heading < 0 ? -3 : heading), ...below.slice(0, Math.max(0, inside))].join("\n");
  return { path: file, code: code.trimEnd().slice(-EXCERPT_CHARACTERS), failed: above.at(-1) };
}

/** Whether the mission has written some of a target's code. */
export function isWritten({ originals }: Clues, target: Target): boolean {
  return originals.get(target.file.path)?.includes(codeOf(target)) === false;
}

/** Whether a target is yet to be given the new behaviour. What the mission has written already can only need mending. */
export function addsTo(clues: Clues, target: Target): boolean {
  return clues.adds && !isWritten(clues, target);
}
