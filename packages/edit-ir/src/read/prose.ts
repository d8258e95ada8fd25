import { quote, type Refusal } from "../reason.js";
import { isCutShort } from "./ending.js";
import { labelOn } from "./names.js";
import type { EditFormat } from "./read.js";
import { fenceOn, isTerminal, type Source } from "./source.js";
import { adviceOnStray, looksLikeCode } from "./strays.js";

/** Words that bring in code as something to look at or to run. */
const EXPLAINS =
  /(?:^|[ *])(?:run|runs|running|outputs?|prints?|usage|use it|example|results?|test it|install|errors?|was|before)(?:[ :*.,]|$)/i;
const AFTERWARDS = /^\W*(?:after|new|with|to|replace with|new code)\W*$/i;
// The old code stands between a file's name and the new, and is seldom longer.
const LABEL_REACH = 50;

/** The lines that no reader took. Each is refused as it comes, if it looks like a part of an edit. */
export class Prose {
  /** Those since the last edit. */
  lines: string[] = [];
  /** The end of the last of them that has words. */
  lastWords = "";
  /** What the last edit was. */
  follows: EditFormat | "listing" | undefined;
  hasSentences = false;
  /** A fence that nothing names or explains. Among whole files, it is one that has lost its name. */
  unnamedCode: Refusal | undefined;
  /** The files whose code is shown "before" and "after", which only illustrates if the reply also edits them. */
  readonly #shownChanged = new Map<string, Refusal>();

  constructor(private readonly source: Source) {}

  /** `words` is the next line, or the start of it. */
  add(words: string): void {
    const { source, follows } = this;
    const advice = adviceOnStray(source, words, follows);
    if (advice) throw source.malformed(`${quote(words.trim())} looks like part of an edit, but is in none. ${advice}`);
    const fence = fenceOn(words);
    const touchesBlock = this.lines.length === 0 && (follows === "search-replace" || follows === "listing");
    const isInnerFence = source.fence?.mark === "```" && Boolean(fence?.language);
    if (touchesBlock && (looksLikeCode(words) || isInnerFence)) throw this.#slipped(words);

    if (fence && !source.fenced && source.peek(1) !== undefined && !isTerminal(fence)) this.#noteCode();
    this.lines.push(words);
    if (fence || !/\p{L}/u.test(words)) return;
    this.lastWords = words.slice(-200);
    this.hasSentences ||= !/^\s*(?:<[^<>]*>\s*)+$/.test(words.slice(0, 200));
  }

  /** Notes that an edit has just been read. */
  endAt(edit: EditFormat | "listing"): void {
    if (/^(?:think|thinking|thought|reasoning)$/.test(this.source.fence?.language ?? "")) {
      throw this.source.malformed("the edit is in a fence of thinking. Send the answer without thinking.");
    }
    const above = this.lines.at(-1) ?? "";
    if (edit === "search-replace" && looksLikeCode(above) && !labelOn(above)?.sure) throw this.#slipped(above);
    [this.lines, this.lastWords, this.follows] = [[], "", edit];
  }

  /** Refuses a reply that shows a change and never makes it, or whose last lines are the start of something more. */
  finish(edited: ReadonlySet<string>): void {
    const { source } = this;
    for (const [path, problem] of this.#shownChanged) if (!edited.has(path)) throw problem;
    if (isCutShort(source, this.lines, this.follows === "diff", edited)) {
      throw source.malformed("the reply is cut short. Send all of it, and close each fence.");
    }
  }

  /** The next line opens a fence that is no listing. It may hold an edit, or only be shown. */
  #noteCode(): void {
    const problem = this.source.malformed(
      "the code is not an edit. Send a whole file under its path, or a SEARCH/REPLACE block.",
    );
    if (!EXPLAINS.test(this.lastWords) || labelOn(this.lines.at(-2) ?? "")?.sure) this.unnamedCode ??= problem;
    if (!AFTERWARDS.test(this.lastWords)) return;
    const label = this.lines
      .slice(-LABEL_REACH)
      .map(labelOn)
      .findLast((each) => each?.sure);
    if (label && !this.#shownChanged.has(label.path)) this.#shownChanged.set(label.path, problem);
  }

  /** Code that touches a block's marker or a listing's fence from outside has slipped out of it. */
  #slipped(line: string): Refusal {
    return this.source.malformed(`${quote(line.trim())} is just outside a block. Put all of the code inside it.`);
  }
}
