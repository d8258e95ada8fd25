// How a completed mission's patch compares with the true fix. It needs only the diff, and so no model.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { withCopy } from "../../packages/executor/src/compare/copy.js";
import { changedPaths } from "./audit.js";
import type { Case } from "./case.js";

export interface Quality {
  /** Lines added plus lines removed, not counting blank ones. */
  lines: number;
  trueLines: number;
  /** The tests of the whole suite that fail with the patch, and not with the true fix. Absent where the check is all of it. */
  broken?: string[];
}

export async function qualityOf({ root, solve, failuresIn }: Case, diff: string): Promise<Quality> {
  return withCopy(root, (patched) =>
    withCopy(root, async (solved) => {
      execFileSync("git", ["apply", "--whitespace=nowarn"], { cwd: patched, input: diff });
      solve(solved);
      const sizes = { lines: linesBetween(root, patched), trueLines: linesBetween(root, solved) };
      if (!failuresIn) return sizes;
      const failures = await failuresIn(patched);
      // An archive may hold tests that need what it leaves out.
      const excused = failures.length > 0 ? await failuresIn(solved) : [];
      return { ...sizes, broken: failures.filter((name) => !excused.includes(name)) };
    }),
  );
}

function linesBetween(before: string, after: string): number {
  return changedPaths(before, after).flatMap((path) => {
    const files = [before, after].map((root) => (existsSync(join(root, path)) ? join(root, path) : "/dev/null"));
    const { stdout } = spawnSync("diff", files, { encoding: "utf8", maxBuffer: 1 << 28 });
    return stdout.match(/^[<>] .*\S/gm) ?? [];
  }).length;
}
