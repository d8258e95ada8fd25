import type { Evidence } from "@cape-r/contract-ir";
import { symbolsOf } from "@cape-r/syntax";
import { type Advance, advancesBetween, withCauses } from "@cape-r/validator";
import type { MissionView } from "../source/files.js";
import { readText } from "../source/files.js";
import type { Rewrite } from "./preview.js";

/** Whether more criteria hold, more tests pass, or a compiler finds less. That nothing broke is the validator's to say. */
export function isProgress(before: readonly Evidence[], after: readonly Evidence[]): boolean {
  const gain = (measure: (evidence: Evidence) => number): number =>
    after.reduce((sum, each) => sum + measure(each), 0) - before.reduce((sum, each) => sum + measure(each), 0);
  // A run that lists no errors and still fails has crashed.
  const errorsLeft = after.every(({ outcome, diagnostics }) => outcome === "passed" || diagnostics);
  return (
    gain(({ outcome }) => Number(outcome === "passed")) > 0 ||
    gain(({ tests }) => (typeof tests === "object" ? tests.passed : 0)) > 0 ||
    (errorsLeft && gain(({ diagnostics = 0 }) => diagnostics) < 0)
  );
}

/**
 * Whether the tests, though no more of them pass, have got past what the edit is about: it supplies a file, a name or a
 * parameter that they lacked, or one of them goes on to other code.
 */
export async function movesOn(
  mission: MissionView,
  rewrites: readonly Rewrite[],
  before: readonly Evidence[],
  after: readonly Evidence[],
): Promise<boolean> {
  const old = before.map((evidence) => withCauses(evidence, mission.root));
  const [lacked, lacks] = [lackedIn(old), lackedIn(after)];
  const lackedParameter = old.some(({ missing }) => missing?.some(({ kind, name }) => kind === "parameter" && name));
  const written = (await Promise.all(rewrites.map(declarationsWritten))).flat();
  const makesFile = rewrites.some(({ before }) => before === undefined);
  const supplies = makesFile || lacked.some((name) => written.some(({ code }) => code.includes(name)));
  const isAsked = makesFile || written.some(({ isNew }) => isNew) || lackedParameter;
  if (supplies && isAsked && lacked.some((name) => !lacks.includes(name))) return true;
  return reachesOtherCode(mission, rewrites, advancesBetween(old, after));
}

/**
 * Whether a test goes on from a line that uses an edit to fail at a line that does not. Where the edit only mends files
 * that the mission has already changed, any later line will do.
 */
export async function reachesOtherCode(
  mission: MissionView,
  rewrites: readonly Rewrite[],
  advances: readonly Advance[],
): Promise<boolean> {
  if (advances.length === 0) return false;
  if (rewrites.every(({ path }) => mission.state.changes.some((change) => change.path === path))) return true;
  const names = (await Promise.all(rewrites.map(declarationsWritten))).flat().map(({ name }) => name.split(".").at(-1));
  const usesEdit = (file: string, line: number): boolean =>
    (readText(mission, file)?.text.split("\n")[line - 1] ?? "")
      .split(/[^\w$]+/)
      .some((word) => word && names.includes(word));
  return advances.some(({ file, from, to }) => usesEdit(file, from) && !usesEdit(file, to));
}

/** The innermost declarations that an edit adds or changes. */
async function declarationsWritten({
  path,
  before = "",
  after = "",
}: Rewrite): Promise<{ name: string; code: string; isNew: boolean }[]> {
  const had = new Set((await symbolsOf(path, before)).map(({ name }) => name));
  const written = (await symbolsOf(path, after))
    .map(({ name, start, end }) => ({ name, code: after.slice(start, end), isNew: !had.has(name) }))
    .filter(({ code }) => !before.includes(code));
  return written.filter(({ name, isNew }) => isNew || !written.some((inner) => inner.name.startsWith(`${name}.`)));
}

function lackedIn(evidence: readonly Evidence[]): string[] {
  return evidence.flatMap(({ missing = [] }) => missing.flatMap(({ name }) => name ?? []));
}
