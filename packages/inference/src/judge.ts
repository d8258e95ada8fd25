import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { confidenceOf, type ExitPrediction, type Gate, groupsAt } from "@cape-r/depth-router";
import { z } from "zod";
import { GATE_ANSWERS } from "./decoding/exits.js";
import { InferenceError } from "./errors.js";
import type { Runtime } from "./runtime/runtime.js";
import type { Feed } from "./runtime/session.js";
import type { Turn } from "./runtime/turn.js";

/** A gate as a call asks it. One that is an ONNX file runs in the worker, and so needs the call's turn. */
export interface Judge extends Omit<Gate, "confidence"> {
  confidence(prediction: Required<ExitPrediction>, turn: Turn): Promise<number>;
}

const GATE_SHAPE = "A gate is { name, confidence(prediction) }, as probeGate gives, or the path of an ONNX file";
export const gateSchema = z.union([
  z.string().min(1),
  z.object({ name: z.string(GATE_SHAPE).min(1), confidence: z.function(), wasFittedTo: z.function().optional() }),
]);

export async function judgeOf(gate: Gate | string, runtime: Runtime, width: number): Promise<Judge> {
  if (typeof gate !== "string") {
    return {
      name: gate.name,
      confidence: async (prediction) => confidenceOf(gate, prediction),
      wasFittedTo: gate.wasFittedTo?.bind(gate),
    };
  }
  const file = resolve(gate);
  const example = feedsOf({ kind: "choice", level: "L0", probabilities: [1], hidden: new Float32Array(width).fill(1) });
  const graph = await runtime.hold(undefined, async (turn) => {
    const opened = await turn.openGraph(file, Object.keys(example));
    scalarOf(file, await turn.runGraph(opened, example));
    return opened;
  });
  return {
    name: `${basename(file, ".onnx")}-${await digestOf(file)}`,
    confidence: async (prediction, turn) => scalarOf(file, await turn.runGraph(graph, feedsOf(prediction))),
  };
}

function feedsOf({ hidden, probabilities, level }: Required<ExitPrediction>): Record<string, Feed> {
  const padded = Float32Array.from({ length: GATE_ANSWERS }, (_, i) => probabilities[i] ?? 0);
  return {
    hidden: [hidden, [1, hidden.length]],
    probabilities: [padded, [1, GATE_ANSWERS]],
    groups: [Float32Array.of(groupsAt(level)), [1, 1]],
  };
}

function scalarOf(file: string, output: Float32Array): number {
  if (output.length === 1 && Number.isFinite(output[0])) return output[0]!;
  const given = output.length === 1 ? output[0] : `${output.length} numbers`;
  throw new InferenceError("invalid-option", `The gate ${file} gave ${given}. Make it give one finite number.`);
}

/** PyTorch's exporter puts the weights in a second file by default. */
async function digestOf(file: string): Promise<string> {
  const weights = await readFile(`${file}.data`).catch(() => "");
  return createHash("sha256")
    .update(await readFile(file))
    .update(weights)
    .digest("hex")
    .slice(0, 16);
}
