import type { Level } from "@cape-r/depth-router";
import { type Choice, parseChoice } from "../../context/action-line.js";
import type { Target } from "../../locate/target.js";
import type { Step } from "../../proposer.js";
import type { SourceFile } from "../../source/files.js";
import { menuFor } from "./menu.js";
import { type Briefing, promptFor, routeFor } from "./prompt.js";

/** A grammar's cost grows with its options, and a small model cannot tell hundreds apart anyway. */
const MOST_READABLE = 200;
const MOST_TOKENS = 96;

/** Asks the model for an action. A reply that is none, from a model that ignores grammars, gives no choice. */
export async function choose(
  step: Step,
  briefing: Briefing,
  targets: readonly Target[],
  files: readonly SourceFile[],
): Promise<{ choice?: Choice; level?: Level }> {
  const { mission, model } = step;
  const symbols = files.flatMap(({ path, symbols }) => symbols.map(({ name }) => `${path} # ${name}`));
  const paths = [...files.map(({ path }) => path), ...mission.index.files(), ...mission.files().keys()];
  const readable = [...symbols.slice(0, MOST_READABLE / 2), ...new Set(paths)].slice(0, MOST_READABLE);
  const menu = menuFor(step, { targets: [...new Set(targets.map(({ name }) => name))], readable });
  if (!menu) return {};

  const prompt = promptFor(briefing, menu.question);
  const route = await routeFor(step, "choose", prompt, targets[0]);
  const { text } = await model.generate(
    { prompt, prefix: "", route },
    { grammar: menu.grammar, stop: [], maxTokens: MOST_TOKENS },
  );
  return { choice: parseChoice(text), level: route.level };
}
