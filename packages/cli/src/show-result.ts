import type { MissionResult } from "@cape-r/executor";
import type { Usage } from "@cape-r/state-fabric";
import { showEvidence } from "./show-verdict.js";
import { nearby, paint, paintDiff, plain } from "./terminal.js";

/** A mission's diff and evidence, and any warnings about them. */
export function showChange({ diff, evidence, warnings = [] }: MissionResult): string {
  const cautions = warnings.map((warning) => `${paint("yellow", "warning:")} ${plain(warning)}`);
  const sections = [paintDiff(diff).replace(/\n$/, ""), evidence.map(showEvidence).join("\n"), cautions.join("\n")];
  return sections.filter(Boolean).join("\n\n");
}

/** How a mission ended, what it cost, and what can be done next. */
export function showEnding({ id, status, reason, written, usage, rejected, receipt }: MissionResult): string {
  const next = {
    complete: written ? "`cape-r undo` takes the change back." : "It was a dry run, so the tree is as it was.",
    unproven: written
      ? "It was written, as accepted. `cape-r undo` takes it back."
      : `Nothing was written. To keep the change, run \`cape-r resume ${id} --accept-unproven\`.`,
    failed: `${rejected.length > 0 ? `\`cape-r log ${id}\` shows what was tried. ` : ""}The tree is as it was.`,
    abstained: "The tree is as it was.",
    waiting: `Reply with \`cape-r answer "..." --id ${id}\`.`,
  }[status];
  return [
    [paint("bold", `${status[0]?.toUpperCase()}${status.slice(1)}.`), plain(reason ?? ""), next]
      .filter(Boolean)
      .join(" "),
    ...showCosts(usage).map((cost) => paint("dim", cost)),
    receipt && paint("dim", `Receipt: ${nearby(receipt)}`),
  ]
    .filter(Boolean)
    .join("\n");
}

/** A line for what was spent, or one for each model if there were several. */
export function showCosts({ models = [], ...total }: Usage): string[] {
  const spenders = models.length > 1 ? models : [{ ...total, name: "Model" }].filter((all) => all.promptTokens > 0);
  return spenders.map(
    ({ name, modelMs, promptTokens, cachedTokens, outputTokens }) =>
      `${plain(name)}: ${(modelMs / 1000).toFixed(1)} s, ${promptTokens} tokens read (${cachedTokens} from the cache), ${outputTokens} written.`,
  );
}
