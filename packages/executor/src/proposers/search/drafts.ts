import { currentEvidence } from "@cape-r/state-fabric";
import type { Screened } from "@cape-r/validator";
import { type Change, idOf } from "../../locate/target.js";
import type { Step } from "../../proposer.js";
import { adaptationsOf } from "./adaptations.js";
import type { Screening } from "./screening.js";
import { withTwins } from "./twins.js";
import type { SearchWriter } from "./writing/writer.js";

type Edit = readonly Change[];

/** For all of one strategy's drafts on one revision. */
const SECONDS = 40;
/** The adaptations of all strategies' edits share one such allowance. */
const ADAPTED = "adapted";
/** Their controls have another, or in a slow suite the very run that an adaptation passes would leave no time for them. */
const CONTROLS = "controls";
/** Each costs the model a reading of the target. */
const MOST_SCORED = 4;

/** Finds, among many unlikely edits, one that is worth a repair, and remembers those that are not. */
export class Drafts {
  private readonly secondsSpent = new Map<string, number>();
  /** False once there proves to be no failure to go by, as when the check never ends. */
  private canScreen = true;
  private readonly results = new Map<string, Screened>();
  /** Those that fail, but take a test on to other code, which the judge counts as a step. */
  private readonly advancing = new Set<string>();
  private readonly picked = new Set<string>();

  constructor(
    private readonly step: Step,
    private readonly screening: Screening,
  ) {}

  /** How many have been screened. */
  get count(): number {
    return this.results.size;
  }

  hasTime(strategy: string): boolean {
    return this.canScreen && (this.secondsSpent.get(strategy) ?? 0) < SECONDS;
  }

  /** The likeliest that passes, or else the first that helps. Each is also tried with its twins. */
  async pick(strategy: string, drafts: readonly Edit[], writer: SearchWriter): Promise<Edit | undefined> {
    const carried = drafts.map(withTwins).filter((draft) => draft !== undefined);
    return this.best(await this.screen(strategy, [...drafts, ...carried]), writer);
  }

  /** The same among the adaptations of some edits that failed. One that does no better than its control is luck. */
  async pickAdapted(edits: readonly Edit[], writer: SearchWriter): Promise<Edit | undefined> {
    if (!this.hasTime(ADAPTED)) return undefined;
    const adaptations = edits.flatMap(adaptationsOf);
    const tried = await this.screen(
      ADAPTED,
      adaptations.map(({ edit }) => edit),
    );
    const kept = adaptations.filter(({ edit }) => tried.includes(edit) && this.rankOf(edit) > 0);
    await this.screen(
      CONTROLS,
      kept.flatMap(({ control }) => (control ? [control] : [])),
    );
    const earned = kept.filter(({ edit, control }) => !control || this.rankOf(control) < this.rankOf(edit));
    return this.best(
      earned.map(({ edit }) => edit),
      writer,
    );
  }

  /** How well a draft did. No comparison holds for one that was not tried. */
  private rankOf(draft: Edit): number {
    return { fails: 0, helps: 1, passes: 2, untried: Number.NaN }[this.results.get(keyOf(draft)) ?? "untried"];
  }

  private async best(drafts: readonly Edit[], writer: SearchWriter): Promise<Edit | undefined> {
    const those = (result: Screened): Edit[] => drafts.filter((draft) => this.results.get(keyOf(draft)) === result);
    const passing = those("passes").slice(0, MOST_SCORED);
    // Where the tests let several through, most are wrong in ways that only the model can see.
    const scores: number[] = [];
    for (const draft of passing) scores.push(passing.length > 1 ? await writer.likelihood(draft) : 0);
    const best = passing[scores.indexOf(Math.max(...scores))] ?? those("helps")[0];
    if (best) this.picked.add(keyOf(best));
    return best;
  }

  /** Whether judging an edit could tell anything that its turn as a draft has not. */
  isOpen(edit: Edit): boolean {
    if (this.picked.has(keyOf(edit))) return false;
    if (this.advancing.has(keyOf(edit))) return true;
    const fails = (draft: Edit): boolean => this.results.get(keyOf(draft)) === "fails";
    return !(fails(edit) && fails(withTwins(edit) ?? edit) && this.seesAllProgress);
  }

  /** Screening counts the passing tests of one criterion. It would miss a compiler's lost error, or a name that is supplied. */
  private get seesAllProgress(): boolean {
    const { state } = this.step.mission;
    const failing = currentEvidence(state).filter(({ outcome }) => outcome !== "passed");
    const { diagnostics, missing = [] } = failing[0] ?? {};
    return failing.length === 1 && !diagnostics && missing.length === 0 && state.changes.length === 0;
  }

  /** Screens those of some drafts that are new, in the form in which they would be proposed, and gives them. */
  private async screen(strategy: string, drafts: readonly Edit[]): Promise<Edit[]> {
    const byKey = new Map(drafts.map((draft) => [keyOf(draft), draft]));
    const fresh = [...byKey].filter(([key]) => !this.results.has(key));
    if (fresh.length === 0 || !this.hasTime(strategy)) return [];
    const styled = await Promise.all(fresh.map(([, draft]) => this.screening.styled(draft)));
    const [began, spent = 0] = [performance.now(), this.secondsSpent.get(strategy)];
    const advanced = new Set<number>();
    const results = await this.screening.screen(styled, SECONDS - spent, (at) => advanced.add(at));
    this.secondsSpent.set(strategy, spent + (performance.now() - began) / 1000);
    // If it was only this strategy's time that ran out, the others still have theirs.
    if (results.every((result) => result === "untried") && this.hasTime(strategy)) this.canScreen = false;
    for (const [at, [key]] of fresh.entries()) {
      if (results[at] && results[at] !== "untried") this.results.set(key, results[at]);
      if (advanced.has(at)) this.advancing.add(key);
    }
    return fresh.map(([, draft]) => draft);
  }
}

function keyOf(edit: Edit): string {
  return JSON.stringify(edit.map(({ target, code }) => [idOf(target), target.start, code]));
}
