import type { Screened } from "@cape-r/validator";
import type { Change } from "../../locate/target.js";
import type { Step } from "../../proposer.js";
import { textsAfter } from "./edit.js";
import { lacksDeclaration, leavesDeadCode } from "./loose-ends.js";
import { insertionsOf, sizeOf, subsetsOf } from "./parts.js";
import { withTwins } from "./twins.js";
import type { SearchWriter } from "./writing/writer.js";

type Edit = readonly Change[];

/** For all the drafts on one revision. */
const DRAFT_SECONDS = 40;
/** For the parts of one edit. It is about what the model takes to write another. */
const PART_SECONDS = 10;
/** Each costs the model a reading of the target. */
const MOST_SCORED = 4;

/** Chooses among edits by trying them on the tests, which takes some time and no repair. */
export class Screening {
  private secondsLeft = DRAFT_SECONDS;

  constructor(
    private readonly step: Step,
    private readonly goal: string,
    /** Adds what an edit needs in order to run, such as imports. */
    private readonly complete: (edit: Edit) => Change[],
  ) {}

  /** Whether drafts are still screened. */
  get hasTime(): boolean {
    return this.secondsLeft > 0;
  }

  /** What is worth proposing: the likeliest of the drafts that pass, and then the best form of each edit. */
  async *sift(drafts: readonly Edit[], edits: readonly Edit[], writer: SearchWriter): AsyncIterable<Edit> {
    const passing = (await this.passing(drafts)).slice(0, MOST_SCORED);
    // Where the tests let several through, most are wrong in ways that only the model can see.
    const scores: number[] = [];
    for (const draft of passing) scores.push(passing.length > 1 ? await writer.likelihood(draft) : 0);
    const likeliest = passing[scores.indexOf(Math.max(...scores))];
    if (likeliest) yield likeliest;
    for (const edit of edits.map(writer.withHelpers)) {
      const best = await this.improved(edit);
      yield best;
      // Screening is no proof, so what it preferred may yet be rejected.
      if (best !== edit) yield edit;
    }
  }

  private async passing(drafts: readonly Edit[]): Promise<Edit[]> {
    if (drafts.length === 0 || !this.hasTime) return [];
    const began = performance.now();
    const results = await this.screen(drafts, this.secondsLeft);
    this.secondsLeft -= (performance.now() - began) / 1000;
    // There is then no failure to go by, as when the check never ends, and that holds for the whole revision.
    if (results.every((result) => result === "untried")) this.secondsLeft = 0;
    return drafts.filter((_, at) => results[at] === "passes");
  }

  /**
   * The least of an edit that passes. If the whole does not, it is carried to its twins, or a part that passes or helps
   * takes its place. Otherwise it stays as it is, so that its verdict says what is wrong with it.
   */
  private async improved(edit: Edit, deadline = performance.now() + PART_SECONDS * 1000): Promise<Edit> {
    const isSound = (part: Edit): boolean => !lacksDeclaration(part, edit);
    const carried = withTwins(edit);
    const insertions = insertionsOf(edit, this.goal).filter(isSound);
    const subsets = subsetsOf(edit).filter(isSound);
    const all = [edit, ...(carried ? [carried] : []), ...insertions, ...subsets];
    const seconds = (deadline - performance.now()) / 1000;
    if (all.length === 1 || seconds <= 0) return edit;
    const results = await this.screen(all, seconds);
    const least = (edits: readonly Edit[], wanted: Screened): Edit | undefined =>
      edits.filter((each) => results[all.indexOf(each)] === wanted).sort((a, b) => sizeOf(a) - sizeOf(b))[0];

    const tidy = subsets.filter((part) => !leavesDeadCode(part, edit));
    const passing = least([edit, ...tidy], "passes") ?? least(all, "passes");
    if (passing) return passing === edit ? edit : this.improved(passing, deadline);
    return (results[0] === "fails" && least(all, "helps")) || edit;
  }

  private screen(edits: readonly Edit[], seconds: number): Promise<Screened[]> {
    const drafts = edits.map((edit) => Object.fromEntries(textsAfter(this.complete(edit))));
    return this.step.screen(drafts, seconds);
  }
}
