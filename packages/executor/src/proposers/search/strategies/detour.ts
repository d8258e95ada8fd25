import { addedSyntaxErrors } from "@cape-r/syntax";
import { codeOf, isNew, type Target, withCode } from "../../../locate/target.js";
import { uncommented } from "../../../source/code.js";
import { lineAt } from "../../../source/files.js";
import { outlineOf } from "../outline.js";
import { REJOIN_LINES } from "../writing/departures.js";
import { move, type Situation, type Strategy } from "./strategy.js";

/** Given the right place, the line to change is among its likeliest three for seven bugs in ten. */
const LINES_TRIED = 3;
/** Set by judgement: after the model's strong doubts and its best guess, and before the moves that write at length again. */
const PRIORITY = 0.4;
/** How many old lines a detour may pass by. */
const MOST_SKIPPED = 5;

/** Has the model leave the old code at a suspect line in many ways at once, and screens each way back into it. */
export const detour: Strategy = {
  name: "detour",
  moves: (situation) =>
    suspectLines(situation).map(({ line, odds }) => ({
      ...move(String(line), PRIORITY * Math.sqrt(odds), async (writer) => {
        const { target } = situation;
        const codes = new Set<string>();
        for (const begun of new Set(await writer.departures?.(target, line)))
          for (const code of await rejoined(target, begun)) codes.add(code);
        return { drafts: [...codes].map((code) => [{ target, code }]) };
      }),
      onlyDrafts: true,
    })),
};

/** The likeliest lines of the target's body, counted from 0. */
function suspectLines({ target, failing, suspicion, leads }: Situation): { line: number; odds: number }[] {
  // Of so many drafts, one may pass in any place. In a lesser suspect, that is more often luck than a fix.
  if (!leads || !failing || isNew(target)) return [];
  const first = lineAt(target.file, target.start);
  const body = outlineOf(target).head.split("\n").length - 1;
  return uncommented(target.file, codeOf(target))
    .split("\n")
    .map((text, line) => ({ line, odds: line >= body && /\w/.test(text) ? (suspicion(first + line) ?? 0) ** 2 : 0 }))
    .filter(({ odds }) => odds > 0)
    .sort((a, b) => b.odds - a.odds)
    .slice(0, LINES_TRIED);
}

/**
 * The ways to finish some new code with the old. Its first new statement, and all of its new lines, each take the place of
 * the next old statement, or go before it. If it ends with a later old line, it also takes the place of all before that.
 */
export async function rejoined(target: Target, begun: string): Promise<string[]> {
  const [old, lines] = [codeOf(target).split("\n"), begun.split("\n")];
  const parting = lines.findIndex((line, at) => line !== old[at]);
  if (parting < 0) return [];
  const passed = old.slice(parting, parting + REJOIN_LINES + 1).indexOf(lines.at(-1) ?? "");
  const hasMet = passed >= 0 && /\w/.test(lines.at(-1) ?? "");
  const fresh = lines.slice(parting, hasMet ? -1 : undefined);
  const spliced = async (count: number, skipped: number): Promise<string | undefined> => {
    const code = old.toSpliced(parting, skipped, ...fresh.slice(0, count)).join("\n");
    const added = await addedSyntaxErrors(target.file.path, target.file.text, withCode(target, code));
    return added?.errors.length ? undefined : code;
  };
  const waysWith = async (count: number): Promise<string[]> => {
    let replaced: string | undefined;
    for (let skipped = 1; skipped <= MOST_SKIPPED && !replaced; skipped++) replaced = await spliced(count, skipped);
    return [replaced ?? [], (await spliced(count, 0)) ?? []].flat();
  };

  const depth = (line = ""): number => line.search(/\S|$/);
  const ends = fresh.flatMap((_, at) => (depth(fresh[at + 1]) <= depth(fresh[0]) ? at + 1 : []));
  const ways: string[][] = [];
  for (const end of ends) ways.push(await waysWith(end));
  const sound = ways.filter(({ length }) => length > 0);
  const exact = (hasMet && (await spliced(fresh.length, passed))) || [];
  return [...new Set([exact, ...(sound[0] ?? []), ...(sound.at(-1) ?? [])].flat())];
}
