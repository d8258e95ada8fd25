import { posix } from "node:path";
import { isSensitive } from "@cape-r/contract-ir";
import {
  type AsyncRouter,
  type Decision,
  decideAsync,
  fixedRouter,
  type Router,
  ruleRouter,
} from "@cape-r/depth-router";
import type { Mission } from "@cape-r/state-fabric";
import type { RouteRequest } from "../proposer.js";
import { linesWith } from "../source/grep.js";
import type { Context } from "./context.js";
import { isRepeat } from "./repair.js";

/** Beyond this, parsing every file to follow its imports would hold the mission up. */
const MOST_FILES_PARSED = 100;

/** Chooses the level and the scratch budget of a step, within the contract's floor. */
export async function route(
  context: Context,
  { phase, target, promptCharacters }: RouteRequest,
  router: AsyncRouter | "auto" = fixedRouter("L2"),
): Promise<Decision> {
  const { mission, meter, allowance } = context;
  const { contract } = mission.state;
  const isFree = phase === "write" && !target;
  const { tokens = 0, L0 = 0, L1 = 0 } = (await meter.load()).calibration?.agreement ?? {};
  const features = {
    phase,
    ...(phase === "write" && target && { action: "EDIT" }),
    ...(isFree && (await meter.traits()).leads !== false && { leads: true }),
    targetCharacters: target?.characters ?? 0,
    promptCharacters,
    dependents: target ? await dependentsOf(context, target.path) : 0,
    sensitive: target ? isSensitive(contract, target.path) : isFree && contract.scope.sensitive.length > 0,
    failures: allowance.history.filter((each) => (!each.ok || each.harmless) && !isRepeat(each)).length,
    attempt: allowance.attempt,
    lastAttempt: allowance.isLastAttempt,
    ...(meter.uncertainty !== undefined && { uncertainty: Number(meter.uncertainty.toFixed(3)) }),
    ...(tokens > 0 && { agreement: { L0: L0 / tokens, L1: L1 / tokens } }),
  };
  const decision = await decideAsync(router === "auto" ? await autoRouter(context) : router, features, {
    minDepth: contract.minDepth,
    signal: allowance.signal,
  });
  meter.note(decision);
  return decision;
}

/** A model that has no bridges runs every call at L2, so there is nothing to choose. */
async function autoRouter({ meter }: Context): Promise<Router> {
  return (await meter.load()).calibrated ? ruleRouter() : fixedRouter("L2");
}

const counted = new WeakMap<Mission, Map<string, number>>();

/** In a large tree, the files that mention a module stand in for those that import it. */
async function dependentsOf({ mission, allowance: { signal } }: Context, path: string): Promise<number> {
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
