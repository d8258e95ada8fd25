import type { Transaction } from "@cape-r/state-fabric";
import type { Change, Target } from "../../../locate/target.js";
import type { Writer } from "../writing/writer.js";

/** What a strategy is told of one target. */
export interface Situation {
  target: Target;
  /** The contract's goal, with the answers to its questions. */
  goal?: string;
  /** The other places under suspicion, likeliest first. */
  others: readonly Target[];
  /** Whether no other is likelier. */
  leads: boolean;
  /** Whether a criterion fails. If none does, there is only the goal to go by. */
  failing: boolean;
  /** Whether the code is to do something new, and not only to be mended. */
  adds: boolean;
  /** Whether the code is the mission's own try at something new. */
  drafted: boolean;
  /** How much the failing tests point to a line of the target's file, from 0 to 1. Undefined without coverage. */
  suspicion(line: number): number | undefined;
  /** The transactions since the last progress. */
  history(): readonly Transaction[];
}

/** One use of the model, or one batch of edits that need none. */
export interface Move {
  /** Tells it from the strategy's other moves on this target, so that a resumed mission does not make it again. */
  key: string;
  /** Its priority, from 0 to 1. Moves are made in the order of this times their target's weight. */
  promise: number;
  /** Set where it gives only drafts, so that it is not made once drafts are no longer screened. */
  onlyDrafts?: boolean;
  /**
   * Gives edits to judge, each a list of changes that stand or fall together, or further moves. `drafts` are edits too
   * unlikely to spend a repair on, the likeliest first. They are screened, and only one that passes or helps is judged.
   */
  make(writer: Writer): Promise<{ edits?: Change[][]; drafts?: Change[][]; moves?: Move[] }>;
}

/** A way to get new code for a target. */
export interface Strategy {
  name: string;
  moves(situation: Situation): Move[];
}

/**
 * A move. The built-in strategies' priorities were set by judgement, in the order of what a move is likely to gain for
 * its cost: scoring, then the best guess, then a blind rewrite, then samples that fall off with each failure.
 */
export function move(key: string, priority: number, make: Move["make"]): Move {
  return { key, promise: priority, make };
}

/** To write more than this costs more than it is likely to gain over changing one line. */
const CHEAP_CHARACTERS = 400;

/** What a move keeps of its priority when it has to write so many characters. */
export function easeOf(characters: number): number {
  return Math.min(1, Math.sqrt(CHEAP_CHARACTERS / characters));
}

/** A move's result when it has written one target, or failed to. */
export function editTo(target: Target, code: string | undefined): { edits: Change[][] } {
  return { edits: code === undefined ? [] : [[{ target, code }]] };
}
