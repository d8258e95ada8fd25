import type { GateKind, Trial } from "@cape-r/depth-router";
import { type Ask, askInFull, predictAt } from "../decoding/exits.js";
import { InferenceError } from "../errors.js";
import type { Watch } from "../progress.js";
import type { Turn } from "../runtime/turn.js";
import type { ModelParts } from "./calibrate.js";
import { choosingExercises, writingExercises } from "./exercises.js";
import type { Sample } from "./samples.js";

export const GATE_LEVELS = ["L0", "L1"] as const;

type Trials = Record<(typeof GATE_LEVELS)[number], Trial[]>;

interface Plan extends Watch {
  kind: GateKind;
  samples: readonly Sample[];
  most: number;
  risk: number;
}

/** The chance that a certificate rests on luck. */
export const DOUBT = 0.05;

const REPLY_TOKENS = 64;
const FAIR_TRY = 150;
const FATAL_DISAGREEMENTS = 3;

/**
 * Makes held-out calls at L2, and wherever a gate would be asked, notes what each exit would have answered. The layers
 * below an exit never see bridged state, so that is just what the exit answers in a gated call.
 */
export async function runTrials(
  { caller, gate, exported }: ModelParts,
  { kind, samples, most, risk, signal, onProgress }: Plan,
): Promise<Trials> {
  const trials: Trials = { L0: [], L1: [] };
  const observe =
    (turn: Turn): Ask =>
    async (question) => {
      const full = await askInFull(turn)(question);
      const answer = question.weigh(full.logits)[0]?.answer;
      for (const level of GATE_LEVELS) {
        const early = await predictAt(turn, gate, level, question);
        trials[level].push({ confidence: early.confidence, agrees: early.answer === answer });
      }
      return full;
    };
  const writing = { maxTokens: REPLY_TOKENS, stop: ["\n```"], signal };
  const calls: (() => Promise<unknown>)[] =
    kind === "choice"
      ? samples.flatMap(choosingExercises).map((each) => () => caller.choose({ ...each, signal }, observe))
      : inRounds(samples.map(writingExercises)).map(
          ({ prompt, prefix }) =>
            () =>
              caller.generate({ prompt, prefix, ...writing }, observe),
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
