import type { Contract, Scope } from "./contract.js";
import { quoted } from "./errors.js";
import { compileRules, coveringRule, hidingRule, type Names, namesOf, type Rule } from "./rules.js";

function rulesOf({ scope }: Contract, list: keyof Scope): readonly Rule[] {
  return compileRules(scope[list] ?? [], ["write", "unprotect", "unparsed"].includes(list) ? "grants" : "restricts");
}

/** Windows drops trailing dots and spaces, opens a stream after a colon, and knows a long name by a short one. */
const RESERVED = /(?:^|\\)(?:\.git|git~1|\.cape-r|cape-r~1)[. ]*(?:$|[:\\])/;

function leavesRoot(path: string): boolean {
  return /^(?:[\\/]|[a-z]:[\\/])|(?:^|[\\/])\.\.(?:[\\/]|$)|\0/i.test(path);
}

/** Whether `scope.hide` keeps a root-relative path, of a file or a folder, from being read, searched or shown. */
export function isHidden(contract: Contract, path: string): boolean {
  return contract.scope.hide.length > 0 && hidingRule(rulesOf(contract, "hide"), namesOf(path)) !== undefined;
}

/** Whether `tests.extend` lets a root-relative test file gain tests. */
export function isExtendable({ tests }: Contract, path: string): boolean {
  return tests !== undefined && coveringRule(compileRules(tests.extend, "grants"), namesOf(path)) !== undefined;
}

/** Whether `setup.inputs` names a root-relative path. */
export function isSetupInput({ setup }: Contract, path: string): boolean {
  return setup !== undefined && coveringRule(compileRules(setup.inputs, "grants"), namesOf(path)) !== undefined;
}

/** Whether `scope.sensitive` lets a root-relative path be written only at L2. */
export function isSensitive(contract: Contract, path: string): boolean {
  return coveringRule(rulesOf(contract, "sensitive"), namesOf(path)) !== undefined;
}

/** Whether `scope.unprotect` lets a root-relative path be written even if it is a test or runner config. */
export function isUnprotected(contract: Contract, path: string): boolean {
  return coveringRule(rulesOf(contract, "unprotect"), namesOf(path)) !== undefined;
}

/** Whether `scope.unparsed` exempts a root-relative path from the check of syntax. */
export function isUnparsed(contract: Contract, path: string): boolean {
  return coveringRule(rulesOf(contract, "unparsed"), namesOf(path)) !== undefined;
}

/** Why a root-relative POSIX path may not be written, or undefined when it may. Resolve links first. */
export function scopeRefusal(contract: Contract, path: string): string | undefined {
  const names = namesOf(path);
  if (leavesRoot(path) || names.exact.length === 0) {
    return `${quoted(path)} is not a file inside the repository. Use a path relative to its root, without "..".`;
  }
  if (names.folded.some((name) => RESERVED.test(name))) {
    return `${path} belongs to git or to CAPE-R, whose data is never in scope. Change another file.`;
  }
  // Windows, and many a model, takes a backslash for a separator.
  const readings = path.includes("\\") ? [path, path.replaceAll("\\", "/")] : [path];
  if (readings.some((reading) => isHidden(contract, reading)))
    return `${path} is hidden by the contract (scope.hide). Change another file.`;
  const [denial] = readings.flatMap((reading) => coveringRule(rulesOf(contract, "deny"), namesOf(reading)) ?? []);
  if (denial) return `${path} is denied by the contract (scope.deny: ${denial.text}). Change another file.`;
  if (coveringRule(rulesOf(contract, "write"), names)) return undefined;
  const { write } = contract.scope;
  if (write.length === 0) return `${path} may not be written: scope.write is empty. Ask for a wider contract.`;
  const shown = write.length > 8 ? [...write.slice(0, 8), "..."] : write;
  return `${path} is outside scope.write. Change only files that match: ${shown.join(", ")}`;
}

/** A warning for each scope rule that matches none of `paths`: the tree's files, hidden and ignored ones included. */
export function unmatchedRules(contract: Contract, paths: Iterable<string>): string[] {
  const lists = ["write", "deny", "hide", "unprotect", "sensitive", "unparsed"] as const;
  let unmatched = lists
    .flatMap((list) => rulesOf(contract, list).map((rule) => ({ list, rule })))
    .filter(({ rule }) => rule.text !== "**");
  for (const path of paths) {
    if (unmatched.length === 0) break;
    const names: Names = namesOf(path);
    unmatched = unmatched.filter(({ rule }) => !rule.matches(names));
  }
  return unmatched.map(
    ({ list, rule }) =>
      `scope.${list}: ${quoted(rule.text)} matches no file. Check its spelling, unless it is for files still to come.`,
  );
}
