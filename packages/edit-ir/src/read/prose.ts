import { quote, type Refusal } from "../reason.js";
import { labelOn } from "./names.js";
import type { EditFormat } from "./read.js";
import { fenceOn, isTerminal, type Source } from "./source.js";
import { adviceOnStray, looksLikeCode } from "./strays.js";

const EXPLAINS =
  /(?:^|[ *])(?:run|runs|running|outputs?|prints?|usage|use it|example|results?|test it|install|errors?|was|before)(?:[ :*.,]|$)/i;
const AFTERWARDS = /^\W*(?:after|new|with|to|replace with|new code)\W*$/i;
// The old code stands between a file's name and the new, and is seldom longer.
const LABEL_REACH = 50;
/** The first characters of a block, a call or a diff. */
const BEGINS_EDIT = /^(?:<+\/?[\w=.-]*|<tool_call>|[[{]|`{1,2}|-{3,9} [\w/.-]*|@@?|\*\*\* [\w ]*)$/;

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
    if ((follows === "search-replace" || follows === "listing") && this.lines.length === 0)
      this.#checkBesideBlock(words);

    const fence = fenceOn(words);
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
    if (edit === "search-replace") this.#checkBesideBlock(this.lines.at(-1) ?? "");
    [this.lines, this.lastWords, this.follows] = [[], "", edit];
  }

  /** Refuses a reply that shows a change and never makes it, or whose last lines are the start of something more. */
  finish(edited: ReadonlySet<string>): void {
    const { source } = this;
    for (const [path, problem] of this.#shownChanged) if (!edited.has(path)) throw problem;
    const lines = this.lines.map((line) => line.trim()).filter((line) => line !== "");
    const [previous = "", last = ""] = [lines.at(-2), lines.at(-1)];
    const hasSpareFence = fenceOn(last)?.language === "" && fenceOn(source.peek(-2) ?? "") !== undefined;
    // Only a diff needs its fence to show where it ends.
    const lacksOnlyFence = this.follows !== "diff" && !lines.some(fenceOn) && /(?:^|[.!>]|EOF)$/.test(last);
    const isOpen = source.fenced && !hasSpareFence && !lacksOnlyFence;
    // A list of the files that were changed is an ending. One that is named with nothing after it is not.
    const label = labelOn(/^-+$/.test(last) ? previous : last);
    const isListed =
      /^[-*] /.test(last) || /:\**$/.test(previous) || (edited.has(label?.path ?? "") && /\p{L}/u.test(previous));
    const namesNext = label?.sure && !label.path.includes(" ") && !isListed;
    if (isOpen || namesNext || BEGINS_EDIT.test(last) || /[:：]\**$/.test(last)) {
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
  #checkBesideBlock(line: string): void {
    if (!looksLikeCode(line) || labelOn(line)?.sure) return;
    throw this.source.malformed(`${quote(line.trim())} is just outside a block. Put all of the code inside it.`);
  }
}
