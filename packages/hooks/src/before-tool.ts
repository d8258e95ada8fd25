import { existsSync } from "node:fs";
import { type Contract, isHidden } from "@cape-r/contract-ir";
import { type Edit, editPaths } from "@cape-r/edit-ir";
import { createValidator, type Reason, validate } from "@cape-r/validator";
import { resolvePath } from "@cape-r/workspace";
import { block, type HookAnswer, listReasons, NO_OBJECTION } from "./answer.js";
import type { Payload } from "./payload.js";
import { ownFiles, readContract, type Setting } from "./setting.js";
import { editOf, entryAt, readingOf } from "./tool-call.js";

/** Anything else that is wrong with an edit may be a step on the way, and is left for the stop check. */
const REFUSED: Reason["code"][] = ["forbidden-action", "out-of-scope", "protected"];

/** Manifests and Rust sources, of which a part may be protected, as the scripts of a package.json are. */
const PARTLY_PROTECTED = /(?:package\.json|\.toml|\.cfg|\.rs)$/i;

/** Judges a tool call by the paths that it names. It gives `undefined` if that is not enough. */
export async function judgePaths(payload: Payload, setting: Setting): Promise<HookAnswer | undefined> {
  const reading = readingOf(payload);
  if (reading !== undefined) {
    const contract = readContract(setting);
    const hidden = placesOf(setting.root, reading).find((path) => isHidden(contract, path));
    return hidden ? block(`${hidden} is hidden by the contract (scope.hide). Work without it.`) : NO_OBJECTION;
  }
  const edit = governedEdit(payload, setting);
  if (!edit) return NO_OBJECTION;
  const { root } = setting;
  const files = editPaths(edit);
  const places = files.flatMap((file) => placesOf(root, file));
  const own = ownFiles(setting, places);
  if (own.length > 0) return answerTo(own);
  if (files.some((file) => entryAt(file)?.isSymbolicLink())) return undefined;

  const contract = readContract(setting);
  const validator = createValidator({ root, contract });
  if (!files.every(validator.writable)) return refusals(setting, contract, edit);
  // Under `tests`, a test file is open to some changes and not to others.
  const isPartly = contract.tests !== undefined || places.some((path) => PARTLY_PROTECTED.test(path));
  return contract.criteria.length > 0 && isPartly ? undefined : NO_OBJECTION;
}

/** Judges a tool call by what it would do to its files. */
export async function judgeContents(payload: Payload, setting: Setting): Promise<HookAnswer> {
  const edit = governedEdit(payload, setting);
  return edit ? refusals(setting, readContract(setting), edit) : NO_OBJECTION;
}

async function refusals({ root, signal }: Setting, contract: Contract, edit: Edit): Promise<HookAnswer> {
  // A check that always objects ends the judgement before any command runs.
  const { reasons } = await validate({ root, contract, edit, signal, checks: [() => "No criterion runs here."] });
  return answerTo(reasons.filter(({ code }) => REFUSED.includes(code)));
}

function answerTo(reasons: readonly Reason[]): HookAnswer {
  if (reasons.length === 0) return NO_OBJECTION;
  return block(`The contract does not allow this edit, by this tool or any other.\n${listReasons(reasons)}`);
}

/** The call's edit, less what it does in the folders that are left to the agent. */
function governedEdit(payload: Payload, { root, outside = [] }: Setting): Edit | undefined {
  const folders = outside.filter((folder) => existsSync(folder));
  const isFree = (file: string): boolean => {
    const found = resolvePath(root, file);
    const leavesRoot = !found.ok && found.code === "outside" && placesOf(root, file).length === 0;
    return leavesRoot && folders.some((folder) => resolvePath(folder, file).ok);
  };
  const ops = editOf(payload)?.ops.filter((op) => folders.length === 0 || !editPaths({ ops: [op] }).every(isFree));
  return ops?.length ? { ops } : undefined;
}

/** The root-relative paths that a file stands for: its own and, for a link, its target's. */
function placesOf(root: string, file: string): string[] {
  const found = [false, true].map((follow) => resolvePath(root, file, { follow }));
  return [...new Set(found.flatMap((each) => (each.ok ? each.path : [])))];
}
