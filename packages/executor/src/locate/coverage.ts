// The signal of coverage: which lines the failing tests run, and the passing ones do not.
import type { Evidence } from "@cape-r/contract-ir";
import type { Coverage } from "@cape-r/validator";
import type { Step } from "../proposer.js";
import { lineAt } from "../source/files.js";
import type { Target } from "./target.js";

/** For each line that the failing tests run, how much it is theirs alone, from 0 to 1. By path, then by line. */
export type Spectrum = Map<string, Map<number, number>>;

/** Each costs a run of one test. */
const TESTS_TRACED_ALONE = 3;
/** Tracing is several times slower than the run itself. */
const LONGEST_SUITE_MS = 15_000;
const NO_TEST = [{ name: "no_such_test" }];

/** Traces a failing criterion, its failing tests together, and a few of them alone. */
export async function traceFailure({ mission, validator, signal }: Step, failing: Evidence): Promise<Spectrum> {
  const { criterion, failures = [], durationMs, outcome } = failing;
  if (outcome === "timeout") return new Map();
  const trace = (only?: readonly { name: string; file?: string }[]): Promise<Coverage | undefined> =>
    validator.coverage(criterion, { only, over: mission.changes(), signal });

  const together = await trace(failures);
  const all = durationMs <= LONGEST_SUITE_MS ? await trace() : undefined;
  if (!together) return spectrumOf({ failing: all, all });
  const alone = [];
  const count = failures.length > 1 ? Math.min(failures.length, TESTS_TRACED_ALONE) : 0;
  for (let i = 0; i < count; i++) {
    const index = Math.round((i * (failures.length - 1)) / (count - 1));
    const coverage = await trace(failures.slice(index, index + 1));
    if (coverage) alone.push(coverage);
  }
  return spectrumOf({ failing: together, all, alone, loading: await trace(NO_TEST) });
}

interface Traces {
  failing?: Coverage;
  all?: Coverage;
  /** Some of the failing tests, each run alone. */
  alone?: readonly Coverage[];
  /** What runs when no test does, and so tells nothing of any. */
  loading?: Coverage;
}

/** A line is suspicious if every failing test runs it, and the passing ones seldom do: Ochiai's measure, from counts. */
export function spectrumOf({ failing, all, alone = [], loading }: Traces): Spectrum {
  const spectrum: Spectrum = new Map();
  for (const [path, lines] of failing ?? []) {
    const scores = new Map<number, number>();
    for (const line of lines.keys()) {
      const runs = (coverage?: Coverage): number =>
        (coverage?.get(path)?.get(line) ?? 0) - (loading?.get(path)?.get(line) ?? 0);
      if (runs(failing) <= 0) continue;
      const share = runs(failing) / Math.max(runs(all), runs(failing));
      const reach = (1 + alone.filter((test) => runs(test) > 0).length) / (1 + alone.length);
      scores.set(line, reach ** 2 * Math.sqrt(share));
    }
    if (scores.size > 0) spectrum.set(path, scores);
  }
  return spectrum;
}

/** A target's most suspicious line, beside the most suspicious of all. */
export function heatIn(spectrum: Spectrum): (target: Target) => number {
  const highest = (scores: Iterable<number>): number => [...scores].reduce((a, b) => Math.max(a, b), 0);
  const top = highest([...spectrum.values()].map((lines) => highest(lines.values())));
  return ({ file, start, end }) => {
    const lines = spectrum.get(file.path);
    let heat = 0;
    for (let line = lineAt(file, start); lines && line <= lineAt(file, end); line++)
      heat = Math.max(heat, lines.get(line) ?? 0);
    return heat && heat / top;
  };
}
