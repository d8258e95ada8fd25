import type { Draft, Screened } from "@cape-r/validator";
import { type Change, idOf } from "../../locate/target.js";
import type { Step } from "../../proposer.js";
import type { SourceFile } from "../../source/files.js";
import { textsAfter } from "./edit.js";
import { lacksDeclaration, leavesDeadCode } from "./loose-ends.js";
import { insertionsOf, sizeOf, subsetsOf } from "./parts.js";
import { restored } from "./restore.js";
import { inStyle } from "./style.js";
import { withTwins } from "./twins.js";
import type { SearchWriter } from "./writing/writer.js";

type Edit = readonly Change[];

/** For all the drafts on one revision. */
const DRAFT_SECONDS = 40;
/** For the parts of one edit. It is about what the model takes to write another. */
const PART_SECONDS = 10;
/** Each costs the model a reading of the target. */
const MOST_SCORED = 4;
/** Of an edit's parts that pass. Each costs the compiler up to a second or so. */
const MOST_TYPED = 4;

/** Chooses among edits by trying them on the tests, which takes some time and no repair. */
export class Screening {
  private secondsLeft = DRAFT_SECONDS;
  /** The drafts that have failed. None is screened again, or worth a repair. */
  private readonly failed = new Set<string>();

  constructor(
    private readonly step: Step,
    private readonly goal: string,
    /** Adds what an edit needs in order to run, such as imports. */
    private readonly complete: (edit: Edit) => Change[],
    /** They show the project's style. */
    private readonly files: readonly SourceFile[] = [],
  ) {}

  /** Whether drafts are still screened. */
  get hasTime(): boolean {
    return this.secondsLeft > 0;
  }

  /** How many drafts have failed. */
  get failures(): number {
    return this.failed.size;
  }

  /** What is worth proposing: the best form of the likeliest draft that passes, and then of each edit. */
  async *sift(drafts: readonly Edit[], edits: readonly Edit[], writer: SearchWriter): AsyncIterable<Edit> {
    const carried = drafts.map(withTwins).filter((draft) => draft !== undefined);
    const passing = (await this.passing([...drafts, ...carried])).slice(0, MOST_SCORED);
    // Where the tests let several through, most are wrong in ways that only the model can see.
    const scores: number[] = [];
    for (const draft of passing) scores.push(passing.length > 1 ? await writer.likelihood(draft) : 0);
    const likeliest = passing[scores.indexOf(Math.max(...scores))];
    const open = edits.filter((edit) => !this.failed.has(keyOf(edit)));
    for (const written of [...(likeliest ? [likeliest] : []), ...open].map(writer.withHelpers)) {
      const edit = await Promise.all(written.map((change) => inStyle(change, this.files)));
      const best = await this.improved(edit, edit.map(restored));
      yield best;
      // Screening is no proof, so what it preferred may yet be rejected.
      if (best !== edit) yield edit;
    }
  }

  private async passing(all: readonly Edit[]): Promise<Edit[]> {
    const distinct = [...new Map(all.map((draft) => [keyOf(draft), draft]))];
    const drafts = distinct.flatMap(([key, draft]) => (this.failed.has(key) ? [] : [draft]));
    if (drafts.length === 0 || !this.hasTime) return [];
    const began = performance.now();
    const results = await this.screen(drafts, this.secondsLeft);
    this.secondsLeft -= (performance.now() - began) / 1000;
    // There is then no failure to go by, as when the check never ends, and that holds for the whole revision.
    if (results.every((result) => result === "untried")) this.secondsLeft = 0;
    for (const [at, draft] of drafts.entries()) if (results[at] === "fails") this.failed.add(keyOf(draft));
    return drafts.filter((_, at) => results[at] === "passes");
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

  private screen(edits: readonly Edit[], seconds: number): Promise<Screened[]> {
    return this.step.screen(
      edits.map((edit) => this.draftOf(edit)),
      seconds,
    );
  }

  private draftOf(edit: Edit): Draft {
    return Object.fromEntries(textsAfter(this.complete(edit)));
  }
}

function keyOf(edit: Edit): string {
  return JSON.stringify(edit.map(({ target, code }) => [idOf(target), target.start, code]));
}
