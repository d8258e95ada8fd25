// The rule of all the readers: each part of a reply is an edit, or thinking, or prose, or the reason for a refusal.
// A reader takes every line of its own edit, so one format quoted inside another is only content. A line that none
// takes is prose only if it does not look like a part of an edit.
import { parseEdit } from "../edit.js";
import { quote, Refusal } from "../reason.js";
import { readApplyPatch } from "./apply-patch.js";
import { DiffReader } from "./diff.js";
import { isQuoted, JsonReader, type Placed, repeatedKey } from "./json.js";
import { type Listing, readListing } from "./listing.js";
import { labelOn } from "./names.js";
import type { EditFormat } from "./read.js";
import { BlockReader } from "./search-replace.js";
import { fenceOn, type Source, sourceOf } from "./source.js";
import { checkIsProse } from "./strays.js";
import { Thinking } from "./thinking.js";
import { isPlainData, readValue, resemblesCall, typed } from "./tool-calls.js";
import { readXmlCall } from "./xml-call.js";

/** A part of a reply that is an edit. Its operations have yet to pass the schema. */
export interface Piece {
  format: EditFormat;
  ops: unknown[];
  checks?: string[] | undefined;
}

/** The edits in a text. `nested` is for one that a call holds as a string, which holds no calls of its own. */
export function piecesOfText(source: Source, nested = false): Piece[] {
  const [thinking, json] = [new Thinking(source), new JsonReader(source)];
  let answer = new Answer(source, json, nested);
  while (source.peek() !== undefined) {
    const start = source.at;
    try {
      const prose = nested ? (source.peek() as string) : json.lead();
      const thought = nested ? undefined : thinking.read(prose, answer.hasEdits);
      if (thought === "all") answer = new Answer(source, json, nested);
      else if (!thought) answer.readPart(prose);
    } catch (error) {
      if (!(error instanceof Refusal) || nested || !thinking.escape(start)) throw error;
      answer = new Answer(source, json, nested);
    }
  }
  return answer.finish();
}

export function piecesOfValue(value: unknown): Piece[] {
  if (typeof value === "object" && value !== null && "ops" in value)
    return [{ format: "edit-ir", ...parseEdit(value) }];
  const found = readValue(value, (text) => piecesOfText(sourceOf(text), true).flatMap(({ ops }) => ops));
  return found ? [found] : [];
}

