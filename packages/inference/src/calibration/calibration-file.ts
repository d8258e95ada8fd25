import { join } from "node:path";
import type { Certificate, GateKind } from "@cape-r/depth-router";
import { z } from "zod";
import { hasIntegerMaps } from "../bridges/bridge.js";
import type { Export } from "../export/export-model.js";
import { readJson } from "../json-file.js";
import { replaceFile } from "../replace-file.js";

export const CALIBRATION_VERSION = 1;

/** How one gate fared at one exit. */
export interface GateCertificate extends Certificate {
  gate: string;
  kind: GateKind;
  level: "L0" | "L1";
  /** Whether calls use it. One that is certified stays shut if asking it would cost more than its exits save. */
  open: boolean;
  /** In how many of all the trials the exit agreed with L2, however unsure it was. */
  agreeing: number;
}

/** Of some held-out tokens, at how many the likeliest token is L2's after the prompt was read at each level. */
export interface Agreement {
  tokens: number;
  L0: number;
  L1: number;
}

/** What `calibrate` found. It is kept in the model's folder. */
export interface Calibration {
  formatVersion: typeof CALIBRATION_VERSION;
  /** The digest and precision of the model that it belongs to. */
  digest: string;
  precision: string;
  bridges: {
    /** Of their weights. */
    digest: string;
    /** Of the tokens that they were fitted to. */
    textDigest: string;
    tokens: number;
    /** Whether they predict the state of the layers above. Those of a hybrid's export of format 1 or 2 do not. */
    state: boolean;
  };
  /** Absent where there is no state bridge to try. */
  agreement?: Agreement;
  gates: GateCertificate[];
}

const count = z.int().nonnegative();
const schema: z.ZodType<Calibration> = z.object({
  formatVersion: z.literal(CALIBRATION_VERSION),
  digest: z.string(),
  precision: z.string(),
  bridges: z.object({ digest: z.string(), textDigest: z.string(), tokens: count, state: z.boolean() }),
  agreement: z.object({ tokens: count, L0: count, L1: count }).optional(),
  gates: z.array(
    z.object({
      gate: z.string(),
      kind: z.enum(["token", "choice"]),
      level: z.enum(["L0", "L1"]),
      open: z.boolean(),
      agreeing: count,
      threshold: z.number().nullable(),
      risk: z.number(),
      doubt: z.number(),
      trials: count,
      exits: count,
      disagreements: count,
    }),
  ),
});

export function bridgeFile({ folder, manifest }: Export): string {
  return join(folder, hasIntegerMaps(manifest) ? "bridges.i8" : "bridges.f32");
}

function calibrationFile({ folder }: Export): string {
  return join(folder, "calibration.json");
}

/** One that is damaged, of another version or for other weights counts as none: calls then run exactly, at L2. */
export async function readCalibration(exported: Export): Promise<Calibration | undefined> {
  const found = await readJson(calibrationFile(exported), schema).catch(() => undefined);
  const { digest, precision } = exported.manifest;
  return found?.digest === digest && found.precision === precision ? found : undefined;
}

export function writeCalibration(exported: Export, calibration: Calibration): Promise<void> {
  return replaceFile(calibrationFile(exported), `${JSON.stringify(calibration, null, 2)}\n`);
}
