// The signal of names: the declarations and files that a goal, a failure or a test names.
import { posix } from "node:path";
import type { SourceFile } from "../source/files.js";
import type { Target } from "./target.js";

/** A shorter part of a path, such as `src` or `lib`, starts too many words to suggest anything. */
const SHORTEST_STEM = 4;
const IDENTIFIER = /[\p{L}_$#][\p{L}\p{N}_$]*/gu;

export function identifiersIn(text: string): Set<string> {
  return new Set(text.match(IDENTIFIER));
}

/** The words of a goal that are spelled as code: dotted, in backticks, called, or with a capital or `_` inside. */
export function codeNamesIn(goal: string): string[] {
  const words = [...goal.matchAll(/(`?)([\p{L}_$][\p{L}\p{N}_$]*(?:(?:\.|#|::)[\p{L}_$][\p{L}\p{N}_$]*)*)(\(?)/gu)];
  return words.flatMap(([, quoted, name = "", called]) =>
    quoted || called || /[._#:]|\p{Ll}\p{Lu}/u.test(name) ? name.replace(/#|::/g, ".") : [],
  );
}

export function wordsOf(goal: string): Set<string> {
  return identifiersIn(goal.replace(/\S*[./]\S+/g, ""));
}

/** A request for a feature often says where it goes without spelling that as code: "let total take a coupon". */
export function functionsNamedIn(goal: string, files: readonly SourceFile[]): string[] {
  const names = files.flatMap(({ symbols }) =>
    symbols.flatMap(({ kind, name }) => (/function|method/.test(kind) ? name : [])),
  );
  // The first word is the request's verb, and a word that fits several functions singles none out.
  return [...wordsOf(goal.replace(/^\W*\w+/, ""))]
    .map((word) => names.filter((name) => `.${name}`.endsWith(`.${word}`)))
    .filter(({ length }) => length === 1)
    .flat();
}

export function shortName({ name }: Target): string {
  const [last = "", owner = last] = name.split(".").reverse();
  return ["constructor", "__init__"].includes(last) ? owner : last;
}

export function isNamed({ name }: Target, codeNames: readonly string[]): boolean {
  return codeNames.some((named) => `.${name}`.endsWith(`.${named}`) || named.endsWith(`.${name}`));
}

/** The paths that a text mentions, in full or, if it gives no folder, by their last part. */
export function pathsIn(text: string, paths: readonly string[]): string[] {
  const plain = text.replaceAll("\\", "/");
  const words = new Set(plain.match(/[\p{L}\p{N}_@./+-]+/gu)?.map((word) => word.replace(/^\.\/|(?<!\.)\.$/g, "")));
  return paths.filter((path) => {
    const name = posix.basename(path);
    return (
      words.has(path) || (name.includes(".") && words.has(name)) || (/[ ()[\]]/.test(path) && plain.includes(path))
    );
  });
}

export function suggestedBy(goal: string, paths: readonly string[]): string[] {
  const words = goal.toLowerCase().match(/\p{L}+/gu) ?? [];
  const starts = new Set(words.flatMap((word) => [...word].slice(0, 32).map((_, end) => word.slice(0, end + 1))));
  const isStem = (part: string): boolean => part.length >= SHORTEST_STEM && starts.has(part);
  return paths.filter((path) =>
    path
      .toLowerCase()
      .split(/[/._-]/)
      .some(isStem),
  );
}
