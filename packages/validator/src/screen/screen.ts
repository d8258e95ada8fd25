import type { RunCriterion } from "@cape-r/contract-ir";
import { passedIn } from "../focus/focus.js";
import { expanded, partOf } from "../focus/part.js";
import type { Baseline } from "../proof/baselines.js";
import type { Prover, Subject } from "../proof/prover.js";
import { type Advance, advancesBetween } from "../reports/advances.js";
import { type Draft, type DraftRun, FOLDER, runSeries } from "./series.js";
import { warmed } from "./warm.js";

/**
 * What screening makes of a draft. With one that `passes`, every command of the criteria succeeded. With one that
 * `helps`, more tests of the first failing criterion passed, and no criterion did worse.
 */
export type Screened = "passes" | "helps" | "fails" | "untried";

/** A command that drafts must get past, and what it shows without them. */
interface Stage {
  criterion: RunCriterion;
  baseline: Baseline;
  /** Whether it is not enough to do no worse. */
  mustGain: boolean;
}

interface Terms {
  subject: Subject;
  /** For each stage. */
  seconds: number;
  signal: AbortSignal | undefined;
  /** With the draft's index. */
  onAdvance(at: number, advances: Advance[]): void;
}

/** Many drafts loop for ever, so a run gets little longer than it took without one. */
const TIMEOUT = { times: 3, spareMs: 1000 };

/**
 * Tries many drafts for the price of few: on the failing tests first, one after another in one candidate, and in one
 * process where the runner allows. So a draft can sway those after it, and nothing that screening finds is evidence.
 */
export class Screen {
  /** Commands that did not behave warm as they do cold. */
  readonly #cold = new Set<string>();

  constructor(private readonly prover: Prover) {}

  async run(drafts: readonly Draft[], terms: Terms): Promise<Screened[]> {
    const stages = await this.#stages(terms);
    const results = drafts.map((): Screened => (stages.length > 0 ? "passes" : "untried"));
    for (const stage of stages) {
      const left = [...drafts.entries()].filter(([at]) => results[at] === "passes" || results[at] === "helps");
      if (left.length === 0) break;
      const runs = await this.#series(
        stage,
        left.map(([, draft]) => draft),
        terms,
      );
      for (const [turn, [at]] of left.entries()) {
        const result = resultOf(runs[turn], stage);
        if (result !== "passes") results[at] = result;
        const advances = result === "fails" ? advancesOf(runs[turn], stage) : [];
        if (advances.length > 0) terms.onAdvance(at, advances);
      }
    }
    return results;
  }

  /** The failing tests of the first failing criterion, then all of it, then the other criteria. */
  async #stages({ subject, signal }: Terms): Promise<Stage[]> {
    const { prover } = this;
    const stages: Stage[] = [];
    for (const criterion of prover.contract.criteria.filter((each) => "run" in each))
      stages.push({ criterion, baseline: await prover.baseline(criterion, subject, signal), mustGain: false });
    const failing = stages.find(({ baseline }) => baseline.outcome === "failed");
    if (!failing) return [];
    const whole = [{ ...failing, mustGain: true }, ...stages.filter((stage) => stage !== failing)];
    const part = passedIn(failing.baseline) > 0 && partOf(prover.root, failing.criterion, failing.baseline.failures);
    const baseline = part && (await prover.baseline(part, subject, signal, true));
    return baseline && baseline.outcome === "failed"
      ? [{ criterion: part, baseline, mustGain: true }, ...whole]
      : whole;
  }

  async #series({ criterion, baseline }: Stage, drafts: readonly Draft[], terms: Terms): Promise<DraftRun[]> {
    const { prover } = this;
    const { subject, seconds, signal } = terms;
    const command = expanded(prover.root, criterion);
    const timeoutMs = TIMEOUT.times * (baseline.durationMs ?? 0) + TIMEOUT.spareMs;
    const paths = [...new Set(drafts.flatMap((draft) => Object.keys(draft)))];
    const warm = drafts.length > 1 && !this.#cold.has(command) && warmed(command, paths, FOLDER);
    if (warm) {
      // The first run pays for the start anyway. With no draft, it shows whether a warm run can be believed.
      const series = { ...warm, drafts: [{}, ...drafts], timeoutMs, seconds };
      const [control, ...runs] = await runSeries(prover, subject, series, signal);
      // Where time ran out before the first run, nothing is known against the runner.
      if (!control || agrees(control, baseline)) return runs;
      this.#cold.add(command);
    }
    return runSeries(prover, subject, { command, drafts, timeoutMs, seconds }, signal, prover.buildOf(criterion));
  }
}

function agrees({ succeeded, tests }: DraftRun, baseline: Baseline): boolean {
  const expected = typeof baseline.tests === "object" ? baseline.tests : undefined;
  const sameCounts = tests?.passed === expected?.passed && tests?.failed === expected?.failed;
  return sameCounts && succeeded === (baseline.outcome === "passed");
}

function resultOf(run: DraftRun | undefined, { baseline, mustGain }: Stage): Screened {
  if (!run) return "untried";
  if (run.succeeded) return "passes";
  const gain = passedIn(run) - passedIn(baseline);
  return baseline.outcome !== "passed" && gain >= Number(mustGain) ? "helps" : "fails";
}

/** Those of a run that does no worse. */
function advancesOf(run: DraftRun | undefined, { baseline, mustGain }: Stage): Advance[] {
  return run && mustGain && passedIn(run) >= passedIn(baseline) ? advancesBetween([baseline], [run]) : [];
}
