import { DepthError, show } from "./errors.js";
import { groupsAt, type Level, parseLevel, requireLevel } from "./level.js";
import type { AsyncRouter, Route, Router, StepFeatures } from "./router.js";
import { defaultScratch, type ScratchBudgets } from "./scratch.js";

/** A route as it is taken, with all that the record needs to explain it. */
export type Decision = Route & { router: string; features: StepFeatures };

/** What no router can override. */
export interface Bounds {
  /** The shallowest level allowed. By default L0. */
  minDepth?: Level;
  /** Its `L2` is the most scratch that a step gets before a concrete failure. By default `SCRATCH`, or more where a model leads. */
  scratch?: ScratchBudgets;
}

/** Asks the router, then holds its answer to the floor and to the recovery rule. */
export function decide(router: Router, features: StepFeatures, bounds: Bounds = {}): Decision {
  return bounded(router, ask(router, features), features, bounds);
}

/** As `decide`, for a router that may answer later. An abort ends the wait, whether or not the router heeds it. */
export async function decideAsync(
  router: AsyncRouter,
  features: StepFeatures,
  { signal, ...bounds }: Bounds & { signal?: AbortSignal } = {},
): Promise<Decision> {
  signal?.throwIfAborted();
  const answer = Promise.resolve(ask(router, features, signal));
  const route = await new Promise((resolve, reject) => {
    const stop = (): void => reject(signal?.reason);
    signal?.addEventListener("abort", stop);
    if (signal?.aborted) stop();
    answer
      .then(resolve, (cause) => reject(failure(router, cause)))
      .finally(() => signal?.removeEventListener("abort", stop));
  });
  return bounded(router, route, features, bounds);
}

function bounded(router: AsyncRouter, route: unknown, features: StepFeatures, bounds: Bounds): Decision {
  let { level, scratch, reason } = checked(route, (problem) => {
    const example = '{ level: "L0", scratch: 0, reason: "a small edit" }';
    const message = `The router "${router.name}" returned ${problem}. Return a route such as ${example}.`;
    throw new DepthError("invalid-router", message);
  });
  const minDepth = requireLevel("minDepth", bounds.minDepth ?? "L0");
  const most = (bounds.scratch ?? defaultScratch(features)).L2;

  const floor = features.sensitive ? "L2" : minDepth;
  if (groupsAt(level) < groupsAt(floor)) {
    reason += `; raised from ${level} by ${features.sensitive ? "a sensitive target" : "minDepth"}`;
    level = floor;
  }
  if (features.failures === 0 && scratch > most) {
    reason += `; scratch cut from ${scratch}, since recovery needs a concrete failure`;
    scratch = most;
  }
  return { level, scratch, reason, router: router.name, features: { ...features } };
}

function ask(router: AsyncRouter, features: StepFeatures, signal?: AbortSignal): unknown {
  if (typeof router?.name !== "string" || typeof router.route !== "function") {
    throw new DepthError("invalid-router", "A router is an object with a `name` and a `route(features)` function.");
  }
  try {
    // A copy, so that a router cannot lower the floor by changing what it was shown.
    return router.route({ ...features }, { signal });
  } catch (cause) {
    throw failure(router, cause);
  }
}

function failure({ name }: AsyncRouter, cause: unknown): DepthError {
  const problem = cause instanceof Error ? cause.message : show(cause);
  const message = `The router "${name}" threw (${problem}). Correct its route function, or use another router.`;
  return new DepthError("router-failed", message, { cause });
}

function checked(route: unknown, refuse: (problem: string) => never): Route {
  if (route instanceof Promise) {
    route.catch(() => {});
    return refuse("a promise, but route must not be async unless decideAsync asks it");
  }
  if (typeof route !== "object" || route === null) return refuse(show(route));
  const { level: named, scratch, reason } = route as Record<keyof Route, unknown>;
  const level = typeof named === "string" || typeof named === "number" ? parseLevel(named) : undefined;
  if (!level) return refuse(`the level ${show(named)}, not L0, L1 or L2`);
  if (typeof scratch !== "number" || !Number.isSafeInteger(scratch) || scratch < 0) {
    return refuse(`the scratch ${show(scratch)}, not a whole number of tokens`);
  }
  if (typeof reason !== "string") return refuse(`the reason ${show(reason)}, not a text`);
  return { level, scratch, reason };
}
