import type { Advance, Draft, Screened, ScreenOptions } from "@cape-r/validator";
import { type MissionView, readText, withLineEnds } from "../source/files.js";
import type { Context } from "./context.js";
import type { Rewrite } from "./preview.js";
import { reachesOtherCode } from "./progress.js";

/** Screens drafts on the mission's revision. No transaction comes of it, so only the counts go on the record. */
export async function screen(
  { mission, validator, allowance: { signal }, emit }: Context,
  drafts: readonly Draft[],
  { seconds, onAdvance }: Pick<ScreenOptions, "seconds" | "onAdvance">,
): Promise<Screened[]> {
  const began = performance.now();
  const laid = drafts.map((draft) =>
    Object.fromEntries(Object.entries(draft).map(([path, text]) => [path, withLineEnds(mission, path, text)])),
  );
  const advanced = new Map<Draft | undefined, readonly Advance[]>();
  const options = { seconds, over: mission.changes(), signal };
  const results = await validator.screen(laid, { ...options, onAdvance: (draft, by = []) => advanced.set(draft, by) });
  for (const [at, draft] of drafts.entries()) {
    const advances = advanced.get(laid[at]);
    if (advances && (await reachesOtherCode(mission, rewritesIn(mission, draft), advances)))
      onAdvance?.(draft, advances);
  }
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

function rewritesIn(mission: MissionView, draft: Draft): Rewrite[] {
  return Object.entries(draft).map(([path, after]) => ({ path, before: readText(mission, path)?.text, after }));
}
