import type { Criterion, Evidence } from "@cape-r/contract-ir";
import { combineChanges, type FileChange, type Revision, revisionAfter } from "@cape-r/workspace";
import { checkAction } from "./checks/action.js";
import { locate } from "./checks/scope.js";
import { expectOptions, stopIfAborted, ValidatorError } from "./errors.js";
import type { Coverage, TestCoverage, Tracing } from "./focus/coverage/coverage.js";
import { Focus } from "./focus/focus.js";
import { type EditInput, judge } from "./judge.js";
import { subjectOf } from "./proof/prover.js";
import { currentRevision } from "./proof/revisions.js";
import { trialOf } from "./proof/trial.js";
import { weigh } from "./proof/weigh.js";
import { type Protection, protectionOf } from "./protection/protection.js";
import type { Advance } from "./reports/advances.js";
import { Screen, type Screened } from "./screen/screen.js";
import type { Draft } from "./screen/series.js";
import { settingOf, VALIDATOR_OPTIONS, type ValidatorOptions } from "./setting.js";
import type { TypeCheck } from "./types/checker.js";
import { TypeThread } from "./types/thread.js";
import type { Verdict } from "./verdict.js";
import { scopeWarnings } from "./warnings.js";

const TOOL_TIMEOUT_SECONDS = 120;
const SCREEN_SECONDS = 60;
const TYPE_SECONDS = 30;

/** Where a step of a mission starts from. */
export interface StepOptions {
  /** Changes that have been accepted but not written. The tree is taken to have them. */
  over?: readonly FileChange[];
  signal?: AbortSignal;
}

/** How the criteria are run before an edit. */
export interface BaselineOptions extends StepOptions {
  /** Gives a criterion a second run if its failing tests pass when run alone. */
  confirm?: boolean;
}

/** Which tests are traced. */
export interface CoverageOptions extends StepOptions {
  /** Tests by the names that evidence gives them. By default all. */
  only?: readonly { name: string; file?: string }[];
}

/** How long drafts are screened. */
export interface ScreenOptions extends StepOptions {
  /** After this long with one command, the drafts that are left stay `untried`. By default 60. */
  seconds?: number;
  /** Called for a draft that `fails`, but with which a failing test gets to a later line. */
  onAdvance?(draft: Draft, advances?: readonly Advance[]): void;
}

/** How long types are checked. */
export interface TypeOptions extends StepOptions {
  /** After this long the compiler is stopped, and this validator does not start it again. By default 30. */
  seconds?: number;
}

/** How one edit of a series is judged. */
export interface JudgeOptions extends StepOptions {
  /** Allows a step on the way: a criterion may go on failing, but nothing that passed before may fail. */
  partial?: boolean;
  /** Takes `over` for part of the user's tree, not for earlier steps: its tests are protected, and it is the baseline. */
  overIsBase?: boolean;
  /**
   * Runs the tests that fail before the whole criteria, and refuses an edit that makes none of them pass. If they all
   * pass and others then fail, but not when run alone, the criterion gets a second run.
   */
  failingFirst?: boolean;
  /** Stops a run that is known to be quick once it takes far longer than it did without the edit. See `cutShort`. */
  hurry?: boolean;
}

/** A verdict, with what a caller needs in order to build on it. */
export interface Judgement extends Verdict {
  /** What this edit alone changes, on top of `over`. */
  changes: FileChange[];
  /** The revision of the tree with `over` and `changes`. */
  revision: string;
  /** Set if a run was stopped before its timeout. The edit may be only slow, which judging it without `hurry` and `failingFirst` shows. */
  cutShort?: true;
}

/** Judges a series of edits to one tree under one contract. It writes nothing in the tree. */
export interface Validator {
  /** What every criterion shows before the next edit. For a revision that it has seen, nothing is run again. */
  baseline(options?: BaselineOptions): Promise<{ revision: string; evidence: Evidence[] }>;
  /** The lines that a criterion's tests run, for Python and for whatever Node runs. Undefined where it cannot tell. */
  coverage(criterion: string, options?: CoverageOptions): Promise<Coverage | undefined>;
  /** Judges an edit in any known format, or a list of `FileChange`, in which each `before` is the version expected. */
  judge(edit: EditInput, options?: JudgeOptions): Promise<Judgement>;
  /** Runs one of the contract's `tools` by its name, or a criterion by its id, on a candidate. */
  runTool(name: string, options?: StepOptions): Promise<Evidence>;
  /** Whether scope and protection let an edit write this path, at least in part. */
  writable(path: string): boolean;
  /** A warning for each scope rule that matches no file. */
  warnings(): string[];
  /** Stops whatever is running. The validator cannot be used afterwards. */
  dispose(): void;
}

/** A validator with what a search for edits needs besides. */
export interface SearchValidator extends Validator {
  /** As `coverage`, for each test apart, from one run. */
  coverageByTest(criterion: string, options?: CoverageOptions): Promise<TestCoverage[] | undefined>;
  /** Tells which drafts are worth judging, and proves nothing. One that writes where an edit may not `fails` unrun. */
  screen(drafts: readonly Draft[], options?: ScreenOptions): Promise<Screened[]>;
  /**
   * The type errors that `over` adds to the tree. It runs none of the project's code, and is no evidence. Undefined
   * where no tsconfig has a changed file checked, or a criterion runs the compiler.
   */
  checkTypes(options: TypeOptions): Promise<TypeCheck | undefined>;
}

interface Step {
  over: readonly FileChange[];
  signal: AbortSignal;
  tree: Revision;
}

