// Templates that change which variables are used.
import { closerOf, type Mutation, NAME, nesting, type Site, type Word } from "./site.js";

const NOT_CALLED = new Set("if elif while for switch catch return function in not and or".split(" "));

export function* swapVariable({ words, variables }: Site): Iterable<Mutation> {
  for (const [at, { start, end, text }] of words.entries()) {
    if (start <= (variables.get(text) ?? start) || words[at - 1]?.text === ".") continue;
    const others = [...variables].filter(([name, from]) => name !== text && from < start);
    for (const [name] of others) yield { start, end, text: name, odds: 1 / others.length };
  }
}

/** Swaps a call's last two arguments, drops its last, or passes one more variable. */
export function* changeArguments({ words, code, variables }: Site): Iterable<Mutation> {
  for (const [open, { text }] of words.entries()) {
    const callee = words[open - 1]?.text ?? "";
    const isCall = text === "(" && NAME.test(callee) && !NOT_CALLED.has(callee);
    const close = isCall && !/^(?:def|function)$/.test(words[open - 2]?.text ?? "") ? closerOf(words, open) : -1;
    if (close < 0) continue;
    const inside = words.slice(open + 1, close);
    const [last, previous] = argumentsIn(inside).reverse();
    if (last && previous) {
      const parts = [last, { start: previous.end, end: last.start }, previous];
      const swapped = parts.map(({ start, end }) => code.slice(start, end)).join("");
      yield { start: previous.start, end: last.end, text: swapped, odds: 0.5 };
      yield { start: previous.end, end: last.end, text: "", odds: 0.5 };
    }
    const end = last?.end ?? (words[open] as Word).end;
    const unused = [...variables].filter(([name, from]) => from < end && !inside.some((word) => word.text === name));
    for (const [name] of unused) yield { start: end, end, text: last ? `, ${name}` : name, odds: 0.5 / unused.length };
  }
}

function argumentsIn(words: readonly Word[]): { start: number; end: number }[] {
  const lists: Word[][] = [[]];
  let depth = 0;
  for (const word of words) {
    depth += nesting(word);
    if (depth === 0 && word.text === ",") lists.push([]);
    else lists.at(-1)?.push(word);
  }
  return lists.flatMap((list) => (list[0] ? { start: list[0].start, end: (list.at(-1) as Word).end } : []));
}
