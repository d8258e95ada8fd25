// Templates that change an operator, a literal or a condition.
import { type Mutation, nesting, type Site, type Word } from "./site.js";

/** Words that are mistaken for one another. */
const KINDS = [
  ...["< <= > >=", "== !=", "=== !==", "&& ||", "and or", "|| ??", "+ - * /", "/ // %", "& | ^", "= += -= *=", "++ --"],
  ...["true false", "True False", "min max", "any all", "some every", "floor ceil round", "break continue"],
].map((kind) => kind.split(" "));
const JOINERS = new Set(["&&", "||", "and", "or"]);
const ADDERS = new Set(["+", "-"]);
/** What stands before or after an operand, and is no part of it. */
const BOUNDS = new Set([...JOINERS, ..."if elif else while return for = => ? : , ;".split(" ")]);

export function* swapOperator({ words }: Site): Iterable<Mutation> {
  for (const { start, end, text } of words) {
    const others = KINDS.filter((kind) => kind.includes(text)).flatMap((kind) => kind.filter((each) => each !== text));
    // Most assignments are declarations, which have no other form.
    for (const other of others) yield { start, end, text: other, odds: (text === "=" ? 0.1 : 1) / others.length };
  }
}

export function* offByOne({ words }: Site): Iterable<Mutation> {
  for (const [at, { start, end, text }] of words.entries()) {
    const [before, after] = [words[at - 1], words[at + 1]];
    if (/^\d{1,9}$/.test(text)) {
      const isTerm = text === "1" && ADDERS.has(before?.text ?? "") && /[\w)\]]$/.test(words[at - 2]?.text ?? "");
      if (isTerm) yield { start: words[at - 2]?.end ?? start, end, text: "" };
      for (const step of [1, -1]) yield { start, end, text: String(Number(text) + step), odds: isTerm ? 0.2 : 0.5 };
    } else if (/^\p{L}/u.test(text) && /^[)\]:;]$/.test(after?.text ?? "")) {
      for (const term of [" + 1", " - 1"]) yield { start: end, end, text: term, odds: 0.1 };
    }
  }
}

/** Drops a negation, or one side of a conjunction, a disjunction or a sum. */
export function* dropOperand({ words, code }: Site): Iterable<Mutation> {
  for (const [at, word] of words.entries()) {
    const [before, after] = [words[at - 1], words[at + 1]];
    if (!before || !after) continue;
    if (word.text === "!" || word.text === "not") yield { start: word.start, end: after.start, text: "" };
    if (!JOINERS.has(word.text) && !ADDERS.has(word.text)) continue;
    const odds = JOINERS.has(word.text) ? 0.5 : 0.2;
    yield { start: before.end, end: farEnd(code, words.slice(at + 1), 1).end, text: "", odds };
    yield { start: farEnd(code, words.slice(0, at).reverse(), -1).start, end: after.start, text: "", odds };
  }
}

/** The last of the words that make one operand, reading forwards or backwards from an operator. */
function farEnd(code: string, words: readonly Word[], direction: 1 | -1): Word {
  let [last, depth] = [words[0] as Word, 0];
  for (const word of words) {
    const between = direction > 0 ? code.slice(last.end, word.start) : code.slice(word.end, last.start);
    const isBound = depth === 0 && (BOUNDS.has(word.text) || between.includes("\n"));
    depth += direction * nesting(word);
    if (isBound || depth < 0) break;
    last = word;
  }
  return last;
}
