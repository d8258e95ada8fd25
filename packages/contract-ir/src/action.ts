import { z } from "zod";

/** Every kind of action that a model may emit. */
export const ACTION_KINDS = ["READ", "SEARCH", "EDIT", "TOOL", "QUERY", "STATE_UPDATE", "FINAL", "ABSTAIN"] as const;

/** One of `ACTION_KINDS`. */
export type ActionKind = (typeof ACTION_KINDS)[number];

const text = z.string().min(1);

const task = z.strictObject({
  id: text,
  title: text,
  status: z.enum(["open", "done", "dropped"]),
  /** An open blocking task keeps the mission from completing. */
  blocking: z.boolean(),
});

/** Checks a typed action. Unknown fields are refused, so no action can carry a change to the contract or evidence. */
export const actionSchema = z.discriminatedUnion("kind", [
  z.strictObject({
    kind: z.literal("READ"),
    path: text,
    symbol: text.optional(),
    /** Where the page begins, from 1. */
    line: z.int().min(1).optional(),
  }),
  z.strictObject({ kind: z.literal("SEARCH"), query: text, path: text.optional() }),
  z.strictObject({
    kind: z.literal("EDIT"),
    /** In any format that the validator reads. */
    edit: z.unknown().refine((edit) => edit !== undefined && edit !== null, "An EDIT needs an edit."),
  }),
  z.strictObject({
    kind: z.literal("TOOL"),
    /** A name from the contract's `tools`, or a criterion's id. Never a command. */
    tool: text,
  }),
  z.strictObject({ kind: z.literal("QUERY"), question: text }),
  z.strictObject({ kind: z.literal("STATE_UPDATE"), tasks: z.array(task).optional(), note: text.optional() }),
  z.strictObject({ kind: z.literal("FINAL"), summary: z.string().optional() }),
  z.strictObject({ kind: z.literal("ABSTAIN"), reason: text }),
]);

/** What a model emits in one transaction. */
export type Action = z.infer<typeof actionSchema>;

/** A piece of work that STATE_UPDATE adds, or replaces by its id. */
export type Task = z.infer<typeof task>;
