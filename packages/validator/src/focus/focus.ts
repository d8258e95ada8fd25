import type { Criterion, Evidence, RunCriterion } from "@cape-r/contract-ir";
import type { Prover, Run, Subject } from "../proof/prover.js";
import type { Trial } from "../proof/trial.js";
import { type Tracing, traced, tracingIn } from "./coverage/coverage.js";
import { HURRIED, isCutShort, isTimed, limited, UNHURRIED } from "./haste.js";
import { narrowed, type TestName } from "./narrow.js";
import { expanded, partOf } from "./part.js";

type Signal = AbortSignal | undefined;
type On = "baseline" | "candidate";

const TRACE_SECONDS = 60;

export const passedIn = ({ tests }: Pick<Evidence, "tests">): number => (typeof tests === "object" ? tests.passed : 0);

/** Runs chosen tests of a criterion alone. Such a run can refuse an edit, and never proves one. */
export class Focus {
  constructor(
    private readonly root: string,
    private readonly prover: Prover,
  ) {}

  /** Tries a candidate on the tests that failed before it. `hopeless` is that run, if no more of them pass. */
  async screen(
    criterion: Criterion,
    { previous: before, candidate, hurry, signal }: Trial,
  ): Promise<{ hopeless?: Evidence; cutShort?: boolean; allPass?: boolean }> {
    const baseline = await this.prover.baseline(criterion, before, signal);
    if (!("run" in criterion) || passedIn(baseline) === 0) return {};
    const part = partOf(this.root, criterion, baseline.failures);
    const old = part && (await this.prover.baseline(part, before, signal, true));
    if (old?.outcome === "passed" && passedIn(old) > old.bareFiles) this.prover.steadiness.doubt();
    if (!part || old?.outcome !== "failed" || old.failures.length === 0) return {};

    const hurried = limited(part, hurry && isTimed(this.prover, criterion, old) ? HURRIED : UNHURRIED, old.durationMs);
    const { evidence: now } = await this.prover.run(hurried, candidate, "candidate", signal);
    const allPass = now.outcome === "passed";
    if (allPass || passedIn(now) > passedIn(old)) return { allPass };
    return { hopeless: now, cutShort: isCutShort(now, hurried, criterion) };
  }

  /** A failed run, or a second one if its failing tests pass when they run alone: they may be flaky. */
  async confirm(criterion: Criterion, run: Run, subject: Subject, on: On, signal: Signal): Promise<Run> {
    const { evidence } = run;
    if (!("run" in criterion) || evidence.outcome !== "failed" || passedIn(evidence) === 0) return run;
    const part = partOf(this.root, criterion, evidence.failures ?? []);
    if (!part) return run;
    const alone = await this.prover.run(part, subject, on, signal);
    await this.prover.remember(part, subject, alone);
    if (alone.evidence.outcome !== "passed" || passedIn(alone.evidence) === 0) return run;
    this.prover.steadiness.doubt();
    const again = await this.prover.run(criterion, subject, on, signal);
    if (again.evidence.outcome !== "passed") return again;
    const names = evidence.failures?.map(({ name }) => JSON.stringify(name)).join(", ");
    const notes = [...(again.evidence.notes ?? []), `Flaky: ${names} failed at first, on the same revision.`];
    return { ...again, evidence: { ...again.evidence, notes } };
  }

  /** The lines that a criterion runs, or that some of its tests do. */
  async trace(
    criterion: RunCriterion,
    only: readonly TestName[] | undefined,
    subject: Subject,
    signal: Signal,
  ): Promise<Tracing | undefined> {
    const command = only ? narrowed(expanded(this.root, criterion), only) : expanded(this.root, criterion);
    const seconds = Math.min(criterion.timeoutSeconds, TRACE_SECONDS);
    return command
      ? tracingIn((await this.prover.execute(traced(command), seconds, subject, signal)).output)
      : undefined;
  }
}
