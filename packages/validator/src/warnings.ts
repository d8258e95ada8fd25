import { type Contract, type Scope, unmatchedRules } from "@cape-r/contract-ir";
import type { Edit } from "@cape-r/edit-ir";
import type { FileChange } from "@cape-r/workspace";
import type { Bounds } from "./checks/scope.js";
import { suspicionsOf } from "./suspicions/suspicions.js";
import { filesUnder, statIn } from "./tree.js";

/** A warning for each scope rule that matches no file. Ignored folders are listed only if `known` leaves a rule unmatched. */
export function scopeWarnings(root: string, contract: Contract, known: Iterable<string>): string[] {
  function* paths(): Generator<string> {
    yield* known;
    yield* filesUnder(root);
  }
  return unmatchedRules(contract, paths());
}

/** The same, as far as can be told without listing any folder: for rules that begin with a path that is not there. */
export function quickScopeWarnings(root: string, contract: Contract, known: Iterable<string>): string[] {
  const startsNowhere = (rule: string): boolean => {
    if (!rule.slice(0, -1).includes("/")) return false;
    const names = rule.split("/");
    const wild = names.findIndex((name) => /[*?[{\\]/.test(name));
    return !statIn(root, (wild < 0 ? names : names.slice(0, wild)).join("/"));
  };
  const lists = Object.entries(contract.scope).map(([list, rules]) => [list, rules.filter(startsNowhere)]);
  return unmatchedRules({ ...contract, scope: Object.fromEntries(lists) as Scope }, known);
}

/** What is odd about an edit without being a reason to refuse it. */
export function editWarnings({ contract, protection }: Bounds, edit: Edit, changes: readonly FileChange[]): string[] {
  const unknown = (edit.checks ?? []).filter((id) => !contract.criteria.some((criterion) => criterion.id === id));
  const run = changes.filter(({ path }) => protection.isRunUnprotected(path));
  return [
    ...(changes.length === 0 ? ["The edit changes nothing."] : []),
    ...unknown
      .slice(0, 5)
      .map((id) => `The edit asks for check ${JSON.stringify(id.slice(0, 80))}, which is no criterion.`),
    ...run.map(
      ({ path }) => `The edit writes ${path}, which a criterion runs. If it is the judge, add it to scope.deny.`,
    ),
    ...suspicionsOf(changes),
  ];
}
