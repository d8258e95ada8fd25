import type { MissionEvent } from "../events.js";
import type { MissionResult } from "../result.js";
import { type RunOptions, runMission } from "../run.js";

/** One turn of the model. A model that leads has no target. */
export interface Try {
  strategy: string;
  target: string;
  level: string;
}

/** How one mission went under one router. */
export interface Trial extends Pick<MissionResult, "status" | "reason" | "usage" | "diff"> {
  wallMs: number;
  tried: Try[];
  /** The strategy of the edit that completed the mission. */
  winner?: string;
}

/** Runs a mission, which changes the tree at `root`, and notes what was tried. */
export async function runTrial(options: RunOptions): Promise<Trial> {
  const tried: Try[] = [];
  let committed: Try | undefined;
  const onEvent = (event: MissionEvent): void => {
    if (event.type === "proposing") {
      const target = event.symbol ? `${event.path}#${event.symbol}` : event.path;
      tried.push({ strategy: event.strategy, target, level: event.level });
    } else if (event.type === "step") {
      tried.push({ strategy: event.proposer, target: "", level: event.level });
    } else if (event.type === "committed") {
      committed = tried.at(-1);
    }
    options.onEvent?.(event);
  };
  const start = performance.now();
  const { status, reason, usage, diff } = await runMission({ ...options, onEvent });
  const winner = status === "complete" ? committed?.strategy : undefined;
  return { status, reason, usage, wallMs: performance.now() - start, tried, winner, diff };
}
