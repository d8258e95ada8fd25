import { InferenceError } from "../errors.js";
import type { Tokenizer } from "../text/tokenizer.js";
import { type Grammar, Parse } from "./grammar.js";
import type { Sampler } from "./sample.js";

/** A character that takes several tokens, with those that are still to come. */
interface Spelling {
  char: string;
  tokens: number[];
}

/** Keeps a reply within a grammar, token by token. */
export class Constraint {
  private parse: Parse;
  /** Tokens that need no choosing: forced text, or the rest of a character that takes several. */
  private owed: number[] = [];
  /** Inside a character, those that it may still turn out to be. */
  private begun: Spelling[] = [];

  constructor(
    grammar: Grammar,
    private readonly tokenizer: Tokenizer,
    private readonly endTokens: ReadonlySet<number>,
  ) {
    this.parse = Parse.start(grammar);
    this.force();
  }

  get finished(): boolean {
    return this.parse.finished && this.owed.length === 0;
  }

  /** The next token, if the grammar leaves no choice. */
  takeForced(): number | undefined {
    return this.owed.shift();
  }

  /** The tokens to choose among, if the grammar spells out all that may come next. */
  closedChoice(vocabulary: number): number[] | undefined {
    if (!this.parse.closed) return undefined;
    const masked = this.masked(new Float32Array(vocabulary));
    const allowed = [];
    for (let token = 0; token < vocabulary; token++) if (masked[token] === 0) allowed.push(token);
    return allowed;
  }

  /** Samples among the tokens that the grammar allows. Usually the model's own choice is one, and no mask is made. */
  pick(logits: Float32Array, sample: Sampler): number {
    const first = sample(logits);
    const token = this.allows(first) ? first : sample(this.masked(logits));
    if (this.endTokens.has(token)) return token;
    const text = this.begun.length > 0 ? "" : this.tokenizer.piece(token);
    if (text) this.advance(text);
    else this.spell(token);
    return token;
  }

  private advance(text: string): void {
    this.parse = this.parse.after(text)!;
    this.force();
  }

  /** Takes part of a character. Once only one is spelled that way, the rest is owed. */
  private spell(token: number): void {
    const left = this.spellings().flatMap(({ char, tokens: [next, ...tokens] }) =>
      next === token ? { char, tokens } : [],
    );
    this.begun = left.length > 1 ? left : [];
    if (left.length > 1) return;
    this.owed.push(...left[0]!.tokens);
    this.advance(left[0]!.char);
  }

  private allows(token: number): boolean {
    if (this.begun.length > 0) return false;
    if (this.endTokens.has(token)) return this.parse.complete;
    const text = this.tokenizer.piece(token);
    return text !== "" && this.parse.after(text) !== undefined;
  }

  private masked(logits: Float32Array): Float32Array {
    const split = new Set(this.spellings().map(({ tokens }) => tokens[0]));
    const starts = new Map<string, boolean>();
    const mayStart = (token: number): boolean => {
      const [char = ""] = this.tokenizer.piece(token);
      if (!starts.has(char)) starts.set(char, this.parse.after(char) !== undefined);
      return starts.get(char) === true;
    };
    const masked = logits.map((logit, token) =>
      split.has(token) || (mayStart(token) && this.allows(token)) ? logit : Number.NEGATIVE_INFINITY,
    );
    if (masked.some(Number.isFinite)) return masked;
    throw new InferenceError(
      "invalid-option",
      "No token of this model can continue the grammar. Widen its char classes.",
    );
  }

  /** The characters of several tokens that the grammar names here. */
  private spellings(): Spelling[] {
    if (this.begun.length > 0) return this.begun;
    const all = this.parse.literals.map((char) => ({ char, tokens: this.tokenizer.spell(char) }));
    return all.filter(({ tokens }) => this.tokenizer.piece(tokens[0]!) === "");
  }

  private force(): void {
    const text = this.parse.forced();
    const tokens = this.tokenizer.spell(text);
    // The last token is left to the model, which may know it only as the start of a longer one.
    const heldBack =
      tokens.length === 0 || this.parse.after(text)?.finished ? "" : this.tokenizer.piece(tokens.at(-1)!);
    this.owed.push(...(heldBack ? tokens.slice(0, -1) : tokens));
    this.parse = this.parse.after(text.slice(0, text.length - heldBack.length))!;
  }
}
