import type { Tokenizer } from "./tokenizer.js";

const UNFINISHED = "\ufffd";
// A character takes at most four tokens, so a longer unfinished run is really broken.
const MAX_PENDING = 8;

/**
 * Turns a reply's tokens into text as they come. It holds back half a character, and text that may yet turn out to be
 * a stop sequence, so that nothing it has released is ever taken back.
 */
export class ReplyText {
  /** All that has been released. */
  text = "";
  /** The stop sequence that ended it. */
  stop?: string;
  private held = "";
  private pending: number[] = [];

  constructor(
    private readonly tokenizer: Pick<Tokenizer, "decode">,
    private readonly stops: readonly string[],
    private readonly onText?: (text: string) => void,
    /** The last tokens decoded. Some tokenizers drop a leading space without them. */
    private context: number[] = [],
  ) {}

  get stopped(): boolean {
    return this.stop !== undefined;
  }

  add(token: number): void {
    this.pending.push(token);
    const fresh = this.decodePending();
    if (fresh.endsWith(UNFINISHED) && this.pending.length < MAX_PENDING) return;
    [this.context, this.pending] = [this.pending, []];
    this.held += fresh;

    const at = Math.min(...this.stops.map((stop) => this.held.indexOf(stop)).filter((index) => index >= 0));
    this.stop = this.stops.find((stop) => this.held.indexOf(stop) === at);
    this.release(this.stopped ? at : this.safeLength());
  }

  /** Those of some tokens that could be added before one completes a stop sequence. It adds none. */
  beforeStop(tokens: readonly number[]): number[] {
    const stop = tokens.findIndex((_, last) => {
      const text = this.held + this.decodePending(tokens.slice(0, last + 1));
      return this.stops.some((each) => text.includes(each));
    });
    return tokens.slice(0, stop < 0 ? undefined : stop);
  }

  /** Releases what was held back. */
  finish(): void {
    if (this.stopped) return;
    this.held += this.decodePending();
    this.pending = [];
    this.release(this.held.length);
  }

  private decodePending(more: readonly number[] = []): string {
    const known = this.tokenizer.decode(this.context);
    return this.tokenizer.decode([...this.context, ...this.pending, ...more]).slice(known.length);
  }

  private safeLength(): number {
    let length = 0;
    while (length < this.held.length && !this.stops.some((stop) => stop.startsWith(this.held.slice(length)))) length++;
    return length;
  }

  private release(length: number): void {
    const text = this.held.slice(0, length);
    this.held = this.held.slice(length);
    this.text += text;
    if (text) this.onText?.(text);
  }
}
