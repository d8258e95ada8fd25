import { type Case, certify, type Gate, type GateKind, groupsAt, type Trial } from "@cape-r/depth-router";
import { z } from "zod";
import { explainFileError, InferenceError } from "../errors.js";
import { type Exits, GATE_LEVELS } from "../exits.js";
import { isRecurrent, type Manifest } from "../export/manifest.js";
import { gateSchema, type Judge, judgeOf } from "../judge.js";
import { checkOptions } from "../requests.js";
import type { ModelParts } from "./calibrate.js";
import { type GateCertificate, readCalibration, writeCalibration } from "./calibration-file.js";

/** Which gate to certify, and on what. */
export interface CertifyOptions {
  /** Recorded with this model. Any that the gate says it was fitted to are left out. */
  cases: readonly Case[];
  /** A gate, or the path of an ONNX file. By default the one in use. */
  gate?: Gate | string;
  /** The share of a gate's exits that may disagree with L2. By default 0.01 for tokens and 0.05 for choices. */
  risk?: Partial<Record<GateKind, number>>;
  signal?: AbortSignal;
}

export type Trials = Record<(typeof GATE_LEVELS)[number], Trial[]>;

/** A reply has many tokens, and one wrong token spoils it. */
export const RISK = { token: 0.01, choice: 0.05 };
/** The chance that a certificate rests on luck. */
export const DOUBT = 0.05;
const BYTES_PER_WEIGHT = { compact: 0.55, int4: 0.65, dual: 1, int7: 1, int8: 1.05, fp32: 4 };

const share = z.number().gt(0).lt(1);
export const riskSchema = z.strictObject({ token: share, choice: share }).partial();
const answer = z.object({ token: z.int(), probabilities: z.array(z.number()) });
const early = answer.extend({ hidden: z.instanceof(Float32Array) });
const schema = z.strictObject({
  cases: z.array(z.object({ kind: z.enum(["token", "choice"]), L0: early, L1: early, L2: answer })).min(1),
  gate: gateSchema.optional(),
  risk: riskSchema.optional(),
  signal: z.instanceof(AbortSignal).optional(),
});

/** Certifies a gate on recorded cases, for each kind among them, and puts it to use. */
export async function certifyOnCases(parts: ModelParts, options: CertifyOptions): Promise<GateCertificate[]> {
  checkOptions("certify", options, schema);
  const { exits, runtime, exported } = parts;
  const { cases, gate, risk, signal } = options;
  const { source } = exits;
  const foreign = cases.filter((each) => each.source !== source).length;
  if (foreign > 0) {
    const problem = `${foreign} of the ${cases.length} cases come from other weights, or from before a calibration or a change of head.`;
    throw new InferenceError("invalid-option", `${problem} Record them again with the model as it is now.`);
  }
  const judge = gate === undefined ? exits.judge : await judgeOf(gate, runtime, exported.manifest.hidden);
  const heldOut = cases.filter((each) => !judge.wasFittedTo?.(each));
  if (heldOut.length === 0) {
    const problem = "The gate was fitted to every one of these cases, so they say nothing of new ones.";
    throw new InferenceError("invalid-option", `${problem} Record other missions to certify it on.`);
  }
  const certificates: GateCertificate[] = [];
  for (const kind of new Set(heldOut.map((each) => each.kind))) {
    const own = heldOut.filter((each) => each.kind === kind);
    const trials = await judgeCases(parts, judge, own, signal);
    certificates.push(...certificatesOf(parts, judge, kind, trials, risk?.[kind] ?? RISK[kind]));
  }
  await keepCertificates(parts, certificates).catch((error) => Promise.reject(explainFileError(error)));
  exits.judge = judge;
  return certificates;
}

/** How sure the gate is of each case at each exit, and whether L2 agrees. */
export function judgeCases(
  { runtime }: ModelParts,
  judge: Judge,
  cases: readonly Case[],
  signal?: AbortSignal,
): Promise<Trials> {
  return runtime.hold(signal, async (turn) => {
    const trials: Trials = { L0: [], L1: [] };
    for (const { kind, ...said } of cases) {
      signal?.throwIfAborted();
      for (const level of GATE_LEVELS) {
        const { token, probabilities, hidden } = said[level];
        const confidence = await judge.confidence({ kind, level, probabilities, hidden }, turn);
        trials[level].push({ confidence, agrees: token === said.L2.token });
      }
    }
    return trials;
  });
}

export function certificatesOf(
  { exits, exported }: ModelParts,
  judge: Judge,
  kind: GateKind,
  trials: Trials,
  risk: number,
): GateCertificate[] {
  return GATE_LEVELS.map((level) => {
    const certificate = certify(trials[level], { risk, doubt: DOUBT });
    const saves = kind === "choice" || pays(certificate.exits / certificate.trials, level, exits, exported.manifest);
    const agreeing = trials[level].filter(({ agrees }) => agrees).length;
    const open = certificate.threshold !== null && saves;
    return { gate: exits.nameAt(level, judge), kind, level, open, ...certificate, agreeing };
  });
}

/** Each takes the place of any for the same gate, kind and level. What others have saved since the model was loaded stays. */
export async function keepCertificates({ exits, exported }: ModelParts, fresh: GateCertificate[]): Promise<void> {
  const keyOf = ({ gate, kind, level }: GateCertificate): string => `${kind} ${level} ${gate}`;
  const over = (older: GateCertificate[]): GateCertificate[] => [
    ...new Map([...older, ...structuredClone(fresh)].map((each) => [keyOf(each), each])).values(),
  ];
  if (!exits.calibration) {
    exits.unsaved = over(exits.unsaved);
    return;
  }
  const saved = (await readCalibration(exported)) ?? exits.calibration;
  if (saved.bridges.digest !== exits.calibration.bridges.digest) {
    const problem = `${exported.manifest.name} has been calibrated anew since it was loaded.`;
    throw new InferenceError("file-access", `${problem} Load it again, and certify the gate on new cases.`);
  }
  const calibration = { ...saved, gates: over(saved.gates) };
  await writeCalibration(exported, calibration);
  exits.calibration = calibration;
}

/**
 * Whether a token gate that lets this share of tokens out saves work. A token that exits skips the layers above, and
 * one that does not has run the output head for nothing. With no state bridge, an exit only puts those layers off.
 * A hybrid's bridge has a third as many bytes as those layers at int4 and a scan to run, so it pays only for runs of tokens.
 */
function pays(share: number, level: keyof Trials, exits: Exits, manifest: Manifest): boolean {
  if (!exits.isBridged(level) || isRecurrent(manifest)) return false;
  const { groups, files, vocabulary, hidden, precision } = manifest;
  const above = groups.slice(groupsAt(level)).reduce((bytes, { file }) => bytes + (files[`${file}.data`] ?? 0), 0);
  return share * above > (1 - share) * vocabulary * hidden * BYTES_PER_WEIGHT[precision];
}
