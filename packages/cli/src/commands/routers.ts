import { accessSync, constants, existsSync, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { type AsyncRouter, parseLevel } from "@cape-r/depth-router";
import type { Standing } from "@cape-r/executor";
import { type Command, InvalidArgumentError } from "commander";
import { addCommand, collect, interruption, report } from "../command.js";
import { UsageError } from "../errors.js";
import { gateFor, gateOption } from "../gate-flag.js";
import { lazyModel, type ModelFlags } from "../lazy-model.js";
import { modelOption, providerOption, toCount } from "../model-flags.js";
import { routerFor, traceOption } from "../router-flags.js";
import { note, plain } from "../terminal.js";
import { plotOf } from "./routers/plot.js";
import { tableOf } from "./routers/table.js";

interface Flags extends ModelFlags {
  router?: string[];
  seeds?: number[];
  repeats?: number;
  gate?: string;
  trace?: string;
  plot?: string;
  json?: boolean;
}

const FORMAT = 1;
const BUILT_IN = ["auto", "L0", "L1", "L2"];
const UNCALIBRATED =
  "This model is not calibrated, so every level runs all its layers. Run `cape-r model calibrate` first.";
const TRACED = "Tracing adds model time, most of all at L0 and L1. Compare times in a run without --trace.";

const HELP = `
Each mission runs on a temporary copy, once for each router, seed and repeat. Its contract's commands are run,
and so is the code in a router's file.

Examples:
  cape-r routers compare missions --plot routers.svg
  cape-r routers compare missions --router L2 --router ./my-router.mjs --seeds 0,1,2 --json`;

export function addRouterCommands(program: Command): void {
  const routers = program.command("routers").description("compare depth routers");
  addCommand(routers, "compare", "run a set of missions under each router, and compare success and model time")
    .argument("<dir>", "a folder of repositories, each with a contract.yaml")
    .option(
      "--router <router>",
      "auto, L0, L1, L2 or a router's file; may be repeated (default: the first four)",
      collect,
    )
    .option("--seeds <list>", "run each mission with each of these sampling seeds, as in 0,1,2 (default: 0)", toSeeds)
    .option("--repeats <count>", "how many times to run each seed (default: 1)", toCount)
    .addOption(gateOption())
    .addOption(traceOption())
    .option("--plot <file>", "write an SVG plot of success against model time")
    .addOption(modelOption())
    .addOption(providerOption())
    .addHelpText("after", HELP)
    .action(compare);
}

function toSeeds(value: string): number[] {
  if (/^\d{1,9}(, ?\d{1,9})*$/.test(value)) return value.split(",").map(Number);
  throw new InvalidArgumentError("Give whole numbers with commas between them, as in 0,1,2.");
}

async function compare(folder: string, flags: Flags): Promise<void> {
  const { compareRouters, readMissionSet } = await import("@cape-r/executor");
  // The runs are long, so whatever can be wrong with the input is found before them.
  const missions = await readMissionSet(folder);
  const routers = new Map<string, AsyncRouter | "auto">();
  for (const name of flags.router ?? BUILT_IN) routers.set(name, await routerCalled(name));
  if (flags.plot !== undefined) requireWritable(flags.plot);
  const exitGate = await gateFor(flags);

  const { seeds, repeats, trace } = flags;
  if (trace !== undefined) note(TRACED);
  const signal = interruption();
  let soFar: Standing[] | undefined;
  const standings = await compareRouters({
    missions,
    routers,
    ...{ seeds, repeats, trace },
    loadModel: () => lazyModel({ ...flags, exitGate }, signal).load(),
    signal,
    onUncalibrated: () => note(UNCALIBRATED),
    onTrial: (router, { mission, status, usage }) =>
      note(plain(`${router}, ${mission}: ${status}, ${(usage.modelMs / 1000).toFixed(1)} s of model time`)),
    onStandings: (finished) => (soFar = finished),
  }).catch((error) => {
    if (soFar) note(`\nThis much was finished:\n${tableOf(soFar)}\n`);
    throw error;
  });
  report({ json: { format: FORMAT, routers: standings }, text: tableOf(standings) }, flags);
  if (flags.plot !== undefined) await writeFile(flags.plot, plotOf(standings));
}

async function routerCalled(name: string): Promise<AsyncRouter | "auto"> {
  const depth = name === "auto" ? name : parseLevel(name);
  if (depth) return routerFor({ depth });
  if (existsSync(name)) return routerFor({ router: name });
  throw new UsageError("bad-router", `There is no router ${name}. Give ${BUILT_IN.join(", ")} or the path of a file.`);
}

function requireWritable(file: string): void {
  try {
    const found = statSync(file, { throwIfNoEntry: false });
    accessSync(found ? file : dirname(file), constants.W_OK);
    if (file !== "" && !found?.isDirectory()) return;
  } catch {
    // Reported below.
  }
  throw new UsageError("unwritable", `Cannot write --plot ${file}. Name a file in a folder that you may write to.`);
}
