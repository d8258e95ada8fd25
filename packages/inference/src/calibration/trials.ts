import type { Case, GateKind, Trial } from "@cape-r/depth-router";
import { InferenceError } from "../errors.js";
import { GATE_LEVELS } from "../exits.js";
import type { Watch } from "../progress.js";
import type { ModelParts } from "./calibrate.js";
import { DOUBT, judgeCases, type Trials } from "./certify.js";
import { choosingExercises, writingExercises } from "./exercises.js";
import type { Sample } from "./samples.js";

interface Plan extends Watch {
  kind: GateKind;
  samples: readonly Sample[];
  most: number;
  risk: number;
}

const REPLY_TOKENS = 64;
const FAIR_TRY = 150;
const FATAL_DISAGREEMENTS = 3;

/** Makes held-out calls at L2, and asks the gate about each of their cases. */
export async function runTrials(
  parts: ModelParts,
  { kind, samples, most, risk, signal, onProgress }: Plan,
): Promise<Trials> {
  const { caller, exits, exported } = parts;
  const trials: Trials = { L0: [], L1: [] };
  const cases: Case[] = [];
  const watch = { signal, onCase: (each: Case) => void cases.push(each) };
  const writing = { maxTokens: REPLY_TOKENS, stop: ["\n```"], ...watch };
  const calls: (() => Promise<unknown>)[] =
    kind === "choice"
      ? samples.flatMap(choosingExercises).map((each) => () => caller.choose({ ...each, ...watch }))
      : inRounds(samples.map(writingExercises)).map(
          ({ prompt, prefix }) =>
            () =>
              caller.generate({ prompt, prefix, ...writing }),
        );

  const report = (share: number): void => {
    const step = kind === "choice" ? "choice-gates" : "token-gates";
    onProgress?.({ step, name: exported.manifest.name, done: Math.round(share * most), total: most });
  };
  for (const [i, call] of calls.entries()) {
    if (trials.L0.length >= most || GATE_LEVELS.every((level) => isHopeless(trials[level], most, risk))) break;
    report(Math.max(trials.L0.length / most, i / calls.length));
    await call().catch((error) => {
      if (!(error instanceof InferenceError && error.code === "context-exceeded")) throw error;
    });
    const judged = await judgeCases(parts, exits.judge, cases.splice(0), signal);
    for (const level of GATE_LEVELS) trials[level].push(...judged[level]);
  }
  if (most > 0) report(1);
  return trials;
}

/**
 * Whether the surest trials disagree so often that more are a waste of time. The first test allows no disagreement, so a
 * gate for which this holds is shut, and stopping on it can certify nothing by luck.
 */
function isHopeless(trials: readonly Trial[], most: number, risk: number): boolean {
  const needed = Math.log(DOUBT) / Math.log1p(-risk);
  const surest = trials.toSorted((a, b) => b.confidence - a.confidence).slice(0, (needed * trials.length) / most);
  return trials.length >= FAIR_TRY && surest.filter(({ agrees }) => !agrees).length >= FATAL_DISAGREEMENTS;
}

/** Two from each list, then two more from each, so that stopping early leaves none out. */
function inRounds<T>(lists: readonly T[][]): T[] {
  const ranked = lists.flatMap((list) => list.map((item, i) => ({ item, round: Math.floor(i / 2) })));
  return ranked.sort((a, b) => a.round - b.round).map(({ item }) => item);
}
