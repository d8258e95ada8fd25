import type { Clues } from "../locate/clues.js";
import { findSuspects } from "../locate/find.js";
import type { Step } from "../proposer.js";
import { lineAt } from "../source/files.js";

/** Further down the ranking, a place is seldom the one. */
const MOST_PLACES = 5;

/** Where the edit may belong, likeliest first. */
export async function placesSection(step: Step, clues: Clues): Promise<string> {
  const { suspects } = await findSuspects(step, clues);
  const lines = suspects.slice(0, MOST_PLACES).map(({ kind, file, name, start, symbol }) => {
    if (file.hash === undefined) return `- ${file.path}, which does not exist yet`;
    if (kind === "addition") return `- ${file.path}, which has no ${name} yet`;
    if (kind === "declaration") return `- ${file.path} # ${name}`;
    return kind === "file"
      ? `- ${file.path}`
      : `- ${file.path}:${lineAt(file, start)}${symbol ? `, in ${symbol.name}` : ""}`;
  });
  return lines.length > 0 ? ["Likely places, which are only a hint:", ...lines].join("\n") : "";
}
