import type { Situation } from "../../packages/executor/src/proposers/search/strategies/strategy.js";
import type { Fork } from "../../packages/executor/src/proposers/search/writing/forks.js";
import { lineAt } from "../../packages/executor/src/source/files.js";
import { borrowStatement, dropStatement } from "./lines.js";
import { dropOperand, offByOne, swapOperator } from "./operators.js";
import { type Mutation, siteOf, type Template } from "./site.js";
import { changeArguments, swapVariable } from "./variables.js";

/** A small model is often sure of a wrong line. So no place is ruled out, and only the root of its doubt counts. */
const LEAST_DOUBT = 0.001;
const TEMPLATES: readonly Template[] = [
  ...[swapOperator, offByOne, dropOperand],
  ...[swapVariable, changeArguments],
  ...[borrowStatement, dropStatement],
];

/**
 * What the templates make of a target's code, the likeliest first. Each template is taken to be as likely as the next,
 * and shares that among its mutations by their own odds and by how suspect their lines are. Those where the model
 * would write something else then move up.
 */
export function mutantsOf(
  { target, goal = "", suspicion }: Pick<Situation, "target" | "goal" | "suspicion">,
  forks: readonly Fork[],
): string[] {
  const site = siteOf(target);
  const heatAt = (offset: number): number => {
    const line = lineAt(target.file, target.start + offset);
    // The later lines of a long statement have no coverage of their own.
    return Math.max(suspicion(line) ?? 1, (suspicion(line - 1) ?? 0) / 2);
  };
  const mutations = (site.words.length > 0 ? TEMPLATES : []).flatMap((template) => {
    const own = [...template(site, goal)].map((each) => ({ ...each, odds: (each.odds ?? 1) * heatAt(each.start) }));
    const total = own.reduce((sum, { odds }) => sum + odds, 0);
    return own.flatMap((each) => (each.odds > 0 ? { ...each, odds: each.odds / total } : []));
  });
  const mutants = mutations
    .map((each) => ({
      ...each,
      odds: each.odds * Math.sqrt(LEAST_DOUBT + doubtOf(each, forks)),
    }))
    .sort((a, b) => b.odds - a.odds)
    .map(({ start, end, text }) => (site.code.slice(0, start) + text + site.code.slice(end)).trimEnd());
  return [...new Set(mutants)].filter((code) => code !== site.code);
}

/** How likely the model is to leave the old code where a mutation does. */
function doubtOf({ start }: Mutation, forks: readonly Fork[]): number {
  const there = forks.filter(({ offset, old }) => offset <= start && start < offset + old.length);
  return there.reduce((sum, { logProbability }) => sum + Math.exp(logProbability), 0);
}
