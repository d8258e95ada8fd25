// The largest hunk of a known fix, with the code around it as a mission would show it.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { alignLines, languageOf } from "@cape-r/syntax";
import { withCopy } from "../../packages/executor/src/compare/copy.js";
import { codeOf, declarationsOf, type Target } from "../../packages/executor/src/locate/target.js";
import { masked } from "../../packages/executor/src/source/code.js";
import {
  lineStartsOf,
  linesOf,
  type MissionView,
  readSource,
  type SourceFile,
} from "../../packages/executor/src/source/files.js";
import { changedPaths } from "../repair/audit.js";
import type { Case } from "../repair/case.js";

export interface Site {
  target: Target;
  /** Where in the file the old code is left: the start of a line. */
  offset: number;
  /** The lines of code that the fix has there, without its comments. */
  written: string;
}

/** A longer declaration is shown as so many lines on each side, since the prompt's end is read again for each hint. */
const SHOWN = { characters: 900, lines: 10 };

/** Undefined for a fix that only deletes, or only adds files. */
export function siteOf(mission: MissionView, { root, solve }: Case): Promise<Site | undefined> {
  return withCopy(root, async (solved) => {
    solve(solved);
    const sites: Site[] = [];
    for (const path of changedPaths(root, solved).filter(languageOf)) {
      const file = await readSource(mission, path);
      if (file && existsSync(join(solved, path)))
        sites.push(...sitesIn(file, readFileSync(join(solved, path), "utf8")));
    }
    return sites.sort((a, b) => b.written.length - a.written.length)[0];
  });
}

function sitesIn(file: SourceFile, solved: string): Site[] {
  const [lines, plain] = [solved.split("\n"), masked(file, solved).split("\n")];
  const origins = [...alignLines(linesOf(file), lines)];
  return origins.flatMap((origin, first) => {
    if (origin !== -1 || origins[first - 1] === -1) return [];
    const end = origins.findIndex((each, at) => at > first && each !== -1);
    const code = lines.slice(first, end < 0 ? undefined : end).filter((_, at) => plain[first + at]?.trim());
    const line = (origins[first - 1] ?? -1) + 1;
    const offset = lineStartsOf(file)[line] ?? file.text.length;
    return code.length > 0 ? { target: targetAt(file, line, offset), offset, written: `${code.join("\n")}\n` } : [];
  });
}

function targetAt(file: SourceFile, line: number, offset: number): Target {
  const whole = declarationsOf(file).findLast(({ start, end }) => start <= offset && offset <= end + 1);
  if (whole && codeOf(whole).length <= SHOWN.characters) return whole;
  const starts = lineStartsOf(file);
  const start = Math.max(whole?.start ?? 0, starts[line - SHOWN.lines] ?? 0);
  const end = Math.min(whole?.end ?? file.text.length, (starts[line + SHOWN.lines] ?? file.text.length + 1) - 1);
  return { kind: "lines", name: whole?.name ?? file.path, symbol: whole?.symbol, file, start, end };
}
