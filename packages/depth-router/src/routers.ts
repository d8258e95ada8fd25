import { type Level, requireLevel } from "./level.js";
import type { Route, Router, StepFeatures } from "./router.js";
import { defaultScratch, type ScratchBudgets } from "./scratch.js";

const MANY_DEPENDENTS = 5;
const LARGE_TARGET = 2000;
const SECOND_REPAIR = 2;

/**
 * The rule-based router. A deeper level means reading the prompt again, so it goes deeper only after a whole repair has
 * failed, and then only for a large or much-used target. Only the last attempt pays for exact state.
 */
export function ruleRouter({ scratch }: { scratch?: ScratchBudgets } = {}): Router {
  return { name: "rule", route: (features) => routeTo(...rule(features), features, scratch) };
}

/** Sends every step to one level. */
export function fixedRouter(level: Level, { scratch }: { scratch?: ScratchBudgets } = {}): Router {
  const fixed = requireLevel("The level of a fixed router", level);
  return { name: `always-${fixed}`, route: (features) => routeTo(fixed, "the level is fixed", features, scratch) };
}

function rule({ phase, sensitive, attempt, lastAttempt, dependents, targetCharacters }: StepFeatures): [Level, string] {
  if (sensitive) return ["L2", "the target is sensitive"];
  if (lastAttempt) return ["L2", "the last attempt gets exact state"];
  if (phase === "choose") return ["L0", "a closed choice"];
  if (attempt < SECOND_REPAIR) return ["L0", "no repair has failed"];
  if (dependents >= MANY_DEPENDENTS) return ["L1", `${dependents} files depend on the target`];
  if (targetCharacters >= LARGE_TARGET) return ["L1", `the target has ${targetCharacters} characters`];
  return ["L0", "a small, local target"];
}

function routeTo(level: Level, reason: string, features: StepFeatures, budgets = defaultScratch(features)): Route {
  const recovery = level === "L2" && features.failures > 0 ? budgets.recovery : 0;
  return { level, scratch: budgets[level] + recovery, reason };
}
