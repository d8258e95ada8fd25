import { posix } from "node:path";
import { realRoot, snapshot } from "@cape-r/workspace";
import { fold, SYNONYMS } from "./language.js";

/** The names in a tree. A folder's path ends in a slash. */
export interface Project {
  root: string;
  paths: ReadonlySet<string>;
  /** The files and folders whose own name has each term. */
  byTerm: ReadonlyMap<string, string[]>;
}

const CANONICAL = new Map(SYNONYMS.flatMap((group) => group.map((word) => [word, group[0] ?? word])));

/** Lists a tree, and reads none of its files. */
export async function projectAt(root: string): Promise<Project> {
  const paths = new Set<string>();
  const hidden = (file: string): boolean => {
    for (let end = file.indexOf("/"); end >= 0; end = file.indexOf("/", end + 1)) paths.add(file.slice(0, end + 1));
    paths.add(file);
    return true;
  };
  await snapshot(root, { hidden });
  const byTerm = new Map<string, string[]>();
  for (const path of paths) {
    const terms = termsOf(nameOf(path));
    for (const term of new Set([...terms, terms.join("")])) byTerm.get(term)?.push(path) ?? byTerm.set(term, [path]);
  }
  return { root: realRoot(root), paths, byTerm };
}

/** A path's last name, without its extension. */
export function nameOf(path: string): string {
  return path.endsWith("/") ? posix.basename(path) : posix.parse(path).name;
}

export function wordsOf(text: string): string[] {
  return fold(text.normalize("NFC").replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")).match(/[\p{L}\p{N}]+/gu) ?? [];
}

export function singular(word: string): string {
  return word.replace(/(?<=..[^s])s$|(?<=eau)x$/, "");
}

/** One spelling for a word, its plural, its synonyms and its translation. */
export function termOf(word: string): string {
  const one = singular(word);
  return CANONICAL.get(one) ?? CANONICAL.get(one.replace(/ie$/, "y")) ?? one;
}

export function termsOf(text: string): string[] {
  return wordsOf(text).map(termOf);
}

export function isUsualName(word: string): boolean {
  return CANONICAL.has(singular(word));
}

/** The scope rule for exactly this file or folder. */
export function ruleFor(path: string): string {
  // Rules have no escapes, so a character that would be read as syntax is matched by a wildcard.
  const safe = path.replace(/[*{}|\\!,;\p{Cc}\u00a0]/gu, "?");
  if (safe.endsWith("/")) return `${safe}**`;
  return safe.includes("/") ? safe : `./${safe}`;
}
