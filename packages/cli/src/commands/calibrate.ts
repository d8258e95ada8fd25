import { faithfulLevel } from "@cape-r/depth-router";
import type { Agreement, Calibration, GateCertificate, Precision, Provider } from "@cape-r/inference";
import type { Command } from "commander";
import { interruption, report } from "../command.js";
import { providerOption } from "../model-flags.js";
import { showModelProgress } from "../model-progress.js";
import { repositoryTexts } from "../repository-texts.js";
import { plain } from "../terminal.js";

interface CalibrateFlags {
  model?: string;
  precision?: Precision;
  provider?: Provider;
  repo?: string;
  gates?: boolean;
  json?: boolean;
}

/** Completes `model calibrate`, which has the flags that name a model already. */
export function defineCalibrate(command: Command): void {
  command
    .option("--repo <dir>", "use this tree's source files too, beside the bundled text")
    .option("--gates", "also certify the exit gates, which takes a few minutes more")
    .addOption(providerOption())
    .addHelpText("after", "\nExamples:\n  cape-r model calibrate\n  cape-r model calibrate --repo . --gates")
    .action(runCalibrate);
}

async function runCalibrate(flags: CalibrateFlags): Promise<void> {
  const { precision, provider, repo, gates } = flags;
  const watch = { signal: interruption(), onProgress: showModelProgress() };
  const texts = repo === undefined ? [] : await repositoryTexts(repo, watch.signal);
  const { loadModel } = await import("@cape-r/inference");
  const model = await loadModel({ model: flags.model, precision, provider, ...watch });
  try {
    const calibration = await model.calibrate({ texts, gates, ...watch });
    const { name, folder } = model.info;
    const lines = [`${name} is calibrated.`, ...describe(calibration), folder];
    report({ json: { name, folder, ...calibration }, text: plain(lines.join("\n")) }, flags);
  } finally {
    await model.dispose();
  }
}

function describe({ bridges, agreement, gates }: Calibration): string[] {
  const reach = bridges.state
    ? "Prompts can now be read at L0 or L1: give a mission --depth auto."
    : "They lead only to the output head, so prompts are still read in full. If this hybrid was exported by an earlier release, remove it and export it again.";
  const untested = "The exit gates are shut. Add --gates to test them.";
  return [
    `Bridges were fitted on ${bridges.tokens} tokens. ${reach}`,
    ...(agreement?.tokens ? qualityOf(agreement) : []),
    ...(gates.length > 0 ? gates.map(verdictOn) : [untested]),
  ];
}

function qualityOf({ tokens, L0, L1 }: Agreement): string[] {
  const share = (count: number): string => `${((100 * count) / tokens).toFixed(1)}%`;
  const found = `Of ${tokens} held-out tokens, ${share(L0)} are as at L2 after reading at L0, and ${share(L1)} at L1.`;
  const floor = faithfulLevel({ L0: L0 / tokens, L1: L1 / tokens });
  if (floor === "L0") return [found];
  return [found, `That is too few to copy code at L0. With this model, --depth auto reads at ${floor}.`];
}

export function verdictOn({
  gate,
  kind,
  level,
  open,
  threshold,
  risk,
  trials,
  exits,
  disagreements,
}: GateCertificate): string {
  const name = `  ${level} ${kind} gate (${gate})`;
  const bound = `a risk of ${Number((risk * 100).toPrecision(3))}%`;
  if (threshold === null) return `${name}: shut. ${trials} trials could not certify ${bound}.`;
  const found = `${exits} of ${trials} trials exit, and ${disagreements} of those disagree with L2`;
  return open
    ? `${name}: open at ${bound}. ${found}.`
    : `${name}: certified at ${bound}, but shut, since it would save no time. ${found}.`;
}
