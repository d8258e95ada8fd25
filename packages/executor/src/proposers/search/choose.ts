import type { Level } from "@cape-r/depth-router";
import type { Context } from "../../transaction/context.js";
import { type Briefing, promptFor } from "./prompt.js";
import { route } from "../../transaction/route.js";
import type { SourceFile, Target } from "../../locate/target.js";
import { type Choice, parseChoice } from "../../context/action-line.js";
import { menuFor } from "./menu.js";

/** A grammar's cost grows with its options, and a small model cannot tell hundreds apart anyway. */
const MOST_READABLE = 200;
const MOST_TOKENS = 96;

/** Asks the model for an action. A reply that is none, from a model that ignores grammars, gives no choice. */
export async function choose(
  context: Context,
  briefing: Briefing,
  targets: readonly Target[],
  files: readonly SourceFile[],
): Promise<{ choice?: Choice; level?: Level }> {
  const { mission, meter } = context;
  const symbols = files.flatMap(({ path, symbols }) => symbols.map(({ name }) => `${path} # ${name}`));
  const paths = [...files.map(({ path }) => path), ...mission.index.files(), ...mission.files().keys()];
  const readable = [...symbols.slice(0, MOST_READABLE / 2), ...new Set(paths)].slice(0, MOST_READABLE);
  const menu = menuFor(mission.state, { targets: [...new Set(targets.map(({ name }) => name))], readable });
  if (!menu) return {};

  const prompt = promptFor(briefing, menu.question);
  const { level } = await route(context, "choose", targets[0], prompt);
  const { text } = await meter.generate(
    { prompt, prefix: "", depth: level },
    { grammar: menu.grammar, stop: [], maxTokens: MOST_TOKENS },
  );
  return { choice: parseChoice(text), level };
}
