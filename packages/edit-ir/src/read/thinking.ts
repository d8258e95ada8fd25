import type { Source } from "./source.js";

const NAME = "(?:seed:)?think|thinking|thought|reasoning|scratchpad|analysis|reflection";
const OPENING = new RegExp(
  `<(?:${NAME})(?: \\w+="[^"]{0,99}")?>|<\\|channel>thought|\\[THINK\\]|◁think▷|<\\|begin_of_thought\\|>|<\\|channel\\|>analysis<\\|message\\|>`,
  "i",
);
const CLOSE = `</(?:${NAME})>|<channel\\|>|\\[/THINK\\]|◁/think▷|<\\|end_of_thought\\|>|<\\|channel\\|>final<\\|message\\|>`;
/** A tag between quotes or backticks is one that the reply talks about. */
const CLOSING = new RegExp(`(?:${CLOSE})(?![\`"'](?!\`\`))|(?<![\`"'])(?:${CLOSE})`, "i");
/** Where a closing tag can be trusted without reading what is around it: at either end of a line that has no sign. */
const PLAINLY_CLOSING = new RegExp(`^(?:${CLOSE})|^[^\\s+-].*(?:${CLOSE})\\s*$`, "i");
const BETWEEN_SENTENCES = /(?:^|[.!?>}。])$/;
// Only a model that is stuck in a loop has more, and each costs a pass over the rest of its line.
const MOST_THOUGHTS = 100;

export const closesThinking = (line: string): boolean => PLAINLY_CLOSING.test(line);

export const hasThinkingTag = (text: string): boolean => OPENING.test(text) || CLOSING.test(text);

/**
 * Passes over a model's thinking, whose drafts are not its answer. A server may keep the opening tag in the prompt, so
 * a closing tag alone makes thinking of all that came before it.
 */
export class Thinking {
  /** How many thoughts have ended. After the first, no closing tag can be the end of an untagged one. */
  #ended = 0;
  #quoted = false;

  constructor(private readonly source: Source) {}

  /**
   * Takes the thought that opens or closes in `prose`, the start of the next line. `hasEdits` says whether anything was
   * read before it. "all" means that the reply so far was thinking.
   */
  read(prose: string, hasEdits: boolean): "this" | "all" | undefined {
    const { source } = this;
    const [opening, closing] = [OPENING.exec(prose), CLOSING.exec(prose)];
    if (opening && opening.index < (closing?.index ?? Infinity)) {
      const [lead, tail] = [prose.slice(0, opening.index), prose.slice(opening.index + opening[0].length)];
      if (!source.fenced && (BETWEEN_SENTENCES.test(lead.trimEnd().slice(-1)) || tail.trim() === "")) {
        this.#skip(opening.index);
        return "this";
      }
      this.#quoted = source.fenced || closing !== null;
    }
    if (!closing) return undefined;
    if (this.#quoted && (source.fenced || opening)) {
      this.#quoted = false;
      return undefined;
    }
    const lead = prose.slice(0, closing.index);
    const isMention = /\s$/.test(lead) && !BETWEEN_SENTENCES.test(lead.trimEnd().slice(-1));
    if (hasEdits && (this.#ended > 0 || isMention || source.fenced)) {
      throw source.malformed(`the edit above ${closing[0]} may be only a draft. Send the answer without thinking.`);
    }
    this.#end(closing.index + closing[0].length);
    return "all";
  }

  /** A draft may be broken in any way. Goes to the end of the untagged thought that line `from` is in, if there is one. */
  escape(from: number): boolean {
    const { source } = this;
    for (let at = from; this.#ended === 0 && at < source.lines.length; at++) {
      const line = source.lines[at] as string;
      if (OPENING.exec(line.trimStart())?.index === 0) return false;
      const closing = closesThinking(line) && CLOSING.exec(line);
      if (!closing) continue;
      source.at = at;
      this.#end(closing.index + closing[0].length);
      return true;
    }
    return false;
  }

  #skip(column: number): void {
    const { source } = this;
    const start = source.at + 1;
    source.drop(column);
    for (let line = source.peek(); line !== undefined; source.take(), line = source.peek()) {
      const closing = CLOSING.exec(line);
      if (!closing) continue;
      this.#end(closing.index + closing[0].length);
      return;
    }
    throw source.malformed("the thinking never ends, so the reply has no answer. Send the edit itself.", start);
  }

  #end(column: number): void {
    if (++this.#ended > MOST_THOUGHTS)
      throw this.source.malformed("the thinking starts again and again. Send the edit alone.");
    this.source.fence = undefined;
    this.source.drop(column);
  }
}
