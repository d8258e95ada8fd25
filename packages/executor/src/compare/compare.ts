import type { AsyncRouter } from "@cape-r/depth-router";
import { ExecutorError } from "../errors.js";
import type { Model } from "../model.js";
import { type RunOptions, requireSeed } from "../run.js";
import { withCopy } from "./copy.js";
import type { NamedMission } from "./mission-set.js";
import { type NamedTrial, type Standing, standingsOf } from "./standings.js";
import { stepsAt } from "./steps.js";
import { runTrial } from "./trial.js";

const MARK = Symbol.for("cape-r.error");
/** Far more than there is time to run. */
const MOST_REPEATS = 1000;

/** What to compare. Any other option of `runMission` is given to every trial. */
export interface CompareOptions extends Omit<RunOptions, "root" | "contract" | "model" | "router" | "mode" | "seed"> {
  missions: readonly NamedMission[];
  /** By name. */
  routers: ReadonlyMap<string, AsyncRouter | "auto">;
  /** Every mission is run with each of these, which changes what the model samples. By default only 0. */
  seeds?: readonly number[];
  /** How many times each seed is run, which evens out a noisy clock. By default once. */
  repeats?: number;
  /** Called for each router, seed and repeat, so that none gains from what another has read. Each model is disposed of. */
  loadModel(): Promise<Model & { dispose?(): unknown }>;
  /** By default `search`, whatever the model, so that the figures for a small one and a large one mean the same. */
  mode?: RunOptions["mode"];
  /** Called once if the model has no bridges, and so runs every level at full depth. */
  onUncalibrated?(): void;
  onTrial?(router: string, trial: NamedTrial): void;
  /** Called each time a router has run the set, with the rounds that can be compared so far. A later error loses none of them. */
  onStandings?(standings: Standing[]): void;
}

/** Runs every mission under every router, each time on a fresh copy. */
export async function compareRouters(options: CompareOptions): Promise<Standing[]> {
  const {
    missions,
    routers,
    seeds,
    repeats,
    loadModel,
    onUncalibrated,
    onTrial,
    onStandings,
    mode = "search",
    ...rest
  } = options;
  requireEntrants(options);
  const byRouter = new Map([...routers.keys()].map((name): [string, NamedTrial[]] => [name, []]));
  let isFirst = true;
  for (const [round, { seed, repeat }] of roundsOf(seeds, repeats).entries()) {
    // Every other round is in reverse, so that a machine that slows down favours no router.
    for (const [name, router] of round % 2 === 0 ? routers : [...routers].reverse()) {
      const model = await loadModel();
      try {
        if (isFirst && model.calibrated === false) onUncalibrated?.();
        isFirst = false;
        for (const mission of missions) {
          const trial = { seed, repeat, ...(await runCopy(mission, name, { ...rest, mode, model, router, seed })) };
          byRouter.get(name)?.push(trial);
          onTrial?.(name, trial);
        }
      } finally {
        await model.dispose?.();
      }
      onStandings?.(standingsOf(levelled(byRouter), missions.length));
    }
  }
  return standingsOf(byRouter, missions.length);
}

/** The routers that have run, each with the rounds that all of them have. */
function levelled(byRouter: ReadonlyMap<string, NamedTrial[]>): Map<string, NamedTrial[]> {
  const begun = [...byRouter].filter(([, trials]) => trials.length > 0);
  const shared = Math.min(...begun.map(([, trials]) => trials.length));
  return new Map(begun.map(([name, trials]) => [name, trials.slice(0, shared)]));
}

/** The runs are long, and the last router's come last. */
function requireEntrants({ missions, routers }: CompareOptions): void {
  if (!Array.isArray(missions) || missions.length === 0)
    throw new ExecutorError("bad-option", "There is no list of missions. Give what readMissionSet resolves to.");
  if (!routers?.size)
    throw new ExecutorError("bad-option", "There is no Map of routers. Give one from names to routers.");
  for (const [name, router] of routers) {
    if (router === "auto" || (typeof router?.name === "string" && typeof router.route === "function")) continue;
    const advice = 'Give "auto", or { name, route(features) } as fixedRouter does.';
    throw new ExecutorError("bad-option", `What is named ${name} is not a router. ${advice}`);
  }
}

function roundsOf(seeds: readonly number[] = [0], repeats = 1): { seed: number; repeat: number }[] {
  if (!Array.isArray(seeds) || seeds.length === 0)
    throw new ExecutorError("bad-option", "The seeds are no list of numbers. Give some, such as [0, 1, 2].");
  if (!Number.isInteger(repeats) || repeats < 1 || repeats > MOST_REPEATS)
    throw new ExecutorError("bad-option", `There cannot be ${repeats} repeats. Give from 1 to ${MOST_REPEATS}.`);
  for (const seed of seeds) requireSeed(seed);
  return Array.from({ length: repeats }, (_, repeat) => seeds.map((seed) => ({ seed, repeat }))).flat();
}

async function runCopy(
  { name: mission, root: original, contract }: NamedMission,
  router: string,
  options: Omit<RunOptions, "root" | "contract">,
): Promise<NamedTrial> {
  try {
    return await withCopy(original, async (root) => {
      const trial = await runTrial({ ...options, root, contract });
      return { mission, ...trial, steps: await stepsAt(root) };
    });
  } catch (error) {
    if (error instanceof Error && MARK in error) error.message = `${router}, ${mission}: ${error.message}`;
    throw error;
  }
}
