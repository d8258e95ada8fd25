import type { Evidence, RunCriterion } from "@cape-r/contract-ir";
import { partOf } from "../focus/part.js";
import { onlyReadsFiles } from "../protection/commands.js";
import { type Baseline, baselineOf, failuresToMend } from "./baselines.js";
import { weakening } from "./compare.js";
import { common, lacking, listed, owedBy } from "./names.js";
import type { Trial } from "./trial.js";

/** How many more times the mended tests must pass. Each figure gives the chance that a bug which shows in 7 runs of 10 does so. */
const REPEATS = {
  /** Under 1 in 100. A mission has this chance only once, since a relapse puts the suite in doubt. */
  steady: 4,
  /** Under 1 in 1,000. They fail alone, which is either the bug or their need of the tests before them. */
  entangled: 6,
  /** Under 1 in a million, and 1 in 70 for a bug that shows in only 3 runs of 10. */
  doubted: 12,
};

/** Given the same files, these say the same thing. */
const ANALYSER = /\b(?:tsc|typecheck|\w*lint|biome|ruff|mypy|pyright|flake8|build|clippy|vet|gcc|clang|javac)\b/;

/** Runs the tests that an edit mends again. It gives the run in which they did not pass, or else a note for the evidence. */
export async function confirmFix(
  criterion: RunCriterion,
  now: Baseline,
  { prover, candidate, previous, start, signal }: Trial,
): Promise<{ relapse?: Evidence; note?: string }> {
  const { root, contract, steadiness } = prover;
  const before = await prover.baseline(criterion, previous, signal);
  const isCertain = onlyReadsFiles(criterion.run) || (before.diagnostics && ANALYSER.test(criterion.run));
  if (before.outcome === "passed" || isCertain) return {};

  // A step on the way is not repeated, so what an earlier one seemed to mend is confirmed here.
  const earlier = [before, await prover.baseline(criterion, start, signal)].filter((run) => run.outcome !== "passed");
  const failed = [...new Set(earlier.flatMap(({ named }) => owedBy(named, contract).failed))];
  const mended = common(failed, now.named.passed);
  const areNamed = mended.length > 0 && mended.length === failed.length && earlier.every((run) => run.unloaded === 0);
  const passByName = ({ named }: Baseline): boolean =>
    areNamed && lacking(mended, named.passed).length === 0 && common(mended, named.failed).length === 0;
  const confirmed = (passes: number): { note: string } => ({
    note: `${listed(mended) || "It"} failed before, and passed ${passes + 1} times in a row.`,
  });

  // A test may be flaky only among the others, so where there is doubt it is run among them.
  const failures = earlier.map((run) => failuresToMend(run, contract));
  const canFilter =
    !steadiness.isDoubted && failures.every((some) => some.length > 0) && (areNamed || !now.named.isWhole);
  const part = canFilter ? partOf(root, criterion, failures.flat()) : undefined;
  let repeats = REPEATS.steady;
  // Earlier passes of the same filter count, but one run must show that it finds the tests.
  let passes = part ? Math.min(await prover.passesOf(part, candidate), repeats - 1) : 0;
  while (part) {
    const alone = baselineOf(await prover.run(part, candidate, "candidate", signal));
    const passByCount = alone.outcome === "passed" && typeof alone.tests === "object" && alone.tests.passed > 0;
    if (alone.failures.length > 0) repeats = REPEATS.entangled;
    if (!(areNamed ? passByName(alone) : passByCount)) break;
    if (++passes >= REPEATS.steady) return confirmed(passes);
  }

  for (passes = 0; passes < (steadiness.isDoubted ? REPEATS.doubted : repeats); passes++) {
    const run = await prover.run(criterion, candidate, "candidate", signal);
    const again = baselineOf(run);
    // Some other test that is flaky does not count against the fix.
    if (passByName(again) || (again.outcome === "passed" && !weakening(now, again))) continue;
    steadiness.doubt();
    return { relapse: run.evidence };
  }
  return confirmed(passes);
}
