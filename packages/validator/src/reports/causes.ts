import type { Evidence, TestFailure } from "@cape-r/contract-ir";
import { type Place, placeAt } from "./failure.js";
import { type Missing, missingIn, neverStarted } from "./missing.js";
import { type Reading, readRun } from "./reading.js";
import { leadingProblems } from "./summary.js";

/** Of each list. Three or four failures seldom name more. */
const MOST = 20;

/**
 * Evidence with its `places` and `missing`, read from `output`. The validator's own has them already, and is returned
 * as it is. This is for evidence from a record of format 1, which has neither.
 */
export function withCauses(evidence: Evidence, root: string, output = evidence.output): Evidence {
  return withCausesIn(evidence, output, () => readRun(output, { root }));
}

/** The same, for output that may have been read already. */
export function withCausesIn(evidence: Evidence, output: string, read: () => Reading): Evidence {
  const { outcome, exitCode, isolation, tests, failures } = evidence;
  const commandFailed = outcome !== "passed" && exitCode !== 0 && isolation !== "none";
  if (!commandFailed || evidence.places || evidence.missing) return evidence;
  const { problems } = leadingProblems(read());
  const command: Missing[] = typeof tests !== "object" && neverStarted(output, exitCode) ? [{ kind: "command" }] : [];
  const missing = distinct([...command, ...problems.flatMap(({ message }) => missingIn(message))]);
  const places = failures ? [] : placesIn(problems);
  return { ...evidence, ...(places.length > 0 && { places }), ...(missing.length > 0 && { missing }) };
}

/** The lines that some problems point to. */
export function placesIn(problems: readonly TestFailure[]): Place[] {
  return problems.flatMap(placesOf).slice(0, MOST);
}

function placesOf({ file, line, message, thrownAt }: TestFailure): Place[] {
  const mentioned = [...message.matchAll(/(?<=^|\s)([^\s:]+\.\w+):(\d+)/g)].flatMap(([, path, at]) =>
    placeAt(path, at),
  );
  return [...(file && line ? [{ file, line }] : []), ...mentioned, ...(thrownAt ? [thrownAt] : [])];
}

function distinct(all: readonly Missing[]): Missing[] {
  return [...new Map(all.map((each) => [JSON.stringify(each), each])).values()].slice(0, MOST);
}
