import { type Evidence, isUnparsed, warningsIn } from "@cape-r/contract-ir";
import { editPaths, formatDiff, readEdit, searchedBy } from "@cape-r/edit-ir";
import { type FileChange, type Revision, revisionAfter } from "@cape-r/workspace";
import { checkChanges, isChanges, movesAmong, outlineOf } from "./changes.js";
import { checkAction } from "./checks/action.js";
import { checkCriteria, inOrder } from "./checks/criteria.js";
import { runOwnChecks } from "./checks/own.js";
import { checkPatch } from "./checks/patch.js";
import { checkPaths } from "./checks/path.js";
import { checkScope, checkScopeOfChanges } from "./checks/scope.js";
import { checkSyntax, syntaxEvidence } from "./checks/syntax.js";
import { readVersions } from "./checks/version.js";
import { stopIfAborted } from "./errors.js";
import type { Focus } from "./focus/focus.js";
import { trialOf } from "./proof/trial.js";
import { protectionOf } from "./protection/protection.js";
import type { Setting } from "./setting.js";
import type { Reason, Verdict } from "./verdict.js";
import { editWarnings } from "./warnings.js";

const MOST_REASONS = 20;

/**
 * An edit in any known format: a model's reply, a file's bytes, or a parsed value. It may also be a list of
 * `FileChange`, in which each `before` is the version expected.
 */
export type EditInput = string | Uint8Array | object;

export interface Proposal {
  edit: EditInput;
  over: readonly FileChange[];
  overIsBase: boolean;
  partial: boolean;
  focus?: Focus;
  hurry?: boolean;
  signal: AbortSignal | undefined;
  /** The tree's revision. It costs a walk, so it is asked for only by a rename, a missing file or a criterion. */
  tree(): Promise<Revision>;
}

/** Takes an edit through the six checks, cheapest first. The first that refuses it ends the judgement. */
export async function judge(
  setting: Setting,
  { edit: input, over, overIsBase, partial, focus, hurry, signal, tree }: Proposal,
): Promise<Verdict & { changes: FileChange[]; cutShort?: true }> {
  const { root, contract, prover } = setting;
  const found = { diff: "", evidence: [] as Evidence[], warnings: [] as string[], changes: [] as FileChange[] };
  const verdict = (reasons: Reason[]): Verdict & { changes: FileChange[] } => ({
    ok: reasons.length === 0,
    reasons: reasons.slice(0, MOST_REASONS),
    ...found,
  });
  stopIfAborted(signal);

  const forbidden = checkAction(contract);
  if (forbidden.length > 0) return verdict(forbidden);
  const given = isChanges(input) ? input : undefined;
  const read = given ? outlineOf(given) : readEdit(input);
  if (!read.ok) return verdict(read.reasons);

  const bounds = { root, contract, protection: protectionOf(root, contract, overIsBase ? over : []) };
  const { edit, reasons: outOfScope } = checkScope(bounds, read.edit, over);
  if (outOfScope.length > 0) return verdict(outOfScope);

  const listed = async (): Promise<string[]> => [...revisionAfter(await tree(), over).files.keys()];
  const isSearched = searchedBy(edit);
  const searched = isSearched ? (await listed()).filter(isSearched) : [];
  const { files, reasons: unreadable } = readVersions(root, new Set([...editPaths(edit), ...searched]), over);
  if (unreadable.length > 0) return verdict(unreadable);
  const mistaken = given ? [] : await checkPaths(root, edit, files, listed);
  if (mistaken.length > 0) return verdict(mistaken);

  const { changes, reasons: unapplied } = given
    ? checkChanges(root, given, edit, files, over)
    : await checkPatch(root, edit, files, over, signal);
  if (unapplied.length > 0) return verdict(unapplied);
  Object.assign(found, { changes, diff: formatDiff(changes), warnings: editWarnings(bounds, edit, changes) });
  const overreach = checkScopeOfChanges(bounds, changes, overIsBase ? [] : over);
  if (overreach.length > 0) return verdict(overreach);

  const parsed = changes.filter(({ path }) => !isUnparsed(contract, path));
  const syntax = await checkSyntax(given ? movesAmong(changes) : edit, parsed, files, signal);
  const objections =
    syntax.reasons.length > 0
      ? syntax.reasons
      : await runOwnChecks(setting.checks, changes, { root, contract, signal });
  stopIfAborted(signal);
  if (objections.length > 0 || contract.criteria.length === 0)
    return { ...verdict(objections), evidence: syntaxEvidence(syntax, changes) };

  const [current] = await Promise.all([tree(), ...contract.criteria.map((criterion) => prover.prepare(criterion))]);
  const terms = { prover, protection: bounds.protection, partial, hurry, signal };
  const trial = trialOf(terms, current, { over, changes, overIsBase });
  const criteria = inOrder(contract.criteria, edit.checks ?? []);
  const { reasons, evidence, cutShort } = await checkCriteria(criteria, trial, focus);
  found.evidence = evidence.map((one) => ({ ...one, notes: [...(one.notes ?? []), ...syntax.notes] }));
  found.warnings = [...new Set([...found.warnings, ...warningsIn(evidence)])];
  return { ...verdict(reasons), ...(cutShort && { cutShort }) };
}
