// The signal of use: what a suspect file imports, and what a suspect declaration calls, is suspect too.
import type { MissionView } from "../source/files.js";
import { identifiersIn, shortName } from "./names.js";
import { codeOf, type Suspect } from "./target.js";

/** Set by judgement. After three halvings a callee has little more than any reachable declaration. */
const CALL_DEPTH = 3;

/** Some files, then those that they import, nearest first. */
export async function withImported(
  mission: MissionView,
  paths: readonly string[],
  signal: AbortSignal,
): Promise<string[]> {
  const reached = [];
  for (const path of paths) reached.push(...(await mission.index.reach(path, { signal })));
  return [...new Set([...paths, ...reached.sort((a, b) => a.distance - b.distance).map(({ path }) => path)])];
}

/** A test that fails in one function may owe that to any that the function uses. Those above `floor` pass on a `share`. */
export function withCallees(suspects: Suspect[], share: number, floor: number): Suspect[] {
  const byName = new Map<string, Suspect[]>();
  for (const suspect of suspects) byName.set(shortName(suspect), [...(byName.get(shortName(suspect)) ?? []), suspect]);
  let callers = suspects.filter(({ weight }) => weight > floor);
  for (let depth = 0; depth < CALL_DEPTH; depth++) {
    const raised = new Set<Suspect>();
    for (const caller of callers) {
      for (const callee of [...identifiersIn(codeOf(caller))].flatMap((name) => byName.get(name) ?? [])) {
        if (callee.weight >= caller.weight * share) continue;
        callee.weight = caller.weight * share;
        raised.add(callee);
      }
    }
    callers = [...raised];
  }
  return suspects;
}
