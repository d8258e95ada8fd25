// Cuts the difference between two releases into the smallest changes that can be put back alone.
import { alignLines, symbolsOf } from "@cape-r/syntax";
import type { Files } from "../repair/case.js";
import { type Hunk, linesOf, type Range } from "./tree.js";

export interface Change {
  hunks: Hunk[];
  /** Lines added plus lines removed, not counting blank ones. */
  size: number;
}

/** A declaration with the comments above it, or one line outside any. Blank lines go with the piece before. */
interface Piece {
  declaration?: string;
  key: string;
  from: number;
}

interface Edit {
  hunk: Hunk;
  added: string[];
  removed: string[];
  /** Whether it adds or removes a declaration, or lies outside any, as imports and exports do. */
  binds: boolean;
}

const PREAMBLE = /^\s*(\/\/|\/?\*|#|@)/;
const COMMENT = /^\s*(\/\/|\/?\*|# )/;
const wordsIn = (text: string): Set<string> => new Set(text.match(/[A-Za-z_$][\w$]*/g));

// Alone, an import or a re-export is no change of behaviour, though what uses it breaks without it.
const isImport = ({ added, removed }: Edit): boolean =>
  [...added, ...removed].every((line) => /^(import|from|export .* from) |\brequire\(/.test(line));

async function piecesOf(path: string, text: string): Promise<Piece[]> {
  const lines = linesOf(text);
  const pieces: Piece[] = [];
  let next = 0;
  const addLooseLinesUpTo = (end: number): void => {
    for (; next < end; next++) if (lines[next]?.trim()) pieces.push({ key: lines[next] as string, from: next });
  };
  for (const { name, kind, line, start, end } of await symbolsOf(path, text)) {
    // A class is cut into its members, and what lies inside any other declaration stays with it.
    if (kind === "class" || kind === "namespace" || line - 1 < next) continue;
    let from = line - 1;
    while (from > next && PREAMBLE.test(lines[from - 1] as string)) from--;
    addLooseLinesUpTo(from);
    pieces.push({ declaration: name, key: `${kind} ${name}`, from });
    next = line - 1 + linesOf(text.slice(start, end)).length;
  }
  addLooseLinesUpTo(lines.length);
  return pieces;
}

async function editsOf(path: string, olderText: string, newerText: string): Promise<Edit[]> {
  const [older, newer] = [linesOf(olderText), linesOf(newerText)];
  const edits: Edit[] = [];
  function add(hunk: Hunk, binds: boolean): void {
    const before = older.slice(...hunk.older).filter((line) => line.trim());
    const after = newer.slice(...hunk.newer).filter((line) => line.trim());
    const origins = alignLines(before, after);
    const added = after.filter((_, index) => origins[index] === -1);
    const removed = before.filter((_, index) => !origins.includes(index));
    if (added.length + removed.length > 0) edits.push({ hunk, added, removed, binds });
  }
  if (olderText === "" || newerText === "") {
    add({ path, newer: [0, newer.length], older: [0, older.length] }, true);
    return edits;
  }

  const [was, now] = [await piecesOf(path, olderText), await piecesOf(path, newerText)];
  const inOlder = (from: number, to: number): Range => [was[from]?.from ?? older.length, was[to]?.from ?? older.length];
  const inNewer = (from: number, to: number): Range => [now[from]?.from ?? newer.length, now[to]?.from ?? newer.length];
  const origins = alignLines(
    was.map(({ key }) => key),
    now.map(({ key }) => key),
  );
  for (let i = 0, j = 0; i < was.length || j < now.length; ) {
    if (origins[j] === i) {
      add({ path, declaration: now[j]?.declaration, newer: inNewer(j, ++j), older: inOlder(i, ++i) }, false);
      continue;
    }
    const kept = origins.find((origin, index) => index >= j && origin !== -1) ?? was.length;
    const [gone, come] = [i < kept && was[i]?.declaration, origins[j] === -1 && now[j]?.declaration];
    const [i0, j0] = [i, j];
    if (gone) i++;
    else if (come) j++;
    else {
      while (i < kept && !was[i]?.declaration) i++;
      while (origins[j] === -1 && !now[j]?.declaration) j++;
    }
    add({ path, declaration: gone || come || undefined, newer: inNewer(j0, j), older: inOlder(i0, i) }, true);
  }
  return edits;
}

/**
 * The changes between two releases' sources, in the order of paths and lines. Edits belong together if they share a name
 * that only one release has, or if one brings a name into a file, or takes it out, and the other uses it there.
 */
export async function changesBetween(older: Files, newer: Files): Promise<Change[]> {
  const vocabulary = {
    added: wordsIn(Object.values(older).join("\n")),
    removed: wordsIn(Object.values(newer).join("\n")),
  };
  let groups: { edits: Edit[]; ties: Set<string> }[] = [];
  const all: Edit[] = [];
  for (const path of Object.keys({ ...older, ...newer }).sort()) {
    const [before, after] = [older[path] ?? "", newer[path] ?? ""];
    if (before === after) continue;
    const edits = await editsOf(path, before, after);
    const local = { added: wordsIn(before), removed: wordsIn(after) };
    const sides = (["added", "removed"] as const).map((side) => {
      // The declaration's own name ties the members of a new class to it.
      const namesOf = (edit: Edit): string[] => {
        const code = edit[side].filter((line) => !COMMENT.test(line));
        return [...wordsIn([edit.hunk.declaration, ...code].join("\n"))].filter((word) => !local[side].has(word));
      };
      const bound = edits
        .filter(({ binds }) => binds)
        .flatMap((edit) => (edit.hunk.declaration ? edit.hunk.declaration.split(".").slice(-1) : namesOf(edit)));
      return (edit: Edit): string[] =>
        namesOf(edit).flatMap((name) =>
          vocabulary[side].has(name) ? (bound.includes(name) ? [`${path} ${name}`] : []) : [name],
        );
    });
    for (const edit of edits) {
      // The two halves of a declaration that was moved share its name.
      const ties = [
        ...sides.flatMap((tiesOf) => tiesOf(edit)),
        ...(edit.hunk.declaration ? [`${path}:${edit.hunk.declaration}`] : []),
      ];
      const joined = groups.filter((group) => ties.some((tie) => group.ties.has(tie)));
      groups = groups.filter((group) => !joined.includes(group));
      groups.push({
        edits: [...joined.flatMap((group) => group.edits), edit],
        ties: new Set([...joined.flatMap((group) => [...group.ties]), ...ties]),
      });
      all.push(edit);
    }
  }
  // A file that comes or goes, with no change to any code that stays, has only been moved.
  const isWholeFile = ({ hunk: { path } }: Edit): boolean => !older[path] || !newer[path];
  const inOrder = (a?: Edit, b?: Edit): number => all.indexOf(a as Edit) - all.indexOf(b as Edit);
  return groups
    .map(({ edits }) => edits.sort(inOrder))
    .filter((edits) => !edits.every((edit) => isImport(edit) || isWholeFile(edit)))
    .sort((a, b) => inOrder(a[0], b[0]))
    .map((edits) => ({
      hunks: edits.map(({ hunk }) => hunk),
      size: edits.reduce((sum, { added, removed }) => sum + added.length + removed.length, 0),
    }));
}