/** Makes a validator that lasts for a mission, or for any agent's run. */
export function createValidator(options: ValidatorOptions): SearchValidator {
  expectOptions("createValidator", options, VALIDATOR_OPTIONS);
  const setting = settingOf(options);
  const { root, contract, prover } = setting;
  const focus = new Focus(root, prover);
  const screen = new Screen(prover);
  const types = new TypeThread(root, contract);
  const life = new AbortController();
  let protection: Protection | undefined;

  async function begin({ over = [], signal: given }: StepOptions): Promise<Step> {
    if (life.signal.aborted) throw new ValidatorError("disposed", "This validator was disposed. Create another.");
    const signal = given ? AbortSignal.any([given, life.signal]) : life.signal;
    stopIfAborted(signal);
    return { over, signal, tree: await currentRevision(root, contract, signal) };
  }

  async function evidenceFor(criterion: Criterion, { over, signal, tree }: Step, confirm = false): Promise<Evidence> {
    const candidate = subjectOf(tree, over);
    const known = await prover.recall(criterion, candidate);
    if (known) return known;
    const first = await prover.run(criterion, candidate, "baseline", signal);
    const run = confirm ? await focus.confirm(criterion, first, candidate, "baseline", signal) : first;
    const terms = { prover, protection: protectionOf(root, contract), partial: false, signal };
    const trial = trialOf(terms, tree, { over: [], changes: over, overIsBase: false });
    const { evidence } = over.length > 0 ? await weigh(criterion, run, trial) : run;
    await prover.remember(criterion, candidate, { ...run, evidence });
    return evidence;
  }

  /** The path from the root that a spelling stands for, if an edit may write it. */
  function writableAs(path: string): string | undefined {
    protection ??= protectionOf(root, contract);
    const found = locate({ root, contract, protection }, path, { writes: true, followsLink: true });
    return checkAction(contract).length === 0 && typeof found === "string" ? found : undefined;
  }

  async function trace(id: string, coverageOptions: CoverageOptions = {}): Promise<Tracing | undefined> {
    const criterion = contract.criteria.find((each) => each.id === id);
    if (!criterion)
      throw new ValidatorError("not-allowed", `The contract has no criterion "${id}". Name one that it has.`);
    const { over, signal, tree } = await begin(coverageOptions);
    return "run" in criterion ? focus.trace(criterion, coverageOptions.only, subjectOf(tree, over), signal) : undefined;
  }

  return {
    async baseline(stepOptions = {}) {
      const step = await begin(stepOptions);
      const evidence: Evidence[] = [];
      for (const criterion of contract.criteria) evidence.push(await evidenceFor(criterion, step, stepOptions.confirm));
      return { revision: revisionAfter(step.tree, step.over).id, evidence };
    },
    coverage: async (id, coverageOptions) => (await trace(id, coverageOptions))?.counts,
    coverageByTest: async (id, coverageOptions) => (await trace(id, coverageOptions))?.tests,
    async judge(edit, judgeOptions = {}) {
      expectOptions("judge", judgeOptions, ["over", "overIsBase", "partial", "failingFirst", "hurry", "signal"]);
      const { over, signal, tree } = await begin(judgeOptions);
      const verdict = await judge(setting, {
        edit,
        over,
        overIsBase: judgeOptions.overIsBase === true,
        partial: judgeOptions.partial === true,
        focus: judgeOptions.failingFirst ? focus : undefined,
        hurry: judgeOptions.hurry,
        signal,
        tree: async () => tree,
      });
      return { ...verdict, revision: revisionAfter(tree, combineChanges(over, verdict.changes)).id };
    },
    async runTool(name, stepOptions = {}) {
      const criterion = contract.criteria.find(({ id }) => id === name);
      const command = Object.hasOwn(contract.tools, name) ? contract.tools[name] : undefined;
      if (criterion) return evidenceFor(criterion, await begin(stepOptions));
      if (command === undefined) {
        const names = [...Object.keys(contract.tools), ...contract.criteria.map(({ id }) => id)].join(", ");
        throw new ValidatorError("not-allowed", `The contract has no tool "${name}". It allows: ${names || "none"}.`);
      }
      const { over, signal, tree } = await begin(stepOptions);
      const tool = { id: name, run: command, timeoutSeconds: TOOL_TIMEOUT_SECONDS };
      return (await prover.run(tool, subjectOf(tree, over), "baseline", signal)).evidence;
    },
    async screen(drafts, screenOptions = {}) {
      expectOptions("screen", screenOptions, ["over", "seconds", "signal", "onAdvance"]);
      const { over, signal, tree } = await begin(screenOptions);
      const { seconds = SCREEN_SECONDS } = screenOptions;
      const real = new Map([...new Set(drafts.flatMap(Object.keys))].map((path) => [path, writableAs(path)]));
      const allowed = drafts.filter((draft) => Object.keys(draft).every((path) => real.get(path)));
      const located = allowed.map((draft) => Object.entries(draft).map(([path, text]) => [real.get(path), text]));
      const subject = subjectOf(tree, over);
      const onAdvance = (at: number, advances: Advance[]): void =>
        screenOptions.onAdvance?.(allowed[at] as Draft, advances);
      const results = await screen.run(located.map(Object.fromEntries), { subject, seconds, signal, onAdvance });
      const byDraft = new Map(allowed.map((draft, at) => [draft, results[at]]));
      return drafts.map((draft) => byDraft.get(draft) ?? "fails");
    },
    async checkTypes(typeOptions) {
      expectOptions("checkTypes", typeOptions, ["over", "seconds", "signal"]);
      const { over, signal, tree } = await begin(typeOptions);
      return types.check(subjectOf(tree, over), typeOptions.seconds ?? TYPE_SECONDS, signal);
    },
    writable: (path) => writableAs(path) !== undefined,
    warnings: () => scopeWarnings(root, contract, []),
    dispose() {
      life.abort();
      types.stop();
    },
  };
}
