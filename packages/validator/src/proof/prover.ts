import {
  type ApiCriterion,
  type Contract,
  type Criterion,
  type Evidence,
  isHidden,
  type RunCriterion,
} from "@cape-r/contract-ir";
import {
  type CandidateJob,
  type CandidateRun,
  type FileChange,
  openCandidates,
  type PreparedCandidates,
  type Revision,
  revisionAfter,
} from "@cape-r/workspace";
import { stopIfAborted } from "../errors.js";
import type { ValidatorEvent } from "../events.js";
import { type NamedTests, NONE_NAMED } from "../reports/named-tests.js";
import { type Baseline, baselineOf, keepBaseline, recallBaseline, runKey } from "./baselines.js";
import { builderOf } from "./builds.js";
import { filesOf } from "./candidate-files.js";
import { withCircumstances } from "./circumstances.js";
import { clip, evidenceOf } from "./evidence.js";
import { invocationOf } from "./invocation.js";
import { failedSetup, setupOf } from "./setup.js";
import { Steadiness } from "./steadiness.js";

const REMEMBERED = 256;

/** The tree with some changes laid over it, and the id of the revision that results. */
export interface Subject {
  changes: readonly FileChange[];
  revision: string;
  /** The revision of the tree on disk. */
  tree: Revision;
  /** The version whose API must be kept, if that is not the tree on disk. */
  base?: Subject;
}

export function subjectOf(tree: Revision, changes: readonly FileChange[]): Subject {
  return { changes, revision: revisionAfter(tree, changes).id, tree };
}

/** The subject without any of the work that is being judged. Only what this builds is kept. */
function originOf({ base, tree }: Subject): Subject {
  return base ? { ...base, base } : { changes: [], revision: tree.id, tree };
}

/** One run of a criterion. Its names stay out of the evidence, which must not grow with the suite. */
export interface Run {
  evidence: Evidence;
  named: NamedTests;
  /** Its setup failed, which it may not do the next time. So this is not remembered. */
  isUnprepared?: boolean;
}

type Signal = AbortSignal | undefined;
type On = "baseline" | "candidate";

/** Gathers evidence about one tree under one contract, and remembers it by revision. */
export class Prover {
  readonly #remembered = new Map<string, Run>();
  readonly steadiness: Steadiness;
  /** The latest baseline that was not fit to be kept as evidence. One judgement asks for it several times. */
  #unweighed: { key: string; baseline: Baseline } | undefined;
  /** The criteria and revisions for which build output was looked for. */
  readonly #warmed = new Set<string>();
  #candidates: Promise<PreparedCandidates> | undefined;

  constructor(
    readonly root: string,
    readonly contract: Contract,
    private readonly onEvent: (event: ValidatorEvent) => void,
    private readonly keepApart = false,
  ) {
    this.steadiness = new Steadiness(root);
  }

  /** Chooses the isolation, if the criterion needs one. */
  async prepare(criterion: Criterion): Promise<void> {
    if ("run" in criterion) await this.#open();
  }

  /** Runs a criterion, whatever is remembered. */
  async run(criterion: Criterion, subject: Subject, on: On, signal: Signal): Promise<Run> {
    stopIfAborted(signal);
    await this.prepare(criterion);
    if (on === "candidate" && "run" in criterion) await this.#warm(criterion, originOf(subject), signal);
    this.onEvent({ type: "check-started", criterion: criterion.id, on });
    const run =
      "run" in criterion
        ? await this.#command(criterion, subject, on, signal)
        : { evidence: await this.#api(criterion, subject), named: NONE_NAMED };
    stopIfAborted(signal);
    this.onEvent({ type: "check-finished", criterion: criterion.id, on, evidence: run.evidence });
    return run;
  }

  /** Runs a command in isolation, and makes no evidence of it. */
  async execute(
    command: string,
    seconds: number,
    { changes, base }: Subject,
    signal: Signal,
    more: Pick<CandidateJob, "build" | "hasSideOutput"> = {},
  ): Promise<CandidateRun> {
    return (await this.#open()).run({
      command,
      changes,
      base: base?.changes,
      timeoutMs: seconds * 1000,
      signal,
      ...more,
    });
  }

  /** The kept build output that a run of a criterion, or of a part of it, starts from. */
  buildOf(criterion: RunCriterion): CandidateJob["build"] {
    const whole = builderOf(this.root, this.contract, criterion);
    return whole && { name: whole.run };
  }

