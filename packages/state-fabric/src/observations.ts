import { actionSchema, evidenceSchema } from "@cape-r/contract-ir";
import { z } from "zod";
import { FabricError } from "./errors.js";
import { usageSchema } from "./usage.js";

const text = z.string();
const figures = usageSchema.partial().loose();
const usage = figures.extend({ models: z.array(figures.extend({ name: text })).optional() });
const evidence = z.array(evidenceSchema);

const observation = z.discriminatedUnion("type", [
  z.object({ type: z.literal("evidence"), evidence }),
  z.object({
    type: z.literal("transaction"),
    action: actionSchema,
    ok: z.boolean(),
    reasons: z.array(z.object({ code: text, message: text })).optional(),
    evidence: evidence.optional(),
    diff: text.optional(),
    proposer: text.optional(),
    model: text.optional(),
    usage: usage.optional(),
  }),
  z.object({
    type: z.literal("task"),
    task: z.object({
      id: text,
      title: text,
      status: z.enum(["open", "done", "dropped"]),
      blocking: z.boolean(),
      blockedBy: z.array(text).optional(),
    }),
  }),
  z.object({ type: z.literal("note"), text }),
  z.object({ type: z.literal("tool"), name: text, output: text }),
  z.object({ type: z.literal("question"), question: text }),
  z.object({ type: z.literal("answer"), answer: text }),
  z.object({ type: z.literal("usage"), usage, model: text.optional() }),
  z.object({ type: z.literal("custom"), name: text.min(1) }),
]);

const ending = z.discriminatedUnion("status", [
  z.object({ status: z.enum(["complete", "unproven"]), reason: text.optional(), diff: text }),
  z.object({ status: z.enum(["failed", "abstained", "waiting"]), reason: text.optional(), diff: text.optional() }),
]);

/** The log is for ever, so an event that could not be replayed, or that only the fabric may record, must not get in. */
export function checkObservation(event: unknown): void {
  check(observation, event);
}

export function checkEnding(event: unknown): void {
  check(ending, event);
}

function check(schema: z.ZodType, event: unknown): void {
  const { error } = schema.safeParse(event);
  if (error)
    throw new FabricError("bad-event", `This event cannot be recorded. Correct it:\n${z.prettifyError(error)}`);
}
