import { z } from "zod";
import { LIMITS, megabytes, tooLarge, tooManyLines } from "./limits.js";
import { editPaths } from "./paths.js";
import { clip, Refusal } from "./reason.js";
import { countOf } from "./stretch.js";

const path = z
  .string()
  .min(1)
  .max(4096)
  .regex(/^[^\0]*$/, "a path cannot hold a NUL character")
  .regex(/[^/]$/, "name a file, since folders come and go with the files in them");
const blob = z.string().regex(/^[0-9a-f]{4,64}$/);
const symbol = z.string().min(1).max(1000);
/** Chooses among symbols of one name, such as overloads: any line of the one that is meant. */
const symbolLine = z.int().min(1).optional();

/** What every operation on an existing file has. */
const target = {
  path,
  expectedHash: z
    .string()
    .regex(/^sha256:[0-9a-fA-F]{64}$/, 'expected "sha256:" and 64 hex digits')
    .optional(),
};

const replace = z
  .strictObject({
    op: z.literal("replace"),
    ...target,
    symbol: symbol.optional(),
    symbolLine,
    old: z.string().min(1, "leave it out to replace the whole symbol or file").optional(),
    new: z.string(),
    all: z.boolean().optional(),
    wholeLines: z.boolean().optional(),
    /** `new` is said to be the whole file: it makes a missing one, and is refused if it looks like an excerpt. */
    whole: z.boolean().optional(),
  })
  .refine((op) => !op.whole || (op.old ?? op.symbol) === undefined, '"whole" goes without "old" and "symbol"')
  .refine((op) => op.old !== undefined || !(op.all || op.wholeLines), '"all" and "wholeLines" need "old"')
  .refine((op) => !(op.all && op.wholeLines), '"all" and "wholeLines" cannot be combined')
  .refine((op) => op.symbol !== undefined || op.symbolLine === undefined, '"symbolLine" needs "symbol"');

const insert = z
  .strictObject({
    op: z.literal("insert"),
    ...target,
    before: symbol.optional(),
    after: symbol.optional(),
    symbolLine,
    afterLine: z.int().min(0).optional(),
    new: z.string(),
  })
  .refine(
    (op) => [op.before, op.after, op.afterLine].filter((place) => place !== undefined).length === 1,
    'give exactly one of "before" (a symbol), "after" (a symbol) and "afterLine" (a number)',
  );

const create = z
  .strictObject({
    op: z.literal("create"),
    path,
    content: z.string(),
    mode: z.enum(["file", "executable", "link"]).optional(),
    base64: z.boolean().optional(),
  })
  .refine((op) => !op.base64 || /^[A-Za-z0-9+/\s]*={0,2}$/.test(op.content.trimEnd()), '"content" is not base64');

const hunk = z.strictObject({
  /** As in a unified diff: each starts with a space, `-`, `+`, or the `\` of "No newline at end of file". */
  lines: z.array(z.string().regex(/^[ +\\-][^\n]*$/, 'expected one line that starts with " ", "-" or "+"')).min(1),
  /** Where the hunk's first line is said to be, from 1. */
  line: z.int().min(1).optional(),
  /** Lines that the hunk comes under, outermost first. */
  anchors: z.array(z.string()).optional(),
  atEnd: z.boolean().optional(),
  /** The old lines that its header counts, if the reply stops short of them. Where they fit the file, it was cut. */
  counted: z.int().min(0).optional(),
});

const patch = z.strictObject({
  op: z.literal("patch"),
  ...target,
  hunks: z.array(hunk).min(1),
  /** Each hunk is sought after the one before, and line endings always follow the file. */
  forward: z.boolean().optional(),
  /** Git's id of the file that the diff was made from. If it is right, the hunks are taken as bytes. */
  blob: blob.optional(),
  /** Git's id of the result, which a diff that may have been cut short must then reach. */
  resultBlob: blob.optional(),
  /** The diff was not UTF-8: each character of its lines is one byte. */
  latin1: z.boolean().optional(),
});

/** Joins a move, copy or deletion to those straight before it. They all read their sources first, so files can swap. */
const simultaneous = z.boolean().optional();
const relocation = { ...target, to: path, simultaneous };

const operation = z.discriminatedUnion("op", [
  replace,
  insert,
  create,
  patch,
  z.strictObject({ op: z.literal("append"), ...target, new: z.string() }),
  z.strictObject({
    op: z.literal("delete"),
    ...target,
    content: z.string().optional(),
    blob: blob.optional(),
    simultaneous,
  }),
  z.strictObject({ op: z.literal("move"), ...relocation }),
  z.strictObject({ op: z.literal("copy"), ...relocation }),
  z.strictObject({ op: z.literal("chmod"), ...target, mode: z.enum(["file", "executable"]) }),
  z.strictObject({ op: z.literal("rename"), ...target, symbol, symbolLine, to: symbol }),
  z.strictObject({
    op: z.literal("patchBinary"),
    ...target,
    blob: blob.optional(),
    method: z.enum(["literal", "delta"]),
    size: z.int().min(0),
    /** Deflated, in base64. */
    data: z.string(),
  }),
]);

/** The zod schema of EditIR. `z.toJSONSchema(editSchema)` describes it to a model. */
export const editSchema = z.strictObject({
  ops: z.array(operation).min(1, "an edit needs at least one operation"),
  checks: z.array(z.string()).optional(),
});

/** An edit in EditIR: operations that apply in order, all or none, and the checks to run first. */
export type Edit = z.infer<typeof editSchema>;

/** One operation of an edit, or with a name such as `"replace"`, that kind alone. */
export type Op<Name = string> = Extract<Edit["ops"][number], { op: Name }>;

export type Hunk = z.infer<typeof hunk>;

export function parseEdit(value: unknown): Edit {
  const ops = (value as { ops?: unknown } | null | undefined)?.ops;
  if (Array.isArray(ops) && ops.length > LIMITS.ops) throw tooLarge(`The edit has over ${LIMITS.ops} operations.`);
  const edit = validated(value);
  if (total(edit, (text) => text.length) > LIMITS.editBytes)
    throw tooLarge(`The edit is over ${megabytes(LIMITS.editBytes)}.`);
  if (total(edit, (text) => countOf("\n", text)) > LIMITS.lines) throw tooManyLines();
  if (editPaths(edit).length > LIMITS.files) throw tooLarge(`The edit names over ${LIMITS.files} files.`);
  return edit;
}

function validated(value: unknown): Edit {
  let faults = "it has too many faults to list";
  try {
    const parsed = editSchema.safeParse(value);
    if (parsed.success) return parsed.data;
    faults = parsed.error.issues.slice(0, 3).map(describe).join("; ");
  } catch (error) {
    // zod overflows the stack when it gathers very many issues.
    if (!(error instanceof RangeError)) throw error;
  }
  throw new Refusal("malformed", `The edit is not valid EditIR: ${faults}. Correct it and send it again.`);
}

function describe(issue: z.core.$ZodIssue): string {
  const place = z.core.toDotPath(issue.path);
  return clip(place ? `${place}: ${issue.message}` : issue.message, 240);
}

/** Adds up a measure of every string in a value. */
function total(value: unknown, measure: (text: string) => number): number {
  if (typeof value === "string") return measure(value);
  if (typeof value !== "object" || value === null) return 0;
  return Object.values(value).reduce((sum: number, part) => sum + total(part, measure), 0);
}
