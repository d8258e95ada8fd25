import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { fixedRouter, type Level, type Router } from "@cape-r/depth-router";
import type { Model } from "@cape-r/executor";
import { Option } from "commander";
import { UsageError } from "./errors.js";
import { toLevel } from "./model-flags.js";
import { note } from "./terminal.js";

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

/** The router that `--router` or `--depth` asks for. */
export async function routerFor({ router, depth = "L2" }: RouterFlags): Promise<Router | "auto"> {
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

/** Loads a user's router, which is code and runs with the user's own rights. */
export async function loadRouter(file: string): Promise<Router> {
  if (!existsSync(file)) throw new UsageError("bad-router", `There is no router at ${file}. Check the path.`);
  const { default: router } = await import(pathToFileURL(resolve(file)).href).catch((error: Error) => {
    const advice = /\.[cm]?ts$/.test(file) ? "If this Node cannot run TypeScript, give a .mjs file." : "Correct it.";
    throw new UsageError("bad-router", `The router ${file} could not be loaded: ${error.message}. ${advice}`);
  });
  if (typeof router?.route !== "function") throw new UsageError("bad-router", `${file} is not a router. ${SHAPE}`);
  return { name: String(router.name ?? basename(file)), route: (features) => router.route(features) };
}
