import type { Level } from "@cape-r/depth-router";
import type { Precision, Provider } from "@cape-r/inference";
import { type Command, Option } from "commander";
import { addCommand, interruption, report } from "../command.js";
import { UsageError } from "../errors.js";
import { readText } from "../input.js";
import { modelOption, providerOption, toCount, toLevel } from "../model-flags.js";
import { showModelProgress } from "../model-progress.js";
import { noteWarnings } from "../show-verdict.js";
import { note, paint, plain } from "../terminal.js";
import { defineCalibrate } from "./calibrate.js";
import { defineCertify } from "./certify.js";

interface ExportFlags {
  model?: string;
  precision?: Precision;
  json?: boolean;
}

interface GenerateFlags extends ExportFlags {
  promptFile: string;
  depth: Level;
  gated?: boolean;
  maxTokens: number;
  speculate: boolean;
  provider?: Provider;
}

const MAX_PROMPT_BYTES = 8 << 20;

export function addModelCommands(program: Command): void {
  const model = program.command("model").description("export a model, calibrate it, or try it");
  const add = (name: string, description: string): Command =>
    addCommand(model, name, description)
      .addOption(modelOption())
      .addOption(
        new Option(
          "--precision <name>",
          "how weights are stored (default: the first that fits of int7, int4 and compact, or int8 for a tiny model)",
        ).choices(["int7", "dual", "int4", "compact", "int8", "fp32"]),
      );

  add("export", "export a model as 16 ONNX groups, which otherwise happens on its first use")
    .addHelpText(
      "after",
      "\nExamples:\n  cape-r model export\n  cape-r model export --model Qwen/Qwen3-0.6B --precision int8",
    )
    .action(runExport);

  defineCalibrate(add("calibrate", "fit the bridges and gates that let a model spend less than its full depth"));
  defineCertify(add("certify", "certify an exit gate on the traces of missions"));

  add("generate", "write one greedy reply to a file, with a cold cache")
    .requiredOption("--prompt-file <file>", "the user's message; - is standard input")
    .option("--depth <level>", "L0, L1 or L2: half, three quarters or all of the layers", toLevel, "L2")
    .option("--gated", "read to the depth through the bridge, and write through the exit gates")
    .option("--max-tokens <count>", "the longest reply", toCount, 256)
    .option("--no-speculate", "do not draft tokens by copying from the prompt")
    .addOption(providerOption())
    .addHelpText("after", "\nExample:\n  echo 'Reverse a string in Python.' | cape-r model generate --prompt-file -")
    .action(runGenerate);
}

async function runExport(flags: ExportFlags): Promise<void> {
  const { exportModel } = await import("@cape-r/inference");
  const { model, precision } = flags;
  const info = await exportModel({ model, precision, signal: interruption(), onProgress: showModelProgress() });
  const facts = `${info.architecture}, ${info.layers} layers in 16 groups, ${info.precision}, ${Math.round(info.bytes / 1e6)} MB`;
  report({ json: info, text: plain(`${info.name} (${facts})\n${info.folder}`) }, flags);
}

async function runGenerate(flags: GenerateFlags): Promise<void> {
  const { depth, gated, maxTokens, speculate, precision, provider } = flags;
  const prompt = await readPrompt(flags.promptFile);
  if (depth !== "L2" && !gated) {
    noteWarnings([
      `Stock weights write badly when they exit at ${depth}. This is for research, and for models trained to exit early.`,
    ]);
  }

  const { loadModel } = await import("@cape-r/inference");
  const signal = interruption();
  const model = await loadModel({ model: flags.model, precision, provider, signal, onProgress: showModelProgress() });
  try {
    if (depth !== "L2" && gated && !model.calibrated) {
      noteWarnings([
        "No exit gate or bridge is calibrated for this model, so it runs at L2. Run `cape-r model calibrate`.",
      ]);
    }
    const onText = flags.json
      ? undefined
      : (text: string): void => void process.stdout.write(process.stdout.isTTY ? plain(text) : text);
    const exit = gated ? "gated" : "hard";
    const reply = await model.generate({ prompt, depth, exit, maxTokens, speculate, cache: false, signal, onText });
    report({ json: reply, text: "\n" }, flags);
    const seconds = (ms: number): string => `${(ms / 1000).toFixed(1)} s`;
    const cost = `read ${reply.promptTokens} tokens in ${seconds(reply.prefillMs)}, wrote ${reply.outputTokens} in ${seconds(reply.decodeMs)}`;
    const reading = Math.round(reply.layersRead / reply.promptTokens);
    const layers =
      reading < reply.layers ? `${reading} layers to read, up to ${reply.layers} to write` : `${reply.layers} layers`;
    if (!flags.json) note(paint("dim", `${layers}: ${cost}`, process.stderr));
  } finally {
    await model.dispose();
  }
}

async function readPrompt(file: string): Promise<string> {
  const text = await readText("--prompt-file", file, MAX_PROMPT_BYTES);
  const problem = text.includes("\0") ? "is not a text file" : !text.trim() && "is empty";
  if (!problem) return text;
  throw new UsageError("bad-prompt", `--prompt-file ${file} ${problem}. Put the message in it as plain text.`);
}
