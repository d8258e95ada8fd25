// What else a model might be shown before it writes a fix.
import { fenced } from "../../packages/executor/src/context/fence.js";
import type { Clues } from "../../packages/executor/src/locate/clues.js";
import { codeOf, declarationsOf, overlap } from "../../packages/executor/src/locate/target.js";
import { matches, termsIn } from "../../packages/executor/src/locate/words.js";
import type { MissionView } from "../../packages/executor/src/source/files.js";
import type { Site } from "./site.js";
import { valuesAt } from "./values.js";

/** Gives the text that goes before the instruction, or none where it has nothing to say. */
type Hint = (site: Site, clues: Clues, mission: MissionView) => string | undefined | Promise<string | undefined>;

const SIBLING_CHARACTERS = 600;
const NAMES = 12;

function bestFirst<T>(items: readonly T[], query: string, textOf: (item: T) => string): T[] {
  const scores = matches(
    termsIn(query),
    items.map((item) => termsIn(textOf(item))),
  );
  return items
    .map((item, at) => ({ item, score: scores[at] ?? 0 }))
    .sort((a, b) => b.score - a.score)
    .map(({ item }) => item);
}

export const HINTS: Record<string, Hint> = {
  sibling({ target }, { goal }) {
    const others = declarationsOf(target.file).filter(
      (other) => !overlap(other, target) && codeOf(other).length <= SIBLING_CHARACTERS,
    );
    const [nearest] = bestFirst(others, `${goal} ${codeOf(target)}`, codeOf);
    return nearest && `Similar code:\n${fenced(target.file.path, codeOf(nearest))}`;
  },
  names({ target }, { goal }) {
    const others = declarationsOf(target.file).filter((other) => !overlap(other, target));
    const names = bestFirst(others, `${goal} ${codeOf(target)}`, codeOf).map(({ name }) => name);
    return names.length > 0 ? `The file also has: ${names.slice(0, NAMES).join(", ")}.` : undefined;
  },
  async values(site, _, mission) {
    const values = await valuesAt(mission, site);
    return values.length > 0 ? `When the test fails, this code sees:\n${fenced("", values.join("\n"))}` : undefined;
  },
  goal: (_, { goal }) => goal.trim(),
};
