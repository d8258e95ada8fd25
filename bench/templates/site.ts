import type { Token } from "@cape-r/syntax";
import { codeOf, type Target } from "../../packages/executor/src/locate/target.js";

/** A token with its text. */
export interface Word extends Token {
  text: string;
}

/** A target's code, as templates read it. All offsets are in `code`. */
export interface Site {
  target: Target;
  code: string;
  /** Without the comments. */
  words: readonly Word[];
  /** Its declaration's parameters and variables, each with the offset from which it can be used. */
  variables: ReadonlyMap<string, number>;
}

/** Other text for a stretch of a site's code. */
export interface Mutation {
  start: number;
  end: number;
  text: string;
  /** How likely it is beside others of its template, from 0 to 1. By default 1. */
  odds?: number;
}

export type Template = (site: Site, goal: string) => Iterable<Mutation>;

export const NAME = /^[\p{L}_$][\p{L}\p{N}_$]*$/u;
const DECLARES = new Set(["const", "let", "var", "for", "as"]);
const [OPENERS, CLOSERS] = [new Set("([{"), new Set(")]}")];

export function siteOf(target: Target): Site {
  const { file, symbol, start, end } = target;
  const from = Math.min(start, symbol?.start ?? start);
  const text = file.text.slice(from, end);
  const all = (file.lex?.(text) ?? [])
    .filter(({ kind }) => kind !== "comment" && kind !== "directive")
    .map((token) => ({
      ...{ kind: token.kind, text: text.slice(token.start, token.end) },
      ...{ start: token.start + from - start, end: token.end + from - start },
    }));
  const words = all.filter((word) => word.start >= 0);
  return { target, code: codeOf(target), words, variables: variablesIn(all, symbol !== undefined) };
}

function variablesIn(words: readonly Word[], hasParameters: boolean): Map<string, number> {
  const open = hasParameters ? words.findIndex(({ text }) => text === "(") : -1;
  const close = open < 0 ? -1 : closerOf(words, open);
  const variables = new Map<string, number>();
  for (const [at, { text, end }] of words.entries()) {
    const [before = "", after = ""] = [words[at - 1]?.text, words[at + 1]?.text];
    const isParameter = at > open && at < close && (before === "(" || before === ",");
    const isAssigned = at > close && before !== "." && (DECLARES.has(before) || after === "=");
    if (NAME.test(text) && (isParameter || isAssigned) && !variables.has(text)) variables.set(text, end);
  }
  return variables;
}

/** How far a word takes the nesting of brackets in or out. */
export function nesting({ text }: Word): number {
  return Number(OPENERS.has(text)) - Number(CLOSERS.has(text));
}

/** The index of the bracket that closes the one at `open`, or -1. */
export function closerOf(words: readonly Word[], open: number): number {
  let depth = 0;
  for (let at = open; at < words.length; at++) {
    depth += nesting(words[at] as Word);
    if (depth === 0) return at;
  }
  return -1;
}
