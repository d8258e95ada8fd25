import { z } from "zod";
import type { Usage } from "./events.js";

const amount = z.number().nonnegative();

/** Checks the figures of a `Usage`, in the log or in a receipt. */
export const usageSchema = z.strictObject({
  modelMs: amount,
  promptTokens: amount,
  cachedTokens: amount,
  outputTokens: amount,
  scratchTokens: amount.optional(),
  layersRead: amount.optional(),
  layersWritten: amount.optional(),
});

export function noUsage(): Usage {
  return { modelMs: 0, promptTokens: 0, cachedTokens: 0, outputTokens: 0 };
}

/** Adds an event's usage to the totals, and to the share of the model that it names. */
export function charge(total: Usage, { usage, model }: { usage?: Partial<Usage>; model?: string }): void {
  if (!usage) return;
  addFigures(total, usage);
  for (const share of model === undefined ? (usage.models ?? []) : [{ ...usage, name: model }]) {
    total.models ??= [];
    const known = total.models.find(({ name }) => name === share.name);
    const account = known ?? { name: share.name, ...noUsage() };
    addFigures(account, share);
    if (!known) total.models.push(account);
  }
}

function addFigures(total: Usage, more: Partial<Usage>): void {
  for (const key of usageSchema.keyof().options) if (more[key]) total[key] = (total[key] ?? 0) + more[key];
}
