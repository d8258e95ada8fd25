import { evidenceSchema, savedText } from "@cape-r/contract-ir";
import { hashBytes } from "@cape-r/workspace";
import { z } from "zod";
import { FabricError } from "../errors.js";
import { usageSchema } from "../usage.js";

export const RECEIPT_FORMAT = "cape-r-receipt";
/** Format 2 adds `places` and `missing` to evidence, and format 3 adds `inRecord`. */
const RECEIPT_VERSION = 3;
const MAX_DEPTH = 32;

const hash = z.string().regex(/^sha256:[0-9a-f]{64}$/);
const version = z.strictObject({ hash, mode: z.enum(["file", "executable", "link"]) }).nullable();
const changes = z.array(z.strictObject({ path: z.string(), before: version, after: version }));

const receiptSchema = z.strictObject({
  format: z.literal(RECEIPT_FORMAT),
  version: z.literal([1, 2, RECEIPT_VERSION]),
  kind: z.enum(["mission", "apply"]),
  status: z.enum(["complete", "unproven", "failed", "abstained"]),
  startedAt: z.string(),
  contract: z.record(z.string(), z.unknown()),
  contractHash: hash,
  /** The git commit that the work started from, where there was one. */
  commit: z
    .string()
    .regex(/^[0-9a-f]{40,64}$/)
    .optional(),
  revisions: z.strictObject({ base: z.string(), final: z.string() }),
  /** What leads from `commit` to the base revision. */
  uncommitted: changes,
  /** What leads from the base revision to the final one, and the same as a diff. */
  changes,
  diff: z.string(),
  evidence: z.array(evidenceSchema),
  usage: usageSchema,
  /** Base64, by hash. */
  contents: z.record(hash, z.string()),
  /** The hashes of contents that it leaves to the record, where each is stored once. */
  inRecord: z.array(hash).optional(),
  /** Of everything else. It shows accidents, not forgery: anyone can compute it. */
  digest: hash,
});

/** What a finished mission did and how it was proved, in a form that another clone can check. */
export type Receipt = z.infer<typeof receiptSchema>;

/** Reads a receipt from its file's bytes, its text or its parsed JSON. It checks the form only, not the claims. */
export function parseReceipt(input: string | Uint8Array | object): Receipt {
  const bad = (why: string): FabricError =>
    new FabricError(
      "bad-receipt",
      `This is not a CAPE-R receipt: ${why}\nGive the file that \`cape-r receipt\` writes.`,
    );
  let value: unknown = input;
  try {
    if (typeof input === "string" || input instanceof Uint8Array) value = JSON.parse(savedText(input));
  } catch (error) {
    throw bad(`it is not JSON (${(error as Error).message}).`);
  }
  if (isDeeperThan(MAX_DEPTH, value)) throw bad(`it is nested more than ${MAX_DEPTH} deep.`);
  const { format, version } = (value ?? {}) as { format?: unknown; version?: unknown };
  if (format !== RECEIPT_FORMAT) throw bad(`its "format" is not "${RECEIPT_FORMAT}".`);
  if (typeof version === "number" && version > RECEIPT_VERSION) {
    const message = `This receipt is in format ${version}, and this version of CAPE-R reads up to ${RECEIPT_VERSION}.`;
    throw new FabricError("newer-format", `${message} Upgrade CAPE-R.`);
  }
  const { data, error } = receiptSchema.safeParse(value);
  if (data) return data;
  throw bad(`${error.issues[0]?.path.join(".")}: ${error.issues[0]?.message}.`);
}

/** The digest that a receipt with these contents should have, however its JSON is laid out or ordered. */
export function digestOf({ digest: _, ...body }: Omit<Receipt, "digest"> & { digest?: string }): string {
  const sorted = (_key: string, value: unknown): unknown =>
    typeof value === "object" && value !== null && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  return hashBytes(Buffer.from(JSON.stringify(body, sorted)));
}

function isDeeperThan(depth: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth === 0 || Object.values(value).some((item) => isDeeperThan(depth - 1, item));
}
