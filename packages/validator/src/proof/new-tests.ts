import { posix } from "node:path";
import type { RunCriterion } from "@cape-r/contract-ir";
import { isTest } from "../protection/files.js";
import { type Baseline, baselineOf } from "./baselines.js";
import { MOST_FAILURES } from "./evidence.js";
import { common, isRetired, lacking, listed, owedBy, ranIn } from "./names.js";
import type { Trial } from "./trial.js";

/**
 * New tests share a process or a folder with the old ones, and so can stub their subject, supply their expected values
 * or take their names. This runs the old ones without them, and says which then fare worse.
 */
export async function relianceOnNewTests(
  criterion: RunCriterion,
  now: Baseline,
  { prover, protection, start, work, withoutNewTests, signal }: Trial,
): Promise<string | undefined> {
  if (!withoutNewTests) return undefined;
  const retire = prover.contract.tests?.retire ?? [];
  const added = work.filter((change) => protection.addsTests(change));
  const isExtended = added.some((change) => change.before !== null);
  const before = await prover.baseline(criterion, start, signal);
  const hasTests = before.tests !== "unknown" || before.named.isWhole || before.failures.length > 0;
  if (!hasTests && !crashesInTest(before) && !isExtended) return undefined;
  const bare =
    withoutNewTests.revision === start.revision
      ? before
      : baselineOf(await prover.run(criterion, withoutNewTests, "candidate", signal));
  // The old version of a file that has lost a retired test may import what is gone.
  if (retire.length > 0 && isExtended && (bare.unloaded > before.unloaded || !bare.named.isWhole)) return undefined;

  // unittest reports a module that its command names, and that is still to be written, as a failing test.
  const modules = new Set(added.flatMap(({ path, before }) => (before ? [] : posix.parse(path).name)));
  const failing = ({ failures }: Baseline): string[] =>
    failures
      .filter(({ name, file }) => !isRetired(name, retire) && (file || !modules.has(name.split(".").at(-1) ?? "")))
      .map(({ name }) => name);
  const areNamed = now.named.isWhole && bare.named.isWhole;
  const old = ranIn(owedBy(before.named, prover.contract));
  const worse = [
    ...(areNamed ? lacking(common(old, now.named.passed), bare.named.passed) : []),
    ...(now.outcome === "passed" || now.failures.length < MOST_FAILURES ? lacking(failing(bare), failing(now)) : []),
  ];
  const failsUnnamed =
    !areNamed &&
    now.outcome === "passed" &&
    bare.outcome !== "passed" &&
    (crashesInTest(bare) || (!hasTests && isExtended));
  if (worse.length === 0 && !failsUnnamed) return undefined;
  const files = listed(added.map(({ path }) => path));
  return `${listed(worse) || "the old tests"} passed only with what was added on the tests' side, in ${files}`;
}

function crashesInTest({ places }: Baseline): boolean {
  return places.some(({ file }) => isTest(file));
}
