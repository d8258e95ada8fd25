import { basename } from "node:path";
import { type AsyncRouter, fixedRouter, type Level } from "@cape-r/depth-router";
import type { Model } from "@cape-r/executor";
import { Option } from "commander";
import { UsageError } from "./errors.js";
import { toLevel } from "./model-flags.js";
import { note } from "./terminal.js";
import { defaultExportOf } from "./user-module.js";

export interface RouterFlags {
  depth?: Level | "auto";
  router?: string;
}

const SHAPE = "Its default export must be { name, route(features) }.";
const UNCALIBRATED =
  "Every step runs at L2. After `cape-r model calibrate`, a dense model can read prompts with half its layers.";

export function depthOption(): Option {
  return new Option("--depth <level>", "auto, L0, L1 or L2 (default: L2)").argParser((value) =>
    value === "auto" ? value : toLevel(value),
  );
}

export function routerOption(): Option {
  return new Option("--router <file>", "a module whose default export is a depth router").conflicts("depth");
}

export function traceOption(): Option {
  return new Option("--trace <dir>", "leave a trace of the model's calls in this folder, for research");
}

/** The router that `--router` or `--depth` asks for. */
export async function routerFor({ router, depth = "L2" }: RouterFlags): Promise<AsyncRouter | "auto"> {
  if (router) return loadRouter(router);
  return depth === "auto" ? depth : fixedRouter(depth);
}

/** Wraps the loading of a model, to say once if it cannot run as shallowly as the flags allow. */
export function notingCalibration(load: () => Promise<Model>, { router, depth = "L2" }: RouterFlags): typeof load {
  let isDue = Boolean(router) || depth !== "L2";
  return async () => {
    const model = await load();
    if (isDue && model.calibrated === false) note(UNCALIBRATED);
    isDue = false;
    return model;
  };
}

async function loadRouter(file: string): Promise<AsyncRouter> {
  const router = await defaultExportOf<AsyncRouter>(file, "router");
  if (typeof router?.route !== "function") throw new UsageError("bad-router", `${file} is not a router. ${SHAPE}`);
  return { name: String(router.name ?? basename(file)), route: router.route.bind(router) };
}
