import type { Precision, Provider } from "@cape-r/inference";
import { type Command, InvalidArgumentError } from "commander";
import { interruption, report, withExamples } from "../command.js";
import { UsageError } from "../errors.js";
import { gateFor, gateOption } from "../gate-flag.js";
import { providerOption } from "../model-flags.js";
import { showModelProgress } from "../model-progress.js";
import { plain } from "../terminal.js";
import { verdictOn } from "./calibrate.js";

interface CertifyFlags {
  model?: string;
  precision?: Precision;
  provider?: Provider;
  gate?: string;
  risk?: number;
  json?: boolean;
}

/** Completes `model certify`, which has the flags that name a model already. */
export function defineCertify(command: Command): void {
  command
    .argument("<traces>", "a folder that --trace wrote, after the model was calibrated")
    .addOption(gateOption())
    .option("--risk <share>", "of exits that may disagree with L2 (default: 0.05 of choices, 0.01 of tokens)", toShare)
    .addOption(providerOption())
    .action(runCertify);
  withExamples(command, "model certify traces", "model certify held-out --gate probe.onnx --risk 0.02");
}

function toShare(value: string): number {
  if (Number(value) > 0 && Number(value) < 1) return Number(value);
  throw new InvalidArgumentError("Give a number between 0 and 1.");
}

async function runCertify(traces: string, flags: CertifyFlags): Promise<void> {
  const { precision, provider, risk } = flags;
  const { readCases } = await import("@cape-r/executor");
  const [cases, gate] = [await readCases(traces), await gateFor(flags)];
  if (cases.length === 0)
    throw new UsageError("no-cases", `The traces in ${traces} hold no case. Record missions of a local model.`);

  const signal = interruption();
  const { loadModel } = await import("@cape-r/inference");
  const model = await loadModel({ model: flags.model, precision, provider, signal, onProgress: showModelProgress() });
  try {
    if (!model.calibration) {
      const advice = "Run `cape-r model calibrate`, then record the traces again.";
      throw new UsageError(
        "not-calibrated",
        `${model.info.name} has no calibration to keep a certificate in. ${advice}`,
      );
    }
    const gates = await model.certify({ cases, gate, risk: { token: risk, choice: risk }, signal });
    const tried = gates.reduce((sum, { level, trials }) => sum + (level === "L0" ? trials : 0), 0);
    const leftOut = tried < cases.length ? ` The gate was fitted to the other ${cases.length - tried}.` : "";
    const lines = [`${tried} cases were tried on ${model.info.name}.${leftOut}`, ...gates.map(verdictOn)];
    report({ json: { gates }, text: plain(lines.join("\n")) }, flags);
  } finally {
    await model.dispose();
  }
}
