import { lacking } from "../proof/names.js";
import type { Rewrite } from "./rewrite.js";

const PYTHON = /^[ \t]*>>> (.*(?:\n[ \t]*\.{3}(?: .*)?$)*)((?:\n(?![ \t]*(?:>>>|"""|'''|```|$)).*)*)/gm;
const RUST = /^[ \t]*\/\/[/!] *(assert\w*!\((?:.*\)(?=, | == )|.*?))(?:, | == )(.*)\);?$/gm;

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
  const fresh = lacking(now, old).map((example) => example.split("\0"));
  const sourceOf = (text = ""): string => text.replace(/ *# *doctest:.*/, "");
  for (const [source = "", result = ""] of lacking(old, now).map((example) => example.split("\0"))) {
    const [written, expects] = fresh.find(([other]) => sourceOf(other) === sourceOf(source)) ?? [];
    const where = `a doctest in ${path}, ${source.slice(0, 80)}`;
    if (expects !== undefined && expects !== result)
      return `changes the expected value of ${where}, from ${result.slice(0, 40)} to ${expects.slice(0, 40)}`;
    if (written?.includes("+SKIP")) return `skips ${where}`;
  }
  return undefined;
}
