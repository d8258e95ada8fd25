import { InferenceError } from "../errors.js";
import { GATE_LEVELS } from "../exits.js";
import type { Watch } from "../progress.js";
import type { ModelParts } from "./calibrate.js";
import type { Agreement } from "./calibration-file.js";
import { longestRepair } from "./exercises.js";
import { bundledSamples } from "./samples.js";

const FILES = 6;

/** Tries the state bridges on held-out code. How well they serve depends on where in a model the copying is done. */
export async function measureAgreement(
  { caller, exported }: ModelParts,
  { signal, onProgress }: Watch,
): Promise<Agreement> {
  const agreement = { tokens: 0, L0: 0, L1: 0 };
  const samples = (await bundledSamples("held-out")).slice(0, FILES);
  for (const [i, sample] of samples.entries()) {
    const { prompt, prefix, reply } = longestRepair(sample);
    const likeliest = async (depth: "L0" | "L1" | "L2"): Promise<number[]> => {
      const { positions } = await caller.score({
        prompt,
        prefix,
        continuation: reply,
        top: 1,
        depth,
        exit: "gated",
        signal,
      });
      return positions.map(({ top }) => top[0]!.token);
    };
    try {
      const exact = await likeliest("L2");
      for (const level of GATE_LEVELS) {
        agreement[level] += (await likeliest(level)).filter((token, at) => token === exact[at]).length;
      }
      agreement.tokens += exact.length;
    } catch (error) {
      if (!(error instanceof InferenceError && error.code === "context-exceeded")) throw error;
    }
    onProgress?.({ step: "agreement", name: exported.manifest.name, done: i + 1, total: samples.length });
  }
  return agreement;
}
