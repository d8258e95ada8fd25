import type { Transaction } from "@cape-r/state-fabric";
import { addsTo, type Clues, isWritten } from "../../locate/clues.js";
import type { Spectrum } from "../../locate/coverage.js";
import { idOf, type Suspect } from "../../locate/target.js";
import { lineAt } from "../../source/files.js";
import { isStale } from "../../transaction/repair.js";
import type { Move, Situation, Strategy } from "./strategies/strategy.js";

/** A move that is still to be made. */
export interface Item {
  /** What the record knows it by. */
  id: string;
  strategy: string;
  target: Suspect;
  move: Move;
}

interface Scene {
  suspects: readonly Suspect[];
  spectrum: Spectrum;
  failing: boolean;
  clues: Clues;
  history(): readonly Transaction[];
}

/**
 * What the weight of the model's chosen target is multiplied by, after the attempt's first edit. It is kept low, by
 * judgement, since a small model often chooses wrongly.
 */
const FAVOUR = 1.5;
/** And for each edit of it that was rejected, so that after five a rival half as likely gets its turn. */
const FATIGUE = 0.88;

/** Every strategy's moves on every suspect, for a best-first search. */
export class Agenda {
  private items: Item[] = [];
  private favoured: readonly Suspect[] = [];

  constructor(
    private readonly strategies: readonly Strategy[],
    private readonly scene: Scene,
  ) {
    for (const suspect of scene.suspects) this.include(suspect);
  }

  /** The targets that have moves left, likeliest first. */
  get targets(): Suspect[] {
    return [...new Set(this.items.map(({ target }) => target))].sort((a, b) => b.weight - a.weight);
  }

  include(target: Suspect): void {
    const situation = this.situationOf(target);
    for (const strategy of this.strategies) this.add(target, strategy.name, strategy.moves(situation));
  }

  /** Adds moves, leaving out those that the record shows were made. */
  add(target: Suspect, strategy: string, moves: readonly Move[]): void {
    const made = new Set(this.scene.history().flatMap((each) => (isStale(each) ? [] : [each.data])));
    const items = moves.map((move) => ({ id: `${idOf(target)} ${strategy} ${move.key}`, strategy, target, move }));
    this.items.push(...items.filter(({ id }) => !made.has(id)));
  }

  favour(targets: readonly Suspect[]): void {
    this.favoured = targets;
  }

  /** That of the best move: its priority times its target's weight, where the first suspect began at 1. */
  get bestWorth(): number {
    return Math.max(0, ...this.items.map(this.worth())) / (this.scene.suspects[0]?.weight ?? 1);
  }

  /** Removes and gives the move of the highest worth: on one of the targets `first`, while they have any. */
  take(first: readonly Suspect[] = []): Item | undefined {
    const worth = this.worth();
    this.items.sort((a, b) => worth(b) - worth(a));
    const at = this.items.findIndex(({ target }) => first.includes(target));
    return this.items.splice(Math.max(0, at), 1)[0];
  }

  private worth(): (item: Item) => number {
    const tried = this.scene.history().flatMap(({ data }) => (typeof data === "string" ? data : []));
    const weights = new Map(
      this.targets.map((target) => {
        const rejections = tried.filter((id) => id.startsWith(idOf(target))).length;
        return [target, target.weight * FATIGUE ** rejections * (this.favoured.includes(target) ? FAVOUR : 1)];
      }),
    );
    return ({ target, move }) => move.promise * (weights.get(target) ?? 0);
  }

  private situationOf(target: Suspect): Situation {
    const { suspects, spectrum, failing, clues, history } = this.scene;
    const { file, start, end } = target;
    const lines = spectrum.get(file.path);
    const own = [...(lines ?? [])].filter(([line]) => line >= lineAt(file, start) && line <= lineAt(file, end));
    const top = Math.max(0, ...own.map(([, heat]) => heat));
    return {
      ...{ target, goal: clues.goal, failing, history, leads: target === suspects[0] },
      adds: addsTo(clues, target),
      drafted: clues.adds && isWritten(clues, target),
      others: suspects.filter((other) => other !== target),
      suspicion: (line) => (top > 0 ? Math.min(1, (lines?.get(line) ?? 0) / top) : undefined),
    };
  }
}
