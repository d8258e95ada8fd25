import { importsOf, languageOf, type SourceSymbol, symbolsOf } from "@cape-r/syntax";
import { identifiersIn } from "../../../locate/names.js";
import type { Change, Target } from "../../../locate/target.js";
import { masked } from "../../../source/code.js";
import type { SourceFile } from "../../../source/files.js";
import { textsAfter } from "../edit.js";
import { importFor } from "../imports.js";

/** What is worth keeping of a reply. */
export interface Written {
  /** The target's code, with the new declarations that belong beside it. */
  code: string;
  /** Those that belong at the top level, where the target is a member. */
  elsewhere: Change[];
}

/** A declaration that the model wrote after the target, with the comments above it. */
interface Follower {
  symbol: SourceSymbol;
  code: string;
}

/**
 * Keeps the target, and of what follows it only the new declarations that it uses: no example, and no copy of what exists.
 * A reply that `wasCut` short loses its last declaration, and gives nothing if that is the target.
 */
export async function readReply(
  target: Target,
  reply: string,
  files: readonly SourceFile[],
  wasCut = false,
): Promise<Written | undefined> {
  const { file } = target;
  const after = textsAfter([{ target, code: reply }]).get(file.path) ?? "";
  const end = after.length - (file.text.length - target.end);
  const start = end - reply.length;
  const isOne = target.kind === "declaration" || target.kind === "addition";
  const own =
    isOne &&
    (await symbolsOf(file.path, after)).find((each) => each.name === target.name && each.start >= target.start);
  if (!own || own.end >= end) return wasCut ? undefined : { code: reply, elsewhere: [] };

  const code = after.slice(start, own.end);
  const followers = await followersIn(file, after.slice(0, end), own.end);
  if (wasCut && !followers.pop()) return undefined;
  const used = usedBy(target, code, await withoutCopies(file, followers, files));
  const isTop = (text: string): boolean => /^\S/.test(text);
  const gap = (text: string): string => (isTop(text) && languageOf(file.path) === "python" ? "\n\n\n" : "\n\n");
  const outer = isTop(code) ? [] : used.filter(isTop);
  return {
    code: used.filter((text) => !outer.includes(text)).reduce((all, text) => all + gap(text) + text, code),
    elsewhere: outer.length > 0 ? [{ target: placeAfterOwner(target), code: outer.join(gap(outer.join(""))) }] : [],
  };
}

async function followersIn(file: SourceFile, text: string, from: number): Promise<Follower[]> {
  const plain = masked(file, text);
  const lineStart = (offset: number): number => text.lastIndexOf("\n", offset - 1) + 1;
  const followers: Follower[] = [];
  let done = from;
  for (const symbol of await symbolsOf(file.path, text)) {
    let start = lineStart(symbol.start);
    if (start <= done) continue;
    const isComment = (at: number): boolean =>
      at > done && text.slice(at, start).trim() !== "" && plain.slice(at, start).trim() === "";
    while (isComment(lineStart(start - 1))) start = lineStart(start - 1);
    followers.push({ symbol, code: text.slice(start, symbol.end) });
    done = symbol.end;
  }
  return followers;
}

async function withoutCopies(
  file: SourceFile,
  followers: readonly Follower[],
  files: readonly SourceFile[],
): Promise<Follower[]> {
  const imported = (await importsOf(file.path, file.text)).flatMap(({ names }) => names);
  const known = new Set([...file.symbols.map(({ name }) => name), ...imported]);
  return followers.filter(
    ({ symbol: { name } }) => !known.has(name) && !importFor(name, file, files) && known.add(name),
  );
}

/** The code of the followers that the target uses, directly or through another, in the order written. */
function usedBy({ file, name: own }: Target, code: string, followers: readonly Follower[]): string[] {
  const last = (name: string): string => name.slice(name.lastIndexOf(".") + 1);
  const used = new Set<Follower>();
  const users = [code];
  for (const user of users) {
    const plain = masked(file, user);
    const names = identifiersIn(plain);
    for (const follower of followers) {
      const { kind, name } = follower.symbol;
      if (used.has(follower) || name === own || !names.has(last(name))) continue;
      // An example's variables are often named like the code's own.
      const isExample = kind === "variable" && (isLocal(name, plain) || identifiersIn(follower.code).has(last(own)));
      if (isExample) continue;
      used.add(follower);
      users.push(follower.code);
    }
  }
  return followers.flatMap((follower) => (used.has(follower) ? follower.code : []));
}

/** Whether code binds a name itself: as a parameter, in a loop, or by assignment. A constant's name is never taken so. */
function isLocal(name: string, plain: string): boolean {
  const binders = /\b(?:const|let|var|for|as|lambda)\b(?:(?! in | of )[^=:;\n])*|^[\w$ \t,]+:?=(?!=)|[\w$, ]+\)? =>/gm;
  const signature = plain.slice(0, plain.indexOf(")") + 1);
  return /^_*[a-z]/.test(name) && identifiersIn([signature, ...(plain.match(binders) ?? [])].join(" ")).has(name);
}

/** After the outermost declaration around a member. Where its owner has no symbol, as with Rust's `impl`, at the file's end. */
function placeAfterOwner({ file, start }: Target): Target {
  const owner = file.symbols.find((symbol) => symbol.start < start && start <= symbol.end);
  const end = `${file.text}\n`.indexOf("\n", owner?.end ?? file.text.trimEnd().length);
  return { kind: "addition", name: "helpers", file, start: end, end, opening: "" };
}