  /** How many times in a row a command has passed on a subject. */
  async passesOf(criterion: RunCriterion, subject: Subject): Promise<number> {
    return this.steadiness.passes(await this.#outcomeKey(criterion, subject));
  }

  async recall(criterion: Criterion, subject: Subject): Promise<Evidence | undefined> {
    return structuredClone(this.#remembered.get(await this.#key(criterion, subject))?.evidence);
  }

  /** Keeps evidence as the baseline of its revision: whole for this validator, and its counts and names for later ones. */
  async remember(criterion: Criterion, subject: Subject, run: Run): Promise<void> {
    if (run.isUnprepared) return;
    const key = await this.#key(criterion, subject);
    this.#remembered.set(key, { ...run, evidence: structuredClone(run.evidence) });
    const [oldest] = this.#remembered.keys();
    if (this.#remembered.size > REMEMBERED) this.#remembered.delete(oldest as string);
    if ("run" in criterion) keepBaseline(this.root, key, baselineOf(run));
  }

  /** What a criterion shows on a subject. It is run only if that is not known. */
  async baseline(
    criterion: Criterion,
    subject: Subject,
    signal: Signal,
    keep = subject.changes.length === 0,
  ): Promise<Baseline> {
    const key = await this.#key(criterion, subject);
    const known = this.#remembered.get(key);
    const kept = known ? baselineOf(known) : "run" in criterion && recallBaseline(this.root, key);
    if (kept) return kept;
    if (this.#unweighed?.key === key) return this.#unweighed.baseline;
    return this.#runBaseline(criterion, subject, signal, keep);
  }

  async #runBaseline(criterion: Criterion, subject: Subject, signal: Signal, keep: boolean): Promise<Baseline> {
    const run = await this.run(criterion, subject, "baseline", signal);
    // With changes, a criterion's run is not yet evidence: it has not been compared with the tree's.
    if (keep && !run.isUnprepared) await this.remember(criterion, subject, run);
    else this.#unweighed = { key: await this.#key(criterion, subject), baseline: baselineOf(run) };
    return baselineOf(run);
  }

  /** Where nothing is built yet, the baseline goes first. Otherwise every edit would build it all, and throw it away. */
  async #warm(criterion: RunCriterion, origin: Subject, signal: Signal): Promise<void> {
    const whole = builderOf(this.root, this.contract, criterion);
    const key = `${whole?.id} ${origin.revision}`;
    if (!whole || this.#warmed.has(key)) return;
    if (await (await this.#open()).isCold(whole.run, origin.changes, signal)) {
      const isKnown = this.#remembered.has(await this.#key(whole, origin));
      await this.#runBaseline(whole, origin, signal, origin.changes.length === 0 && !isKnown);
    }
    this.#warmed.add(key);
  }

  async #key(criterion: Criterion, { revision, base }: Subject): Promise<string> {
    if (!("run" in criterion)) return JSON.stringify([criterion, revision, base?.revision]);
    return runKey(this.root, this.contract, await this.#open(), criterion, revision);
  }

  #outcomeKey({ run }: RunCriterion, subject: Subject): Promise<string> {
    return this.#key({ id: "", run, timeoutSeconds: 0 }, subject);
  }

  #open(): Promise<PreparedCandidates> {
    const { root, contract } = this;
    const hidden = contract.scope.hide.length > 0 ? (path: string): boolean => isHidden(contract, path) : undefined;
    const hiddenKey = JSON.stringify(contract.scope.hide);
    const { sandbox } = contract;
    this.#candidates ??= openCandidates({
      root,
      hidden,
      hiddenKey,
      grants: sandbox,
      keepApart: this.keepApart,
      bounds: sandbox,
      setup: setupOf(root, contract),
    }).then((candidates) => {
      if (candidates.isolation === "sandbox") return candidates;
      const why = candidates.whyUnconfined ?? "CAPE_ISOLATION is copy";
      const message = `Checks run unconfined, in a copy of the tree, because ${why}. They can reach your files and the network.`;
      this.onEvent({ type: "unconfined", message });
      return candidates;
    });
    return this.#candidates;
  }

  async #command(criterion: RunCriterion, subject: Subject, on: On, signal: Signal): Promise<Run> {
    const { root, contract } = this;
    const candidates = await this.#open();
    const files = filesOf(root, contract, subject);
    const invocation = invocationOf(root, criterion, files);
    const { revision } = subject;
    const build = this.buildOf(criterion);
    const keep = on === "baseline" && build?.name === criterion.run && revision === originOf(subject).revision;
    const run = await this.execute(invocation.script, criterion.timeoutSeconds, subject, signal, {
      build: build && { ...build, keep },
      hasSideOutput: invocation.collects,
    });
    const told = (evidence: Evidence): Evidence => withCircumstances(evidence, run, candidates.bounds);
    if (contract.setup && run.setup?.outcome === "failed") {
      const about = { criterion: criterion.id, command: criterion.run, revision };
      const evidence = told({ ...about, ...failedSetup(root, contract.setup, candidates, run) });
      return { evidence, named: NONE_NAMED, isUnprepared: true };
    }
    if (run.exitCode !== undefined)
      this.steadiness.observe(await this.#outcomeKey(criterion, subject), run.exitCode === 0);
    const found = evidenceOf({ root, contract, candidates, criterion, invocation, files, revision, run });
    return { ...found, evidence: told(found.evidence) };
  }

  async #api({ id, keepsApi: entry }: ApiCriterion, { changes, revision, base }: Subject): Promise<Evidence> {
    const began = performance.now();
    const { apiBreaks } = await import("../api/index.js");
    const hidden = (path: string): boolean => isHidden(this.contract, path);
    const breaks = await apiBreaks({ root: this.root, entry, changes, base: base?.changes, hidden });
    return {
      criterion: id,
      command: `keepsApi ${entry}`,
      revision,
      outcome: breaks.length === 0 ? "passed" : "failed",
      output: clip(breaks.join("\n")),
      summary:
        breaks.length === 0 ? `Existing callers of ${entry} still compile.` : clip(breaks.slice(0, 5).join("\n")),
      durationMs: Math.round(performance.now() - began),
      isolation: "none",
    };
  }
}