/** The start of a fence or a diff that Markdown has indented. */
const INDENTED = /^([ \t]{1,16})(?:```|~~~|diff --git |--- [^\n]*\n\1\+\+\+ )/;
const ANNOUNCES_FILE =
  /\b(?:creat|writ|add)(?:e|ing)?\b|\bnew file\b|\bhere(?: is|'s) the (?:edit|fix|change|call|file)/i;

/** What a reply says outside its thinking. */
class Answer {
  readonly #diffs: DiffReader;
  readonly #blocks: BlockReader;
  readonly #pieces: Piece[] = [];
  readonly #listings: Listing[] = [];
  /** The lines since the last edit, and the last of them that has words. */
  #prose: string[] = [];
  #above = "";
  #hasSentences = false;
  #afterHunks = false;
  /** Whether the open fence has an edit in it, and if so, whether that has an end marker of its own. */
  #inFence: "ended" | "diff" | undefined;
  /** A call that is no edit. Alone, it is only a reply without one. */
  #otherCall: Refusal | undefined;
  /** A path and a content that nothing calls an edit. Among sentences, it may be any program's data. */
  #plainData: Refusal | undefined;
  hasEdits = false;

  constructor(
    private readonly source: Source,
    private readonly json: JsonReader,
    private readonly nested: boolean,
  ) {
    this.#diffs = new DiffReader(source);
    this.#blocks = new BlockReader(source);
  }

  /** Reads the edit that starts on the next line, or else that line. `prose` is as much of it as is not JSON. */
  readPart(prose: string): void {
    const { source } = this;
    if (this.#add("search-replace", this.#blocks.read(this.#prose))) return;
    if (this.#add("diff", this.#diffs.read()) || this.#add("apply-patch", readApplyPatch(source))) return;
    const call = this.nested ? undefined : readXmlCall(source);
    if (call) return void this.#addCall(typed(call.input), true);

    const line = source.peek() ?? "";
    const indent = INDENTED.exec(`${line.slice(0, 500)}\n${source.peek(1)?.slice(0, 20)}`)?.[1];
    if (indent) return void source.dedent(indent);
    const listing = readListing(source, this.#prose);
    if (listing) {
      this.#listings.push(listing);
      return void this.#took();
    }

    checkIsProse(source, prose, this.#afterHunks);
    this.#noteProse(prose);
    if (prose === line) source.takeProse();
    else for (const placed of this.json.read()) this.#addJson(placed);
    if (!source.fenced) this.#inFence = undefined;
  }

  finish(): Piece[] {
    const { source } = this;
    const ops = this.#diffs.finish();
    const pieces = ops.length > 0 ? [...this.#pieces, { format: "diff" as const, ops }] : this.#pieces;
    const edited = new Set(pieces.flatMap(({ ops }) => ops.map((op) => Object(op).path)));
    const listings = this.#listings.filter(({ path, mayIllustrate }) => !(mayIllustrate && edited.has(path)));
    for (const { path, text, refusal } of listings) {
      if (refusal) throw refusal;
      if (edited.has(path)) {
        const advice = "Send either the whole file once, or only its changes.";
        throw new Refusal("malformed", `The reply lists ${quote(path)} and also has another edit of it. ${advice}`);
      }
      edited.add(path);
      // A whole file goes with any format, since it cannot show the same change as the edit of another file.
      pieces.push({
        format: pieces[0]?.format ?? "search-replace",
        ops: [{ op: "replace", path, new: text, whole: true }],
      });
    }
    if (pieces.length === 0) return pieces;

    if (this.#otherCall) throw this.#otherCall;
    if (this.#plainData && this.#hasSentences) throw this.#plainData;
    const last = this.#prose.findLast((line) => line.trim() !== "")?.trim() ?? "";
    const announcesMore =
      /^<{1,4}$|^<tool_call>$|^[[{]$/.test(last) ||
      (labelOn(last)?.sure && !/^[-*] /.test(last) && !edited.has(labelOn(last)?.path));
    const isOpen = source.fence && (this.#inFence ? this.#inFence === "diff" : source.fence.language !== "");
    if (announcesMore || isOpen) {
      throw source.malformed("the reply is cut short. Send all of it, and close each fence.");
    }
    return pieces;
  }

  #add(format: EditFormat, ops: unknown[] | undefined): boolean {
    if (ops?.length) this.#pieces.push({ format, ops });
    if (ops) this.#took(format);
    return ops !== undefined;
  }

  #took(format?: EditFormat): void {
    [this.#prose, this.#above, this.hasEdits] = [[], "", true];
    this.#afterHunks = format === "diff" || format === "apply-patch";
    if (this.source.fenced) this.#inFence = format === "diff" ? "diff" : "ended";
  }

  #noteProse(line: string): void {
    this.#prose.push(line);
    if (fenceOn(line) || !/\p{L}/u.test(line)) return;
    this.#above = line;
    this.#hasSentences ||= !/^\s*(?:<[^<>]*>\s*)+$/.test(line.slice(0, 200));
  }

  #addCall(value: unknown, isCall: boolean): void {
    const pieces = piecesOfValue(value);
    this.#pieces.push(...pieces);
    if (pieces.length > 0) this.#took();
    else if (isCall) {
      this.#otherCall ??= this.source.malformed("the call is not an edit that can be read. Send the edits alone.");
    }
  }

  #addJson(placed: Placed): void {
    const { source } = this;
    const { value, repeated } = placed;
    const isTagged = /<tool_call>\s*$/.test(this.#above.slice(-200));
    const quoted = isTagged ? undefined : isQuoted(placed, this.#above, source.fence?.language);
    const isData = !isTagged && isPlainData(value);
    const refusal = (): Refusal =>
      source.malformed("the JSON may be only quoted. If it is the edit, send it alone, with no sentence around it.");
    if (quoted) {
      if (isData ? quoted === "apart" : resemblesCall(value)) this.#otherCall ??= refusal();
      return;
    }
    if (isData && !ANNOUNCES_FILE.test(this.#above.slice(-200))) this.#plainData ??= refusal();
    const count = this.#pieces.length;
    this.#addCall(value, isTagged || resemblesCall(value));
    if (repeated !== undefined && this.#pieces.length > count) throw source.malformed(repeatedKey(repeated));
  }
}
