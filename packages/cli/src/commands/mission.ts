import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { MissionEvent, MissionResult, ResumeOptions } from "@cape-r/executor";
import type { Command } from "commander";
import { askLine } from "../ask.js";
import { addTreeCommand, collect, interruption, report, withExamples } from "../command.js";
import { UsageError } from "../errors.js";
import { EXIT } from "../exit.js";
import { gateFor, gateOption } from "../gate-flag.js";
import { type MissionModelFlags, missionModels, originOf } from "../mission-models.js";
import { withMissionModels, withoutPassword } from "../model-flags.js";
import {
  depthOption,
  notingCalibration,
  type RouterFlags,
  routerFor,
  routerOption,
  traceOption,
} from "../router-flags.js";
import { followMission } from "../show-mission.js";
import { showChange, showEnding } from "../show-result.js";
import { note, plain } from "../terminal.js";
import { contractFrom } from "./contract.js";
import { recoverTree, withRecord } from "./record/fabric.js";

interface Flags extends RouterFlags, MissionModelFlags {
  repo: string;
  gate?: string;
  trace?: string;
  verbose?: boolean;
  acceptUnproven?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

interface RunFlags extends Flags {
  contract?: string;
  check?: string[];
}

/** The flags that are kept on the record, for a resumed mission. */
interface Settings extends Pick<Flags, "model" | "escalate" | "mode" | "depth" | "router" | "dryRun"> {
  /** The options themselves are not kept, since they may hold a secret. */
  hadProviderOptions?: boolean;
}

const RUN_HELP = `
Exit status: 0 complete, 1 not complete, 2 bad usage or input, 3 waiting for an answer.

Examples:
  cape-r run "Fix Cart.subtotal in src/cart.js" --check "npm test"
  cape-r run "Add a discount code" --escalate "http://localhost:8080/v1"
  cape-r run --contract mission.yaml --repo ../shop --json`;

export function addMissionCommands(program: Command): void {
  const add = (name: string, description: string): Command =>
    withMissionModels(addTreeCommand(program, name, description))
      .addOption(depthOption())
      .addOption(routerOption())
      .addOption(gateOption())
      .addOption(traceOption())
      .option("--accept-unproven", "write a change that breaks no criterion, though none proves it")
      .option("--verbose", "show all that the model writes, each check, and each reason in full");

  add("run", "carry out a mission, and change the tree only with proof")
    .argument("[goal]", "what to do, in plain words")
    .option("--contract <file>", "the contract, in YAML or JSON; - is standard input")
    .option("--check <command>", "a command that must pass; may be repeated", collect)
    .option("--dry-run", "find and prove the change, but do not write it")
    .addHelpText("after", RUN_HELP)
    .action(run);

  const resumeCommand = add("resume", "go on with a mission that was interrupted, or accept an unproven one")
    .argument("[id]", "the mission (default: the latest)")
    .action((id: string | undefined, flags: Flags) => resume({ id }, flags));
  withExamples(resumeCommand, "resume", "resume 3 --accept-unproven");

  const answerCommand = add("answer", "answer the question that a mission is waiting on, and go on with it")
    .argument("<text>", "the answer")
    .option("--id <id>", "the mission (default: the latest)")
    .action((answer: string, flags: Flags & { id?: string }) => resume({ id: flags.id, answer }, flags));
  withExamples(answerCommand, 'answer "A token is valid in its last second."');
}

async function run(goal: string | undefined, flags: RunFlags): Promise<void> {
  const contract = await contractFrom(goal, flags);
  const signal = interruption();
  await recoverTree(flags.repo, signal);
  const settings: Settings = {
    model: forRecord(flags.model ?? process.env.CAPE_MODEL),
    escalate: forRecord(flags.escalate),
    mode: flags.mode,
    hadProviderOptions: flags.providerOptions !== undefined,
    depth: flags.depth,
    router: flags.router && resolve(flags.router),
    dryRun: flags.dryRun,
  };
  await carryOut(flags, signal, async (options) => {
    const [{ runMission }, { traceMission }] = await Promise.all([
      import("@cape-r/executor"),
      import("@cape-r/telemetry"),
    ]);
    return traceMission(runMission, { ...options, contract, settings });
  });
}

/** A path is recorded in full, since the mission may be resumed from another folder. */
function forRecord(model: string | undefined): string | undefined {
  return model && (existsSync(model) ? resolve(model) : withoutPassword(model));
}

async function resume(which: Pick<ResumeOptions, "id" | "answer">, flags: Flags): Promise<void> {
  const signal = interruption();
  const state = await withRecord(flags.repo, (fabric) => fabric.mission(which.id).state, signal);
  if (!state)
    throw new UsageError(
      "no-mission",
      `No mission is on record in ${resolve(flags.repo)}. Start one with \`cape-r run\`.`,
    );
  const { model, escalate, mode, depth, router, dryRun, hadProviderOptions } = (state.settings ?? {}) as Settings;
  // A router is code, and the record lies in the tree, so it is run only if it is named again.
  if (router && !flags.router && !flags.depth)
    note(`This mission began with --router ${plain(router)}. Name it again to use it.`);
  if (hadProviderOptions && flags.providerOptions === undefined)
    note("This mission began with --provider-options. Give them again to use them.");
  // A server gets code and a key, so one that only the record names is not used in silence.
  for (const [flag, recorded] of [
    ["model", model],
    ["escalate", escalate],
  ] as const) {
    const origin = flags[flag] === undefined && originOf(recorded);
    if (origin) note(`From the record, --${flag} is the server at ${plain(origin)}.`);
  }
  const kept = { model, escalate, mode, depth, beganWith: model };
  // A dry run stays one to its end. To accept its change after that is a new decision.
  await carryOut({ ...kept, dryRun: dryRun && state.status !== "unproven", ...flags }, signal, (options) =>
    goOn({ ...options, ...which }),
  );
}

async function goOn(options: ResumeOptions): Promise<MissionResult> {
  const [{ resumeMission }, { traceMission }] = await Promise.all([
    import("@cape-r/executor"),
    import("@cape-r/telemetry"),
  ]);
  return traceMission(resumeMission, options);
}

async function carryOut(
  flags: Flags,
  signal: AbortSignal,
  start: (options: ResumeOptions) => Promise<MissionResult>,
): Promise<void> {
  const router = await routerFor(flags);
  const { model, escalate, preload, dispose } = await missionModels(
    { ...flags, exitGate: await gateFor(flags) },
    signal,
  );

  let shown = false;
  const offer = async (result: MissionResult): Promise<boolean> => {
    shown = true;
    return /^y(es)?$/i.test(await askLine(`\n${showChange(result)}\n\n${result.reason}\nWrite it? [y/N] `, signal));
  };
  const canAsk = process.stdin.isTTY && process.stdout.isTTY && !flags.json;

  const follow = followMission(flags);
  let id: string | undefined;
  let isNew = false;
  const onEvent = (event: MissionEvent): void => {
    if (event.type === "started") [id, isNew] = [event.id, !event.resumed];
    follow(event);
    // A check seldom fills every core, so the model loads meanwhile. A resumed mission may be past its first model.
    if (event.type === "check-started" && isNew) preload();
  };
  const acceptUnproven = flags.acceptUnproven || (canAsk && offer);
  const { repo: root, mode, dryRun, trace } = flags;
  const models = { model: notingCalibration(model, flags), escalate };
  const options = { root, ...models, mode, router, acceptUnproven, dryRun, trace, signal, onEvent };

  try {
    let result = await start(options);
    while (canAsk && result.status === "waiting") {
      const answer = await askLine(`\n${plain(result.reason ?? "")}\n> `, signal);
      if (!answer) break;
      result = await goOn({ ...options, id, answer });
    }
    const text = `\n${[shown ? "" : showChange(result), showEnding(result)].filter(Boolean).join("\n\n")}`;
    const done = result.status === "complete" || result.written;
    report(
      { json: result, text, status: done ? EXIT.ok : result.status === "waiting" ? EXIT.waiting : EXIT.refused },
      flags,
    );
  } catch (error) {
    if (id) note(`\nMission ${id} stopped. \`cape-r resume ${id}\` goes on from there.`);
    throw error;
  } finally {
    await dispose();
  }
}
