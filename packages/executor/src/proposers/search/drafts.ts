import { currentEvidence } from "@cape-r/state-fabric";
import type { Screened } from "@cape-r/validator";
import { type Change, idOf } from "../../locate/target.js";
import type { Step } from "../../proposer.js";
import type { Screening } from "./screening.js";
import { withTwins } from "./twins.js";
import type { SearchWriter } from "./writing/writer.js";

type Edit = readonly Change[];

/** For all of one strategy's drafts on one revision. */
const SECONDS = 40;
/** Each costs the model a reading of the target. */
const MOST_SCORED = 4;

/** Finds, among many unlikely edits, one that is worth a repair, and remembers those that are not. */
export class Drafts {
  private readonly secondsSpent = new Map<string, number>();
  /** False once there proves to be no failure to go by, as when the check never ends. */
  private canScreen = true;
  private readonly results = new Map<string, Screened>();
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
    const fresh = new Map([...drafts, ...carried].map((draft) => [keyOf(draft), draft]));
    for (const key of this.results.keys()) fresh.delete(key);
    await this.screen(strategy, [...fresh.values()]);
    const those = (result: Screened): Edit[] =>
      [...fresh].flatMap(([key, draft]) => (this.results.get(key) === result ? [draft] : []));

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
    const fails = (draft: Edit): boolean => this.results.get(keyOf(draft)) === "fails";
    return !(fails(edit) && fails(withTwins(edit) ?? edit) && this.seesAllProgress);
  }

  /** Screening counts the passing tests of one criterion. It would miss a compiler's lost error, or a step on from the last. */
  private get seesAllProgress(): boolean {
    const { state } = this.step.mission;
    const failing = currentEvidence(state).filter(({ outcome }) => outcome !== "passed");
    return failing.length === 1 && !failing[0]?.diagnostics && state.changes.length === 0;
  }

  private async screen(strategy: string, drafts: readonly Edit[]): Promise<void> {
    if (drafts.length === 0 || !this.hasTime(strategy)) return;
    const [began, spent = 0] = [performance.now(), this.secondsSpent.get(strategy)];
    const results = await this.screening.screen(drafts, SECONDS - spent);
    this.secondsSpent.set(strategy, spent + (performance.now() - began) / 1000);
    if (results.every((result) => result === "untried")) this.canScreen = false;
    for (const [at, draft] of drafts.entries()) {
      if (results[at] && results[at] !== "untried") this.results.set(keyOf(draft), results[at]);
    }
  }
}

function keyOf(edit: Edit): string {
  return JSON.stringify(edit.map(({ target, code }) => [idOf(target), target.start, code]));
}
