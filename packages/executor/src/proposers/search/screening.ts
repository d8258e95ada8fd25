import type { Draft, Screened } from "@cape-r/validator";
import type { Change } from "../../locate/target.js";
import type { Step } from "../../proposer.js";
import type { SourceFile } from "../../source/files.js";
import { textsAfter } from "./edit.js";
import { lacksDeclaration, leavesDeadCode } from "./loose-ends.js";
import { insertionsOf, sizeOf, subsetsOf } from "./parts.js";
import { restored } from "./restore.js";
import { inStyle } from "./style.js";
import { withTwins } from "./twins.js";

type Edit = readonly Change[];

/** For the parts of one edit. It is about what the model takes to write another. */
const PART_SECONDS = 10;
/** Of an edit's parts that pass. Each costs the compiler up to a second or so. */
const MOST_TYPED = 4;

/** Chooses among the forms of an edit by trying them on the tests, which takes some time and no repair. */
export class Screening {
  constructor(
    private readonly step: Step,
    private readonly goal: string,
    /** Adds what an edit needs in order to run, such as imports. */
    private readonly complete: (edit: Edit) => Change[],
    /** They show the project's style. */
    private readonly files: readonly SourceFile[] = [],
  ) {}

  /** What is worth proposing of some edits: the best form of each. */
  async *sift(edits: readonly Edit[]): AsyncIterable<Edit> {
    for (const written of edits) {
      const edit = await this.styled(written);
      const best = await this.improved(edit, edit.map(restored));
      yield best;
      // Screening is no proof, so what it preferred may yet be rejected.
      if (best !== edit) yield edit;
    }
  }

  /**
   * The least of an edit that passes, with what it dropped `kept` if it can be. If the whole does not, it is carried to
   * its twins, or a part that passes or helps takes its place. Otherwise it stays as it is, so that its verdict says what
   * is wrong with it.
   */
  private async improved(edit: Edit, kept = edit, deadline = performance.now() + PART_SECONDS * 1000): Promise<Edit> {
    const whole = kept.every((change, at) => change === edit[at]) ? edit : kept;
    const isSound = (part: Edit): boolean => !lacksDeclaration(part, whole);
    const carried = withTwins(whole);
    const insertions = insertionsOf(whole, this.goal).filter(isSound);
    const subsets = subsetsOf(whole).filter(isSound);
    const all = [...new Set([whole, edit, ...(carried ? [carried] : []), ...insertions, ...subsets])];
    const seconds = (deadline - performance.now()) / 1000;
    if (all.length === 1 || seconds <= 0) return edit;
    const results = await this.screen(all, seconds);
    const leastFirst = (edits: readonly Edit[], wanted: Screened): Edit[] =>
      edits.filter((each) => results[all.indexOf(each)] === wanted).sort((a, b) => sizeOf(a) - sizeOf(b));

    const tidy = subsets.filter((part) => !leavesDeadCode(part, whole));
    const passing = [...new Set([...leastFirst([whole, ...tidy], "passes"), ...leastFirst(all, "passes")])];
    const began = performance.now();
    const best = await this.wellTyped(passing.filter((each, at) => at < MOST_TYPED || each === whole || each === edit));
    if (best === whole) return best;
    if (best) return this.improved(best, best, deadline + performance.now() - began);
    return (results[0] === "fails" && leastFirst(all, "helps")[0]) || (results[0] === "helps" ? whole : edit);
  }

  /** No test misses a hunk that only a compiler needs, such as a wider type. So the first that adds no type error wins. */
  private async wellTyped(edits: readonly Edit[]): Promise<Edit | undefined> {
    for (const edit of edits.length > 1 ? edits : [])
      if (!(await this.step.addsTypeError?.(this.draftOf(edit)))) return edit;
    return edits[0];
  }

  styled(edit: Edit): Promise<Edit> {
    return Promise.all(edit.map((change) => inStyle(change, this.files)));
  }

  /** `onAdvance` gets the index of an edit that fails, but takes a test on to other code. */
  screen(edits: readonly Edit[], seconds: number, onAdvance?: (at: number) => void): Promise<Screened[]> {
    const drafts = edits.map((edit) => this.draftOf(edit));
    return this.step.screen(drafts, seconds, (draft) => onAdvance?.(drafts.indexOf(draft)));
  }

  private draftOf(edit: Edit): Draft {
    return Object.fromEntries(textsAfter(this.complete(edit)));
  }
}
