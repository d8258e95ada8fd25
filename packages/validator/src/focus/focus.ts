import type { Criterion, Evidence, RunCriterion } from "@cape-r/contract-ir";
import type { Prover, Subject } from "../proof/prover.js";
import { smallText } from "../tree.js";
import { type Coverage, coverageIn, traced } from "./coverage.js";
import { narrowed, type TestName, withFiles, withScripts } from "./narrow.js";

type Signal = AbortSignal | undefined;
type On = "baseline" | "candidate";

/** An edit that makes a test loop for ever should not cost the whole criterion's timeout. */
const TIMEOUT = { leastSeconds: 30, times: 10 };
const TRACE_SECONDS = 60;

const passedIn = ({ tests }: Pick<Evidence, "tests">): number => (typeof tests === "object" ? tests.passed : 0);

/** Runs chosen tests of a criterion alone. Such a run can refuse an edit, and never proves one. */
export class Focus {
  constructor(
    private readonly root: string,
    private readonly prover: Prover,
  ) {}

  /** Tries a candidate on the tests that failed before it. `hopeless` is that run, if no more of them pass. */
  async screen(
    criterion: Criterion,
    before: Subject,
    candidate: Subject,
    signal: Signal,
  ): Promise<{ hopeless?: Evidence; allPass?: boolean }> {
    const baseline = await this.prover.baseline(criterion, before, signal);
    if (!("run" in criterion) || passedIn(baseline) === 0) return {};
    const part = this.#part(criterion, baseline.failures);
    const old = part && (await this.prover.baseline(part, before, signal, true));
    if (!part || old?.outcome !== "failed" || old.failures.length === 0) return {};

    const seconds = Math.max(TIMEOUT.leastSeconds, Math.ceil((TIMEOUT.times * (old.durationMs ?? 0)) / 1000));
    const hurried = { ...part, timeoutSeconds: Math.min(part.timeoutSeconds, seconds) };
    const now = await this.prover.run(hurried, candidate, "candidate", signal);
    const allPass = now.outcome === "passed";
    return !allPass && passedIn(now) <= passedIn(old) ? { hopeless: now } : { allPass };
  }

  /** A failed run, or a second one if its failing tests pass when they run alone: they may be flaky. */
  async confirm(criterion: Criterion, run: Evidence, subject: Subject, on: On, signal: Signal): Promise<Evidence> {
    if (!("run" in criterion) || run.outcome !== "failed" || passedIn(run) === 0) return run;
    const part = this.#part(criterion, run.failures ?? []);
    if (!part) return run;
    const alone = await this.prover.run(part, subject, on, signal);
    await this.prover.remember(part, subject, alone);
    if (alone.outcome !== "passed" || passedIn(alone) === 0) return run;
    const again = await this.prover.run(criterion, subject, on, signal);
    if (again.outcome !== "passed") return again;
    const names = run.failures?.map(({ name }) => JSON.stringify(name)).join(", ");
    return { ...again, notes: [...(again.notes ?? []), `Flaky: ${names} failed at first, on the same revision.`] };
  }

  /** The lines that a criterion runs, or that some of its tests do. */
  async coverage(
    criterion: RunCriterion,
    only: readonly TestName[] | undefined,
    subject: Subject,
    signal: Signal,
  ): Promise<Coverage | undefined> {
    const command = only ? narrowed(this.#expanded(criterion), only) : this.#expanded(criterion);
    const seconds = Math.min(criterion.timeoutSeconds, TRACE_SECONDS);
    return command
      ? coverageIn((await this.prover.execute(traced(command), seconds, subject, signal)).output)
      : undefined;
  }

  /** The criterion cut down to some of its tests, if its runner allows. */
  #part(criterion: RunCriterion, tests: readonly TestName[]): RunCriterion | undefined {
    const run = narrowed(withFiles(this.#expanded(criterion), tests), tests);
    return run === undefined ? undefined : { ...criterion, id: `${criterion.id} (failing tests)`, run };
  }

  #expanded({ run }: RunCriterion): string {
    try {
      return withScripts(run, JSON.parse(smallText(this.root, "package.json")).scripts ?? {});
    } catch {
      return run;
    }
  }
}
