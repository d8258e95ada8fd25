import { createHash } from "node:crypto";
import { type GateKind, groupsAt } from "@cape-r/depth-router";
import { z } from "zod";
import { slotsAbove } from "../bridges/bridge.js";
import type { Caller } from "../caller.js";
import { explainFileError, InferenceError } from "../errors.js";
import type { Exits } from "../exits.js";
import type { Export } from "../export/export-model.js";
import type { Watch } from "../progress.js";
import { checkOptions } from "../requests.js";
import type { Runtime } from "../runtime/runtime.js";
import type { Tokenizer } from "../text/tokenizer.js";
import { measureAgreement } from "./agreement.js";
import {
  bridgeFile,
  CALIBRATION_VERSION,
  type Calibration,
  type GateCertificate,
  readCalibration,
  writeCalibration,
} from "./calibration-file.js";
import { certificatesOf, keepCertificates, RISK, riskSchema } from "./certify.js";
import { workedExample } from "./exercises.js";
import { bundledSamples, ownSamples, type Sample, type SourceText } from "./samples.js";
import { runTrials } from "./trials.js";

/** What to calibrate, and on what. */
export interface CalibrateOptions extends Watch {
  /** Files of your own, used beside the bundled text. */
  texts?: readonly SourceText[];
  /** Whether to certify the exit gates too, after fitting the bridges. */
  gates?: boolean;
  /** The share of a gate's exits that may disagree with L2. By default 0.01 for tokens and 0.05 for choices. */
  risk?: Partial<Record<GateKind, number>>;
  /** The most held-out cases to try. By default 1,000 tokens and 400 choices. */
  trials?: Partial<Record<GateKind, number>>;
}

/** The parts of a loaded model that calibrating needs. */
export interface ModelParts {
  exported: Export;
  runtime: Runtime;
  tokenizer: Tokenizer;
  caller: Caller;
  exits: Exits;
}

const TRIALS = { token: 1000, choice: 400 };
/** The most tokens to fit on, for each input of a bridge. */
const TOKENS_PER_INPUT = { bundled: 24, own: 5 };

const count = z.int().nonnegative();
const schema = z
  .strictObject({
    texts: z.array(z.object({ path: z.string(), text: z.string() })),
    gates: z.boolean(),
    risk: riskSchema,
    trials: z.strictObject({ token: count, choice: count }).partial(),
    onProgress: z.function(),
    signal: z.instanceof(AbortSignal),
  })
  .partial();

/** Each stage is saved and put to use as it ends, so stopping the gates' trials keeps the bridges. */
export async function calibrate(parts: ModelParts, options: CalibrateOptions): Promise<Calibration> {
  checkOptions("calibrate", options, schema);
  const adopt = async (found: Calibration): Promise<Calibration> => {
    // Another load may have certified gates on the same bridges meanwhile.
    const saved = await readCalibration(parts.exported);
    const calibration = saved?.bridges.digest === found.bridges.digest ? { ...found, gates: saved.gates } : found;
    await writeCalibration(parts.exported, calibration);
    parts.exits.calibration = calibration;
    return calibration;
  };
  try {
    const fitted = await adopt(await fitBridges(parts, options));
    // The figure is kept for every later load, so it must not be that of a caller's own bridge.
    if (fitted.bridges.state && !fitted.agreement && parts.exits.own.bridge.size === 0) {
      await adopt({ ...fitted, agreement: await measureAgreement(parts, options) });
    }
    if (options.gates) await keepCertificates(parts, await certifyGates(parts, options));
    return parts.exits.calibration!;
  } catch (error) {
    throw explainFileError(error);
  }
}

/** Bridges that were fitted to the same tokens are kept, and their gates with them. */
async function fitBridges(
  parts: ModelParts,
  { texts = [], onProgress, signal }: CalibrateOptions,
): Promise<Calibration> {
  const { exported, runtime, exits } = parts;
  const { name, digest, precision, hidden } = exported.manifest;
  const chats = [
    ...chatsOf(await bundledSamples("fit"), TOKENS_PER_INPUT.bundled * hidden, parts),
    ...chatsOf(ownSamples(texts, "fit"), TOKENS_PER_INPUT.own * hidden, parts),
  ];
  const textDigest = `sha256:${createHash("sha256").update(JSON.stringify(chats)).digest("hex")}`;
  if (exits.calibration?.bridges.textDigest === textDigest) return exits.calibration;

  const total = chats.flat().length;
  let done = 0;
  const onRead = (tokens: number): void => {
    done += tokens;
    onProgress?.({ step: "bridges", name, done, total });
  };
  onRead(0);
  const file = bridgeFile(exported);
  const weights = await runtime.fitBridges(chats, file, { signal, onRead });
  if (!(await runtime.useBridges(file, weights))) {
    throw new InferenceError("file-access", `Another process replaced ${file}. Let it finish, then calibrate again.`);
  }
  const state = slotsAbove(exported.manifest, groupsAt("L0")).length > 0;
  const bridges = { digest: weights, textDigest, tokens: total, state };
  return { formatVersion: CALIBRATION_VERSION, digest, precision, bridges, gates: [] };
}

/** A worked example for each sample, until there are `budget` tokens. */
function chatsOf(samples: readonly Sample[], budget: number, { tokenizer, exported }: ModelParts): number[][] {
  const chats = [];
  let left = budget;
  for (const sample of samples) {
    if (left <= 0) break;
    const tokens = workedExample(sample, tokenizer);
    chats.push(tokens.slice(0, exported.manifest.context));
    left -= tokens.length;
  }
  return chats;
}

async function certifyGates(parts: ModelParts, options: CalibrateOptions): Promise<GateCertificate[]> {
  const own = ownSamples(options.texts ?? [], "held-out");
  const samples = (await bundledSamples("held-out")).flatMap((sample, i) => [sample, ...own.slice(i, i + 1)]);
  const certificates: GateCertificate[] = [];
  for (const kind of ["choice", "token"] as const) {
    const [most, risk] = [options.trials?.[kind] ?? TRIALS[kind], options.risk?.[kind] ?? RISK[kind]];
    const trials = await runTrials(parts, { ...options, kind, samples, most, risk });
    certificates.push(...certificatesOf(parts, parts.exits.judge, kind, trials, risk));
  }
  return certificates;
}
