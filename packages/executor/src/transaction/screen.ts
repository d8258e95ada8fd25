import type { Draft, Screened, ScreenOptions } from "@cape-r/validator";
import type { Context } from "./context.js";

/** Screens drafts on the mission's revision. No transaction comes of it, so only the counts go on the record. */
export async function screen(
  { mission, validator, allowance: { signal }, emit }: Context,
  drafts: readonly Draft[],
  options: Pick<ScreenOptions, "seconds" | "onAdvance">,
): Promise<Screened[]> {
  const began = performance.now();
  const results = await validator.screen(drafts, { ...options, over: mission.changes(), signal });
  const data = {
    drafts: results.filter((result) => result !== "untried").length,
    kept: results.filter((result) => result === "passes" || result === "helps").length,
    durationMs: Math.round(performance.now() - began),
  };
  if (data.drafts > 0) {
    mission.record({ type: "custom", name: "screened", data });
    emit({ type: "screened", ...data });
  }
  return results;
}
