// An edit that passes but adds a type error is held back while another is sought. The compiler may be wrong about the
// project, so it never has the last word: if no other is found, that edit is taken, with a warning.
import type { Evidence } from "@cape-r/contract-ir";
import type { Transaction } from "@cape-r/state-fabric";
import type { Draft, TypeCheck } from "@cape-r/validator";
import { combineChanges, type FileChange } from "@cape-r/workspace";
import type { Context } from "./context.js";
import { MOST_RERUNS } from "./ending.js";
import { preview } from "./preview.js";

interface Held {
  changes: FileChange[];
  paths: string[];
  diff: string;
  warning?: string;
}

export const TYPE_ERROR = "type-error";

/** For one check, the first of which reads the whole project. */
const SECONDS = 30;
/** The first errors are mostly the cause of the rest. */
const MOST_SHOWN = 3;

/** What the mission's whole patch would do to the project's types, with these changes. */
export async function checkTypes(
  { mission, validator, allowance }: Context,
  changes: readonly FileChange[],
): Promise<TypeCheck | undefined> {
  // A fix must not run out of time while it waits for the compiler.
  const seconds = Math.min(SECONDS, allowance.secondsLeft / 2);
  const over = combineChanges(mission.changes(), changes);
  try {
    return await validator.checkTypes({ over, seconds, signal: allowance.signal });
  } catch (error) {
    if (!allowance.outOfTime) throw error;
    return { errors: [], unchecked: allowance.outOfTime.message };
  }
}

export async function addsTypeError(context: Context, draft: Draft): Promise<boolean> {
  const changes = Object.entries(draft).map(([path, text]): FileChange => {
    const before = context.mission.read(path) ?? null;
    return { path, before, after: { mode: before?.mode ?? "file", bytes: Buffer.from(text) } };
  });
  return Boolean((await checkTypes(context, changes))?.errors.length);
}

/** What the user should know of a check, unless all is well. */
export function warningOf({ errors, unchecked }: TypeCheck): string | undefined {
  if (errors.length === 0) return unchecked && `The patch's types were not checked. ${unchecked}`;
  const count = errors.length === 1 ? "a type error" : `${errors.length} type errors`;
  return `The criteria hold, but the patch adds ${count}: ${errors.slice(0, MOST_SHOWN).join("; ")}`;
}

/** Evidence that says how its revision's types fared. */
export function annotated(evidence: readonly Evidence[], warning: string | undefined): Evidence[] {
  return evidence.map(({ notes = [], warnings = [], ...each }) => ({
    ...each,
    notes: warning ? notes : [...notes, "The patch adds no type error."],
    ...((warning || warnings.length > 0) && { warnings: warnings.concat(warning ?? []) }),
  }));
}

function isHeld({ reasons }: Transaction): boolean {
  return reasons?.[0]?.code === TYPE_ERROR;
}

/** The first edit that was held back. */
export function heldIn(history: readonly Transaction[]): Transaction | undefined {
  return history.find(isHeld);
}

/** The first held edit that still applies, with its changes. One that was proved on this very revision comes first. */
export async function stillHeld({ mission, validator, allowance }: Context): Promise<Held | undefined> {
  const held = allowance.history.filter(isHeld);
  const proved = held.filter(({ revision }) => revision === mission.state.revision);
  for (const { action, reasons = [], diff = "" } of new Set([...proved, ...held])) {
    if (action.kind !== "EDIT") continue;
    const { changes, paths } = await preview(mission, action.edit as string | object);
    if (changes && paths.every(validator.writable)) return { changes, paths, diff, warning: reasons[0]?.message };
  }
  return undefined;
}

/**
 * Commits an edit that was held back, if one still applies. No limit stands in its way, since its proof came in time.
 * The criteria run again only if the tree has changed since, or the mission was resumed.
 */
export async function commitHeld(context: Context, signal: AbortSignal | undefined): Promise<boolean> {
  const { mission, validator, allowance, emit } = context;
  if (!heldIn(allowance.history)) return false;
  await mission.refresh({ signal });
  for (let runs = 0; runs < MOST_RERUNS; runs++) {
    const held = await stillHeld(context);
    if (!held) break;
    const { changes, paths, diff, warning } = held;
    const proof = await validator.baseline({ over: combineChanges(mission.changes(), changes), confirm: true, signal });
    // The proof says nothing of a tree that the user changed while it ran.
    if (await mission.refresh({ signal })) continue;
    if (proof.evidence.some(({ outcome }) => outcome !== "passed")) break;
    const evidence = annotated(proof.evidence, warning);
    mission.commit(changes);
    mission.record({ type: "evidence", evidence });
    emit({ type: "committed", diff, evidence, paths });
    return true;
  }
  return false;
}
