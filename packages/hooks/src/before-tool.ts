import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { type Contract, isHidden } from "@cape-r/contract-ir";
import { type Edit, editPaths } from "@cape-r/edit-ir";
import { createValidator, type Reason, validate } from "@cape-r/validator";
import { resolvePath } from "@cape-r/workspace";
import { block, type HookAnswer, listReasons, NO_OBJECTION } from "./answer.js";
import type { Payload } from "./payload.js";
import { atHome, ownFiles, readContract, rootsOf, type Setting } from "./setting.js";
import { editOf, entryAt, readingOf } from "./tool-call.js";

/** Anything else that is wrong with an edit may be a step on the way, and is left for the stop check. */
const REFUSED: Reason["code"][] = ["forbidden-action", "out-of-scope", "protected"];

/** Manifests and Rust sources, of which a part may be protected, as the scripts of a package.json are. */
const PARTLY_PROTECTED = /(?:package\.json|\.toml|\.cfg|\.rs)$/i;

/** Claude Code's plans and memory, from its own folder. Its settings and hooks lie beside them, and stay out of reach. */
const CLAUDES_NOTES = /^(?:plans|agent-memory|projects\/[^/]+\/memory)\/.+\.md$/;

/** Judges a tool call by the paths that it names. It gives `undefined` if that is not enough. */
export async function judgePaths(payload: Payload, given: Setting): Promise<HookAnswer | undefined> {
  const reading = readingOf(payload);
  if (reading !== undefined) {
    const contract = readContract(given);
    const places = rootsOf(given).flatMap((root) => placesOf(root, reading));
    const hidden = places.find((path) => isHidden(contract, path));
    return hidden ? block(`${hidden} is hidden by the contract (scope.hide). Work without it.`) : NO_OBJECTION;
  }
  const edit = governedEdit(payload, given);
  if (!edit) return NO_OBJECTION;
  const setting = settingFor(edit, given);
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
  return edit ? refusals(settingFor(edit, setting), readContract(setting), edit) : NO_OBJECTION;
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

/** An agent in a worktree can still name files of the tree that it came from. */
function settingFor(edit: Edit, setting: Setting): Setting {
  return editPaths(edit).every((file) => isOutside(setting.root, file)) ? atHome(setting) : setting;
}

/** The call's edit, less what it does in the folders that are left to the agent. */
function governedEdit(payload: Payload, setting: Setting): Edit | undefined {
  const folders = (setting.outside ?? []).filter((folder) => existsSync(folder));
  const isFree = (file: string): boolean =>
    rootsOf(setting).every((root) => isOutside(root, file)) &&
    (isClaudesNote(file) || folders.some((folder) => resolvePath(folder, file).ok));
  const ops = editOf(payload)?.ops.filter((op) => !editPaths({ ops: [op] }).every(isFree));
  return ops?.length ? { ops } : undefined;
}

function isOutside(root: string, file: string): boolean {
  const found = resolvePath(root, file);
  return !found.ok && found.code === "outside" && placesOf(root, file).length === 0;
}

function isClaudesNote(file: string): boolean {
  const folder = process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude");
  const found = existsSync(folder) ? resolvePath(folder, file) : undefined;
  return found?.ok === true && CLAUDES_NOTES.test(found.path);
}

/** The root-relative paths that a file stands for: its own and, for a link, its target's. */
function placesOf(root: string, file: string): string[] {
  const found = [false, true].map((follow) => resolvePath(root, file, { follow }));
  return [...new Set(found.flatMap((each) => (each.ok ? each.path : [])))];
}
