import { stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { GROUP_COUNT } from "@cape-r/depth-router";
import { z } from "zod";
import { damaged, InferenceError } from "../errors.js";
import { checked, readJson } from "../json-file.js";
import { PRECISIONS } from "./storage.js";

export const MANIFEST = "manifest.json";
export const FORMAT_VERSION = 4;

const count = z.int().positive();
const fileName = z.string().refine((name) => name === basename(name), "a file must lie beside its manifest");

const slotSchema = z.object({
  name: z.string(),
  /** Rows, such as keys, can be cut at any token. Recurrent state cannot. */
  kind: z.enum(["rows", "recurrent"]),
  /** Of one row, or of the whole recurrent state. */
  shape: z.array(count),
});

const scanInputSchema = z.object({
  name: z.string(),
  width: count,
  /** Present if only the rows of so many last tokens matter. */
  last: count.optional(),
});

const manifestSchema = z.object({
  formatVersion: z.literal([1, 2, 3, FORMAT_VERSION]),
  name: z.string(),
  /** Of the files that it was exported from. */
  digest: z.string(),
  architecture: z.string(),
  precision: z.enum(PRECISIONS),
  layers: count,
  hidden: count,
  vocabulary: count,
  context: count,
  queriesPerKey: count,
  rope: z.object({ theta: z.number(), dimensions: count, interleaved: z.boolean().default(false) }),
  endTokens: z.array(z.int()),
  embedding: fileName,
  groups: z
    .array(
      z.object({
        file: fileName,
        wide: fileName.optional(),
        layers: z.int().nonnegative(),
        state: z.array(slotSchema),
        /** A graph that only advances the recurrent state, from rows that the group's own graph can give. */
        scan: z.object({ file: fileName, inputs: z.array(scanInputSchema) }).optional(),
      }),
    )
    .length(GROUP_COUNT),
  head: fileName,
  /** The head on an integer product. Where it is loaded it takes every pass, since two heads would cost more than they gain. */
  wideHead: fileName.optional(),
  /** Every file's size in bytes. */
  files: z.record(fileName, z.int()),
});

export type StateSlot = z.infer<typeof slotSchema>;
export type ScanInput = z.infer<typeof scanInputSchema>;
export type Manifest = z.infer<typeof manifestSchema>;

/** The graph that gives the logits. */
export function headOf({ head, wideHead }: Manifest): string {
  return wideHead ?? head;
}

/** Whether it has state that cannot be cut back to an earlier token. */
export function isRecurrent({ groups }: Manifest): boolean {
  return groups.some(({ state }) => state.some(({ kind }) => kind === "recurrent"));
}

/** Whether its recurrent state can be advanced without running the layers. A hybrid's can from version 3 on. */
export function hasScans({ groups }: Manifest): boolean {
  return groups.some(({ scan }) => scan);
}

/** Whether its graphs can hide rows of the past, and so keep several continuations apart in one pass. */
export function masksPast({ formatVersion }: Manifest): boolean {
  return formatVersion > 1;
}

/** Reads an export's manifest and checks that the files it lists are whole. Undefined if there is none. */
export async function readManifest(folder: string): Promise<Manifest | undefined> {
  const file = join(folder, MANIFEST);
  const fields = await readJson(file, z.looseObject({ formatVersion: count }));
  if (!fields) return undefined;
  if (fields.formatVersion > FORMAT_VERSION) {
    throw new InferenceError(
      "newer-format",
      `${folder} is an export of format ${fields.formatVersion}, and this release reads up to ${FORMAT_VERSION}. ` +
        "Upgrade CAPE-R, or export the model again.",
    );
  }
  const manifest = checked(file, fields, manifestSchema);
  for (const [name, bytes] of Object.entries(manifest.files)) {
    const found = await stat(join(folder, name)).catch(() => undefined);
    if (found?.size !== bytes) {
      throw damaged(folder, found ? `has ${found.size} of the ${bytes} bytes of ${name}` : `lacks ${name}`);
    }
  }
  return manifest;
}
