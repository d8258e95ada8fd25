import { type FileChange, type Revision, recover, sameVersion, withLock, writeChanges } from "@cape-r/workspace";
import { staleReason } from "./checks/version.js";
import { expectOptions, stopIfAborted, ValidatorError } from "./errors.js";
import { type EditInput, judge } from "./judge.js";
import { currentRevision } from "./proof/revisions.js";
import { type Setting, settingOf, VALIDATOR_OPTIONS, type ValidatorOptions } from "./setting.js";
import { versionNow } from "./tree.js";
import type { Verdict } from "./verdict.js";
import { quickScopeWarnings, scopeWarnings } from "./warnings.js";

/** An edit, and what to judge it against. */
export interface ValidateOptions extends ValidatorOptions {
  edit: EditInput;
  /** Allows a step on the way: a criterion may go on failing, but nothing that passed before may fail. */
  partial?: boolean;
  signal?: AbortSignal;
}

/** The same, and how to write it. */
export interface ApplyOptions extends ValidateOptions {
  /** Writes an accepted edit in place of the usual writer, for a caller that also keeps a record. */
  write?: (accepted: Verdict & { changes: FileChange[] }) => Promise<void>;
}

const VALIDATE_OPTIONS = [...VALIDATOR_OPTIONS, "edit", "partial", "signal"];
const APPLY_LOCK = "apply";

/** Judges an edit against a contract. It writes nothing in the tree. A refusal is a verdict; only misuse throws. */
export async function validate(options: ValidateOptions): Promise<Verdict> {
  expectOptions("validate", options, VALIDATE_OPTIONS);
  return (await judgeOnce(settingOf(options), options)).verdict;
}

/**
 * Judges an edit and, if it is accepted and its files are still as they were, writes all of them or none. If other
 * files changed while the criteria ran, it is judged again first.
 */
export async function apply(options: ApplyOptions): Promise<Verdict> {
  expectOptions("apply", options, [...VALIDATE_OPTIONS, "write"]);
  const setting = settingOf(options);
  const { root, contract } = setting;
  const { signal, write = ({ changes }) => writeChanges(root, changes, { signal }) } = options;
  // A write that was cut short would otherwise be judged as part of the tree.
  await recover(root);
  let { verdict, changes, tree } = await judgeOnce(setting, options);
  if (!verdict.ok) return verdict;

  // Two edits that each pass alone may fail together. Under the lock no other can land, so a second judgement stands.
  const land = async (): Promise<void> => {
    const hasMoved = tree !== undefined && tree.id !== (await currentRevision(root, contract, signal)).id;
    if (hasMoved && changes.every((change) => isUntouched(root, change)))
      ({ verdict, changes } = await judgeOnce(setting, options));
    stopIfAborted(signal);
    if (verdict.ok) await write({ ...verdict, changes });
  };
  try {
    await (changes.length > 0 ? withLock(root, APPLY_LOCK, land, signal) : land());
    return verdict;
  } catch (error) {
    stopIfAborted(signal);
    const stale = staleReason(error);
    if (!stale) throw error;
    return { ...verdict, ok: false, reasons: [stale] };
  }
}

/** Where it is not, the write refuses the change as stale. To judge it again could overwrite the newer work. */
function isUntouched(root: string, { path, before }: FileChange): boolean {
  return sameVersion(before, versionNow(root, path));
}

/** `tree` is the revision that the verdict rests on, if it rests on more than the edited files. */
async function judgeOnce(
  setting: Setting,
  { edit, partial, signal }: ValidateOptions,
): Promise<{ verdict: Verdict; changes: FileChange[]; tree: Revision | undefined }> {
  if (edit === undefined)
    throw new ValidatorError("bad-option", "`edit` is missing. Give the model's reply, or EditIR.");
  const { root, contract } = setting;
  let revision: Revision | undefined;
  const tree = async (): Promise<Revision> => {
    revision ??= await currentRevision(root, contract, signal);
    return revision;
  };
  const proposal = { edit, over: [], overIsBase: false, partial: partial === true, signal, tree };
  const { changes, ...verdict } = await judge(setting, proposal);
  const written = changes.map((change) => change.path);
  const rules = revision
    ? scopeWarnings(root, contract, [...written, ...revision.files.keys()])
    : quickScopeWarnings(root, contract, written);
  return { verdict: { ...verdict, warnings: [...rules, ...verdict.warnings] }, changes, tree: revision };
}
