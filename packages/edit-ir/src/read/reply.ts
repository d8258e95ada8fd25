// The rule of all the readers: each part of a reply is an edit, or thinking, or prose, or the reason for a refusal.
// A reader takes every line of its own edit, so one format quoted inside another is only content. A line that none
// takes is prose only if it does not look like a part of an edit, and the reply must end as a finished one does.
import { parseEdit } from "../edit.js";
import { quote, Refusal } from "../reason.js";
import { readApplyPatch } from "./apply-patch.js";
import { DiffReader } from "./diff.js";
import { isQuoted, JsonReader, type Placed, repeatedKey } from "./json.js";
import { type Listing, readListing } from "./listing.js";
import { Prose } from "./prose.js";
import type { EditFormat } from "./read.js";
import { BlockReader } from "./search-replace.js";
import { type Source, sourceOf } from "./source.js";
import { Thinking } from "./thinking.js";
import { isPlainData, readValue, resemblesCall, resemblesEdit, typed } from "./tool-calls.js";
import { readXmlCall } from "./xml-call.js";

/** A part of a reply that is an edit. Its operations have yet to pass the schema. */
export interface Piece {
  format: EditFormat;
  ops: unknown[];
  checks?: string[] | undefined;
}

/** The edits in a model's reply. */
export function piecesOfReply(source: Source): Piece[] {
  const [thinking, json] = [new Thinking(source), new JsonReader(source)];
  let answer = new Answer(source, json);
  while (source.peek() !== undefined) {
    const start = source.at;
    try {
      const words = json.lead();
      const thought = thinking.read(words, answer.hasEdits);
      if (thought === "all") answer = new Answer(source, json);
      else if (!thought) answer.readPart(words);
    } catch (error) {
      if (!(error instanceof Refusal) || !thinking.escape(start)) throw error;
      answer = new Answer(source, json);
    }
  }
  return answer.finish();
}

/** The edit that a parsed value is, if it is one. */
export function piecesOfValue(value: unknown): Piece[] {
  if (typeof value === "object" && value !== null && "ops" in value)
    return [{ format: "edit-ir", ...parseEdit(value) }];
  const found = readValue(value, opsOfArgument);
  return found ? [found] : [];
}

/** A patch that a call holds as a string has no thinking, and no calls of its own. */
function opsOfArgument(text: string): unknown[] {
  const source = sourceOf(text);
  const answer = new Answer(source, undefined);
  for (let line = source.peek(); line !== undefined; line = source.peek()) answer.readPart(line);
  return answer.finish().flatMap(({ ops }) => ops);
}

