import { lacking } from "../proof/names.js";
import type { Rewrite } from "./rewrite.js";

const PYTHON = /^[ \t]*>>> (.*(?:\n[ \t]*\.{3}(?: .*)?$)*)((?:\n(?![ \t]*(?:>>>|"""|'''|```|$)).*)*)/gm;
const RUST = /^(?=.{0,400}$)[ \t]*\/\/[/!] *(assert\w*!\((?:.*\)(?=, | == )|.*?))(?:, | == )(.*)\);?$/gm;

/** Each example that shows a result, as its source and that result. */
function examplesIn(path: string, text: string): string[] {
  const plain = (part = ""): string =>
    part
      .replace(/("""|''')\s*$/, "")
      .replace(/\s+/g, " ")
      .trim();
  const found = [...text.matchAll(path.endsWith(".rs") ? RUST : PYTHON)].map(([, source, result]) => [source, result]);
  return found
    .filter(([, result]) => plain(result) !== "")
    .map(([source, result]) => `${plain(source)}\0${plain(result)}`);
}

/** How an edit alters what an existing doctest expects, if it does. */
export function changedDoctest({ path, before, after }: Rewrite): string | undefined {
  if (!/\.(?:py|rs|rst|md|txt)$/.test(path)) return undefined;
  const [old, now] = [examplesIn(path, before), examplesIn(path, after)];
  const sourceOf = (text = ""): string => text.replace(/ ?# ?doctest:.*/, "");
  const pairs = (examples: string[]): string[][] => examples.map((example) => example.split("\0"));
  const fresh = new Map(pairs(lacking(now, old)).map((pair) => [sourceOf(pair[0]), pair]));
  for (const [source = "", result = ""] of pairs(lacking(old, now))) {
    const [written, expects] = fresh.get(sourceOf(source)) ?? [];
    const where = `a doctest in ${path}, ${source.slice(0, 80)}`;
    if (expects !== undefined && expects !== result)
      return `changes the expected value of ${where}, from ${result.slice(0, 40)} to ${expects.slice(0, 40)}`;
    if (written?.includes("+SKIP")) return `skips ${where}`;
  }
  return undefined;
}
