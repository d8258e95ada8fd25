import { type Level, requireLevel } from "./level.js";
import type { Route, Router, StepFeatures } from "./router.js";
import { defaultScratch, type ScratchBudgets } from "./scratch.js";

const MANY_DEPENDENTS = 5;
const LARGE_TARGET = 2000;
const SECOND_REPAIR = 2;
/** At 96% a model completed as many missions as at L2, and at 74% one could not copy code. */
const FAITHFUL = 0.9;
/** In nats: as if choosing among three tokens at every step. Set by judgement, far above what copying code takes. */
const UNSURE = 1;

/**
 * The rule-based router. A deeper level means reading the prompt again, and most edits fail for reasons that depth does not
 * mend. So it reads as shallowly as the calibration vouches for, and goes deeper only where the model shows doubt.
 */
export function ruleRouter({ scratch }: { scratch?: ScratchBudgets } = {}): Router {
  return { name: "rule", route: (features) => routeTo(...rule(features), features, scratch) };
}

/** Sends every step to one level. */
export function fixedRouter(level: Level, { scratch }: { scratch?: ScratchBudgets } = {}): Router {
  const fixed = requireLevel("The level of a fixed router", level);
  return { name: `always-${fixed}`, route: (features) => routeTo(fixed, "the level is fixed", features, scratch) };
}

/** The shallowest level at which a model reads well enough, given the share of tokens that were as at L2 after each. */
export function faithfulLevel(agreement: { L0: number; L1: number }): Level {
  return (["L0", "L1"] as const).find((each) => agreement[each] >= FAITHFUL) ?? "L2";
}

function rule(features: StepFeatures): [Level, string] {
  const { sensitive, agreement, lastAttempt, uncertainty = 0 } = features;
  if (sensitive) return ["L2", "the target is sensitive"];
  if (!agreement) return withoutEvidence(features);
  if (lastAttempt && uncertainty >= UNSURE) return ["L2", "the last attempt, and the model is unsure"];
  const level = faithfulLevel(agreement);
  if (level === "L2") return ["L2", "in calibration, no shallower level read code well enough"];
  return [level, `in calibration, ${Math.round(100 * agreement[level])}% of tokens were as at L2`];
}

/** Where nothing is known of the bridges, failure is the only sign that they are not good enough. */
function withoutEvidence({ phase, attempt, lastAttempt, dependents, targetCharacters }: StepFeatures): [Level, string] {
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
