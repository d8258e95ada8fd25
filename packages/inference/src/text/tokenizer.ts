import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { PreTrainedTokenizer } from "@huggingface/transformers";
import { z } from "zod";
import { damaged, InferenceError, unsupported } from "../errors.js";
import { readJson } from "../json-file.js";

export const TOKENIZER_DEFINITION = "tokenizer.json";
export const TOKENIZER_CONFIG = "tokenizer_config.json";

const THINK = "<think>";
const END_THINK = "</think>";
const TEMPLATE_THOUGHT = /<think>\s*(?:<\/think>\s*)?$/;

export const tokenizerDefinitionSchema = z.looseObject({
  added_tokens: z.array(z.looseObject({ id: z.int(), content: z.string(), special: z.boolean().optional() })),
});

/** A tokenizer in the form that `transformers` saves it. */
export interface TokenizerFiles {
  definition: z.infer<typeof tokenizerDefinitionSchema>;
  config: Record<string, unknown>;
  /** The tokens that end a reply. */
  endTokens: number[];
}

/** One turn of a chat. */
export interface Message {
  role: "system" | "user" | "assistant";
  /** Text, or its sections from the most stable to the least. The cache can resume at the border of any section. */
  content: string | readonly string[];
}

export interface Prompt {
  tokens: number[];
  /** The positions at which sections end. */
  borders: number[];
  /** From here on, forks may part at any token. */
  forkStart?: number;
}

/** The model's own tokenizer and chat template. */
export class Tokenizer {
  /** Matches the first character of any token that has a meaning of its own, such as `<|im_end|>`. */
  private readonly reserved: RegExp;
  private readonly pieces: string[] = [];
  // Stand-ins that no text can hold: a place where a token must end, and one that is also a section's border.
  private readonly cut = `\uffff${crypto.randomUUID()}`;
  private readonly border = `\uffff${crypto.randomUUID()}`;

  private constructor(
    private readonly inner: PreTrainedTokenizer,
    private readonly reservedTokens: ReadonlyMap<number, string>,
    /** Whether text is put in Unicode's composed form first, as Qwen's safetensors releases ask. */
    private readonly composes: boolean,
  ) {
    const escaped = [...reservedTokens.values()].map((text) => text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));
    this.reserved = new RegExp(`(?=${escaped.join("|") || "(?!)"}).`, "gsu");
  }

  static async load(folder: string): Promise<Tokenizer> {
    const { PreTrainedTokenizer } = await import("@huggingface/transformers");
    const definition = await readJson(join(folder, TOKENIZER_DEFINITION), tokenizerDefinitionSchema);
    const config = await readJson(join(folder, TOKENIZER_CONFIG), z.looseObject({}));
    const reserved = (definition?.added_tokens ?? []).filter(
      ({ special, content }) => special || content.startsWith("<"),
    );
    // That step is done here, so that `spell` can leave it out.
    const composes = isDeepStrictEqual(definition?.normalizer, { type: "NFC" });
    try {
      const inner = new PreTrainedTokenizer(composes ? { ...definition, normalizer: null } : definition, config);
      return new Tokenizer(inner, new Map(reserved.map(({ id, content }) => [id, content])), composes);
    } catch (error) {
      throw damaged(folder, `holds a tokenizer that does not load (${(error as Error).message})`);
    }
  }

  get endToken(): number | undefined {
    return this.inner.eos_token_id;
  }

  /**
   * Whether the vocabulary has a token for each tag of a think block, and the chat template begins a reply with one.
   * Some templates of models that never think name the tags too, only to strip them from earlier turns.
   */
  get thinks(): boolean {
    const tokens = new Set(this.reservedTokens.values());
    if (!tokens.has(THINK) || !tokens.has(END_THINK) || !this.inner.chat_template) return false;
    return TEMPLATE_THOUGHT.test(this.render([{ role: "user", content: "Hello." }]));
  }

  /** Whether a reply that starts so brings its own think block. */
  opensThought(reply: string | readonly number[]): boolean {
    if (!this.thinks) return false;
    return typeof reply === "string" ? reply.startsWith(THINK) : this.reservedTokens.get(reply[0] ?? -1) === THINK;
  }

  /** A reply that opens a think block. That tag and the first closing one are tokens, and the rest is text. */
  encodeThought(reply: string): number[] {
    const [thought = "", ...rest] = reply.slice(THINK.length).split(END_THINK);
    const answer = rest.length > 0 ? END_THINK + this.defuse(rest.join(END_THINK)) : "";
    return this.encodeMarked(THINK + this.defuse(thought) + answer);
  }

  /** Text stays text: `<|im_end|>` in it is spelled out, and never becomes the token of that name. */
  encode(text: string): number[] {
    return this.encodeMarked(this.defuse(text));
  }

  /** As `encode`, but the tokens decode to just this text. A file name with a separate accent must keep it. */
  spell(text: string): number[] {
    return this.encodeMarked(this.defuse(text), false);
  }

  decode(tokens: readonly number[]): string {
    // A model's vocabulary is often padded beyond its tokenizer's.
    const known = tokens.filter((token) => this.inner._tokenizer.id_to_token(token) !== undefined);
    return known.length === 0 ? "" : this.inner.decode(known, { clean_up_tokenization_spaces: false });
  }

  /** The text that a token adds. It is empty for a reserved token, and for one that is only part of a character. */
  piece(token: number): string {
    if (this.pieces[token] === undefined) {
      // Decoded twice over, since some tokenizers drop the first token's leading space.
      const text = this.decode([token, token]).slice(this.decode([token]).length);
      this.pieces[token] = this.reservedTokens.has(token) || text.includes("\ufffd") ? "" : text;
    }
    return this.pieces[token];
  }

  /**
   * The messages under the chat template, up to where the reply starts. For a reply with its `ownThought`, the template's
   * think block is cut off. Turning thinking on instead may change the system prompt, and so lose the cached prefix.
   */
  chat(messages: readonly Message[], ownThought = false): Prompt {
    const turns = messages.map(({ role, content }) => {
      const sections = [content].flat().map((section) => this.defuse(section));
      return { role, content: sections.join(this.border) };
    });
    const rendered = this.render(turns);
    const sections = (ownThought ? rendered.replace(TEMPLATE_THOUGHT, "") : rendered)
      .split(this.border)
      .map((section) => this.encodeMarked(section));
    let position = 0;
    return { tokens: sections.flat(), borders: sections.slice(0, -1).map(({ length }) => (position += length)) };
  }

  private render(turns: { role: string; content: string }[]): string {
    if (!this.inner.chat_template) throw unsupported("This model has no chat template. Use its instruct release.");
    try {
      const options = { tokenize: false, add_generation_prompt: true, enable_thinking: false } as const;
      return this.inner.apply_chat_template(turns, options);
    } catch (error) {
      const message = `The model's chat template refused these messages (${(error as Error).message}).`;
      throw new InferenceError("invalid-option", `${message} Check their roles and order.`);
    }
  }

  private defuse(text: string): string {
    return text.replace(this.reserved, `$&${this.cut}`);
  }

  private encodeMarked(text: string, composes = this.composes): number[] {
    const pieces = (composes ? text.normalize("NFC") : text).split(this.cut);
    return pieces.flatMap((piece) => this.inner.encode(piece, { add_special_tokens: false }));
  }
}
