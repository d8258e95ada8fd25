import { existsSync } from "node:fs";
import { extname } from "node:path";
import { type Gate, probeGate } from "@cape-r/depth-router";
import { Option } from "commander";
import { UsageError } from "./errors.js";
import { readText } from "./input.js";
import { isUrl } from "./model-flags.js";
import { defaultExportOf } from "./user-module.js";

const MAX_PROBE_BYTES = 8 << 20;

export function gateOption(): Option {
  const forms = "an .onnx file, a probe's .json, or a module whose default export is one";
  return new Option("--gate <file>", `an exit gate, which is asked at L0 and L1 once it is certified: ${forms}`);
}

/** The gate that `--gate` names, as `loadModel` takes it. */
export async function gateFor(flags: { gate?: string; model?: string }): Promise<Gate | string | undefined> {
  const { gate: file, model = process.env.CAPE_MODEL ?? "" } = flags;
  if (file === undefined) return undefined;
  if (isUrl(model)) throw new UsageError("bad-gate", "A server has no exits. Leave --gate out, or use a local model.");
  if (!existsSync(file)) throw new UsageError("bad-gate", `There is no gate at ${file}. Check the path.`);
  if (extname(file) === ".onnx") return file;
  if (extname(file) === ".json") return readProbe(file);
  const gate = await defaultExportOf<Gate>(file, "gate");
  if (typeof gate?.name === "string" && typeof gate.confidence === "function") return gate as Gate;
  throw new UsageError(
    "bad-gate",
    `${file} is not a gate. Its default export must be { name, confidence(prediction) }.`,
  );
}

async function readProbe(file: string): Promise<Gate> {
  const text = await readText("--gate", file, MAX_PROBE_BYTES);
  try {
    return probeGate(JSON.parse(text));
  } catch {
    throw new UsageError("bad-gate", `${file} is not a probe. Write what fitProbe gives to it, as JSON.`);
  }
}
