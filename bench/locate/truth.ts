// What a known fix changes, and whether a place is one of those.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { alignLines, languageOf } from "@cape-r/syntax";
import { withCopy } from "../../packages/executor/src/compare/copy.js";
import { ownerOf } from "../../packages/executor/src/locate/places.js";
import type { Target } from "../../packages/executor/src/locate/target.js";
import { lineAt, type SourceFile, sourceOf } from "../../packages/executor/src/source/files.js";
import { changedPaths } from "../repair/audit.js";
import type { Case } from "../repair/case.js";

/** What a fix does to the code of one file. Comments, docstrings and imports are left out. */
export interface FileFix {
  path: string;
  /** Lines that are removed, as `[n, n]`, and the two lines of code between which others are added. */
  spots: [number, number][];
  /** The innermost declarations that hold a removed or an added line. "" stands for none. */
  declarations: string[];
}

const IMPORT = /^\s*(?:import|from) |= require\(|^ {4}\w+,$/;

export function fixOf({ root, solve }: Case): Promise<FileFix[]> {
  return withCopy(root, async (solved) => {
    solve(solved);
    const fixes: FileFix[] = [];
    for (const path of changedPaths(root, solved).filter(languageOf)) {
      const read = (tree: string): Promise<SourceFile> =>
        sourceOf(path, existsSync(join(tree, path)) ? readFileSync(join(tree, path), "utf8") : "");
      fixes.push(compare(await read(root), await read(solved)));
    }
    return fixes;
  });
}

function compare(before: SourceFile, after: SourceFile): FileFix {
  const [old, fresh] = [codeLinesOf(before), codeLinesOf(after)];
  const origins = alignLines(
    old.map(({ code }) => code),
    fresh.map(({ code }) => code),
  );
  const removed = old.filter((_, index) => !origins.includes(index));
  const spots = removed.map(({ line }): [number, number] => [line, line]);
  for (const [index, origin] of origins.entries()) {
    if (origin !== -1 || origins[index - 1] === -1) continue;
    const above = origins[index - 1] ?? -1;
    const below = old[above + 1];
    if (!below || !removed.includes(below)) spots.push([old[above]?.line ?? 0, below?.line ?? before.text.length]);
  }
  const changed = [...removed, ...fresh.filter((_, index) => origins[index] === -1)];
  return { path: before.path, spots, declarations: [...new Set(changed.map(({ owner }) => owner))] };
}

function codeLinesOf(file: SourceFile): { line: number; code: string; owner: string }[] {
  const lines = new Map<number, { line: number; code: string; owner: string }>();
  let last = "";
  for (const { kind, start, end } of file.lex?.(file.text) ?? []) {
    const token = file.text.slice(start, end);
    const isDocstring = kind === "string" && /^r?"""/.test(token) && last === ":";
    if (kind === "comment" || kind === "directive" || isDocstring) continue;
    last = token;
    const line = lineAt(file, start);
    const owner = file.symbols.findLast((symbol) => symbol.start <= start && start < symbol.end)?.name ?? "";
    lines.set(line, { line, owner: lines.get(line)?.owner ?? owner, code: (lines.get(line)?.code ?? "") + token });
  }
  const texts = file.text.split("\n");
  return [...lines.values()].filter(({ line, owner }) => owner !== "" || !IMPORT.test(texts[line - 1] ?? ""));
}

/** Whether a place is a declaration that the fix changes or adds, or a part of one. */
export function isChanged(target: Target, fixes: readonly FileFix[]): boolean {
  const { kind, name, file, symbol } = target;
  const { declarations = [] } = fixes.find(({ path }) => path === file.path) ?? {};
  const isInside = (outer: string): boolean => declarations.some((each) => `${each}.`.startsWith(`${outer}.`));
  if (kind === "declaration" || kind === "addition") return isInside(name);
  if (symbol) return declarations.includes(symbol.name) || holdsChange(target, fixes);
  // A file stands only for what none of its declarations can: its loose statements, and new declarations.
  return holdsChange(target, fixes) && declarations.some((each) => file.symbols.every((old) => old.name !== each));
}

/** Whether writing a place anew could make some of the fix. */
export function holdsChange(target: Target, fixes: readonly FileFix[]): boolean {
  const { kind, file, start, end, symbol } = target;
  if (kind === "declaration" || kind === "addition") return isChanged(target, fixes);
  const { spots = [], declarations = [] } = fixes.find(({ path }) => path === file.path) ?? {};
  // A new entry may go anywhere in its object, as an addition may in its class.
  const isNewEntry = (name: string): boolean =>
    ownerOf(name) === symbol?.name && file.symbols.every((old) => old.name !== name);
  if (symbol?.kind === "variable" && declarations.some(isNewEntry)) return true;
  return spots.some(
    ([above, below]) => kind === "file" || (lineAt(file, start) <= below && above <= lineAt(file, end)),
  );
}

/**
 * How many lines are read, in order of suspicion, until one that the fix changes or adds beside. Among equals it is the
 * mean over every order.
 */
export function lineRank(
  spectrum: ReadonlyMap<string, ReadonlyMap<number, number>>,
  fixes: readonly FileFix[],
): number {
  const changed = fixes.flatMap(({ path, spots }) =>
    [...new Set(spots.flat())].map((line) => spectrum.get(path)?.get(line) ?? 0),
  );
  const best = Math.max(0, ...changed);
  if (best === 0) return Number.POSITIVE_INFINITY;
  const all = [...spectrum.values()].flatMap((lines) => [...lines.values()]);
  const equals = (values: number[]): number => values.filter((value) => value === best).length;
  return all.filter((value) => value > best).length + (equals(all) + 1) / (equals(changed) + 1);
}