/** The start of a fence or a diff that Markdown has indented. */
const INDENTED = /^([ \t]{1,16})(?:```|~~~|diff --git |--- [^\n]*\n\1\+\+\+ )/;
const ANNOUNCES_FILE =
  /(?:^|[.!] |\b(?:now|then|'ll|will|me|let's|I'm|need to) )(?:creat|writ|add)(?:e|ing)?\b|\bhere(?: is|'s) the (?:edit|fix|change|call|(?:new )?file)/i;

/** What a reply says outside its thinking. */
class Answer {
  readonly #diffs: DiffReader;
  readonly #blocks: BlockReader;
  readonly #prose: Prose;
  readonly #pieces: Piece[] = [];
  readonly #listings: Listing[] = [];
  /** A call that is no edit. Alone, it is only a reply without one. */
  #otherCall: Refusal | undefined;
  /** A path and a content that nothing calls an edit. Among sentences, it may be any program's data. */
  #plainData: Refusal | undefined;

  constructor(
    private readonly source: Source,
    private readonly json: JsonReader | undefined,
  ) {
    this.#diffs = new DiffReader(source);
    this.#blocks = new BlockReader(source);
    this.#prose = new Prose(source);
  }

  get hasEdits(): boolean {
    return this.#prose.follows !== undefined;
  }

  /** Reads the edit that starts on the next line, or else that line. `words` is as much of it as is not JSON. */
  readPart(words: string): void {
    const { source, json } = this;
    const above = this.#prose.lines;
    if (this.#add("search-replace", this.#blocks.read(above))) return;
    if (this.#add("diff", this.#diffs.read()) || this.#add("apply-patch", readApplyPatch(source))) return;
    const call = json && readXmlCall(source);
    if (call) return void this.#addCall(typed(call), true);

    const line = source.peek() ?? "";
    const indent = INDENTED.exec(`${line.slice(0, 500)}\n${source.peek(1)?.slice(0, 20)}`)?.[1];
    if (indent) return void source.dedent(indent);
    const listing = readListing(source, above);
    if (listing) {
      this.#listings.push(listing);
      return void this.#prose.endAt("listing");
    }

    this.#prose.add(words);
    if (!json || words === line) source.takeProse();
    else for (const placed of json.read()) this.#addJson(placed);
  }

  finish(): Piece[] {
    const ops = this.#diffs.finish();
    const changes: Piece[] = ops.length > 0 ? [...this.#pieces, { format: "diff", ops }] : this.#pieces;
    const pieces = withListings(changes, this.#listings);
    if (pieces.length === 0) return pieces;

    if (this.#otherCall) throw this.#otherCall;
    if (this.#plainData && this.#prose.hasSentences) throw this.#plainData;
    if (changes.length === 0 && this.#prose.unnamedCode) throw this.#prose.unnamedCode;
    this.#prose.finish(pathsIn(pieces));
    return pieces;
  }

  #add(format: EditFormat, ops: unknown[] | undefined): boolean {
    if (ops?.length) this.#pieces.push({ format, ops });
    if (ops) this.#prose.endAt(format);
    return ops !== undefined;
  }

  #addCall(value: unknown, isCall: boolean): void {
    const [piece] = piecesOfValue(value);
    if (piece) {
      this.#pieces.push(piece);
      this.#prose.endAt(piece.format);
    } else if (isCall) {
      this.#otherCall ??= this.source.malformed("the call is not an edit that can be read. Send the edits alone.");
    }
  }

  #addJson(placed: Placed): void {
    const { source } = this;
    const { value, repeated } = placed;
    const above = this.#prose.lastWords;
    const isTagged = /<tool_call>\s*$/.test(above);
    const quoted = isTagged ? undefined : isQuoted(placed, above, source.fence?.language);
    const isData = !isTagged && isPlainData(value);
    const refusal = (): Refusal =>
      source.malformed("the JSON may be only quoted. If it is the edit, send it alone, with no sentence around it.");
    if (quoted) {
      if (isData ? quoted === "apart" : resemblesEdit(value)) this.#otherCall ??= refusal();
      return;
    }
    if (isData && !ANNOUNCES_FILE.test(above)) this.#plainData ??= refusal();
    const count = this.#pieces.length;
    this.#addCall(value, isTagged || resemblesCall(value));
    if (repeated !== undefined && this.#pieces.length > count) throw source.malformed(repeatedKey(repeated));
  }
}

const pathsIn = (pieces: Piece[]): Set<string> =>
  new Set(pieces.flatMap(({ ops }) => ops.map((op) => Object(op).path)));

/** A whole file goes with any format, since it cannot show the same change as the edit of another file. */
function withListings(changes: Piece[], listings: Listing[]): Piece[] {
  const [edited, format] = [pathsIn(changes), changes[0]?.format ?? "search-replace"];
  const meant = listings.filter(({ path, mayIllustrate }) => !(mayIllustrate && edited.has(path)));
  const files = meant.map(({ path, text, refusal }): Piece => {
    if (refusal) throw refusal;
    if (edited.has(path)) {
      const advice = "Send either the whole file once, or only its changes.";
      throw new Refusal("malformed", `The reply lists ${quote(path)} and also has another edit of it. ${advice}`);
    }
    edited.add(path);
    return { format, ops: [{ op: "replace", path, new: text, whole: true }] };
  });
  return [...changes, ...files];
}
