import { posix } from "node:path";
import { isSensitive } from "@cape-r/contract-ir";
import { type Decision, decide, fixedRouter, type Router, ruleRouter } from "@cape-r/depth-router";
import type { Mission } from "@cape-r/state-fabric";
import { linesWith } from "../source/grep.js";
import type { Context } from "./context.js";
import type { ModelRequest } from "../model.js";
import { isRepeat, nextAttempt, sinceProgress } from "./repair.js";
import type { Target } from "../locate/target.js";

/** Beyond this, parsing every file to follow its imports would hold the mission up. */
const MOST_FILES_PARSED = 100;

async function routerOf({ router = fixedRouter("L2"), meter }: Context): Promise<Router> {
  if (router !== "auto") return router;
  // A model that has no bridges runs every call at L2, so there is nothing to choose.
  return (await meter.model()).calibrated ? ruleRouter() : fixedRouter("L2");
}

/** Chooses the level and the scratch budget of a step, within the contract's floor. */
export async function route(
  context: Context,
  phase: "choose" | "write",
  target: Target | undefined,
  prompt: ModelRequest["prompt"],
): Promise<Decision> {
  const { mission, meter } = context;
  const { contract, transactions } = mission.state;
  const attempt = nextAttempt(transactions, contract.limits);
  const features = {
    phase,
    ...(phase === "write" && { action: "EDIT" }),
    targetCharacters: target ? target.end - target.start : 0,
    promptCharacters: prompt.flatMap(({ content }) => content).join("").length,
    dependents: target ? await dependentsOf(context, target.file.path) : 0,
    sensitive: target !== undefined && isSensitive(contract, target.file.path),
    failures: sinceProgress(transactions).filter((each) => !each.ok && !isRepeat(each)).length,
    attempt,
    lastAttempt: attempt >= contract.limits.repairs,
  };
  const decision = decide(await routerOf(context), features, { minDepth: contract.minDepth });
  meter.chargeTo(decision);
  return decision;
}

const counted = new WeakMap<Mission, Map<string, number>>();

/** In a large tree, the files that mention a module stand in for those that import it. */
async function dependentsOf({ mission, meter: { signal } }: Context, path: string): Promise<number> {
  const counts = counted.get(mission) ?? new Map<string, number>();
  counted.set(mission, counts);
  if (!counts.has(path)) {
    const sources = mission.index.files();
    const users =
      sources.length <= MOST_FILES_PARSED
        ? (await mission.index.affected(path, { signal })).filter(({ distance }) => distance === 1)
        : await linesWith(mission, posix.parse(path).name, sources, { perFile: 1, most: MOST_FILES_PARSED, signal });
    counts.set(path, users.length);
  }
  return counts.get(path) ?? 0;
}
